//! Positions.

use std::fmt;
use std::str::FromStr;

use crate::chess::game::Finding;
use crate::chess::notation::{Language, Notation, San, fen};
use crate::chess::pgn::{Ruleset, Span};
use crate::chess::replay::reason::{self, History};
use crate::chess::replay::start;
use crate::chess::rules::{self, Color, End, Piece, Square};

/// A position that can be played. It is read from FEN with [`str::parse`], and shown as FEN.
///
/// ```
/// use pgn_arbiter::Position;
///
/// let mut position: Position = "4k3/8/b7/8/8/8/8/4K2R w K".parse()?;
/// assert_eq!(position.play("O-O").unwrap_err().code(), "castling-through-check");
/// position.play("Rh8+")?;
/// assert_eq!(position.to_string(), "4k2R/8/b7/8/8/8/8/4K3 b - - 1 1");
/// assert_eq!(position.legal_moves(), ["Kd7", "Ke7", "Kf7"]);
/// # Ok::<(), pgn_arbiter::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub(super) rules::Position);

/// Why a FEN or a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: &'static str,
    message: String,
}

impl Error {
    fn new(finding: Finding) -> Self {
        Self { code: finding.code.name(), message: finding.message }
    }

    /// The finding code, such as `piece-pinned`.
    pub fn code(&self) -> &str {
        self.code
    }
}

impl Position {
    /// The usual start position.
    pub fn start() -> Self {
        Self(rules::Position::START)
    }

    /// Reads a FEN in which `K` and `Q` stand for the outermost rooks, as in X-FEN. Rooks' files need no such hint.
    pub fn from_chess960(fen: &str) -> Result<Self, Error> {
        Self::read(fen, true)
    }

    fn read(text: &str, is_chess960: bool) -> Result<Self, Error> {
        let rules = Ruleset { is_chess960, ..Ruleset::default() };
        let mut findings = Vec::new();
        let (position, _) = start::from_fen(text.as_bytes(), Span::new(0..text.len()), rules, false, &mut findings);
        let error = findings.into_iter().find(Finding::is_error);
        error.map(Error::new).map_or(Ok(Self(position)), Err)
    }

    /// Whether White is to move.
    pub fn white_to_move(&self) -> bool {
        self.0.turn == Color::White
    }

    /// The piece on a square such as `e4`, by its letter in FEN.
    pub fn piece_at(&self, square: &str) -> Option<char> {
        self.0.piece_at(Square::from_name(square)?).map(Piece::letter)
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.0.in_check()
    }

    /// Whether the side to move is checkmated.
    pub fn is_checkmate(&self) -> bool {
        self.0.is_checkmate()
    }

    /// Whether the side to move is stalemated.
    pub fn is_stalemate(&self) -> bool {
        End::of(&self.0, &[], &self.0) == End::Stalemate
    }

    /// The legal moves in SAN, sorted.
    pub fn legal_moves(&self) -> Vec<String> {
        let mut moves: Vec<_> =
            self.0.legal_moves().into_iter().map(|legal| Notation::STANDARD.format(&self.0, legal)).collect();
        moves.sort();
        moves
    }

    /// Plays a move in SAN, UCI or another English spelling. After an error, the position is as it was.
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let written = San::from_word(text.as_bytes());
        let Some(played) = written.and_then(|written| written.resolve(&self.0, Language::ENGLISH)) else {
            let history = History { start: &self.0, plies: &[], now: &self.0 };
            return Err(Error::new(reason::bad_move(&history, written, text, Span::default(), Language::ENGLISH)));
        };
        self.0.play(played);
        Ok(())
    }

    /// The number of legal move sequences of this length.
    pub fn perft(&self, depth: u32) -> u64 {
        crate::chess::tuned::Isa::best().perft(&self.0, depth)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, false)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen::to_string(&self.0))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
