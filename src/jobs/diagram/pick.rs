//! Which positions of a game or row are drawn, and with what marks, caption and solution.

use super::Template;
use crate::classify::annotation::commands;
use crate::diagram::sheet::Exercise;
use crate::diagram::{Figure, Mark};
use crate::notation::{San, write};
use crate::output::diagnostic::Diagnostic;
use crate::pgn::Element;
use crate::pgn::token::DIAGRAM;
use crate::pipeline::{Job, Needs, Record};
use crate::replay::{Code, Finding, Setup, Severity, Verdict};
use crate::rules::{Color, Move, Position};
use crate::text::{counted, printable};

/// The longest solution that is printed, in plies.
const SOLUTION: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Moment {
    /// The end of a game, the position of a row, or where a puzzle's solver starts.
    Usual,
    Ply(usize),
    /// After a side's move with this number.
    Move(u32, Color),
    /// Wherever the annotator asks for a diagram.
    Marked,
}

pub(crate) struct Pick {
    pub moment: Moment,
    /// Every position of the main line is wanted, from the moment on if one is named.
    pub animated: bool,
    /// `Some(None)` is the side to move.
    pub bottom: Option<Option<Color>>,
    pub marks: Vec<Mark>,
    /// Whether `[%cal]` and `[%csl]` are drawn.
    pub annotated: bool,
    pub caption: Option<Template>,
    pub path: Option<Template>,
    pub strict: bool,
    pub color: bool,
}

/// One picture: a single figure, or the frames of an animation.
pub(crate) struct Picked {
    pub figures: Vec<Figure>,
    pub caption: Option<Template>,
    pub path: Option<Template>,
    pub solution: Option<String>,
}

impl Picked {
    /// Completes the caption with the diagram's number.
    pub fn number(&mut self, number: u64) {
        let caption =
            self.caption.as_ref().map(|caption| caption.numbered(number)).filter(|caption| !caption.trim().is_empty());
        self.figures.iter_mut().for_each(|figure| figure.caption.clone_from(&caption));
    }

    pub fn exercise(&self) -> Exercise {
        Exercise { figure: self.figures[0].clone(), solution: self.solution.clone() }
    }
}

#[derive(Default)]
pub(crate) struct Part {
    pub picked: Vec<Picked>,
    /// For standard error.
    pub messages: String,
    pub undrawn: u64,
}

/// A position of some line, with what the annotator put after the move that led to it.
struct Stop {
    before: Position,
    figure: Figure,
    ply: usize,
    is_main: bool,
    is_marked: bool,
    /// Its place in the text. After an illegal move, where no position is known, the greatest number.
    order: usize,
}

impl Job for Pick {
    type Part = Part;

    fn needs(&self) -> Needs {
        Needs::ALL
    }

    fn work(&self, records: &[Record]) -> Part {
        let mut part = Part::default();
        for record in records {
            if let Err(message) = self.pick(record, &mut part) {
                part.messages += &message;
                part.undrawn += 1;
            }
        }
        part
    }
}

impl Pick {
    fn pick(&self, record: &Record, part: &mut Part) -> Result<(), String> {
        let judged = &record.judged;
        let report = |finding| Diagnostic::new(record, finding).without_board().human(self.color);
        let of_start = |finding: &&Finding| {
            matches!(
                finding.code,
                Code::ImpossiblePosition | Code::ComposedPosition | Code::StaleCastlingRight | Code::StaleEnPassant
            )
        };
        let refusal = |cause: String| {
            printable(&format!(
                "error: {}:{} (game {}): {cause}",
                record.source.name, record.place.line, record.place.game
            ))
            .into_owned()
                + "\n"
        };
        if judged.verdict == Verdict::Unsupported {
            return Err(refusal("this variant is not chess, and cannot be drawn".into()));
        }
        if self.strict && judged.findings.iter().any(|finding| of_start(&finding)) {
            return Err(judged.findings.iter().filter(of_start).map(report).collect());
        }
        let error = judged
            .findings
            .iter()
            .find(|it| it.code.severity() == Severity::Error && !it.in_variation && !of_start(it));
        let broken = || {
            error
                .map(report)
                .or_else(|| record.game().main_moves().nth(judged.line.len()).and(judged.first_error()).map(report))
        };
        let solver = usize::from(is_lichess_puzzle(record));
        let wanted = match self.moment {
            _ if judged.setup == Setup::Unknown => return Err(broken().unwrap_or_default()),
            Moment::Usual if record.is_position() => Some(solver),
            Moment::Usual if self.animated => Some(0),
            Moment::Usual => Some(judged.line.len()),
            Moment::Ply(ply) => Some(ply),
            Moment::Move(number, side) => Some(
                judged
                    .positions()
                    .position(|it| (it.fullmove, it.turn) == (number, side))
                    .map_or(usize::MAX, |ply| ply + 1),
            ),
            Moment::Marked => None,
        };
        let to_the_end = self.animated || wanted.is_none() || self.moment == Moment::Usual;
        match broken() {
            Some(message) if to_the_end || wanted > Some(judged.line.len()) => return Err(message),
            _ if wanted > Some(judged.line.len()) => {
                return Err(refusal(format!(
                    "there is no such move in its {}",
                    counted(judged.line.len() as u64, "half-move")
                )));
            }
            _ => {}
        }
        part.messages.extend(
            judged
                .findings
                .iter()
                .filter(of_start)
                .map(|finding| Diagnostic::new(record, finding).into_warning().short()),
        );
        let is_wanted = |stop: &Stop| {
            wanted.map_or(stop.is_marked, |ply| stop.is_main && (stop.ply == ply || self.animated && stop.ply > ply))
        };
        let stops = self.stops(record, is_wanted);
        let frames = if self.animated { stops.len().max(1) } else { 1 };
        part.picked.extend(stops.chunks(frames).map(|stops| self.picture(record, stops, solver > 0)));
        Ok(())
    }

