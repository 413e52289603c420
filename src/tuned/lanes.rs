//! Games in lanes: sorts games by length and replays a batch of them side by side.

use arrayvec::ArrayVec;

use super::boards::{Boards, Played};

use super::kernel::{Kernel, Lane};
use super::memory::Aligned;
use super::scanned::{LONGEST, Scanned};
use crate::replay::ending::{FIVEFOLD_PLIES, SEVENTY_FIVE_MOVES};
use crate::rules::{Ply, Position};

/// Games replayed together. Several vectors in flight hide the length of each one's dependency chain.
const BATCH: usize = 32;
/// A main line of legal moves whose marks are true, except perhaps for a last `#`.
pub(super) struct Finish<'a> {
    pub last: Position,
    pub plies: u32,
    /// It may be empty, unless it was asked for or the game `may_overrun`.
    pub line: &'a [Ply],
    /// The game may have ended early, by a repetition, a move count or a dead position.
    pub may_overrun: bool,
}

/// For each ply, a row of each field of [`Played`].
#[derive(Default)]
pub(super) struct Lanes {
    signatures: Aligned<u64>,
    moves: Aligned<u64>,
    line: Vec<Ply>,
}

/// A column for every game of the batch. The padding keeps a column from competing for the same few cache lines.
type Row = [u64; BATCH + 8];
type Signatures = [Row; LONGEST + 2];
type Moves = Signatures;
static IDLE: [u32; LONGEST + 2] = [0; LONGEST + 2];

/// Some games side by side, from the longest to the shortest.
#[repr(C, align(64))]
struct Batch<'a> {
    /// Each game's codes from row 0 on, and whatever follows them.
    codes: [&'a [u32; LONGEST + 2]; BATCH],
    boards: Boards<[u64; BATCH]>,
    /// The rows that each game takes.
    ends: [u64; BATCH],
}

impl Lanes {
    /// Calls `done` for each game, by its index, that the lanes can vouch for.
    pub fn replay<K: Kernel>(
        &mut self,
        cpu: K,
        codes: &[u32],
        games: &[Scanned],
        keep_line: bool,
        mut done: impl FnMut(usize, Finish),
    ) {
        let signatures: &mut Signatures = &mut chunks(chunks(self.signatures.items(size_of::<Signatures>() / 8)))[0];
        let moves: &mut Moves = &mut chunks(chunks(self.moves.items(size_of::<Moves>() / 8)))[0];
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
        let usual = Boards::new(&Position::START).map(|&field| [field; BATCH]);
        for members in order.chunks(BATCH) {
            let mut batch = Batch { codes: [&IDLE; BATCH], boards: usual, ends: [0; BATCH] };
            for (column, game) in members.iter().map(|&member| &games[member as u32 as usize]).enumerate() {
                let own = codes[game.codes.start - game.start().turn as usize..].first_chunk();
                batch.codes[column] = own.unwrap_or_else(|| unreachable!("the scanner leaves room after the codes"));
                batch.ends[column] = rows(game) as u64;
                if let Some(setup) = &game.setup {
                    Boards::new(setup).copy_to(&mut batch.boards, |&value, field| field[column] = value);
                }
            }
            cpu.run(
                #[inline(always)]
                || batch.play::<K::Lane>(cpu, signatures, keep_line.then_some(moves)),
            );
            cpu.run(
                #[inline(always)]
                || {
                    for (column, index) in members.iter().map(|&member| member as u32 as usize).enumerate() {
                        if let Some(finish) =
                            batch.finish(&games[index], column, signatures, keep_line.then_some(moves), &mut self.line)
                        {
                            done(index, finish);
                        }
                    }
                },
            );
        }
    }
}

fn chunks<T, const N: usize>(items: &mut [T]) -> &mut [[T; N]] {
    items.as_chunks_mut().0
}

