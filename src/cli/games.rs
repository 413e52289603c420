//! `arbiter games`.

use super::format::{self, RowOutput};
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::commands::games::Games;
use crate::fields::Scope;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter games games.pgn --end checkmate
  arbiter games games.pgn --columns white,black,result,opening,Round
  arbiter games month.pgn.zst -o games.parquet")]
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

/// The columns of the formats for scripts.
const USUAL: &str = "file game line verdict plies end fen result white black white_elo black_elo event site date round eco \
    opening time_control speed termination cannot_mate mate_piece mate_square mate_check mate_by mate_pattern error warnings";

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mates = args.select.asks_for_mates();
    let mut run = args.reading.run(args.select.selector()?, common)?;
    let file = if run.inputs.len() > 1 { "file" } else { "" };
    let last = if mates { "last_move mate_piece mate_pattern" } else { "plies end verdict" };
    let brief = format!("{file} game white black result {last}");
    let columns =
        format::expressions(&args.columns, if args.rows.is_for_people() { &brief } else { USUAL }, Scope::Game)?;
    let shape = args.rows.shape(format::columns(&columns))?;
    let mut files = run.transaction();
    let mut table = format::table(&shape, files.open(args.rows.output.as_deref())?)?;
    run.execute(&Games { columns: &columns, shape: &shape }, |rows| table.write(rows))?;
    Ok(run.commit(files, [table.finish()?])?)
}
