//! From a game to its article.

use super::article::{Article, Block, DEEPEST, Kind, Link, Span};
use super::design::{Design, Diagrams, Nesting};
use super::heading::{self, Heading};
use super::signs::{self, Place};
use crate::chess::game::{Branches, Finding, Game, Node, Setup};
use crate::chess::notation::Language;
use crate::chess::notation::write::number;
use crate::chess::pgn::Outcome;
use crate::chess::rules::{Color, Position};
use crate::query::classify::tags;
use crate::render::diagram::graph::Graph;
use crate::render::diagram::{Figure, Phrase, Stop, is_diagram, prose, stops};
use crate::support::text::printable;

struct Composer<'a> {
    game: &'a Game<'a>,
    design: &'a Design,
    bottom: Color,
    blocks: Vec<Block>,
    /// The brackets that open before the next span.
    brackets: String,
    /// The last paragraph takes more, and the last thing in it is a move.
    is_open: bool,
    follows_move: bool,
    /// The last move that has a link, along the lines; and how many have one.
    linked: Branches<usize>,
    links: usize,
}

pub(crate) fn compose(game: &Game, design: &Design) -> Article {
    let mut composer = Composer {
        game,
        design,
        bottom: design.bottom.or_else(|| tags::orientation(game.header())).unwrap_or(Color::White),
        blocks: Vec::new(),
        brackets: String::new(),
        is_open: false,
        follows_move: false,
        linked: Branches::new(0),
        links: 0,
    };
    if let Some(error) = game.first_error().filter(|_| game.setup != Setup::Playable || game.damage.is_some()) {
        composer.add_error(error);
    }
    let mut stops = stops(game).into_iter().map(|stop| stop.filter(|_| game.setup != Setup::Unknown));
    let first = stops.next().flatten();
    if let Some(stop) = &first {
        composer.draw_if_wanted(stop, !game.has_usual_start());
    }
    match game.damage {
        Some(_) => composer.copy_movetext(),
        None => composer.follow(stops),
    }
    composer.blocks.extend(Graph::of(game).filter(|_| design.has_graphs).map(Block::Graph));
    Article {
        heading: Heading::of(game),
        start: first.map(|stop| composer.figure(&stop)),
        blocks: composer.blocks,
        language: if design.language == Language::ENGLISH { game.language } else { design.language },
    }
}

impl<'a> Composer<'a> {
    /// Where the frame is broken, the text says more than the tree.
    fn copy_movetext(&mut self) {
        let text = self.game.original();
        let last_tag = self.game.tags.iter().map(|tag| tag.value.end as usize).filter(|&end| end <= text.len()).max();
        let movetext = last_tag.map_or(text, |end| text[end..].trim_start_matches(['"', ']']));
        self.add_words(&movetext.split_whitespace().collect::<Vec<_>>().join(" "));
    }

    fn follow(&mut self, mut stops: impl Iterator<Item = Option<Stop>>) {
        let (game, mut index, mut is_at_move) = (self.game, 0, false);
        let mut walk = game.walk();
        while let Some(node) = walk.next() {
            index += 1;
            if !is_annotation(&node) {
                is_at_move = matches!(node, Node::Move(_) | Node::Unplayed(_));
            }
            match node {
                Node::Move(_) | Node::Unplayed(_) => {
                    let stop = stops.next().flatten();
                    self.add_move(node, &walk.lines.before.position, &game.nodes[index..], stop.as_ref());
                }
                Node::Comment(span) => self.add_words(&prose(span.text(&game.text))),
                // A move has taken those that follow it.
                Node::Nag(nag) if !is_at_move && !is_diagram(nag) => self.add_words(&signs::of(nag).1),
                Node::Nag(_) => {}
                Node::Open => {
                    self.open();
                    if let Some(stop) = stops.next().flatten() {
                        self.draw_if_wanted(&stop, false);
                    }
                }
                Node::Close => self.close(),
            }
        }
        if game.result != Outcome::Unknown {
            self.add(Kind::MainLine, Span::Move(heading::result(game.result), None));
        }
    }

    /// The brackets around the variation at hand, if it has any. Round and square ones take turns.
    fn own_brackets(&self) -> Option<[char; 2]> {
        let depth = self.linked.depth();
        (self.design.nesting == Nesting::Bracketed && depth > 1).then(|| [['(', ')'], ['[', ']']][depth % 2])
    }

