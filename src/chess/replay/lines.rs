//! Plays the main line and every variation, without recursion.

use super::reason::{self, History};
use super::{Options, pedantic};
use crate::chess::game::{Branches, Code, Finding, Node};
use crate::chess::notation::{Language, Mark, San, write};
use crate::chess::pgn::{Kind, Span, Syntax, Token, comment};
use crate::chess::rules::{Bitboard, Color, Move, MoveKind, Ply, Position, Role};
use crate::support::text::shortened;

/// Errors, and apart from them warnings, that one game may raise. More would only bury the first.
const MOST_FINDINGS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Judge,
    /// Only whether there is an error counts, so the first ends it and is not put into words.
    Trial,
}

pub(super) struct Replayed {
    pub nodes: Vec<Node>,
    /// The main line, as far as it is legal.
    pub plies: Vec<Ply>,
    pub last: Position,
    pub findings: Vec<Finding>,
    /// The move tokens, in any line that is checked, that could not be played.
    pub errors: usize,
    /// A digest of the moves of those lines, which tells two readings apart.
    pub digest: u64,
}

/// How things stand after some move.
#[derive(Clone, Copy)]
struct Stand {
    position: Position,
    /// The legal plies up to here, and the last of them.
    plies: usize,
    last: Option<Ply>,
    /// An error has ended this line.
    failed: bool,
    /// What the written move numbers add to the true ones. `None` until the first is seen in a game from a FEN.
    numbering: Option<i64>,
}

struct Player<'a> {
    text: &'a str,
    start: &'a Position,
    language: &'static Language,
    options: &'a Options,
    purpose: Purpose,
    lines: Branches<Stand>,
    /// What has been replayed so far. Its `plies` are those of the line at hand.
    done: Replayed,
}

pub(super) fn play(
    text: &str,
    syntax: &Syntax,
    start: &Position,
    language: &'static Language,
    options: &Options,
    purpose: Purpose,
) -> Replayed {
    Player::new(text, start, language, options, purpose).play(syntax)
}

/// Whether a move is written with a mark that may be false, or is a pass.
#[inline(always)]
pub(super) fn has_doubtful_marks(written: San, ply: Ply) -> bool {
    let is_mark_true = match written.mark {
        Mark::None => true,
        Mark::Check => ply.gives_check(),
        Mark::Mate => ply.gives_mate(),
    };
    !is_mark_true || written.capture && !ply.played().is_capture() || ply.played().kind() == MoveKind::Pass
}

/// The tree of a game that has no position to start from.
pub(super) fn unplayed(text: &str, syntax: &Syntax) -> Vec<Node> {
    let options = Options::default();
    let mut player = Player::new(text, &Position::EMPTY, Language::ENGLISH, &options, Purpose::Judge);
    player.lines = Branches::new(Stand { failed: true, ..player.lines.now });
    player.play(syntax).nodes
}

impl<'a> Player<'a> {
    #[inline]
    fn new(
        text: &'a str,
        start: &'a Position,
        language: &'static Language,
        options: &'a Options,
        purpose: Purpose,
    ) -> Self {
        let numbering = (*start == Position::START).then_some(0);
        let lines = Branches::new(Stand { position: *start, plies: 0, last: None, failed: false, numbering });
        let done =
            Replayed { nodes: Vec::new(), plies: Vec::new(), last: *start, findings: Vec::new(), errors: 0, digest: 0 };
        Self { text, start, language, options, purpose, lines, done }
    }

    fn play(mut self, syntax: &Syntax) -> Replayed {
        self.done.nodes.reserve(syntax.tokens.len());
        self.done.plies.reserve(syntax.tokens.len().min(256));
        let mut number = None;
        for (index, token) in syntax.tokens.iter().enumerate() {
            match token.kind {
                Kind::Number { value, .. } => number = Some((value, token.span)),
                Kind::Move(written) => self.step(Some(written), token.span, number.take()),
                Kind::Described | Kind::Unreadable => self.step(None, token.span, number.take()),
                Kind::Comment => self.comment(*token),
                Kind::Nag(nag) => self.done.nodes.push(Node::Nag(nag)),
                Kind::Open => {
                    self.open(&syntax.tokens[index + 1..]);
                    number = None;
                }
                Kind::Close => {
                    self.close();
                    number = None;
                }
                _ => {}
            }
            if self.purpose == Purpose::Trial && self.done.errors > 0 {
                break;
            }
        }
        while !self.lines.is_main() {
            self.close();
        }
        Replayed { last: self.lines.now.position, ..self.done }
    }

