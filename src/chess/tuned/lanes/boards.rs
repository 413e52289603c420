//! A board in each lane, as the side to move sees it. It is turned round after each ply, so no step knows a colour.

use super::squares::{Spot, Squares, flipped, ranks, upwards};
use super::transpose::{self, MOST_LANES};
use crate::chess::rules::{Bitboard, Color, File, Position, Rank, Role, Square};
use crate::chess::tuned::kernel::{Lane, PART};

/// One position in each lane. Of each pair of fields, the first is the mover's.
#[derive(Clone, Copy)]
pub(super) struct Boards<L> {
    pub occupied: Squares<L>,
    pub ours: Squares<L>,
    /// A queen is in the first two of these, and a pawn or king in none. They have no meaning on empty squares.
    pub diagonal: Squares<L>,
    pub straight: Squares<L>,
    pub knights: Squares<L>,
    pub kings: [Spot<L>; 2],
    /// The files of the rooks that may castle.
    pub castling: [L; 2],
    /// The file of a pawn that has just made a double step.
    pub en_passant: L,
    pub clock: L,
}

/// One rank of each set of the boards.
#[derive(Clone, Copy)]
pub(super) struct Row<L> {
    pub occupied: L,
    pub ours: L,
    pub diagonal: L,
    pub straight: L,
    pub knights: L,
}

/// One lane's bytes: the five sets of squares, and the rest in the order of the fields.
#[derive(Clone, Copy)]
pub(in crate::chess::tuned) struct Board([[u8; 8]; 6]);

impl<L: Lane> Boards<L> {
    #[inline(always)]
    pub fn new(any: L, boards: &[Board; MOST_LANES]) -> Self {
        let mut bytes = [[any; PART]; 3];
        for (index, vectors) in bytes.iter_mut().enumerate() {
            *vectors = transpose::gather(
                any,
                #[inline(always)]
                |lane| boards[lane].0.as_flattened().as_chunks().0[index],
            );
        }
        let sets = bytes.as_flattened().as_chunks::<8>().0;
        let [file, rank, their_file, their_rank, castling, their_castling, en_passant, clock] = sets[5];
        Self {
            occupied: sets[0],
            ours: sets[1],
            diagonal: sets[2],
            straight: sets[3],
            knights: sets[4],
            kings: [Spot { file, rank }, Spot { file: their_file, rank: their_rank }],
            castling: [castling, their_castling],
            en_passant,
            clock,
        }
    }

    #[inline(always)]
    pub fn store(&self, boards: &mut [Board; MOST_LANES]) {
        let Self { kings: [ours, theirs], castling, .. } = *self;
        let rest =
            [ours.file, ours.rank, theirs.file, theirs.rank, castling[0], castling[1], self.en_passant, self.clock];
        let sets = [self.occupied, self.ours, self.diagonal, self.straight, self.knights, rest];
        for (index, &vectors) in sets.as_flattened().as_chunks().0.iter().enumerate() {
            transpose::scatter(
                vectors,
                #[inline(always)]
                |lane, bytes| boards[lane].0.as_flattened_mut().as_chunks_mut().0[index] = bytes,
            );
        }
    }

    /// The same boards, of which the compiler knows nothing. It would otherwise hold on to what an earlier step has
    /// loaded, and registers are too few for that.
    #[inline(always)]
    pub fn afresh(&self) -> &Self {
        std::hint::black_box(self)
    }

    /// What stands on one rank of each board.
    #[inline(always)]
    pub fn row(&self, number: L) -> Row<L> {
        let none = number.filled(0);
        let mut row = Row { occupied: none, ours: none, diagonal: none, straight: none, knights: none };
        upwards!(|rank| {
            let is_here = if rank == 0 { !none } else { number.is(rank as u8) };
            row.occupied = is_here.pick(self.occupied[rank], row.occupied);
            row.ours = is_here.pick(self.ours[rank], row.ours);
            row.diagonal = is_here.pick(self.diagonal[rank], row.diagonal);
            row.straight = is_here.pick(self.straight[rank], row.straight);
            row.knights = is_here.pick(self.knights[rank], row.knights);
        });
        row
    }

