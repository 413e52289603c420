//! One thread's tuned path: its tables and buffers, and the last word on whether a game needs the plain path.

use super::lanes::{Finish, Lanes};
use super::scan::{Scanned, Scanner};
use super::{Isa, portable, scalar};
use crate::notation::Language;
use crate::pgn::Tag;
use crate::replay::ending::{contradiction, early_end};
use crate::replay::{Judgement, Options};

pub(crate) struct Engine {
    isa: Isa,
    language: &'static Language,
    main_line: bool,
    scanner: Scanner,
    lanes: Lanes,
}

impl Engine {
    /// `None` where the options leave nothing to the tuned path.
    pub fn new(isa: Isa, options: &Options) -> Option<Self> {
        let language = options.language.unwrap_or(Language::ENGLISH);
        let engine = || Self {
            isa,
            language,
            main_line: options.main_line,
            scanner: Scanner::new(language),
            lanes: Lanes::default(),
        };
        (isa != Isa::Plain && !options.pedantic).then(engine)
    }

    /// Forgets the games scanned so far.
    pub fn clear(&mut self) {
        self.scanner.clear();
    }

    /// The game at the start of `text`, if its text is in order. Its tags are added to `tags`, even if it is not.
    pub fn scan(&mut self, text: &[u8], is_last: bool, tags: Option<&mut Vec<Tag>>) -> Option<Scanned> {
        match self.isa {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(cpu) => cpu.scan(&mut self.scanner, text, is_last, tags),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(cpu) => cpu.scan(&mut self.scanner, text, is_last, tags),
            Isa::Plain | Isa::Portable => self.scanner.scan::<portable::Bytes>(text, is_last, tags),
        }
    }

    /// Calls `done` for each game, by its index, that is valid and has nothing to remark.
    pub fn replay(&mut self, games: &[&Scanned], keep_line: bool, mut done: impl FnMut(usize, Judgement)) {
        let (codes, language, mut settled) = (&self.scanner.codes, self.language, vec![false; games.len()]);
        let mut in_lanes = |index: usize, finish: Finish| {
            // Whether play went on after the end takes the line, which the scalar replay always has.
            if finish.never_stalled && !finish.last.is_plainly_dead() {
                settled[index] = true;
                accept(games[index], finish, language).into_iter().for_each(|judgement| done(index, judgement));
            }
        };
        match self.isa {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(cpu) => cpu.replay(&mut self.lanes, codes, games, keep_line, &mut in_lanes),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(cpu) => cpu.replay(&mut self.lanes, codes, games, keep_line, &mut in_lanes),
            Isa::Plain | Isa::Portable => {}
        }
        for (index, game) in games.iter().enumerate().filter(|&(index, _)| !settled[index]) {
            let finish = scalar::replay(game.start(), &codes[game.codes.clone()], self.main_line);
            let in_time = finish.filter(|finish| early_end(game.start(), &finish.line, &finish.last, None).is_none());
            in_time
                .and_then(|finish| accept(game, finish, language))
                .into_iter()
                .for_each(|judgement| done(index, judgement));
        }
    }
}

#[inline]
fn accept(game: &Scanned, finish: Finish, language: &'static Language) -> Option<Judgement> {
    let mate = finish.in_check && !finish.last.has_moves(1);
    let true_counts = game.ply_count.is_none_or(|count| count == finish.plies);
    let quiet = true_counts && (mate || !finish.said_mate) && contradiction(&finish.last, mate, game.result).is_none();
    quiet.then(|| Judgement {
        line: finish.line,
        language,
        ..Judgement::valid(*game.start(), finish.last, finish.plies, mate, game.result)
    })
}
