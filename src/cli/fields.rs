//! `arbiter fields`.

use std::io::Write;

use super::format::{self, RowOutput};
use super::{HELP, Status};
use crate::jobs::fields;
use crate::output::Output;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter fields
  arbiter fields --format csv")]
pub(super) struct Args {
    /// Write all fields as a page of Markdown
    #[arg(long, conflicts_with = "format")]
    markdown: bool,
    #[command(flatten)]
    rows: RowOutput,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut out = args.rows.output.as_deref().map_or_else(|| Ok(Output::stdout()), Output::create)?;
    if args.markdown {
        out.write_all(fields::markdown().as_bytes())?;
    } else {
        let shape = args.rows.shape(fields::columns())?;
        let mut table = format::table(&shape, out)?;
        table.write(fields::rows(&shape))?;
        out = table.finish()?;
    }
    out.commit(true)?;
    Ok(Status::Done)
}
