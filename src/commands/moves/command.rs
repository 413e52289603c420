//! A whole run of `moves`.

use std::io::Write;

use foldhash::HashSet;

use super::job::Moves;
use super::positions::Positions;
use crate::commands::rows::{expressions, heads};
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::query::expression::Expression;
use crate::query::fields::Scope;
use crate::query::select::Matches;
use crate::run::output::{Output, RowFormat, Schema, Sink, Table, TableStyle};
use crate::run::session::{Error, Session};

/// The columns of the formats for scripts, and those that fit a screen.
const USUAL: &str = "file game ply color san uci piece from to capture captured promotion check fen clock time_spent eval \
    mate_in cp_loss";
const BRIEF: &str = "game ply san uci piece captured clock time_spent eval cp_loss";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Rows(RowFormat),
    /// The position after each move, with the columns as its operations.
    Epd,
    Fen,
}

pub(crate) struct Options {
    /// Lists of fields, tags and expressions. Without any, a table has the usual columns.
    pub columns: Vec<String>,
    pub format: Format,
    /// Cells of CSV and TSV are written as they are, even if a spreadsheet would run them.
    pub exact: bool,
    /// A position that has been written is not written again.
    pub distinct: bool,
}

impl Options {
    fn expressions(&self) -> Result<Vec<Expression>, Error> {
        let misuse = |name, cause: &str| Err(Error::Option { name, cause: cause.into() });
        let usual = match self.format {
            Format::Rows(_) if self.distinct => {
                return misuse(
                    "distinct",
                    "it is for EPD and FEN; `stats --per move --by position` has a table of positions",
                );
            }
            Format::Fen if !self.columns.is_empty() => {
                return misuse("columns", "a FEN has no room for them; write EPD");
            }
            Format::Rows(RowFormat::Table) => BRIEF,
            Format::Rows(_) => USUAL,
            Format::Epd | Format::Fen => "",
        };
        expressions(&self.columns, usual, [Scope::Move; 2])
    }
}

pub(crate) fn moves(session: &Session, selection: &Selection, options: &Options, sink: Sink) -> Result<Report, Error> {
    let columns = options.expressions()?;
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let out = files.open(sink)?;
        run.selector.matches = Matches::Plies;
        let (out, left_out) = match options.format {
            Format::Rows(format) => write_rows(&mut run, options, format, &columns, out)?,
            Format::Epd | Format::Fen => write_positions(&mut run, options, &columns, out)?,
        };
        let report = run.commit(files, [out])?;
        run.note_left_out(left_out);
        Ok(report)
    })
}

/// Also gives the number of games that were left out.
fn write_rows(
    run: &mut Run,
    options: &Options,
    format: RowFormat,
    columns: &[Expression],
    out: Output,
) -> Result<(Output, u64), Error> {
    let schema = Schema::new(heads(columns), TableStyle { format, exact: options.exact });
    let mut table = Table::new(&schema, out)?;
    let job = Moves {
        columns,
        has_usual_columns: options.columns.is_empty(),
        schema: &schema,
        has_query: run.selector.matching().is_some(),
        players: run.selector.players(),
    };
    let mut skipped = 0;
    run.execute(&job, |(batch, left_out)| {
        skipped += left_out;
        table.write(batch)
    })?;
    Ok((table.finish()?, skipped))
}

/// Also gives the number of games that were left out.
fn write_positions(
    run: &mut Run,
    options: &Options,
    columns: &[Expression],
    mut out: Output,
) -> Result<(Output, u64), Error> {
    let job =
        Positions { operations: (options.format == Format::Epd).then_some(columns), players: run.selector.players() };
    let mut written = HashSet::default();
    let mut skipped = 0;
    run.execute(&job, |part| {
        skipped += part.left_out;
        for (line, key) in part.text.split_inclusive('\n').zip(part.keys) {
            let is_new = !options.distinct || written.insert(key);
            if is_new {
                out.write_all(line.as_bytes())?;
            }
        }
        Ok(())
    })?;
    Ok((out, skipped))
}
