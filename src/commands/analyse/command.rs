//! A run of `analyse`, from starting the engine to the summary.

use std::io::{self, Write};
use std::path::Path;

use super::job::{Analyse, Counts, Part};
use super::suite::{self, Row, Total};
use crate::analysis::annotate::Plan;
use crate::commands::engine_work::EngineWork;
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::run::engine;
use crate::run::output::{Columns, Output, RowFormat, Schema, Sink, Table, TableStyle, Transaction};
use crate::run::session::{Error, Note, Session};
use crate::support::text::{counted, thousands};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Pgn,
    Rows(RowFormat),
}

#[derive(Default)]
pub(crate) struct Options {
    pub engine: engine::Options,
    /// Each position gets the full budget.
    pub exhaustive: bool,
    /// Evaluations that a game has, and the notes of an earlier analysis, are replaced.
    pub replace: bool,
    /// By default, games give PGN and positions a table for people.
    pub format: Option<Format>,
    pub exact: bool,
}

pub(crate) fn analyse(
    session: &Session,
    selection: &Selection,
    options: &Options,
    sink: Sink,
) -> Result<Report, Error> {
    Run::start(session, selection, |run| {
        let output = sink.path().map(Path::to_path_buf);
        let mut files = run.transaction();
        let out = files.open(sink)?;
        EngineWork::start(run, &options.engine, output.as_deref(), |run, work| {
            analyse_all(run, options, work, files, out)
        })
    })
}

fn analyse_all(
    mut run: Run,
    options: &Options,
    work: &EngineWork,
    files: Transaction,
    out: Output,
) -> Result<Report, Error> {
    let plan = Plan { is_exhaustive: options.exhaustive, ..work.plan() };
    let mut label = format!("{}, {}", work.engines.name, work.engines.budget);
    label.extend(options.exhaustive.then_some(" for each position"));
    label.extend(plan.tablebase.is_some().then_some(", Syzygy"));
    let job = Analyse { work, plan, replace: options.replace, is_whole: run.selector.is_empty(), label };
    let columns = suite::columns();
    let row_format = if let Some(Format::Rows(format)) = options.format { format } else { RowFormat::Table };
    let schema = columns.schema(TableStyle { format: row_format, exact: options.exact });
    let mut writer = Writer {
        format: options.format,
        out: Some(out),
        table: None,
        schema: &schema,
        columns: &columns,
        asides: String::new(),
    };
    let mut counts = Counts::default();
    let mut total = Total::default();
    let mut losses = Vec::new();
    let session = run.session;
    run.execute(&job, |mut part| {
        session.note(Note::Refusals(&part.refusals));
        counts.absorb(part.counts);
        part.rows.iter().for_each(|row| total.add(&row.solution));
        losses.append(&mut part.losses);
        writer.write(&part)
    })?;
    run.fail(losses);
    let report = run.commit(files, writer.finish()?)?;
    session.remark(&if total.positions > 0 { total.text() } else { summary(counts) });
    Ok(report.with_fault_if(counts.refused > 0))
}

fn summary(Counts { games, analysed, resumed, refused, errors }: Counts) -> String {
    let mut text = format!("{}: {} analysed", counted(games, "game"), thousands(analysed));
    text.extend((resumed > 0).then(|| format!(" ({} by an earlier run)", thousands(resumed))));
    text.extend((refused > 0).then(|| format!(", {} passed on as they were", thousands(refused))));
    let inaccuracies =
        format!("{} inaccurac{}", thousands(errors.inaccuracies), if errors.inaccuracies == 1 { "y" } else { "ies" });
    format!(
        "{text}; {}, {} and {inaccuracies}",
        counted(errors.blunders, "blunder"),
        counted(errors.mistakes, "mistake")
    )
}

/// Writes games or rows. Without a format, the first game or position decides which.
struct Writer<'a> {
    format: Option<Format>,
    /// The output, until it becomes that of the table.
    out: Option<Output>,
    table: Option<Table<'a>>,
    schema: &'a Schema,
    columns: &'a Columns<'a, Row>,
    /// The words before the first game, while it is open whether there will be one.
    asides: String,
}

impl<'a> Writer<'a> {
    fn write(&mut self, part: &Part) -> io::Result<()> {
        let has_games = part.counts.games > 0;
        let own =
            if has_games { Some(Format::Pgn) } else { part.rows.first().map(|_| Format::Rows(self.schema.format)) };
        self.format = self.format.or(own);
        match (self.format, &mut self.out) {
            (Some(Format::Pgn), Some(out)) if part.rows.is_empty() => {
                write!(out.copied(), "{}{}", std::mem::take(&mut self.asides), part.text)
            }
            (Some(Format::Pgn), _) => Err(io::Error::other(
                "the analysis of positions is a table, and this output is PGN: analyse them apart, into a file such as results.csv",
            )),
            (Some(Format::Rows(_)), _) if has_games => Err(io::Error::other(
                "the analysis of games is PGN, and this output is a table: write PGN, and make tables of it with `moves` or `stats`",
            )),
            (Some(Format::Rows(_)), _) => {
                let columns = self.columns;
                let Some(table) = self.table()? else { return Ok(()) };
                part.rows.iter().try_for_each(|row| table.push(columns.cells(row)))
            }
            (None, _) => {
                self.asides += &part.text;
                Ok(())
            }
        }
    }

    fn table(&mut self) -> io::Result<Option<&mut Table<'a>>> {
        if let Some(out) = self.out.take() {
            self.table = Some(Table::new(self.schema, out)?);
        }
        Ok(self.table.as_mut())
    }

    fn finish(mut self) -> io::Result<Option<Output>> {
        if let Some(Format::Rows(_)) = self.format {
            self.table()?;
        }
        self.table.map_or(Ok(self.out), |table| table.finish().map(Some))
    }
}
