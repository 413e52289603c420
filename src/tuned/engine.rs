//! One thread's tuned path: its tables and buffers, and the last word on whether a game needs the plain path.

use super::isa::with_kernel;
use super::kernel::Kernel;
use super::lanes::{Finish, Lanes};
use super::scan::{Scanned, Scanner};
use super::{Isa, scalar};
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
        with_kernel!(self.isa, |cpu| self.scanner.scan(cpu, text, is_last, tags))
    }

    /// Calls `done` for each game, by its index, that is valid and has nothing to remark.
    pub fn replay(&mut self, games: &[&Scanned], keep_line: bool, mut done: impl FnMut(usize, Judgement)) {
        let (codes, language, mut settled) = (&self.scanner.codes, self.language, vec![false; games.len()]);
        with_kernel!(self.isa, |cpu| self.lanes.replay(
            cpu,
            codes,
            games,
            keep_line,
            #[inline(always)]
            |index, finish| {
                settled[index] = true;
                if let Some(judgement) = accept(games[index], finish, language, keep_line) {
                    done(index, judgement);
                }
            }
        ));
        for (index, game) in games.iter().enumerate().filter(|&(index, _)| !settled[index]) {
            let (start, codes, main_line) = (game.start(), &codes[game.codes.clone()], self.main_line);
            let finish = with_kernel!(self.isa, |cpu| cpu.run(
                #[inline(always)]
                || scalar::replay(start, codes, main_line, keep_line)
            ));
            if let Some(judgement) = finish.and_then(|finish| accept(game, finish, language, keep_line)) {
                done(index, judgement);
            }
        }
    }
}

#[inline(always)]
fn accept(game: &Scanned, finish: Finish, language: &'static Language, keep_line: bool) -> Option<Judgement> {
    let Finish { last, plies, line, said_mate, may_overrun } = finish;
    let mate = last.is_checkmate_inline();
    let quiet = game.ply_count.is_none_or(|count| count == plies)
        && (mate || !said_mate)
        && contradiction(&last, mate, game.result).is_none()
        && !(may_overrun && early_end(game.start(), &line, &last, None).is_some());
    let line = if keep_line { line } else { Vec::new() };
    quiet.then(|| Judgement { line, language, ..Judgement::valid(*game.start(), last, plies, mate, game.result) })
}
