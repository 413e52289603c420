//! What the replay finds of a block's games, in columns. It has the last word on whether a game needs the plain path.

use super::lanes::{Finish, Referee};
use super::scanned::Scanned;
use super::wave::Line;
use crate::chess::pgn::Outcome;
use crate::chess::replay::ending::{contradiction, early_end, win_after_draw};
use crate::chess::rules::Position;

/// What has become of a game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Status {
    /// The game is valid, and has no finding.
    Clean,
    /// The game's lines are proved, but the judge may find something in its tags or its result.
    NeedsReview,
    /// The plain path has to judge it.
    Fallback,
}

/// What is known of one game so far.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub status: Status,
    pub mate: bool,
    result: Outcome,
}

/// Each column is in the order of the scans' numbers.
#[derive(Default)]
pub(super) struct Verdicts {
    standings: Vec<Standing>,
    /// The last positions. Those of games that fall back mean nothing.
    lasts: Vec<Position>,
}

/// Takes the verdicts on main lines, which also end their games.
pub(super) struct MainLines<'a>(pub &'a mut Verdicts);

impl Verdicts {
    /// Prepares for the replay of some scans, among so many that were tried.
    pub fn expect<'s>(&mut self, tried: u32, scans: impl Iterator<Item = &'s Scanned>) {
        const UNWANTED: Standing = Standing { status: Status::Fallback, mate: false, result: Outcome::Unknown };
        self.standings.clear();
        self.standings.resize(tried as usize, UNWANTED);
        self.lasts.resize(self.lasts.len().max(tried as usize), Position::EMPTY);
        for scan in scans {
            let status = if scan.values.is_odd { Status::NeedsReview } else { Status::Clean };
            self.standings[scan.number as usize] = Standing { status, mate: false, result: scan.values.result };
        }
    }

    #[inline]
    pub fn of(&self, scan: &Scanned) -> Standing {
        self.standings[scan.number as usize]
    }

    #[inline]
    pub fn last(&self, scan: &Scanned) -> &Position {
        &self.lasts[scan.number as usize]
    }
}

/// A variation only has to be legal.
impl Referee for Verdicts {
    const IS_MAIN: bool = false;

    #[inline(always)]
    fn wants(&self, line: &Line) -> bool {
        self.standings[line.game as usize].status != Status::Fallback
    }

    fn accept(&mut self, _: &Line, _: Finish) {}

    fn refuse(&mut self, line: &Line) {
        self.standings[line.game as usize].status = Status::Fallback;
    }
}

impl Referee for MainLines<'_> {
    const IS_MAIN: bool = true;

    #[inline(always)]
    fn wants(&self, line: &Line) -> bool {
        self.0.wants(line)
    }

    #[inline(always)]
    fn accept(&mut self, line: &Line, Finish { start, last, mate, plies, may_overrun }: Finish) {
        self.0.lasts[line.game as usize] = *last;
        let standing = &mut self.0.standings[line.game as usize];
        standing.mate = mate;
        let overruns = |start: &Position| {
            early_end(start, plies, last, None).is_some()
                || win_after_draw(start, plies, last, standing.result).is_some()
        };
        if may_overrun && overruns(&start.position()) {
            standing.status = Status::Fallback;
        } else if standing.status == Status::Clean && contradiction(last, mate, standing.result).is_some() {
            standing.status = Status::NeedsReview;
        }
    }

    fn refuse(&mut self, line: &Line) {
        self.0.refuse(line);
    }
}
