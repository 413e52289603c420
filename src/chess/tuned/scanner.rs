//! One thread's tuned path: its tables and buffers, and the last word on whether a game needs the plain path.

use super::isa::with_kernel;
use super::lanes::{Finish, Lanes, Referee};
use super::scan::TextScanner;
use super::values::Values;
use super::wave::Line;
use super::{Isa, Scanned};
use crate::chess::game::{Game, Needs};
use crate::chess::notation::Language;
use crate::chess::pgn::Tag;
use crate::chess::replay::Options;
use crate::chess::replay::ending::{contradiction, early_end, win_after_draw};

pub(crate) struct Scanner {
    isa: Isa,
    /// Variations are neither checked nor wanted.
    skips_variations: bool,
    text_scanner: TextScanner,
    lanes: Lanes,
}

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

/// The statuses of a block's games.
struct Statuses {
    /// Each scan's place among those that are replayed, by the scan's number.
    places: Vec<Option<u32>>,
    statuses: Vec<Status>,
}

/// Fills in games from their main lines.
struct MainLines<'a, 'g> {
    statuses: &'a mut Statuses,
    scans: &'a [Scanned],
    places: &'a [usize],
    games: &'a mut [Game<'g>],
}

impl Scanner {
    /// `None` where the options leave nothing to the tuned path.
    pub fn new(isa: Isa, options: &Options, needs: Needs) -> Option<Self> {
        (isa != Isa::Plain && !options.pedantic).then(|| Self {
            isa,
            skips_variations: options.main_line && !needs.includes(Needs::TAGS),
            text_scanner: TextScanner::new(options, needs),
            lanes: Lanes::default(),
        })
    }

    /// Expects more games in a language that the judge has found.
    pub fn learn(&mut self, language: &'static Language) {
        self.text_scanner.reader.learn(language);
    }

    /// Forgets the games scanned so far.
    pub fn clear(&mut self) {
        self.text_scanner.decoder.clear();
    }

    /// The game at the start of `text`, if its text is in order. Its tags are added to any `tags`, even if it is not.
    #[inline(always)]
    pub fn scan(&mut self, text: &[u8], is_last: bool, tags: Option<&mut Vec<Tag>>) -> Option<Scanned> {
        with_kernel!(self.isa, |cpu| self.text_scanner.scan(cpu, text, is_last, tags))
    }

    /// Adds those of a game that has been scanned.
    pub fn read_tags(&mut self, text: &[u8], tags: &mut Vec<Tag>) -> Option<()> {
        with_kernel!(self.isa, |cpu| self.text_scanner.read_tags(cpu, text, Some(tags))).map(drop)
    }

    /// Fills in each scan's game, whose place in `games` is given by `places`, and tells its status.
    pub fn replay(&mut self, scans: &[Scanned], places: &[usize], games: &mut [Game]) -> Vec<Status> {
        let mut statuses = Statuses {
            places: vec![None; self.text_scanner.decoder.games as usize],
            statuses: vec![Status::Clean; scans.len()],
        };
        for (scan, place) in scans.iter().zip(0..) {
            statuses.places[scan.number as usize] = Some(place);
        }
        self.replay_wave(0, &mut MainLines { statuses: &mut statuses, scans, places, games });
        for depth in 1..self.text_scanner.decoder.waves.len() {
            if self.skips_variations || self.text_scanner.decoder.waves[depth].lines.is_empty() {
                break;
            }
            self.replay_wave(depth, &mut statuses);
        }
        for ((scan, &place), &status) in scans.iter().zip(places).zip(&statuses.statuses) {
            if status != Status::Fallback && !scan.sketch.is_empty() {
                self.text_scanner.decoder.nodes(scan.sketch.clone(), &mut games[place].nodes);
            }
        }
        statuses.statuses
    }

    fn replay_wave(&mut self, depth: usize, referee: &mut impl Referee) {
        let [wave, deeper @ ..] = &mut self.text_scanner.decoder.waves[depth..] else { return };
        let mut no_forks = Vec::new();
        let forks = deeper.first_mut().map_or(&mut no_forks, |next| &mut next.starts);
        with_kernel!(self.isa, |cpu| self.lanes.replay(cpu, wave, forks, referee));
    }
}

impl Statuses {
    #[inline(always)]
    fn place(&self, line: &Line) -> Option<usize> {
        self.places[line.game as usize].map(|place| place as usize)
    }
}

/// A variation only has to be legal.
impl Referee for Statuses {
    const IS_MAIN: bool = false;

    #[inline(always)]
    fn wants(&self, line: &Line) -> bool {
        self.place(line).is_some_and(|place| self.statuses[place] != Status::Fallback)
    }

    fn accept(&mut self, _: &Line, _: Finish) {}

    fn refuse(&mut self, line: &Line) {
        if let Some(place) = self.place(line) {
            self.statuses[place] = Status::Fallback;
        }
    }
}

impl Referee for MainLines<'_, '_> {
    const IS_MAIN: bool = true;

    #[inline(always)]
    fn wants(&self, line: &Line) -> bool {
        self.statuses.place(line).is_some()
    }

    #[inline(always)]
    fn accept(&mut self, line: &Line, finish: Finish) {
        let Some(place) = self.statuses.place(line) else { return };
        let (scan, game) = (&self.scans[place], &mut self.games[self.places[place]]);
        game.last = *finish.last;
        game.mate = finish.mate;
        game.plies = line.length;
        game.language = scan.language;
        if line.start > 0 {
            game.start = *finish.start;
        }
        if line.is_recorded {
            game.line.extend_from_slice(finish.plies);
        }
        let overruns = finish.may_overrun
            && (early_end(&game.start, finish.plies, &game.last, None).is_some()
                || win_after_draw(game, finish.plies).is_some());
        let Values { is_odd, ply_count, result, .. } = scan.values;
        if overruns {
            self.refuse(line);
        } else if is_odd
            || ply_count.is_some_and(|count| count != game.plies)
            || contradiction(finish.last, game.mate, result).is_some()
        {
            self.statuses.statuses[place] = Status::NeedsReview;
        }
    }

    fn refuse(&mut self, line: &Line) {
        self.statuses.refuse(line);
    }
}
