//! Games in lanes: sorts games by length and replays a batch of them side by side.

use arrayvec::ArrayVec;

use super::boards::{self, Boards, FIELDS, Played};
use super::code;
use super::kernel::{Kernel, Lane};
use super::scan::Scanned;
use crate::replay::ending::{FIVEFOLD_PLIES, SEVENTY_FIVE_MOVES};
use crate::rules::{Bitboard, Move, Ply, Position, Square};

/// Games replayed together. Several vectors in flight hide the length of each one's dependency chain.
const BATCH: usize = 32;
/// Longer games would leave the other lanes idle.
pub(super) const LONGEST: usize = 800;

/// A main line of legal moves whose marks are true, except perhaps for a last `#`.
pub(super) struct Finish {
    pub last: Position,
    pub plies: u32,
    /// Empty unless asked for or needed.
    pub line: Vec<Ply>,
    pub said_mate: bool,
    /// The game may have ended early, by a repetition, a move count or a dead position. Then it has its line.
    pub may_overrun: bool,
}

/// For each ply, the fields of [`Played`], each with a column for every game of the batch.
#[derive(Default)]
pub(super) struct Lanes(Vec<Row>);

/// The padding keeps a column's rows from competing for the same few cache lines.
type Row = [[u64; BATCH + 2]; 4];
const SIGNATURE: usize = 3;
static IDLE: [u32; LONGEST + 2] = [0; LONGEST + 2];

/// Some games side by side, from the longest to the shortest.
struct Batch<'a> {
    /// Each game's codes from row 0 on, and whatever follows them.
    codes: [&'a [u32; LONGEST + 2]; BATCH],
    boards: [[u64; BATCH]; FIELDS],
    /// The rows that each game takes.
    ends: [u64; BATCH],
}

impl Lanes {
    /// Calls `done` for each game, by its index, that the lanes can vouch for.
    pub fn replay<K: Kernel>(
        &mut self,
        cpu: K,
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
        let fitting = games.iter().zip(0..).filter(|(game, _)| fits(game));
        let mut order: Vec<u64> = fitting.map(|(game, index)| !(rows(game) as u64) << 32 | index).collect();
        order.sort_unstable();
        let usual = boards::pack(&Position::START).map(|field| [field; BATCH]);
        for members in order.chunks(BATCH) {
            let mut batch = Batch { codes: [&IDLE; BATCH], boards: usual, ends: [0; BATCH] };
            for (column, game) in members.iter().map(|&member| games[member as u32 as usize]).enumerate() {
                batch.codes[column] =
                    codes[game.codes.start - game.start().turn as usize..].first_chunk().unwrap_or(&IDLE);
                batch.ends[column] = rows(game) as u64;
                if let Some(setup) = &game.setup {
                    batch.boards.iter_mut().zip(boards::pack(setup)).for_each(|(field, value)| field[column] = value);
                }
            }
            self.0.resize(self.0.len().max(batch.ends[0] as usize + 1), [[0; _]; 4]);
            cpu.run(
                #[inline(always)]
                || self.play::<K::Lane>(&mut batch, keep_line),
            );
            for column in (0..members.len()).filter(|&column| batch.boards[boards::DOUBT][column] == 0) {
                let index = members[column] as u32 as usize;
                done(index, self.finish(games[index], &batch, column, keep_line));
            }
        }
    }

    #[inline(always)]
    fn play<L: Lane>(&mut self, batch: &mut Batch, all_checks: bool) {
        let mut groups = ArrayVec::<_, BATCH>::new();
        for column in (0..BATCH).step_by(L::WIDTH) {
            let mut group = Boards([L::all(0); FIELDS]);
            for (lane, field) in group.0.iter_mut().zip(&batch.boards) {
                *lane = L::load(&field[column..]);
            }
            groups.push(group);
        }
        for ([white, black], row) in
            self.0.as_chunks_mut().0.iter_mut().zip((0..LONGEST.min(batch.ends[0] as usize)).step_by(2))
        {
            for (group, column) in groups.iter_mut().zip((0..BATCH).step_by(L::WIDTH)) {
                if batch.ends[column] <= row as u64 {
                    break;
                }
                // One load holds the codes of both sides' moves.
                let (games, end) = (&batch.codes[column..][..L::WIDTH], L::load(&batch.ends[column..]));
                let pair = L::gather(|lane| u64::from(games[lane][row]) | u64::from(games[lane][row + 1]) << 32);
                let codes =
                    [pair & end.above(L::all(row as u64)), pair >> L::all(32) & end.above(L::all(row as u64 + 1))];
                store(group.play::<true>(codes[0], all_checks), white, column);
                store(group.play::<false>(codes[1], all_checks), black, column);
            }
        }
        for (index, group) in groups.iter().enumerate() {
            for (lane, field) in group.0.iter().zip(&mut batch.boards) {
                lane.store(&mut field[index * L::WIDTH..]);
            }
        }
    }

    fn finish(&self, game: &Scanned, batch: &Batch, column: usize, keep_line: bool) -> Finish {
        let (start, plies, column) = (game.start(), game.codes.len(), column % BATCH);
        let (board, rows) =
            (batch.boards.each_ref().map(|field| field[column]), &self.0[start.turn as usize..][..plies]);
        let last = boards::unpack(&board, start, plies);
        let stalled = match board[boards::CLOCKS] as u32 {
            clocks if clocks < FIVEFOLD_PLIES => false,
            clocks => clocks >= 1 << SEVENTY_FIVE_MOVES.ilog2() || recurs(rows, column),
        };
        let may_overrun = stalled || last.is_plainly_dead();
        let mut line = Vec::new();
        if keep_line || may_overrun {
            line.extend(
                rows.iter().zip(&batch.codes[column][start.turn as usize..]).map(|(row, &code)| ply(code, row, column)),
            );
        }
        Finish { last, plies: plies as u32, line, said_mate: board[boards::SAID_MATE] != 0, may_overrun }
    }
}

#[inline(always)]
fn store<L: Lane>(played: Played<L>, row: &mut Row, column: usize) {
    for (lane, out) in [played.from, played.taken, played.check, played.signature].into_iter().zip(row) {
        lane.store(&mut out[column..]);
    }
}

#[inline(always)]
fn ply(code: u32, [from, taken, check, _]: &Row, column: usize) -> Ply {
    let (from, to, taken) = (Square::new(from[column].trailing_zeros()), Square::new(code), Bitboard(taken[column]));
    let (role, promotion) = code::roles(code);
    let played = if code & code::CASTLE != 0 {
        Move::castle(from, Square::at(if to.file() > from.file() { 7 } else { 0 }, from.rank()))
    } else if (taken & !to.bit()).any() {
        Move::en_passant(from, to)
    } else {
        Move::new(role, from, to, taken.any()).promoting(promotion)
    };
    Ply::new(played, check[column] != 0)
}

/// Whether a signature stands four times in a column. With the start position, that could be five.
#[inline(always)]
fn recurs(rows: &[Row], column: usize) -> bool {
    let mut counts = [0u8; 1024];
    // A side to move that differs makes another position.
    rows.iter().enumerate().any(|(index, row)| {
        let signature = row[SIGNATURE][column];
        let count = &mut counts[(signature.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize];
        *count = count.saturating_add(1);
        *count >= 4
            && rows[index % 2..].iter().step_by(2).filter(|other| other[SIGNATURE][column] == signature).count() >= 4
    })
}
