//! One thread's tuned path: its tables and buffers, and the last word on whether a game needs the plain path.

use super::isa::with_kernel;
use super::kernel::Kernel;
use super::lanes::{Finish, Lanes};
use super::scalar::Scalar;
use super::scan::Scanner;
use super::{Isa, Scanned};
use crate::game::{Game, Needs};
use crate::notation::Language;
use crate::pgn::Tag;
use crate::replay::Options;
use crate::replay::ending::{contradiction, early_end, win_after_draw};

pub(crate) struct Engine {
    isa: Isa,
    language: &'static Language,
    main_line: bool,
    needs: Needs,
    scanner: Scanner,
    lanes: Lanes,
    scalar: Scalar,
}

impl Engine {
    /// `None` where the options leave nothing to the tuned path.
    pub fn new(isa: Isa, options: &Options, needs: Needs) -> Option<Self> {
        let language = options.language.unwrap_or(Language::ENGLISH);
        (isa != Isa::Plain && !options.pedantic).then(|| Self {
            isa,
            language,
            main_line: options.main_line,
            needs,
            scanner: Scanner::new(language),
            lanes: Lanes::default(),
            scalar: Scalar::default(),
        })
    }

    /// Forgets the games scanned so far.
    pub fn clear(&mut self) {
        self.scanner.clear();
    }

    /// The game at the start of `text`, if its text is in order. If tags are needed they are added to `tags`, even if
    /// it is not.
    pub fn scan(&mut self, text: &[u8], is_last: bool, tags: &mut Vec<Tag>) -> Option<Scanned> {
        let tags = self.needs.includes(Needs::TAGS).then_some(tags);
        with_kernel!(self.isa, |cpu| self.scanner.scan(cpu, text, is_last, tags))
    }

    /// Fills in each scan's game, whose place in `games` is given by `places`. Returns the scans, by their index, that
    /// the plain path has to judge, since they may be invalid or have something to remark.
    pub fn replay(&mut self, scans: &[Scanned], places: &[usize], games: &mut [Game]) -> Vec<usize> {
        let (keep_line, language) = (self.needs.includes(Needs::MOVES), self.language);
        let mut in_lanes = vec![None; scans.len()];
        with_kernel!(self.isa, |cpu| self.lanes.replay(
            cpu,
            &self.scanner.codes,
            scans,
            keep_line,
            #[inline(always)]
            |index, finish| in_lanes[index] =
                Some(accept(&scans[index], finish, language, keep_line, &mut games[places[index]]))
        ));
        let mut doubted = Vec::new();
        for (index, scan) in scans.iter().enumerate() {
            let game = &mut games[places[index]];
            let is_quiet = in_lanes[index].unwrap_or_else(|| self.replay_alone(scan, game));
            if !is_quiet || self.needs.includes(Needs::MOVETEXT) && self.make_tree(scan, game).is_none() {
                doubted.push(index);
            }
        }
        doubted
    }

    fn replay_alone(&mut self, scan: &Scanned, game: &mut Game) -> bool {
        let (codes, scalar) = (&self.scanner.codes[scan.codes.clone()], &mut self.scalar);
        let (main_line, needs) = (self.main_line, self.needs);
        let finish = with_kernel!(self.isa, |cpu| cpu.run(
            #[inline(always)]
            move || Scalar::replay(scalar, scan.start(), codes, main_line, needs)
        ));
        finish.is_some_and(|finish| accept(scan, finish, self.language, needs.includes(Needs::MOVES), game))
    }

    /// A game with variations must be the one that was last replayed alone.
    fn make_tree(&mut self, scan: &Scanned, game: &mut Game) -> Option<()> {
        let plies = if scan.has_variations { &self.scalar.all } else { &game.line };
        with_kernel!(self.isa, |cpu| self.scanner.tree(cpu, game.text.as_bytes(), scan, plies, &mut game.nodes))
    }
}

/// Writes in place: copying a position that has just been put together stalls the processor.
#[inline(always)]
fn accept(scan: &Scanned, finish: Finish, language: &'static Language, keep_line: bool, game: &mut Game) -> bool {
    game.last = finish.last;
    game.plies = finish.plies;
    game.language = language;
    if let Some(setup) = &scan.setup {
        game.start = **setup;
    }
    game.mate = game.last.is_checkmate_inline();
    if keep_line {
        game.line.extend_from_slice(finish.line);
        if let Some(last) = game.line.last_mut() {
            *last = last.mating(game.mate);
        }
    }
    scan.ply_count.is_none_or(|count| count == game.plies)
        && (game.mate || !scan.says_mate)
        && contradiction(&game.last, game.mate, scan.result).is_none()
        && !(finish.may_overrun
            && (early_end(&game.start, finish.line, &game.last, None).is_some()
                || win_after_draw(game, finish.line, None).is_some()))
}