    /// The boards as the other side sees them.
    #[inline(always)]
    pub fn turned(&self) -> Self {
        Self {
            occupied: flipped(&self.occupied),
            ours: ranks!(|rank| self.occupied[7 - rank] ^ self.ours[7 - rank]),
            diagonal: flipped(&self.diagonal),
            straight: flipped(&self.straight),
            knights: flipped(&self.knights),
            kings: [self.kings[1].turned(), self.kings[0].turned()],
            castling: [self.castling[1], self.castling[0]],
            ..*self
        }
    }
}

/// A set of squares as a side sees it, or the other way round.
#[inline(always)]
fn seen_by(side: Color, squares: u64) -> u64 {
    side.pick(squares, squares.swap_bytes())
}

impl Board {
    /// A position in the form of a lane. Its clock must fit a byte, and its rooks must castle from the corners.
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let us = position.turn;
        let seen = |squares: Bitboard| seen_by(us, squares.0).to_le_bytes();
        let [ours, theirs] = [us, !us].map(|side| position.king(side));
        let castling = seen(position.castling);
        let rest = [
            ours.file() as u8,
            us.rank(ours.rank()) as u8,
            theirs.file() as u8,
            us.rank(theirs.rank()) as u8,
            castling[0],
            castling[7],
            position.en_passant.map_or(0, |square| 1 << square.file() as u8),
            position.clock as u8,
        ];
        Self([
            seen(position.occupied()),
            seen(position.side(us)),
            seen(position.diagonal_movers()),
            seen(position.straight_movers()),
            seen(position.role(Role::Knight)),
            rest,
        ])
    }

    /// The position `plies` after one in which `first` was to make move `number`. The board has been turned `turns`
    /// times, since that goes on in idle lanes.
    #[inline(always)]
    pub fn position(&self, first: Color, number: u32, plies: usize, turns: usize) -> Position {
        let half_moves = first as usize + plies;
        let (turn, us) = (Color::BOTH[half_moves % 2], Color::BOTH[(first as usize + turns) % 2]);
        let set = |bytes| Bitboard(seen_by(us, u64::from_le_bytes(bytes)));
        let (occupied, ours) = (set(self.0[0]), set(self.0[1]));
        let [diagonal, straight, knights] = [2, 3, 4].map(|index| set(self.0[index]) & occupied);
        let [file, rank, their_file, their_rank, castling, their_castling, en_passant, clock] = self.0[5];
        let square = |file, rank| Square::at(File::new(file), Rank::new(rank)).bit().0;
        let kings = Bitboard(seen_by(us, square(file, rank) | square(their_file, their_rank)));
        let (pawns, queens) = (occupied & !(diagonal | straight | knights | kings), diagonal & straight);
        let black = us.pick(occupied ^ ours, ours);
        Position {
            roles: [pawns, knights, diagonal ^ queens, straight ^ queens, queens, kings],
            colors: [occupied ^ black, black],
            castling: set([castling, 0, 0, 0, 0, 0, 0, their_castling]),
            en_passant: Bitboard(u64::from(en_passant) << turn.pick(40, 16)).first(),
            turn,
            clock: clock.into(),
            fullmove: number + (half_moves / 2) as u32,
            ..Position::EMPTY
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen;
    use crate::chess::tuned::kernel::Kernel;
    use crate::chess::tuned::portable::Portable;

    #[test]
    fn a_position_comes_back_from_a_board_however_often_that_is_turned() {
        for text in ["r3k2r/1q4b1/8/2n5/3pP3/8/2B2N2/R2QK2R b Kq e3 0 20", "8/8/4k3/2n5/8/3B4/3K4/8 w - - 99 90"] {
            let position = fen::parse(text.as_bytes(), false).unwrap().position;
            let mut stored = [Board::new(&position); MOST_LANES];
            let mut boards = Boards::new(Portable.lane(), &stored);
            for turns in 0..3 {
                boards.store(&mut stored);
                assert_eq!(stored[5].position(position.turn, position.fullmove, 0, turns), position);
                boards = boards.turned();
            }
        }
    }
}
