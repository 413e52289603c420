//! The tree of a game's moves.
//!
//! ChessBase stores the main line to its end, and then goes back to each fork, the latest first. PGN has a variation
//! right after the move that it replaces. So the moves are gathered in a tree before they are written.

use std::sync::LazyLock;

use super::codes::{self, Code, square};
use super::pieces::Pieces;
use super::tables::Mode;
use crate::chess::rules::{File, Ply, Position, Rank, Role, Square, Wing};
use crate::sources::databases::moves::{self, MOST_MOVES, Stored};

/// The forks that may be open at one time.
const MOST_FORKS: usize = 10_000;

static CODES: LazyLock<[Code; 256]> = LazyLock::new(codes::all);
static USUAL_PIECES: LazyLock<Pieces> = LazyLock::new(|| Pieces::new(&Position::START));

/// One move. The moves of a game stand in their stored order, by which annotations name them.
#[derive(Clone, Copy)]
pub(super) struct TreeMove {
    pub ply: Ply,
    /// Its line goes on with the next move in the stored order.
    pub goes_on: bool,
    /// The next move that could be played in its place.
    pub alternative: Option<u32>,
}

#[derive(Clone, Copy)]
struct Board {
    position: Position,
    pieces: Pieces,
}

impl Board {
    fn new(start: &Position) -> Self {
        Self { position: *start, pieces: if *start == Position::START { *USUAL_PIECES } else { Pieces::new(start) } }
    }

    #[inline(always)]
    fn step(&self, role: Role, number: u8, (files, ranks): (i8, i8)) -> Option<Stored> {
        let us = self.position.turn;
        let from = self.pieces.get(us, role, number)?;
        let sign = if role == Role::Pawn { us.pick(1, -1) } else { 1 };
        let file = File::new((from.file() as u8).wrapping_add_signed(sign * files));
        let rank = Rank::new((from.rank() as u8).wrapping_add_signed(sign * ranks));
        Some(Stored::Step { role, from, to: Square::at(file, rank), promotion: None })
    }

    /// Castling is the king's two steps, or in Chess960 the king's target given twice.
    fn by_squares(&self, bits: u32) -> Stored {
        let position = &self.position;
        let from = square(bits);
        let to = square(bits >> 6);
        let wing = if to.file() == File::G { Wing::King } else { Wing::Queen };
        let is_castling_target = to == wing.targets(position.turn.rank(Rank::First)).0;
        match position.role_at(from) {
            _ if from == to && is_castling_target => Stored::Castle(wing),
            _ if from == to && from.index() == 0 => Stored::Pass,
            Some(Role::King) if is_castling_target && from.distance(to) == 2 => Stored::Castle(wing),
            Some(Role::Pawn) if to.rank() == position.turn.rank(Rank::Eighth) => {
                let role = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight][bits as usize >> 12 & 3];
                Stored::Step { role: Role::Pawn, from, to, promotion: Some(role) }
            }
            role => Stored::Step { role: role.unwrap_or(Role::Pawn), from, to, promotion: None },
        }
    }
}

/// What the next move is to the ones before it.
#[derive(Clone, Copy)]
enum Link {
    First,
    Follows,
    Replaces(usize),
}

struct Decoder<'a> {
    mode: Mode,
    rest: &'a [u8],
    board: Board,
    link: Link,
    /// Each open fork with the index of the move that was played there last.
    forks: Vec<(Board, usize)>,
    moves: &'a mut Vec<TreeMove>,
}

/// Plays a game that has no variations, and gives its bare plies and its last position. `None` for any other game.
pub(super) fn play(bytes: &[u8], mode: Mode, start: &Position) -> Option<(Vec<Ply>, Position)> {
    let codes = &*CODES;
    let mut board = Board::new(start);
    let mut line = Vec::with_capacity(bytes.len());
    let mut rest = Some(bytes).filter(|_| !mode.has_squares && bytes.len() < MOST_MOVES)?;
    loop {
        let mut next = || rest.split_off_first().map(|&byte| mode.translate(byte, line.len()));
        let stored = match codes[usize::from(next()?)] {
            Code::Step { role, number, by } => board.step(role, number, by)?,
            Code::Castle(wing) => Stored::Castle(wing),
            Code::Squares => board.by_squares(u16::from_be_bytes([next()?, next()?]).into()),
            Code::End => return Some((line, board.position)),
            _ => return None,
        };
        let played = moves::resolve(&board.position, stored)?;
        board.pieces.play(&board.position, played);
        line.push(moves::play_bare(&mut board.position, played)?);
    }
}

