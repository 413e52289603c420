//! Games in lanes: sorts games by length and replays a batch of them side by side.

use super::boards::{self, Boards, FIELDS};
use super::code;
use super::kernel::Lane;
use super::scan::Scanned;
use crate::replay::ending::{FIVEFOLD_PLIES, SEVENTY_FIVE_MOVES};
use crate::rules::{Bitboard, Color, Move, Ply, Position, Square, Wing};

/// Games replayed together. Several vectors in flight hide the length of each one's dependency chain.
const BATCH: usize = 32;
/// Longer games would leave the other lanes idle.
const LONGEST: usize = 800;

/// A main line of legal moves whose marks are true, except perhaps for a last `#`.
pub(super) struct Finish {
    pub last: Position,
    pub plies: u32,
    /// Empty unless asked for.
    pub line: Vec<Ply>,
    pub in_check: bool,
    pub said_mate: bool,
    /// No repetition or move count can have ended the game early.
    pub never_stalled: bool,
}

/// One row for each ply, one column for each game of the batch.
#[derive(Default)]
pub(super) struct Lanes {
    codes: Vec<[u32; BATCH]>,
    signatures: Vec<[u64; BATCH]>,
    /// `from`, `taken` and `check` of [`boards::Played`].
    played: Vec<[[u64; BATCH]; 3]>,
}

impl Lanes {
    /// Calls `done` for each game, by its index, that the lanes can vouch for.
    #[inline(always)]
    pub fn replay<L: Lane>(
        &mut self,
        codes: &[u32],
        games: &[&Scanned],
        keep_line: bool,
        done: &mut dyn FnMut(usize, Finish),
    ) {
        // White moves in even rows, so a game that starts with Black waits for one.
        let rows = |game: &Scanned| game.codes.len() + game.start().turn as usize;
        let fits = |game: &Scanned| {
            !game.has_variations
                && rows(game) <= LONGEST
                && game.setup.as_ref().is_none_or(|it| it.castles_classically())
        };
        let mut order: Vec<u64> = (0..games.len())
            .filter(|&index| fits(games[index]))
            .map(|index| !(rows(games[index]) as u64) << 32 | index as u64)
            .collect();
        order.sort_unstable();
        let usual = boards::pack(&Position::START);
        for batch in order.chunks(BATCH) {
            let game_at = |column: usize| games[batch[column] as u32 as usize];
            let mut lengths = [0; BATCH];
            let mut fields = usual.map(|field| [field; BATCH]);
            self.prepare(rows(game_at(0)).next_multiple_of(2), keep_line);
            for column in 0..batch.len() {
                let game = game_at(column);
                lengths[column] = rows(game);
                for (row, &code) in self.codes[game.start().turn as usize..].iter_mut().zip(&codes[game.codes.clone()])
                {
                    row[column] = code;
                }
                if let Some(setup) = &game.setup {
                    fields.iter_mut().zip(boards::pack(setup)).for_each(|(field, value)| field[column] = value);
                }
            }
            self.play::<L>(&mut fields, &lengths, keep_line);
            for column in (0..batch.len()).filter(|&column| fields[boards::DOUBT][column] == 0) {
                let board = std::array::from_fn(|field| fields[field][column]);
                done(batch[column] as u32 as usize, self.finish(game_at(column), &board, column, keep_line));
            }
        }
    }

    fn prepare(&mut self, rows: usize, keep_line: bool) {
        self.codes.clear();
        self.codes.resize(rows, [0; BATCH]);
        self.signatures.resize(self.signatures.len().max(rows), [0; BATCH]);
        self.played.resize(self.played.len().max(if keep_line { rows } else { 0 }), [[0; BATCH]; 3]);
    }

    #[inline(always)]
    fn play<L: Lane>(&mut self, fields: &mut [[u64; BATCH]; FIELDS], lengths: &[usize; BATCH], keep_line: bool) {
        let mut groups = [Boards([L::all(0); FIELDS]); BATCH / 4];
        let groups = &mut groups[..BATCH / L::WIDTH];
        for (index, group) in groups.iter_mut().enumerate() {
            for (lane, field) in group.0.iter_mut().zip(&*fields) {
                *lane = L::load(&field[index * L::WIDTH..]);
            }
        }
        let mut busy = groups.len();
        for row in (0..self.codes.len()).step_by(2) {
            while lengths[(busy - 1) * L::WIDTH] <= row {
                busy -= 1;
            }
            self.play_row::<L, true>(&mut groups[..busy], row, keep_line);
            self.play_row::<L, false>(&mut groups[..busy], row + 1, keep_line);
        }
        for (index, group) in groups.iter().enumerate() {
            for (lane, field) in group.0.iter().zip(&mut *fields) {
                lane.store(&mut field[index * L::WIDTH..]);
            }
        }
    }

    #[inline(always)]
    fn play_row<L: Lane, const WHITE: bool>(&mut self, groups: &mut [Boards<L>], row: usize, keep_line: bool) {
        let (codes, signatures) = (&self.codes[row], &mut self.signatures[row]);
        for (index, group) in groups.iter_mut().enumerate() {
            let column = index * L::WIDTH;
            let played = group.play::<WHITE>(L::widen(&codes[column..]));
            played.signature.store(&mut signatures[column..]);
            if keep_line {
                for (lane, out) in [played.from, played.taken, played.check].into_iter().zip(&mut self.played[row]) {
                    lane.store(&mut out[column..]);
                }
            }
        }
    }

    #[inline(always)]
    fn finish(&self, game: &Scanned, board: &[u64; FIELDS], column: usize, keep_line: bool) -> Finish {
        let (start, plies) = (game.start(), game.codes.len());
        let rows = start.turn as usize..start.turn as usize + plies;
        let never_stalled = match board[boards::CLOCKS] as u32 {
            clocks if clocks < FIVEFOLD_PLIES => true,
            clocks => clocks < 1 << SEVENTY_FIVE_MOVES.ilog2() && !recurs(&self.signatures[rows.clone()], column),
        };
        Finish {
            last: boards::unpack(board, start, plies),
            plies: plies as u32,
            line: if keep_line { rows.map(|row| self.ply(row, column)).collect() } else { Vec::new() },
            in_check: board[boards::IN_CHECK] != 0,
            said_mate: board[boards::SAID_MATE] != 0,
            never_stalled,
        }
    }

    #[inline(always)]
    fn ply(&self, row: usize, column: usize) -> Ply {
        let (code, [from, taken, check]) = (self.codes[row][column], &self.played[row]);
        let (from, to, taken) =
            (Square::new(from[column].trailing_zeros()), Square::new(code), Bitboard(taken[column]));
        let (role, promotion) = code::roles(code);
        let played = if code & code::CASTLE != 0 {
            let short = to == Wing::King.targets(0).0;
            Move::castle(from, Square::at(if short { 7 } else { 0 }, Color::BOTH[row % 2].rank(0)))
        } else if (taken & !to.bit()).any() {
            Move::en_passant(from, to)
        } else {
            Move::new(role, from, to, taken.any()).promoting(promotion)
        };
        Ply::new(played, check[column] != 0)
    }
}

/// Whether a signature stands four times in a column. With the start position, that could be five.
#[inline(always)]
fn recurs(rows: &[[u64; BATCH]], column: usize) -> bool {
    let mut counts = [0u8; 512];
    rows.iter().any(|row| {
        let count = &mut counts[(row[column].wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 55) as usize];
        *count = count.saturating_add(1);
        *count >= 4 && rows.iter().filter(|other| other[column] == row[column]).count() >= 4
    })
}
