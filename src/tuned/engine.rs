//! One thread's tuned path: its tables and buffers, and the last word on whether a game needs the plain path.

use super::isa::with_kernel;
use super::lanes::{Finish, Lanes, Referee};
use super::scan::Scanner;
use super::values::Values;
use super::wave::Line;
use super::{Isa, Scanned};
use crate::game::{Game, Needs};
use crate::notation::Language;
use crate::pgn::Tag;
use crate::replay::Options;
use crate::replay::ending::{contradiction, early_end, win_after_draw};

pub(crate) struct Engine {
    isa: Isa,
    /// Variations are neither checked nor wanted.
    skips_variations: bool,
    scanner: Scanner,
    lanes: Lanes,
}

/// What has become of a game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Fate {
    /// The game is valid, and has no finding.
    Quiet,
    /// The game's lines are proved, but the judge may find something in its tags or its result.
    Remarked,
    /// The plain path has to judge it.
    Doubted,
}

/// The fates of a block's games.
struct Fates {
    /// Each scan's place among those that are replayed, by the scan's number.
    places: Vec<Option<u32>>,
    fates: Vec<Fate>,
}

/// Fills in games from their main lines.
struct MainLines<'a, 'g> {
    fates: &'a mut Fates,
    scans: &'a [Scanned],
    places: &'a [usize],
    games: &'a mut [Game<'g>],
}

impl Engine {
    /// `None` where the options leave nothing to the tuned path.
    pub fn new(isa: Isa, options: &Options, needs: Needs) -> Option<Self> {
        (isa != Isa::Plain && !options.pedantic).then(|| Self {
            isa,
            skips_variations: options.main_line && !needs.includes(Needs::TAGS),
            scanner: Scanner::new(options, needs),
            lanes: Lanes::default(),
        })
    }

    /// Expects more games in a language that the judge has found.
    pub fn learn(&mut self, language: &'static Language) {
        self.scanner.reader.learn(language);
    }

    /// Forgets the games scanned so far.
    pub fn clear(&mut self) {
        self.scanner.decoder.clear();
    }

    /// The game at the start of `text`, if its text is in order. Its tags are added to any `tags`, even if it is not.
    #[inline(always)]
    pub fn scan(&mut self, text: &[u8], is_last: bool, tags: Option<&mut Vec<Tag>>) -> Option<Scanned> {
        with_kernel!(self.isa, |cpu| self.scanner.scan(cpu, text, is_last, tags))
    }

    /// Adds those of a game that has been scanned.
    pub fn read_tags(&mut self, text: &[u8], tags: &mut Vec<Tag>) -> Option<()> {
        with_kernel!(self.isa, |cpu| self.scanner.read_tags(cpu, text, Some(tags))).map(drop)
    }

    /// Fills in each scan's game, whose place in `games` is given by `places`, and tells its fate.
    pub fn replay(&mut self, scans: &[Scanned], places: &[usize], games: &mut [Game]) -> Vec<Fate> {
        let mut fates =
            Fates { places: vec![None; self.scanner.decoder.games as usize], fates: vec![Fate::Quiet; scans.len()] };
        for (scan, place) in scans.iter().zip(0..) {
            fates.places[scan.number as usize] = Some(place);
        }
        self.replay_wave(0, &mut MainLines { fates: &mut fates, scans, places, games });
        for depth in 1..self.scanner.decoder.waves.len() {
            if self.skips_variations || self.scanner.decoder.waves[depth].lines.is_empty() {
                break;
            }
            self.replay_wave(depth, &mut fates);
        }
        for ((scan, &place), &fate) in scans.iter().zip(places).zip(&fates.fates) {
            if fate != Fate::Doubted && !scan.sketch.is_empty() {
                self.scanner.decoder.nodes(scan.sketch.clone(), &mut games[place].nodes);
            }
        }
        fates.fates
    }

    fn replay_wave(&mut self, depth: usize, referee: &mut impl Referee) {
        let [wave, deeper @ ..] = &mut self.scanner.decoder.waves[depth..] else { return };
        let mut no_forks = Vec::new();
        let forks = deeper.first_mut().map_or(&mut no_forks, |next| &mut next.starts);
        with_kernel!(self.isa, |cpu| self.lanes.replay(cpu, wave, forks, referee));
    }
}

impl Fates {
    #[inline(always)]
    fn place(&self, line: &Line) -> Option<usize> {
        self.places[line.game as usize].map(|place| place as usize)
    }
}

/// A variation only has to be legal.
impl Referee for Fates {
    const IS_MAIN: bool = false;

    #[inline(always)]
    fn wants(&self, line: &Line) -> bool {
        self.place(line).is_some_and(|place| self.fates[place] != Fate::Doubted)
    }

    fn accept(&mut self, _: &Line, _: Finish) {}

    fn refuse(&mut self, line: &Line) {
        if let Some(place) = self.place(line) {
            self.fates[place] = Fate::Doubted;
        }
    }
}

impl Referee for MainLines<'_, '_> {
    const IS_MAIN: bool = true;

    #[inline(always)]
    fn wants(&self, line: &Line) -> bool {
        self.fates.place(line).is_some()
    }

    #[inline(always)]
    fn accept(&mut self, line: &Line, finish: Finish) {
        let Some(place) = self.fates.place(line) else { return };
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
            self.fates.fates[place] = Fate::Remarked;
        }
    }

    fn refuse(&mut self, line: &Line) {
        self.fates.refuse(line);
    }
}