    /// The wanted positions in the order of the text, so that a marked move comes before its variations.
    fn stops(&self, record: &Record, is_wanted: impl Fn(&Stop) -> bool) -> Vec<Stop> {
        let stop_at =
            |before, figure, ply, is_main, order| Stop { before, figure, ply, is_main, is_marked: false, order };
        let (start, mut stops, mut outer) = (record.judged.start, Vec::new(), Vec::new());
        let mut stop = stop_at(start, Figure::new(start), 0, true, 0);
        for (element, order) in record.elements().into_iter().zip(1..) {
            let now = stop.figure.position;
            match element {
                Element::Move(played) => {
                    let figure = Figure { last_move: Some(played), ..Figure::new(now.after(played)) };
                    let next = stop_at(now, figure, stop.ply + 1, outer.is_empty(), order);
                    stops.extend(Some(std::mem::replace(&mut stop, next)).filter(&is_wanted));
                }
                Element::Unplayed(_) => {
                    let next = stop_at(now, Figure::new(now), stop.ply, false, usize::MAX);
                    stops.extend(Some(std::mem::replace(&mut stop, next)).filter(&is_wanted));
                }
                Element::Open => {
                    let fork = stop_at(
                        stop.before,
                        Figure::new(stop.before),
                        stop.ply - usize::from(stop.figure.last_move.is_some()),
                        false,
                        order,
                    );
                    outer.push(std::mem::replace(&mut stop, fork));
                }
                Element::Close => {
                    stops.extend(outer.pop().map(|resumed| std::mem::replace(&mut stop, resumed)).filter(&is_wanted))
                }
                Element::Comment(text) => {
                    stop.is_marked |= asks_for_diagram(&text);
                    stop.figure.marks.extend(drawn_marks(&text).filter(|_| self.annotated));
                }
                Element::Nag(nag) => stop.is_marked |= nag == DIAGRAM,
            }
        }
        stops.extend(Some(stop).filter(is_wanted));
        stops.retain(|stop| stop.order != usize::MAX);
        stops.sort_by_key(|stop| stop.order);
        stops
    }

    fn picture(&self, record: &Record, stops: &[Stop], is_puzzle: bool) -> Picked {
        let (first, judged) = (&stops[0], &record.judged);
        let usual = if is_puzzle { !judged.start.turn } else { Color::White };
        let bottom = self.bottom.map_or(usual, |side| side.unwrap_or(first.figure.position.turn));
        let figure = |stop: &Stop| Figure {
            bottom,
            marks: [&stop.figure.marks[..], &self.marks].concat(),
            ..stop.figure.clone()
        };
        let after_move = || {
            first
                .figure
                .last_move
                .filter(|_| self.moment == Moment::Marked)
                .map(|played| format!("After {}", write::numbered(&first.before, played)))
        };
        let usual_caption = || {
            after_move()
                .or_else(|| record.header().named("id").filter(|_| record.is_position()).map(String::from))
                .map(Template::literal)
        };
        let later: Vec<Move> = judged
            .line
            .iter()
            .skip(first.ply)
            .take(SOLUTION)
            .map(|ply| ply.played())
            .filter(|_| first.is_main)
            .collect();
        let played = (!later.is_empty()).then(|| write::line(&first.figure.position, later));
        Picked {
            figures: stops.iter().map(figure).collect(),
            caption: self.caption.as_ref().map(|caption| caption.caption(record, first.ply)).or_else(usual_caption),
            path: self.path.as_ref().map(|path| path.path(record, first.ply)),
            solution: played.or_else(|| stated_solution(record)),
        }
    }
}

/// Such a row has the position before the opponent's move, and that move and the solution in UCI.
fn is_lichess_puzzle(record: &Record) -> bool {
    let Some(moves) = record.header().named("Moves").filter(|_| record.is_position()) else { return false };
    let is_uci = |word: &str| {
        matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..])
            && San::from_word(word.as_bytes()).is_some()
    };
    let words: Vec<&str> = moves.split_whitespace().collect();
    !words.is_empty()
        && (record.header().named("PuzzleId").is_some()
            || words.len().is_multiple_of(2) && words.into_iter().all(is_uci))
}

fn stated_solution(record: &Record) -> Option<String> {
    let field = |name| record.header().named(name).filter(|value| record.is_position() && !value.is_empty());
    let best = field("bm").map(|moves| moves.split_whitespace().collect::<Vec<_>>().join(" or "));
    best.or_else(|| field("pv").or_else(|| field("solution")).map(String::from))
        .or_else(|| field("am").map(|moves| format!("not {moves}")))
}

fn asks_for_diagram(comment: &str) -> bool {
    let starts_with = |sign: &str| {
        comment.trim_start().strip_prefix(sign).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    comment.contains("[#]")
        || starts_with("#")
        || starts_with("Diagram")
        || starts_with("Diagramm")
        || starts_with("diagram")
        || comment.trim_end().ends_with(" #")
}

fn drawn_marks(comment: &str) -> impl Iterator<Item = Mark> {
    commands(comment)
        .filter(|(name, ..)| matches!(*name, "cal" | "csl"))
        .flat_map(|(_, list, _)| list.split(',').flat_map(str::parse))
}
