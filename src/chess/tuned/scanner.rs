//! One thread's tuned path: it scans the games of a block, replays them together, and hands out what it has found.

use super::index::MARGIN_OF_BRACKETS;
use super::isa::with_kernel;
use super::lanes::Lanes;
use super::scan::TextScanner;
use super::verdicts::{MainLines, Status, Verdicts};
use super::{Isa, Scanned};
use crate::chess::game::{Game, Needs};
use crate::chess::notation::Language;
use crate::chess::pgn::Tag;
use crate::chess::replay::Options;

pub(crate) struct Scanner {
    isa: Isa,
    /// Variations are neither checked nor wanted.
    skips_variations: bool,
    text_scanner: TextScanner,
    lanes: Lanes,
    verdicts: Verdicts,
}

impl Scanner {
    /// `None` where the options leave nothing to the tuned path.
    pub fn new(isa: Isa, options: &Options, needs: Needs) -> Option<Self> {
        (isa != Isa::Plain && !options.pedantic).then(|| Self {
            isa,
            skips_variations: options.main_line && !needs.includes(Needs::TAGS),
            text_scanner: TextScanner::new(options, needs),
            lanes: Lanes::default(),
            verdicts: Verdicts::default(),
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

    /// The game that is all of `text`, from its tags to its result. A margin is added to the text.
    pub fn scan_alone(&mut self, text: &mut String) -> Option<Scanned> {
        let length = text.starts_with('[').then_some(text.len())?;
        text.push('\n');
        text.push_str(MARGIN_OF_BRACKETS);
        let scan = self.scan(text.as_bytes(), true, None)?;
        (scan.movetext.end as usize == length && scan.marker.outcome().is_some()).then_some(scan)
    }

    /// Adds those of a game that has been scanned.
    pub fn read_tags(&mut self, text: &[u8], tags: &mut Vec<Tag>) -> Option<()> {
        with_kernel!(self.isa, |cpu| self.text_scanner.read_tags(cpu, text, Some(tags))).map(drop)
    }

    /// Replays the lines of some games that have been scanned.
    pub fn replay<'s>(&mut self, scans: impl Iterator<Item = &'s Scanned>) {
        self.verdicts.expect(self.text_scanner.decoder.games, scans);
        self.replay_wave(0);
        for depth in 1..self.text_scanner.decoder.waves.len() {
            if self.skips_variations || self.text_scanner.decoder.waves[depth].lines.is_empty() {
                break;
            }
            self.replay_wave(depth);
        }
    }

    fn replay_wave(&mut self, depth: usize) {
        let [wave, deeper @ ..] = &mut self.text_scanner.decoder.waves[depth..] else { return };
        let mut no_forks = Vec::new();
        let forks = deeper.first_mut().map_or(&mut no_forks, |next| &mut next.starts);
        with_kernel!(self.isa, |cpu| match depth {
            0 => self.lanes.replay(cpu, wave, forks, &mut MainLines(&mut self.verdicts)),
            _ => self.lanes.replay(cpu, wave, forks, &mut self.verdicts),
        });
    }

    /// What has become of a game in its replay.
    #[inline]
    pub fn status(&self, scan: &Scanned) -> Status {
        self.verdicts.of(scan).status
    }

    /// Whether a game that has been replayed ends in checkmate.
    #[inline]
    pub fn is_mate(&self, scan: &Scanned) -> bool {
        self.verdicts.of(scan).mate
    }

    /// Gives a game what its replay has found. Its status must not be [`Status::Fallback`].
    #[inline]
    pub fn fill_in(&self, scan: &Scanned, game: &mut Game) {
        let decoder = &self.text_scanner.decoder;
        let wave = &decoder.waves[0];
        let line = &wave.lines[scan.line as usize];
        game.last = *self.verdicts.last(scan);
        game.mate = self.is_mate(scan);
        game.plies = scan.plies;
        game.language = scan.language;
        if line.start > 0 {
            game.start = wave.starts[line.start as usize].position();
        }
        if line.is_recorded {
            game.line.extend_from_slice(&wave.plies[line.codes()]);
        }
        if let Some(sketch) = scan.sketch {
            decoder.sketches.nodes(sketch, scan.movetext.start, &decoder.waves, &mut game.nodes);
        }
    }
}
