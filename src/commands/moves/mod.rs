//! `moves`: a row for each half-move of each valid game's main line.

mod job;

use job::Moves;

use super::run::Run;
use super::{Report, RowOptions, Selection};
use crate::query::fields::Scope;
use crate::query::select::Matches;
use crate::run::output::{Sink, Table};
use crate::run::session::{Error, Session};

/// The columns of the formats for scripts, and those that fit a screen.
const USUAL: &str = "file game ply color san uci piece from to capture captured promotion check fen clock time_spent eval \
    mate_in cp_loss";
const BRIEF: &str = "game ply san uci piece captured clock time_spent eval cp_loss";

pub(crate) fn moves(
    session: &Session,
    selection: &Selection,
    options: &RowOptions,
    sink: Sink,
) -> Result<Report, Error> {
    let (columns, schema) = options.table(if options.style.is_for_people() { BRIEF } else { USUAL }, Scope::Move)?;
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let mut table = Table::new(&schema, files.open(sink)?)?;
        let has_usual_columns = options.columns.is_empty();
        let job = Moves {
            columns: &columns,
            has_usual_columns,
            schema: &schema,
            has_query: run.selector.matching().is_some(),
        };
        run.selector.matches = Matches::Plies;
        let mut skipped = 0;
        run.execute(&job, |(batch, left_out)| {
            skipped += left_out;
            table.write(batch)
        })?;
        let report = run.commit(files, [table.finish()?])?;
        run.note_left_out(skipped);
        Ok(report)
    })
}
