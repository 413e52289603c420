//! The lines of a block's games, by their depth. Main lines are the first wave, and their variations the second.

use std::ops::Range;

use super::code;
use super::lanes::start::Start;
use crate::chess::rules::Ply;

/// Variations that lie deeper are left to the plain path.
pub(super) const WAVES: usize = 32;
/// Longer lines would leave the other lanes idle.
pub(super) const LONGEST: usize = 800;

/// A main line or a variation.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// The number of its game's scan.
    pub game: u32,
    /// The line's place among the wave's starts, and that of its first fork among the next wave's.
    pub start: u32,
    pub first_fork: u32,
    first: u32,
    pub length: u32,
    /// The line's last move has a `#`, which the code then lacks.
    pub says_mate: bool,
    /// The line's plies are wanted.
    pub is_recorded: bool,
}

/// Lines of one depth never interrupt each other, so the codes of each stand together.
#[derive(Default)]
pub(super) struct Wave {
    pub lines: Vec<Line>,
    pub starts: Vec<Start>,
    /// Up to `used`. There is room after them for the lanes that run on.
    pub codes: Vec<u32>,
    pub used: usize,
    /// A ply for each code of a line that has been recorded.
    pub plies: Vec<Ply>,
    /// The moves that variations replace.
    pub forks: u32,
}

impl Line {
    #[inline(always)]
    pub fn codes(&self) -> Range<usize> {
        self.first as usize..(self.first + self.length) as usize
    }
}

impl Wave {
    pub fn clear(&mut self) {
        self.lines.clear();
        self.used = 0;
        self.forks = 0;
    }

    /// Begins a line of at most so many tokens.
    #[inline(always)]
    pub fn begin(&mut self, game: u32, start: u32, is_recorded: bool, tokens: usize) -> Line {
        let room = self.used + tokens + LONGEST;
        if self.codes.len() < room {
            self.codes.resize(room + LONGEST, 0);
        }
        let (first, first_fork) = (self.used as u32, self.forks);
        Line { game, start, first_fork, first, length: 0, says_mate: false, is_recorded }
    }

    /// Marks the last move of a line that has begun as one that a variation replaces, and gives the variation's start.
    #[inline(always)]
    pub fn fork(&mut self, line: &Line) -> Option<u32> {
        let last = self.codes[line.first as usize..self.used].last_mut()?;
        self.forks += u32::from(*last & code::FORK == 0);
        *last |= code::FORK;
        Some(self.forks - 1)
    }

    /// Ends a line with the codes that have been added since it began, and counts them.
    #[inline(always)]
    pub fn end(&mut self, mut line: Line) -> u32 {
        line.length = self.used as u32 - line.first;
        if let Some(last) = self.codes[line.codes()].last_mut() {
            line.says_mate = *last & code::SAYS_MATE != 0;
            *last &= !code::SAYS_MATE;
        }
        self.lines.push(line);
        line.length
    }
}