    fn open(&mut self) {
        self.linked.open();
        self.follows_move = false;
        match self.own_brackets() {
            Some([opening, _]) => self.brackets.push(opening),
            None => self.is_open = false,
        }
    }

    fn close(&mut self) {
        match self.own_brackets() {
            // An empty variation leaves no trace.
            Some(_) if !self.brackets.is_empty() => drop(self.brackets.pop()),
            Some([_, closing]) => {
                let last_span = self.blocks.iter_mut().rev().find_map(|block| match block {
                    Block::Paragraph(Kind::Variation(_), spans) => spans.last_mut(),
                    _ => None,
                });
                last_span.into_iter().for_each(|span| span.text_mut().push(closing));
            }
            None => self.is_open = false,
        }
        self.follows_move = false;
        self.linked.close();
    }

    /// `kind` is what it would be in the main line.
    fn kind(&self, kind: Kind) -> Kind {
        match self.design.nesting {
            _ if self.linked.is_main() => kind,
            Nesting::Indented => Kind::Variation(self.linked.depth().min(DEEPEST)),
            Nesting::Bracketed => Kind::Variation(1),
        }
    }

    fn add_error(&mut self, error: &Finding) {
        let words = format!("Error: {}.", printable(&error.message));
        self.blocks.push(Block::Paragraph(Kind::Error, vec![Span::Words(words)]));
        self.is_open = false;
    }

    /// The error that says why a move could not be played.
    fn error_at(&self, node: Node) -> Option<&'a Finding> {
        let Node::Unplayed(span) = node else { return None };
        let is_there = |finding: &&Finding| finding.is_error() && (span.start..span.end).contains(&finding.span.start);
        self.game.findings.iter().find(is_there)
    }

    fn add(&mut self, kind: Kind, mut span: Span) {
        let kind = self.kind(kind);
        span.text_mut().insert_str(0, &std::mem::take(&mut self.brackets));
        self.follows_move = matches!(span, Span::Move(..));
        match self.blocks.last_mut() {
            Some(Block::Paragraph(last, spans)) if self.is_open && *last == kind => spans.push(span),
            _ => self.blocks.push(Block::Paragraph(kind, vec![span])),
        }
        self.is_open = true;
    }

    fn add_words(&mut self, words: &str) {
        if !words.is_empty() {
            self.add(Kind::Note, Span::Words(printable(words).into()));
        }
    }

    /// `later` are the nodes after it.
    fn add_move(&mut self, node: Node, before: &Position, later: &[Node], stop: Option<&Stop>) {
        let annotations = later.iter().take_while(|node| is_annotation(node));
        let nags = annotations.filter_map(|node| if let Node::Nag(nag) = *node { Some(nag) } else { None });
        let quality = nags.clone().find(|nag| (1..=6).contains(nag));
        let signs: Vec<_> = nags.filter(|&nag| !is_diagram(nag)).map(signs::of).collect();
        let at = |wanted: Place| signs.iter().filter(move |(place, _)| *place == wanted).map(|(_, sign)| &**sign);
        let mut text: String = at(Place::Before).flat_map(|sign| [sign, " "]).collect();
        if before.turn == Color::White || !self.is_open || !self.follows_move || !text.is_empty() {
            text += &number(before);
        }
        match node {
            Node::Move(ply) => self.design.notation.write_ply(ply, &mut text),
            Node::Unplayed(span) => {
                self.design.notation.translate(&printable(span.text(&self.game.text)), self.game.language, &mut text)
            }
            _ => {}
        }
        text.extend(at(Place::Attached).chain(at(Place::After).flat_map(|sign| [" ", sign])));
        let link = stop.map(|stop| Link { figure: self.figure(stop), before: self.linked.now, quality });
        self.links += usize::from(link.is_some());
        *self.linked.advance() = self.links;
        if let Some(error) = self.error_at(node) {
            self.add(Kind::MainLine, Span::BadMove(text));
            return self.add_error(error);
        }
        self.add(Kind::MainLine, Span::Move(text, link));
        if let Some(stop) = stop {
            let is_due =
                |every: u32| stop.is_main && before.turn == Color::Black && before.fullmove.is_multiple_of(every);
            if self.design.every.is_some_and(is_due) { self.draw(stop) } else { self.draw_if_wanted(stop, false) }
        }
    }

    fn figure(&self, stop: &Stop) -> Figure {
        Figure { bottom: self.bottom, ..stop.figure.clone() }
    }

    fn draw_if_wanted(&mut self, stop: &Stop, is_own_start: bool) {
        let has_arrows = self.design.diagrams == Diagrams::Arrows && !stop.figure.marks.is_empty();
        if self.design.diagrams != Diagrams::None && (stop.is_marked || is_own_start || has_arrows) {
            self.draw(stop);
        }
    }

    fn draw(&mut self, stop: &Stop) {
        let Design { notation, language, .. } = *self.design;
        let caption =
            stop.after_move(notation, language).unwrap_or_else(|| Phrase::state(&stop.figure, language).into());
        self.blocks.push(Block::Diagram(Figure { caption: Some(caption), ..self.figure(stop) }));
        self.is_open = false;
    }
}