/// Replaces `moves` with those of a game. `full_moves` is the length of the main line that the index gives.
pub(super) fn decode(
    bytes: &[u8],
    mode: Mode,
    start: &Position,
    full_moves: u8,
    moves: &mut Vec<TreeMove>,
) -> Result<(), String> {
    moves.clear();
    let board = Board::new(start);
    let mut decoder = Decoder { mode, rest: bytes, board, link: Link::First, forks: Vec::new(), moves };
    let end = if mode.has_squares { decoder.read_squares() } else { decoder.read_codes() };
    // Some programs write no end mark. Such a game is whole if it has as many moves as the index says.
    let plies = decoder.moves.len() + start.turn as usize;
    let is_whole = decoder.forks.is_empty()
        && decoder.moves.iter().all(|it| it.alternative.is_none())
        && (plies.div_ceil(2).min(255) == usize::from(full_moves) || decoder.moves.is_empty() && full_moves == 0);
    if end.is_some() || is_whole { Ok(()) } else { Err(moves::no_move(&decoder.board.position)) }
}

impl Decoder<'_> {
    /// Reads up to the end mark. `None` if something else comes first.
    fn read_codes(&mut self) -> Option<()> {
        let codes = &*CODES;
        loop {
            let stored = match codes[usize::from(self.next_byte()?)] {
                Code::Step { role, number, by } => self.board.step(role, number, by)?,
                Code::Pass => Stored::Pass,
                Code::Castle(wing) => Stored::Castle(wing),
                Code::Squares => {
                    let bits = self.next_pair()?;
                    self.board.by_squares(bits)
                }
                Code::Padding => continue,
                Code::Fork => {
                    self.fork()?;
                    continue;
                }
                Code::End if self.end_line() => continue,
                Code::End => return Some(()),
                Code::Unused => return None,
            };
            self.play(stored)?;
        }
    }

    /// Reads moves of two bytes each, whose two highest bits mark a fork before the move and the end of its line.
    fn read_squares(&mut self) -> Option<()> {
        loop {
            let bits = self.next_pair()?;
            if bits & 1 << 15 != 0 {
                self.fork()?;
            }
            self.play(self.board.by_squares(bits))?;
            if bits & 1 << 14 != 0 && !self.end_line() {
                return Some(());
            }
        }
    }

    #[inline]
    fn next_byte(&mut self) -> Option<u8> {
        Some(self.mode.translate(*self.rest.split_off_first()?, self.moves.len()))
    }

    fn next_pair(&mut self) -> Option<u32> {
        Some(u16::from_be_bytes([self.next_byte()?, self.next_byte()?]).into())
    }

    fn fork(&mut self) -> Option<()> {
        self.forks.push((self.board, self.moves.len()));
        (self.forks.len() <= MOST_FORKS).then_some(())
    }

    /// Goes back to the latest fork, and says whether there was one. A line without any move is passed over.
    fn end_line(&mut self) -> bool {
        let Some((board, played)) = self.forks.pop() else { return false };
        self.board = board;
        if played < self.moves.len() {
            let mut last = played;
            while let Some(alternative) = self.moves[last].alternative {
                last = alternative as usize;
            }
            self.link = Link::Replaces(last);
        }
        true
    }

    #[inline]
    fn play(&mut self, stored: Stored) -> Option<()> {
        let Board { position, pieces } = &mut self.board;
        let played = moves::resolve(position, stored).filter(|_| self.moves.len() < MOST_MOVES)?;
        pieces.play(position, played);
        let index = self.moves.len();
        match self.link {
            Link::First => {}
            Link::Follows => self.moves[index - 1].goes_on = true,
            Link::Replaces(other) => self.moves[other].alternative = Some(index as u32),
        }
        self.link = Link::Follows;
        self.moves.push(TreeMove { ply: moves::play(position, played), goes_on: false, alternative: None });
        Some(())
    }
}
