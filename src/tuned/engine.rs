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

    /// Says of each game whether it is valid and has nothing to remark. If so, its judgement is filled in; each comes
    /// as [`Judgement::unplayed`].
    pub fn replay(&mut self, games: &[&Scanned], judged: &mut [&mut Judgement], keep_line: bool) -> Vec<bool> {
        let (codes, language, mut quiet) = (&self.scanner.codes, self.language, vec![None; games.len()]);
        with_kernel!(self.isa, |cpu| self.lanes.replay(
            cpu,
            codes,
            games,
            keep_line,
            #[inline(always)]
            |index, finish| quiet[index] = Some(accept(games[index], finish, language, keep_line, judged[index]))
        ));
        let mut alone = |index: usize| {
            let (game, main_line) = (games[index], self.main_line);
            let finish = with_kernel!(self.isa, |cpu| cpu.run(
                #[inline(always)]
                || scalar::replay(game.start(), &codes[game.codes.clone()], main_line, keep_line)
            ));
            finish.is_some_and(|finish| accept(game, finish, language, keep_line, judged[index]))
        };
        quiet.into_iter().enumerate().map(|(index, quiet)| quiet.unwrap_or_else(|| alone(index))).collect()
    }
}

/// Writes in place: copying a position that has just been put together stalls the processor.
#[inline(always)]
fn accept(game: &Scanned, finish: Finish, language: &'static Language, keep_line: bool, out: &mut Judgement) -> bool {
    let Finish { last, plies, line, may_overrun } = finish;
    (out.last, out.plies, out.result, out.language) = (last, plies, game.result, language);
    if let Some(setup) = &game.setup {
        out.start = **setup;
    }
    out.mate = out.last.is_checkmate_inline();
    let quiet = game.ply_count.is_none_or(|count| count == plies)
        && (out.mate || !game.says_mate)
        && contradiction(&out.last, out.mate, game.result).is_none()
        && !(may_overrun && early_end(&out.start, &line, &out.last, None).is_some());
    if keep_line {
        out.line = line;
    }
    quiet
}