fn is_annotation(node: &Node) -> bool {
    matches!(node, Node::Nag(_) | Node::Comment(_))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::Notation;
    use crate::chess::replay::game;
    use crate::render::diagram::{Paper, Style, Svg};

    fn blocks(text: &str, every: Option<u32>, nesting: Nesting) -> Vec<String> {
        let (notation, language, svg) = (Notation::STANDARD, Language::ENGLISH, Svg::new(Style::default()));
        let design = Design {
            notation,
            language,
            diagrams: Diagrams::Marked,
            every,
            has_graphs: true,
            bottom: None,
            nesting,
            svg,
            paper: Paper::A4,
            columns: 1,
        };
        let describe = |block: &Block| match block {
            Block::Paragraph(kind, spans) => {
                format!("{kind:?} {}", spans.iter().map(Span::text).collect::<Vec<_>>().join(" "))
            }
            Block::Diagram(figure) => {
                format!("{} with {} marks", figure.caption.as_deref().unwrap(), figure.marks.len())
            }
            Block::Graph(graph) => graph.sparkline(),
        };
        compose(&game(text), &design).blocks.iter().map(describe).collect()
    }

    #[test]
    fn notes_and_variations_get_paragraphs_and_signs_their_places() {
        assert_eq!(
            blocks(
                "1. e4 $14 $1 {Best [#] [%cal Ge4e5]} (1. d4 $142 {solid} d5 (1... f5) 2. c4) e5 {[%clk 0:01:00]} 2. Nf3 Nc6 1/2-1/2",
                None,
                Nesting::Indented
            ),
            [
                "MainLine 1. e4! ⩲",
                "After 1. e4 with 1 marks",
                "Note Best",
                "Variation(1) ⌓ 1. d4 solid 1... d5",
                "Variation(2) 1... f5",
                "Variation(1) 2. c4",
                "MainLine 1... e5 2. Nf3 Nc6 ½–½"
            ]
        );
    }

    #[test]
    fn on_paper_a_variation_within_another_stands_in_brackets() {
        assert_eq!(
            blocks(
                "1. e4 (1. d4 d5 (1... f5 2. g3 (2. e4 {sharp}) g6) (1... e6) 2. c4) e5 *",
                None,
                Nesting::Bracketed
            ),
            [
                "MainLine 1. e4",
                "Variation(1) 1. d4 d5 (1... f5 2. g3 [2. e4 sharp] 2... g6) (1... e6) 2. c4",
                "MainLine 1... e5"
            ]
        );
    }

    #[test]
    fn a_game_with_an_error_says_so_and_goes_on_as_written_without_diagrams() {
        let starts = |text| -> Vec<String> {
            let start = |block: String| block.split(':').next().unwrap().to_string();
            blocks(text, Some(1), Nesting::Indented).into_iter().map(start).collect()
        };
        assert_eq!(
            starts("1. e4 e5 2. Ke3 Nc6 {later} *"),
            [
                "MainLine 1. e4 e5",
                "After 1... e5 with 0 marks",
                "MainLine 2. Ke3",
                "Error Error",
                "MainLine 2... Nc6",
                "Note later"
            ]
        );
        assert_eq!(starts("[White \"A\"]\n\n1. e4 {open e5 *"), ["Error Error", "Note 1. e4 {open e5 *"]);
        assert_eq!(starts("[FEN \"8/8 w\"]\n\n1. e4 *"), ["Error Error", "MainLine 1. e4"]);
    }
}
