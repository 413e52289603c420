//! `arbiter moves`.

use super::format::{self, RowOutput};
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::fields::{Field, Scope};
use crate::jobs::rows::Moves;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter moves games.pgn --game 1
  arbiter moves games.pgn --columns game,ply,san,fen --format csv
  arbiter moves month.pgn.zst --has clocks -o moves.parquet")]
pub(super) struct Args {
    /// Fields, which `arbiter fields` lists, and tags with a capital or as tag:NAME
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = |name: &str| Field::named(name, Scope::Move))]
    columns: Vec<Field>,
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
    let fields = if args.columns.is_empty() { format::fields(usual, Scope::Move) } else { args.columns };
    let shape = args.rows.shape(format::columns(&fields))?;
    let mut files = run.transaction();
    let (mut table, mut skipped) = (format::table(&shape, files.open(args.rows.output.as_deref())?)?, 0);
    run.execute(&Moves { fields: &fields, shape: &shape }, |(rows, left_out)| {
        skipped += left_out;
        table.write(rows)
    })?;
    let status = run.commit(files, [table.finish()?])?;
    run.left_out(skipped);
    Ok(status)
}
