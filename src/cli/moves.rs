//! `arbiter moves`.

use super::format::{self, RowOutput};
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::commands::moves::Moves;
use crate::fields::Scope;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter moves games.pgn --game 1
  arbiter moves games.pgn --columns game,ply,san,fen --format csv
  arbiter moves month.pgn.zst --has clocks -o moves.parquet")]
pub(super) struct Args {
    /// Fields, which `arbiter fields` lists; tags with a capital or as tag:NAME; and expressions, as NAME=EXPRESSION
    #[arg(long, value_name = "LIST")]
    columns: Vec<String>,
    #[command(flatten)]
    rows: RowOutput,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

/// The columns of the formats for scripts, and those that fit a screen.
const USUAL: &str = "file game ply color san uci piece from to capture captured promotion check fen clock time_spent eval \
    mate_in cp_loss";
const BRIEF: &str = "game ply san uci piece captured clock time_spent eval cp_loss";

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    let usual = if args.rows.is_for_people() { BRIEF } else { USUAL };
    let columns = format::expressions(&args.columns, usual, Scope::Move)?;
    let shape = args.rows.shape(format::columns(&columns))?;
    let mut files = run.transaction();
    let (mut table, mut skipped) = (format::table(&shape, files.open(args.rows.output.as_deref())?)?, 0);
    let has_usual_columns = args.columns.is_empty();
    let job = Moves { columns: &columns, has_usual_columns, shape: &shape, query: run.selector.matching() };
    run.execute(&job, |(rows, left_out)| {
        skipped += left_out;
        table.write(rows)
    })?;
    let status = run.commit(files, [table.finish()?])?;
    run.left_out(skipped);
    Ok(status)
}
