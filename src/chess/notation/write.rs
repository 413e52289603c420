//! Writing legal moves.

use super::{Language, Mark, usual};
use super::{Letter, San};
use crate::chess::rules::Color;
use crate::chess::rules::{Move, MoveKind, Ply, Position, Role, Wing};
use crate::support::text::push_if;

/// A way to spell moves.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Notation {
    San(&'static Language),
    /// `Ng1-f3`.
    Long(&'static Language),
    Figurine,
    Uci,
    /// UCI as under `UCI_Chess960`: a castling king always goes to its rook.
    Uci960,
}

impl Notation {
    pub const STANDARD: Self = Self::San(Language::ENGLISH);

    /// Appends a move that leads from `before` to `after`.
    pub fn write(self, before: &Position, played: Move, after: &Position, out: &mut String) {
        self.in_position(before).write_ply(Ply::new(before, played, after), out);
    }

    /// The form that it takes where castling rights are those of Chess960.
    pub fn in_position(self, position: &Position) -> Self {
        match (self, position.castles_classically()) {
            (Self::Uci, false) => Self::Uci960,
            _ => self,
        }
    }

    #[inline(always)]
    pub fn write_ply(self, ply: Ply, out: &mut String) {
        if matches!(self, Self::Uci | Self::Uci960) {
            return write_uci(ply.played(), self == Self::Uci, out);
        }
        let is_standard = matches!(self, Self::San(language) if std::ptr::eq(language, Language::ENGLISH));
        if !is_standard || usual::write(ply, out).is_none() {
            self.assemble(ply, out);
        }
    }

    fn assemble(self, ply: Ply, out: &mut String) {
        let played = ply.played();
        match (played.kind(), played.wing()) {
            (MoveKind::Pass, _) => out.push_str("--"),
            (_, Some(wing)) => out.push_str(if wing == Wing::King { "O-O" } else { "O-O-O" }),
            _ if played.is_drop() => self.write_drop(played, out),
            _ => self.write_step(ply, out),
        }
        push_if(ply.gives_check() | ply.gives_mate(), if ply.gives_mate() { b'#' } else { b'+' }, out);
    }

    pub fn format_ply(self, ply: Ply) -> String {
        let mut text = String::new();
        self.write_ply(ply, &mut text);
        text
    }

    pub fn format(self, before: &Position, played: Move) -> String {
        let mut text = String::new();
        self.write(before, played, &before.after(played), &mut text);
        text
    }

    /// Appends a word that could not be played, with its pieces' letters put from `language` into this notation.
    pub fn translate(self, word: &str, language: &Language, out: &mut String) {
        let notation = if matches!(self, Self::Uci | Self::Uci960) { Self::STANDARD } else { self };
        let Some(written) = San::from_word(word.as_bytes()) else { return out.push_str(word) };
        let mut letters = written.letters().filter(|letter| !letter.char().is_lowercase()).peekable();
        for c in word.replace("Кр", &Letter::KR.to_string()).chars() {
            match letters.next_if(|letter| letter.char() == c).and_then(|letter| language.role(letter)) {
                Some(role) => notation.write_piece(role, out),
                None if c == Letter::KR => out.push_str("Кр"),
                None => out.push(c),
            }
        }
    }

    /// Only English has a letter for the pawn.
    #[cold]
    fn write_drop(self, played: Move, out: &mut String) {
        if self == Self::STANDARD {
            out.push(played.role().letter());
        } else {
            self.write_piece(played.role(), out);
        }
        out.extend(["@", played.to().text()]);
    }

    #[inline(always)]
    fn write_step(self, ply: Ply, out: &mut String) {
        let played = ply.played();
        let long = matches!(self, Self::Long(_));
        let (file, rank) = ply.hints();
        self.write_piece(played.role(), out);
        push_if(file | long, played.from().file().char() as u8, out);
        if rank | long {
            out.push(played.from().rank().char());
        }
        push_if(played.is_capture() | long, if played.is_capture() { b'x' } else { b'-' }, out);
        out.push_str(played.to().text());
        if let Some(role) = played.promotion() {
            out.push('=');
            self.write_piece(role, out);
        }
    }

    #[inline(always)]
    fn write_piece(self, role: Role, out: &mut String) {
        match self {
            Self::San(language) => language.write(role, out),
            Self::Long(language) => language.write(role, out),
            Self::Figurine | Self::Uci | Self::Uci960 => {
                out.extend((role != Role::Pawn).then(|| role.of(Color::White).figurine()))
            }
        }
    }
}

/// The mark that the move into this position deserves.
pub(crate) fn mark_of(after: &Position) -> Mark {
    match after.in_check() {
        _ if after.ending().is_some_and(|ending| ending.winner.is_some()) => Mark::Mate,
        false => Mark::None,
        true if after.has_moves(1) => Mark::Check,
        true => Mark::Mate,
    }
}

/// Castling is the king's two steps, or in Chess960 king takes rook.
#[inline(always)]
fn write_uci(played: Move, is_classical: bool, out: &mut String) {
    if played.from() == played.to() {
        return if played.is_drop() { Notation::STANDARD.write_drop(played, out) } else { out.push_str("0000") };
    }
    out.push_str(played.from().text());
    out.push_str((if is_classical { played.landing() } else { played.to() }).text());
    if let Some(role) = played.promotion() {
        out.push(role.of(Color::Black).letter());
    }
}

/// `12. ` or `12... `: the number of the move to be played.
pub(crate) fn number(before: &Position) -> String {
    format!("{}{} ", before.fullmove, before.turn.pick(".", "..."))
}

/// `12... Nf6`.
pub(crate) fn numbered(before: &Position, played: Move) -> String {
    number(before) + &Notation::STANDARD.format(before, played)
}

/// Appends some moves of one position, such as `e5 c5`.
pub(crate) fn choices(position: &Position, moves: &[Move], out: &mut String) {
    for (place, &played) in moves.iter().enumerate() {
        out.extend((place > 0).then_some(' '));
        Notation::STANDARD.write_ply(Ply::new(position, played, &position.after(played)), out);
    }
}

/// `Nf6 e5 Nd5`.
pub(crate) fn words(start: &Position, moves: &[Move]) -> String {
    let word = |position: &mut Position, &played: &Move| {
        let word = Notation::STANDARD.format(position, played);
        position.play(played);
        Some(word)
    };
    moves.iter().scan(*start, word).collect::<Vec<_>>().join(" ")
}

/// `12... Nf6 13. e5 Nd5`.
pub(crate) fn line(start: &Position, moves: impl IntoIterator<Item = Move>) -> String {
    line_in(Notation::STANDARD, start, moves)
}

pub(crate) fn line_in(notation: Notation, start: &Position, moves: impl IntoIterator<Item = Move>) -> String {
    let (mut position, mut words) = (*start, Vec::new());
    for played in moves {
        let number = (words.is_empty() || position.turn == Color::White).then(|| number(&position));
        words.push(number.unwrap_or_default() + &notation.format(&position, played));
        position.play(played);
    }
    words.join(" ")
}
