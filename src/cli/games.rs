//! `arbiter games`.

use super::format::{self, RowOutput};
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::jobs::games::{Field, Games};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter games games.pgn --end checkmate
  arbiter games games.pgn --columns white,black,result,opening,Round
  arbiter games month.pgn.zst -o games.parquet")]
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
    let mates = args.select.asks_for_mates();
    let mut run = args.reading.run(args.select.selector(), common)?;
    let fields = match args.columns {
        columns if !columns.is_empty() => columns,
        _ if args.rows.is_for_people() => Field::brief(run.inputs.len() > 1, mates),
        _ => Field::usual(),
    };
    let shape = args.rows.shape(fields.iter().map(Field::column).collect())?;
    let mut table = format::table(&shape, run.output(args.rows.output.as_deref())?)?;
    run.execute(&Games { fields: &fields, shape: &shape }, |rows| table.write(rows))?;
    run.commit(table.finish()?)
}
