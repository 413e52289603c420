//! A run of `puzzles`, from starting the engine to the summary.

use std::io::{self, Write};
use std::path::Path;

use foldhash::HashSet;

use super::job::Mine;
use super::record::Record;
use crate::chess::notation::Language;
use crate::commands::diagram::{Binding, PictureFormat};
use crate::commands::engine_work::EngineWork;
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::render::diagram::sheet::Sheet;
use crate::render::diagram::{Phrase, Style};
use crate::run::engine;
use crate::run::output::{Columns, Output, RowFormat, Schema, Sink, Table, TableStyle, Transaction};
use crate::run::session::{Error, Note, Session};
use crate::support::text::{counted, thousands};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Rows(RowFormat),
    Pgn,
    Epd,
    /// A worksheet, in a format that has pages.
    Sheet(PictureFormat),
}

pub(crate) struct Options {
    pub engine: engine::Options,
    pub format: Format,
    /// Cells of CSV and TSV are written as they are, even if a spreadsheet would run them.
    pub exact: bool,
    /// Only the puzzles that were not solved in their games are wanted.
    pub missed: bool,
}

pub(crate) fn puzzles(
    session: &Session,
    selection: &Selection,
    options: &Options,
    sink: Sink,
) -> Result<Report, Error> {
    Run::start(session, selection, |run| {
        let output = sink.path().map(Path::to_path_buf);
        let mut files = run.transaction();
        let out = files.open(sink)?;
        if matches!(options.format, Format::Sheet(format) if format.is_binary()) {
            out.refuse_terminal("this format")?;
        }
        EngineWork::start(run, &options.engine, output.as_deref(), |run, work| mine_all(run, options, work, files, out))
    })
}

fn mine_all(
    mut run: Run,
    options: &Options,
    work: &EngineWork,
    files: Transaction,
    out: Output,
) -> Result<Report, Error> {
    if !work.engines.compares_moves {
        let cause =
            format!("{} has no option MultiPV, and so cannot show that a move is the only good one", work.engines.name);
        return Err(Error::Option { name: "engine", cause });
    }
    let columns = Record::columns();
    let format = if let Format::Rows(format) = options.format { format } else { RowFormat::Csv };
    let schema = columns.schema(TableStyle { format, exact: options.exact });
    let mut writer = Writer::new(options.format, &schema, out)?;
    let mut counts = Counts::default();
    let mut ids = HashSet::default();
    let session = run.session;
    run.execute(&Mine { work, players: run.selector.players() }, |part| {
        session.note(Note::Refusals(&part.refusals));
        counts.games += part.games;
        counts.of_variants += part.of_variants;
        counts.invalid += part.invalid;
        for record in part.records.iter().filter(|record| record.is_missed || !options.missed) {
            let is_new = ids.insert(record.id.clone());
            if is_new {
                counts.puzzles += 1;
                counts.missed += u64::from(record.is_missed);
                writer.write(record, counts.puzzles, &columns)?;
            }
        }
        Ok(())
    })?;
    let has_pages = counts.puzzles > 0 || !matches!(options.format, Format::Sheet(_));
    let out = has_pages.then(|| writer.finish()).transpose()?;
    let report = run.commit(files, out)?;
    session.remark(&(counts.summary() + if has_pages { "" } else { ", so no worksheet was written" }));
    Ok(report.with_fault_if(counts.invalid > 0))
}

#[derive(Default)]
struct Counts {
    games: u64,
    of_variants: u64,
    invalid: u64,
    puzzles: u64,
    missed: u64,
}

impl Counts {
    fn summary(&self) -> String {
        let mut text = format!("{} from {}", counted(self.puzzles, "puzzle"), counted(self.games, "game"));
        text.extend((self.puzzles > 0).then(|| format!("; {} missed at the board", thousands(self.missed))));
        text.extend(
            (self.of_variants > 0).then(|| format!("; left out {} of variants", counted(self.of_variants, "game"))),
        );
        text
    }
}

enum Writer<'a> {
    Table(Table<'a>),
    Text(fn(&Record, &mut String), Output),
    Sheet(Binding, Output),
}

impl<'a> Writer<'a> {
    fn new(format: Format, schema: &'a Schema, out: Output) -> io::Result<Self> {
        Ok(match format {
            Format::Rows(_) => Self::Table(Table::new(schema, out)?),
            Format::Pgn => Self::Text(Record::write_pgn, out),
            Format::Epd => Self::Text(Record::write_epd, out),
            Format::Sheet(format) => {
                let sheet = Sheet::new(Phrase::Exercises.of(Language::ENGLISH).into(), 6, &Style::default());
                Self::Sheet(Binding::new(format, sheet), out)
            }
        })
    }

    fn write(&mut self, record: &Record, number: u64, columns: &Columns<Record>) -> io::Result<()> {
        match self {
            Self::Table(table) => table.push(columns.cells(record)),
            Self::Text(write, out) => {
                let mut text = String::new();
                write(record, &mut text);
                out.write_all(text.as_bytes())
            }
            Self::Sheet(binding, out) => binding.add(record.exercise(number), out),
        }
    }

    fn finish(self) -> io::Result<Output> {
        match self {
            Self::Table(table) => table.finish(),
            Self::Text(_, out) => Ok(out),
            Self::Sheet(binding, mut out) => binding.finish(&mut out).map(|()| out),
        }
    }
}
