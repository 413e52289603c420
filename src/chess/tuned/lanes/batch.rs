//! Some lines side by side, one to each lane.

use super::boards::{Board, Boards};
use super::recurrence::{MEMORY, Recurrence};
use super::start::Start;
use super::transpose::{self, MOST_LANES};
use super::written::Written;
use crate::chess::rules::{Color, Ply, Position};
use crate::chess::tuned::code;
use crate::chess::tuned::kernel::{Lane, PART};
use crate::chess::tuned::wave::{LONGEST, Line};

/// The codes, and the plies, that one transposition moves.
const GROUP: usize = PART / size_of::<u32>();

/// The bytes of each lane's plies. The padding keeps the lanes from competing for the same few cache lines.
pub(super) type Record = [[[u8; PART]; LONGEST / GROUP + 4]; MOST_LANES];

static IDLE: [u32; LONGEST] = [0; LONGEST];

/// The lines that are replayed together. They go from the longest to the shortest.
pub(super) struct Batch<'a> {
    /// Each line's codes, and whatever follows them.
    codes: [&'a [u32; LONGEST]; MOST_LANES],
    lengths: [usize; MOST_LANES],
    /// Who starts each line, and with which move number.
    firsts: [Color; MOST_LANES],
    numbers: [u32; MOST_LANES],
    boards: [Board; MOST_LANES],
    next_forks: [u32; MOST_LANES],
    pub is_recorded: bool,
    record: &'a mut Record,
    /// A bit for each lane whose line is in doubt, once all lines are played.
    doubted: u32,
    crowded: u32,
    recurring: u32,
    ended_by_force: u32,
}

/// Whether the lanes can replay a line, which is from the usual start unless it has a `setup`.
#[inline(always)]
pub(super) fn can_hold(line: &Line, setup: Option<&Start>) -> bool {
    line.length as usize <= LONGEST && setup.is_none_or(Start::fits_a_lane)
}

/// True in so many lanes from the first on.
#[inline(always)]
fn first_lanes<L: Lane>(any: L, count: usize) -> L {
    static EDGE: [[u8; MOST_LANES]; 2] = [[!0; _], [0; _]];
    any.joined(
        #[inline(always)]
        |part| EDGE.as_flattened()[MOST_LANES - count..].as_chunks().0[part],
    )
}

impl<'a> Batch<'a> {
    #[inline(always)]
    pub fn new(record: &'a mut Record) -> Self {
        Self {
            codes: [&IDLE; _],
            lengths: [0; _],
            firsts: [Color::White; _],
            numbers: [1; _],
            boards: [Board::new(&Position::START); _],
            next_forks: [0; _],
            is_recorded: false,
            record,
            doubted: 0,
            crowded: 0,
            recurring: 0,
            ended_by_force: 0,
        }
    }

    /// Gives a lane a line, from the usual start unless it has a `setup`.
    #[inline(always)]
    pub fn place(&mut self, lane: usize, line: &Line, codes: &'a [u32], setup: Option<&Start>) {
        let lane = lane % MOST_LANES;
        match setup {
            Some(Start::Position(start)) => {
                self.boards[lane] = Board::new(start);
                self.firsts[lane] = start.turn;
                self.numbers[lane] = start.fullmove;
            }
            Some(&Start::Board(board, turn)) => {
                self.boards[lane] = board;
                self.firsts[lane] = turn;
            }
            None => {}
        }
        let own = codes[line.codes().start..].first_chunk();
        self.codes[lane] = own.unwrap_or_else(|| unreachable!("a wave has room after its codes"));
        self.lengths[lane] = line.length as usize;
        self.next_forks[lane] = line.first_fork;
        self.is_recorded |= line.is_recorded;
    }

