//! `arbiter moves`.

use super::format::{self, RowOutput};
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::jobs::moves::{Field, Moves};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter moves games.pgn --game 1
  arbiter moves games.pgn --columns game,ply,san,fen --format csv
  arbiter moves month.pgn.zst --has clocks -o moves.parquet")]
pub(super) struct Args {
    /// Computed fields in lower case, and tags with a capital or as tag:NAME
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<Field>,
    #[command(flatten)]
    rows: RowOutput,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector(), common)?;
    let usual = if args.rows.is_for_people() { Field::BRIEF } else { Field::ALL };
    let fields = if args.columns.is_empty() { usual } else { &args.columns };
    let shape = args.rows.shape(fields.iter().map(Field::column).collect())?;
    let (mut table, mut skipped) = (format::table(&shape, run.output(args.rows.output.as_deref())?)?, 0);
    run.execute(&Moves { fields, shape: &shape }, |(rows, left_out)| {
        skipped += left_out;
        table.write(rows)
    })?;
    let status = run.commit(table.finish()?)?;
    run.left_out(skipped);
    Ok(status)
}
