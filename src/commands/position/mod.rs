//! `position`: describes the last position of each game or row.

mod perft;
mod subject;

use std::io::{self, Write};

use perft::Perft;
use subject::{Describe, Subject};

use super::run::Run;
use super::{Report, Selection};
use crate::chess::game::Verdict;
use crate::chess::notation::fen;
use crate::chess::tuned::Isa;
use crate::run::output::{Output, Sink};
use crate::run::session::{Error, Session, Terminal};
use crate::sources::input::Input;
use crate::support::text::json;

/// The widest that a description gets on a terminal.
const WIDEST: usize = 110;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Human,
    Json,
}

pub(crate) struct Options {
    pub format: Format,
    /// Moves to play first.
    pub play: Option<String>,
    /// The length of the move sequences to count.
    pub perft: Option<u32>,
    /// The count is also given for each first move.
    pub divide: bool,
    /// If the inputs have no position, the usual start is described.
    pub falls_back_to_start: bool,
}

pub(crate) fn position(
    session: &Session,
    selection: &Selection,
    options: &Options,
    sink: Sink,
) -> Result<Report, Error> {
    Run::start(session, selection, |mut run| {
        run.settings.options.rules.is_chess960 |= options.perft.is_some();
        let mut files = run.transaction();
        let out = files.open(sink)?;
        let job = Describe {
            play: options.play.as_deref(),
            language: run.settings.options.language,
            color: out.is_colored(),
        };
        let isa = selection.reading.isa.unwrap_or_else(Isa::best);
        let mut page = Page { options, isa, terminal: session.terminal, out, is_empty: true, has_invalid: false };
        run.execute(&job, |subjects| page.add_all(&subjects))?;
        if page.is_empty && run.failures == 0 && options.falls_back_to_start {
            run.inputs = vec![Input::Positions(fen::to_string(&run.settings.options.rules.variant.start()))];
            run.execute(&job, |subjects| page.add_all(&subjects))?;
        }
        if page.is_empty && run.failures == 0 {
            return Err(Error::Input("there is no position to describe".into()));
        }
        Ok(run.commit(files, [page.out])?.with_fault_if(page.has_invalid))
    })
}

/// The descriptions so far.
struct Page<'a> {
    options: &'a Options,
    isa: Isa,
    terminal: Terminal,
    out: Output,
    is_empty: bool,
    has_invalid: bool,
}

impl Page<'_> {
    fn add_all(&mut self, subjects: &[Subject]) -> io::Result<()> {
        subjects.iter().try_for_each(|subject| self.add(subject))
    }

    fn add(&mut self, subject: &Subject) -> io::Result<()> {
        let count = |(position, depth)| Perft::count(self.isa, position, depth, self.options.divide);
        let position = subject.playable().filter(|_| subject.game.verdict == Verdict::Valid);
        let perft = position.zip(self.options.perft).map(count);
        let text = match self.options.format {
            Format::Json => json::line(&subject.json(perft.as_ref()))?,
            Format::Human => {
                let look = self.terminal.look(self.out.is_terminal);
                let width = self.out.width().map_or(80, |width| width.min(WIDEST));
                let gap = if self.is_empty { "" } else { "\n" };
                gap.to_string() + &subject.text(perft.as_ref(), look, self.out.is_colored(), width)
            }
        };
        self.is_empty = false;
        self.has_invalid |= subject.game.verdict == Verdict::Invalid;
        self.out.write_all(text.as_bytes())
    }
}