    fn comment(&mut self, token: Token) {
        let inner = token.comment(self.text.as_bytes());
        self.done.nodes.push(Node::Comment(inner));
        if !self.lines.now.failed
            && comment::swallows_moves(inner.of(self.text.as_bytes()), self.lines.now.position.fullmove)
        {
            let brace = Span { end: inner.start, ..token.span };
            let finding =
                Finding::new(Code::MovesInComment, brace, "this comment runs over moves and into the next one");
            self.warn(|_| Some(finding.help("close it with `}`")));
        }
    }

    /// A variation that goes on from the last move, in place of replacing it, gets that move as its first.
    fn open(&mut self, later: &[Token]) {
        let (last, continues) = (self.lines.now, self.continues(later));
        self.lines.open();
        self.done.nodes.push(Node::Open);
        match last.last.filter(|_| continues) {
            Some(ply) => {
                *self.lines.advance() = last;
                self.done.nodes.push(Node::Move(ply));
            }
            None => self.done.plies.truncate(self.lines.now.plies),
        }
    }

    /// Whether a variation's first move is legal only after the last move, and its number or a star says so too.
    fn continues(&self, later: &[Token]) -> bool {
        let Branches { before, now, .. } = &self.lines;
        let mut kinds = later.iter().map(|token| token.kind).take(8).filter(|&kind| kind != Kind::Comment);
        let is_meant = match kinds.next() {
            Some(Kind::Continuation) => true,
            Some(Kind::Number { value, black }) => {
                value == now.position.fullmove && black == (now.position.turn == Color::Black)
            }
            _ => false,
        };
        let Some(Kind::Move(first)) = kinds.find(|kind| !matches!(kind, Kind::Number { .. })) else { return false };
        let is_legal = |stand: &Stand| first.resolve(&stand.position, self.language).is_some();
        let has_star = later[0].kind == Kind::Continuation;
        is_meant && !now.failed && now.plies > before.plies && is_legal(now) && (has_star || !is_legal(before))
    }

    fn close(&mut self) {
        self.lines.close();
        Node::close(&mut self.done.nodes);
        let Branches { before, now, .. } = &self.lines;
        self.done.plies.truncate(before.plies);
        self.done.plies.extend(now.last.filter(|_| now.plies > before.plies));
    }

    /// A line that is not checked is still played as far as it goes, so that it can be written.
    fn is_checked(&self) -> bool {
        self.lines.is_main() || !self.options.main_line
    }

