//! Some lines side by side, one to each lane.

use arrayvec::ArrayVec;

use super::boards::{self, Boards, Played};
use super::code;
use super::kernel::Lane;
use super::portable::One;
use super::wave::{LONGEST, Line};
use crate::replay::ending::{FIVEFOLD_PLIES, SEVENTY_FIVE_MOVES};
use crate::rules::{Ply, Position};

/// Lines replayed together. Several vectors in flight hide the length of each one's dependency chain.
pub(super) const BATCH: usize = 32;

/// A column for every line of the batch. The padding keeps a column from competing for the same few cache lines.
type Row = [u64; BATCH + 8];
/// A row for each ply, of one field of [`Played`].
pub(super) type Rows = [Row; LONGEST + 2];

static IDLE: [u32; LONGEST + 2] = [0; LONGEST + 2];

/// Its lines go from the longest to the shortest. White moves in even rows, so one that starts with Black waits for one.
#[repr(C, align(64))]
pub(super) struct Batch<'a> {
    /// Each line's codes from row 0 on, and whatever follows them.
    codes: [&'a [u32; LONGEST + 2]; BATCH],
    boards: Boards<[u64; BATCH]>,
    /// The row of each line's first move, and the one after its last.
    firsts: [u64; BATCH],
    ends: [u64; BATCH],
    starts: [&'a Position; BATCH],
    next_forks: [u32; BATCH],
    has_forks: bool,
    is_recorded: bool,
    signatures: &'a mut Rows,
    plies: &'a mut Rows,
}

impl<'a> Batch<'a> {
    pub fn new(signatures: &'a mut Rows, plies: &'a mut Rows) -> Self {
        Self {
            codes: [&IDLE; BATCH],
            boards: Boards::new(&Position::START).map(|&field| [field; BATCH]),
            firsts: [0; BATCH],
            ends: [0; BATCH],
            starts: [&Position::START; BATCH],
            next_forks: [0; BATCH],
            has_forks: false,
            is_recorded: false,
            signatures,
            plies,
        }
    }

    /// Gives a column a line, from the usual start unless it has a `setup`.
    #[inline(always)]
    pub fn place(&mut self, column: usize, line: &Line, codes: &'a [u32], setup: Option<&'a Position>) {
        let column = column % BATCH;
        if let Some(start) = setup {
            Boards::new(start).copy_to(&mut self.boards, |&value, field| field[column] = value);
            self.starts[column] = start;
            self.firsts[column] = start.turn as u64;
        }
        let own = codes[line.codes().start - self.firsts[column] as usize..].first_chunk();
        self.codes[column] = own.unwrap_or_else(|| unreachable!("a wave has room after its codes"));
        self.ends[column] = self.firsts[column] + u64::from(line.length);
        self.next_forks[column] = line.first_fork;
        self.has_forks |= line.has_forks;
        self.is_recorded |= line.is_recorded;
    }

    /// Plays all lines, and fills in the start of each of their forks.
    #[inline(always)]
    pub fn play<L: Lane>(&mut self, cpu: L::Cpu, forks: &mut [Position]) {
        let mut groups = ArrayVec::<_, BATCH>::new();
        for column in (0..BATCH).step_by(L::WIDTH) {
            groups.push(self.boards.map(
                #[inline(always)]
                |field| L::load(cpu, &field[column..]),
            ));
        }
        let (mut active, mut codes) = (groups.len(), [[L::all(cpu, 0); 2]; BATCH]);
        for row in (0..LONGEST.min(self.ends[0] as usize)).step_by(2) {
            while self.ends[(active - 1) * L::WIDTH] <= row as u64 {
                active -= 1;
            }
            for (index, codes) in codes[..active].iter_mut().enumerate() {
                *codes = self.codes_at(cpu, row, index * L::WIDTH);
            }
            // Every group moves for one side before any replies, since the processor overlaps independent plies.
            self.play_row::<L, true>(&mut groups[..active], &codes, row, forks);
            self.play_row::<L, false>(&mut groups[..active], &codes, row + 1, forks);
        }
        for (index, group) in groups.iter().enumerate() {
            self.store(group, index * L::WIDTH);
        }
    }

    #[inline(always)]
    fn play_row<L: Lane, const WHITE: bool>(
        &mut self,
        groups: &mut [Boards<L>],
        codes: &[[L; 2]],
        row: usize,
        forks: &mut [Position],
    ) {
        let (has_forks, is_recorded) = (self.has_forks, self.is_recorded);
        for (index, (group, codes)) in groups.iter_mut().zip(codes).enumerate() {
            let (codes, column) = (codes[usize::from(!WHITE)], index * L::WIDTH);
            if has_forks && (codes & u64::from(code::FORK)).any() {
                self.store(group, column);
                self.save_forks(u32::from(codes.has(code::FORK).bits()) << column, row, forks);
            }
            let Played { ply, signature } = group.play::<WHITE>(codes, is_recorded);
            signature.store(&mut self.signatures[row][column..]);
            if is_recorded {
                ply.store(&mut self.plies[row][column..]);
            }
        }
    }

    #[inline(always)]
    fn store<L: Lane>(&mut self, group: &Boards<L>, column: usize) {
        group.copy_to(
            &mut self.boards,
            #[inline(always)]
            |lane, field| lane.store(&mut field[column..]),
        );
    }

    #[inline(always)]
    fn save_forks(&mut self, mut columns: u32, row: usize, forks: &mut [Position]) {
        while columns != 0 {
            let column = columns.trailing_zeros() as usize % BATCH;
            forks[self.next_forks[column] as usize] = self.position(column, row as u64);
            self.next_forks[column] += 1;
            columns &= columns - 1;
        }
    }

    /// A group's codes for White in an even row and for Black in the next, which one load holds. They are zero where a
    /// line has not begun or is over.
    #[inline(always)]
    fn codes_at<L: Lane>(&self, cpu: L::Cpu, row: usize, column: usize) -> [L; 2] {
        let (lines, end) = (&self.codes[column..][..L::WIDTH], L::load(cpu, &self.ends[column..]));
        let mut pair = L::gather(cpu, |lane| u64::from(lines[lane][row]) | u64::from(lines[lane][row + 1]) << 32);
        if row == 0 {
            pair = pair & (L::load(cpu, &self.firsts[column..]).is_zero() | !0u64 << 32);
        }
        [pair & end.above(end.filled(row as u64)), pair >> 32 & end.above(end.filled(row as u64 + 1))]
    }

    /// What was last stored of a column, which was before this row.
    #[inline(always)]
    fn position(&self, column: usize, row: u64) -> Position {
        self.boards.map(|field| field[column]).position(self.starts[column], (row - self.firsts[column]) as usize)
    }

    #[inline(always)]
    fn rows(&self, column: usize) -> std::ops::Range<usize> {
        self.firsts[column] as usize..self.ends[column] as usize
    }

    /// Whether a line that has been played had anything but legal moves with true marks.
    #[inline(always)]
    pub fn doubts(&self, column: usize) -> bool {
        self.boards.doubt[column % BATCH] != 0
    }

    #[inline(always)]
    pub fn is_crowded(&self, column: usize) -> bool {
        self.boards.crowded[column % BATCH] != 0
    }

    #[inline(always)]
    pub fn last(&self, column: usize) -> Position {
        self.position(column % BATCH, self.ends[column % BATCH])
    }

    #[inline(always)]
    pub fn copy_plies(&self, column: usize, plies: &mut [Ply]) {
        for (ply, row) in plies.iter_mut().zip(&self.plies[self.rows(column % BATCH)]) {
            *ply = Ply::from_bits(row[column % BATCH] as u32);
        }
    }

    /// Whether a game may have ended early, by a repetition, a move count or a dead position.
    #[inline(always)]
    pub fn may_overrun(&self, column: usize, last: &Position) -> bool {
        let column = column % BATCH;
        let stalled = match self.boards.clocks[column] as u32 {
            clocks if clocks < FIVEFOLD_PLIES => false,
            clocks if clocks >= 1 << SEVENTY_FIVE_MOVES.ilog2() => true,
            _ => {
                let start = boards::signature(self.starts[column].colors.map(|side| One::new(side.0))).0;
                recurs(start, &self.signatures[self.rows(column)], column)
            }
        };
        // Locked pawns stay on the board, so a game that ends with too little material never had them.
        stalled || if last.insufficient_material() { self.boards.force_before[column] == 0 } else { last.is_locked() }
    }
}

/// Whether a signature stands five times in a column, with that of the start before it.
#[inline(always)]
fn recurs(start: u64, rows: &[Row], column: usize) -> bool {
    let mut counts = [0u8; 256];
    let bucket = |signature: u64| (signature.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize;
    counts[bucket(start)] = 1;
    for (index, row) in rows.iter().enumerate() {
        let (signature, count) = (row[column], &mut counts[bucket(row[column])]);
        *count = count.saturating_add(1);
        // A side to move that differs makes another position.
        let equals = || rows[index % 2..=index].iter().step_by(2).filter(|other| other[column] == signature).count();
        if *count >= 5 && equals() + usize::from(signature == start) >= 5 {
            return true;
        }
    }
    false
}