    /// Plays all lines, and fills in the start of each of their forks.
    #[inline(always)]
    pub fn play<L: Lane, const RECORDS: bool>(&mut self, zeros: L, forks: &mut [Start]) {
        let (mut both, mut recurrence) = ([Boards::new(zeros, &self.boards); 2], Recurrence::new(zeros));
        let [mut boards, mut next] = both.each_mut();
        let mut turn = zeros.joined(
            #[inline(always)]
            |part| self.firsts.as_chunks().0[part].map(|first: Color| first.pick(0, 7)),
        );
        let [mut doubt, mut crowded, mut recurs, mut ends_by_force] = [zeros; 4];
        let (longest, mut active) = (self.lengths[0].min(LONGEST), L::WIDTH);
        for group in 0..longest.div_ceil(GROUP) {
            let mut bytes = transpose::gather(
                zeros,
                #[inline(always)]
                |lane| self.bytes_of_codes(lane, group),
            );
            for (ply, bytes) in (GROUP * group..longest).zip(bytes.as_chunks_mut::<4>().0) {
                while self.lengths[active - 1] <= ply {
                    active -= 1;
                }
                let moving = first_lanes(zeros, active);
                let written = Written {
                    bytes: [bytes[0] & moving, bytes[1] & moving, bytes[2] & moving, bytes[3] & moving],
                    turn,
                };
                if written.has(code::FORK).any() {
                    boards.store(&mut self.boards);
                    self.save_forks(written.has(code::FORK).bits(), ply, forks);
                }
                let played = boards.play::<RECORDS>(written, next);
                std::mem::swap(&mut boards, &mut next);
                doubt = doubt | played.doubt;
                crowded = crowded | played.crowded | boards.clock & MEMORY as u8;
                recurs = recurs | recurrence.visit(played.from.spot(), played.to, boards.clock & moving);
                ends_by_force = moving.pick(played.spends_force, ends_by_force);
                turn = turn ^ 7;
                if RECORDS {
                    *bytes = played.ply();
                }
            }
            if RECORDS {
                transpose::scatter(
                    bytes,
                    #[inline(always)]
                    |lane, plies| self.record[lane][group] = plies,
                );
            }
        }
        boards.store(&mut self.boards);
        self.doubted = !doubt.is(0).bits();
        self.crowded = !crowded.is(0).bits();
        self.recurring = !recurs.is(0).bits();
        self.ended_by_force = !ends_by_force.is(0).bits();
    }

    #[inline(always)]
    fn bytes_of_codes(&self, lane: usize, group: usize) -> [u8; PART] {
        let mut bytes = [0; PART];
        for (bytes, code) in bytes.as_chunks_mut().0.iter_mut().zip(self.codes[lane].as_chunks::<GROUP>().0[group]) {
            *bytes = code.to_le_bytes();
        }
        bytes
    }

    #[inline(always)]
    fn save_forks(&mut self, mut lanes: u32, plies: usize, forks: &mut [Start]) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % MOST_LANES;
            let turn = Color::BOTH[(self.firsts[lane] as usize + plies) % 2];
            forks[self.next_forks[lane] as usize] = Start::Board(self.boards[lane], turn);
            self.next_forks[lane] += 1;
            lanes &= lanes - 1;
        }
    }

    /// Whether a line that has been played had anything but legal moves with true marks.
    #[inline(always)]
    pub fn doubts(&self, lane: usize) -> bool {
        self.doubted >> lane & 1 == 1
    }

    /// Whether the lanes lost track of a line, among pinned pieces or in a very long quiet stretch.
    #[inline(always)]
    pub fn is_crowded(&self, lane: usize) -> bool {
        self.crowded >> lane & 1 == 1
    }

    #[inline(always)]
    pub fn last(&self, lane: usize) -> Position {
        let lane = lane % MOST_LANES;
        self.boards[lane].position(self.firsts[lane], self.numbers[lane], self.lengths[lane], self.lengths[0])
    }

    #[inline(always)]
    pub fn copy_plies(&self, lane: usize, plies: &mut [Ply]) {
        for (ply, &bytes) in plies.iter_mut().zip(self.record[lane].as_flattened().as_chunks().0) {
            *ply = Ply::from_bits(u32::from_le_bytes(bytes));
        }
    }

    /// Whether a game may have ended early, by a repetition or a dead position.
    #[inline(always)]
    pub fn may_overrun(&self, lane: usize, last: &Position) -> bool {
        // Locked pawns stay on the board, so a game that ends with too little material never had them.
        let was_dead =
            if last.insufficient_material() { self.ended_by_force >> lane & 1 == 0 } else { last.is_locked() };
        was_dead || self.recurring >> lane & 1 == 1
    }
}