    #[inline]
    fn step(&mut self, written: Option<San>, span: Span, number: Option<(u32, Span)>) {
        if self.lines.now.failed {
            self.lines.advance();
            return self.done.nodes.push(Node::Unplayed(span));
        }
        if let Some((value, span)) = number {
            self.check_number(value, span);
        }
        let stand = self.lines.advance();
        let Some((written, played)) = written.and_then(|it| Some((it, it.resolve(&stand.position, self.language)?)))
        else {
            stand.failed = true;
            return self.refuse(written, span);
        };
        stand.position.play(played);
        let Branches { before, now: stand, .. } = &mut self.lines;
        let ply = Ply::new(&before.position, played, &stand.position);
        stand.plies += 1;
        stand.last = Some(ply);
        self.done.plies.push(ply);
        self.done.nodes.push(Node::Move(ply));
        if !self.is_checked() {
            return;
        }
        self.done.digest =
            (self.done.digest ^ u64::from(played.bits())).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23);
        if has_doubtful_marks(written, ply) || self.options.pedantic {
            self.check_marks(written, played, span);
        }
    }

    #[cold]
    fn refuse(&mut self, written: Option<San>, span: Span) {
        self.done.nodes.push(Node::Unplayed(span));
        if !self.is_checked() {
            return;
        }
        self.done.errors += 1;
        if self.purpose == Purpose::Judge && self.done.errors <= MOST_FINDINGS {
            let history = History { start: self.start, plies: &self.done.plies, now: &self.lines.now.position };
            let finding = reason::bad_move(&history, written, span.text(self.text), span, self.language);
            self.done.findings.push(Finding { in_variation: !self.lines.is_main(), ..finding });
        }
    }

    fn warn(&mut self, finding: impl FnOnce(&Self) -> Option<Finding>) {
        if self.is_checked() && self.done.findings.len() < MOST_FINDINGS + self.done.errors.min(MOST_FINDINGS) {
            let in_variation = !self.lines.is_main();
            self.done.findings.extend(finding(self).map(|finding| Finding { in_variation, ..finding }));
        }
    }

    fn check_number(&mut self, written: u32, span: Span) {
        let true_number = i64::from(self.lines.now.position.fullmove);
        let offset = i64::from(written) - true_number;
        if let Some(expected) = self.lines.now.numbering.replace(offset).filter(|&expected| expected != offset) {
            // A single mistyped number is one fault, so the return to the true numbers is not another.
            let message = format!("move {} is numbered {written}", true_number + expected);
            self.warn(|_| (offset != 0).then(|| Finding::new(Code::WrongMoveNumber, span, message)));
        }
    }

    fn check_marks(&mut self, written: San, played: Move, span: Span) {
        let (before, now) = (self.lines.before.position, self.lines.now.position);
        let (truth, king) = (write::mark_of(&now), now.pieces(now.turn, Role::King));
        let mut complain = |code, complaint: &str, marks: Bitboard| {
            self.warn(|player| {
                let message =
                    format!("{}{} {complaint}", write::number(&before), shortened(span.text(player.text), 24));
                Some(Finding::new(code, span, message).showing(&before, marks).at_ply(player.lines.now.plies))
            });
        };
        let squares = played.from().bit() | played.to().bit();
        if written.capture && !played.is_capture() {
            complain(Code::FalseCapture, &format!("captures nothing: {} is empty", played.to()), squares);
        }
        match (written.mark, truth) {
            // The move that ends a game by a variant's own rule is written with any mark or none.
            _ if now.ending().is_some() => {}
            (Mark::Check, Mark::None) => complain(Code::FalseCheck, "gives no check", squares | king),
            (Mark::Mate, Mark::None) => complain(Code::FalseMate, "is not mate, nor even check", squares | king),
            (Mark::Mate, Mark::Check) => {
                let reply = now.legal_moves().first().map(|&reply| write::numbered(&now, reply)).unwrap_or_default();
                complain(Code::FalseMate, &format!("is not mate: {} can answer {reply}", now.turn), squares | king);
            }
            _ => {}
        }
        if played.kind() == MoveKind::Pass && self.lines.is_main() {
            let message = format!("{} passes at move {}", before.turn, before.fullmove);
            self.warn(|player| Some(Finding::new(Code::NullMove, span, message).at_ply(player.lines.now.plies)));
        }
        if self.options.pedantic {
            self.warn(|player| {
                Some(pedantic::spelling(span.text(player.text), span, &before, played)?.at_ply(player.lines.now.plies))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::game::{Code, Layout};
    use crate::chess::replay::game;

    fn standard(text: &str) -> String {
        let mut out = String::new();
        game(text).write_pgn(Some(Layout::STANDARD), &mut out);
        out.trim_end().into()
    }

    fn codes(text: &str) -> Vec<Code> {
        game(text).findings.iter().map(|finding| finding.code).collect()
    }

    #[test]
    fn a_variation_that_continues_its_line_gets_the_last_move() {
        assert_eq!(standard("1. c4 c5 2. g3 (2... g6 3. Bg2) 1-0"), "1. c4 c5 2. g3 (2. g3 g6 3. Bg2) 1-0");
        assert_eq!(standard("1. e4 e5 (* 2. f4) 2. Nf3 *"), "1. e4 e5 (1... e5 2. f4) 2. Nf3 *");
        assert_eq!(codes("1. e4 e5 (1... f4) *"), [Code::UnreachableSquare]);
    }

    #[test]
    fn a_comment_that_lost_its_brace_is_blamed_for_what_follows() {
        assert_eq!(
            codes("1. d4 d5 2. c4 {a gambit) 2... e6 3. Nc3 {natural} Nf6 4. Bg5 Be7 *"),
            [Code::UnclosedComment]
        );
        assert_eq!(codes("1. e4 {a stray { sign} e5 2. Nf3 ; and a stray }\nNc6 *"), []);
    }

    #[test]
    fn a_question_mark_is_a_move_only_where_one_is_missing() {
        assert_eq!(game("1. e4 e5 2. ? ? 3. Bb5 ? 4. a3 *").unplayed().count(), 5);
        assert_eq!(standard("1. e4 ? e5 ?? 2. Nf3 *"), "1. e4 $2 1... e5 $4 2. Nf3 *");
    }
}