impl Batch<'_> {
    #[inline(always)]
    fn play<L: Lane>(&mut self, cpu: L::Cpu, signatures: &mut Signatures, mut moves: Option<&mut Moves>) {
        let mut groups = ArrayVec::<_, BATCH>::new();
        for column in (0..BATCH).step_by(L::WIDTH) {
            groups.push(self.boards.map(
                #[inline(always)]
                |field| L::load(cpu, &field[column..]),
            ));
        }
        let (all_checks, mut active, mut codes) = (moves.is_some(), groups.len(), [[L::all(cpu, 0); 2]; BATCH]);
        for row in (0..LONGEST.min(self.ends[0] as usize)).step_by(2) {
            while self.ends[(active - 1) * L::WIDTH] <= row as u64 {
                active -= 1;
            }
            for (index, codes) in codes[..active].iter_mut().enumerate() {
                *codes = self.codes_at(cpu, row, index * L::WIDTH);
            }
            // Every group moves for one side before any replies, since the processor overlaps independent plies.
            for (index, (group, codes)) in groups[..active].iter_mut().zip(&codes).enumerate() {
                store(group.play::<true>(codes[0], all_checks), signatures, &mut moves, row, index * L::WIDTH);
            }
            for (index, (group, codes)) in groups[..active].iter_mut().zip(&codes).enumerate() {
                store(group.play::<false>(codes[1], all_checks), signatures, &mut moves, row + 1, index * L::WIDTH);
            }
        }
        for (index, group) in groups.iter().enumerate() {
            group.copy_to(
                &mut self.boards,
                #[inline(always)]
                |lane, field| lane.store(&mut field[index * L::WIDTH..]),
            );
        }
    }

    /// A group's codes for White in an even row and for Black in the next, which one load holds. They are zero where a
    /// game is over.
    #[inline(always)]
    fn codes_at<L: Lane>(&self, cpu: L::Cpu, row: usize, column: usize) -> [L; 2] {
        let (games, end) = (&self.codes[column..][..L::WIDTH], L::load(cpu, &self.ends[column..]));
        let pair = L::gather(cpu, |lane| u64::from(games[lane][row]) | u64::from(games[lane][row + 1]) << 32);
        [pair & end.above(end.filled(row as u64)), pair >> 32 & end.above(end.filled(row as u64 + 1))]
    }

    /// `None` after a doubt, and where judging the end takes a line that was not kept.
    #[inline(always)]
    fn finish<'l>(
        &self,
        game: &Scanned,
        column: usize,
        signatures: &Signatures,
        moves: Option<&Moves>,
        line: &'l mut Vec<Ply>,
    ) -> Option<Finish<'l>> {
        let (start, plies, column) = (game.start(), game.codes.len(), column % BATCH);
        let (board, rows) = (self.boards.map(|field| field[column]), start.turn as usize..self.ends[column] as usize);
        if board.doubt != 0 {
            return None;
        }
        let last = board.position(start, plies);
        let stalled = match board.clocks as u32 {
            clocks if clocks < FIVEFOLD_PLIES => false,
            clocks => clocks >= 1 << SEVENTY_FIVE_MOVES.ilog2() || recurs(&signatures[rows.clone()], column),
        };
        // Locked pawns stay on the board, so a game that ends with too little material never had them.
        let died_sooner = if last.insufficient_material() { board.force_before == 0 } else { last.is_locked() };
        let may_overrun = stalled || died_sooner;
        line.clear();
        match moves {
            Some(moves) => line.extend(moves[rows].iter().map(|row| Ply::from_bits(row[column] as u32))),
            None if may_overrun => return None,
            None => {}
        }
        Some(Finish { last, plies: plies as u32, line, may_overrun })
    }
}

#[inline(always)]
fn store<L: Lane>(
    played: Played<L>,
    signatures: &mut Signatures,
    moves: &mut Option<&mut Moves>,
    row: usize,
    column: usize,
) {
    played.signature.store(&mut signatures[row][column..]);
    if let Some(moves) = moves {
        played.ply.store(&mut moves[row][column..]);
    }
}

/// Whether a signature stands four times in a column. With the start position, that could be five.
#[inline(always)]
fn recurs(rows: &[Row], column: usize) -> bool {
    let mut counts = [0u8; 1024];
    // A side to move that differs makes another position.
    rows.iter().enumerate().any(|(index, row)| {
        let signature = row[column];
        let count = &mut counts[(signature.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize];
        *count = count.saturating_add(1);
        *count >= 4 && rows[index % 2..].iter().step_by(2).filter(|other| other[column] == signature).count() >= 4
    })
}
