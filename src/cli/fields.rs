//! `arbiter fields`.

use super::format::{self, RowOutput};
use super::run::{write_only, write_text};
use super::{HELP, Status};
use crate::commands::fields;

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
    let path = args.rows.output.as_deref();
    if args.markdown {
        return write_text(path, |_| fields::markdown());
    }
    let shape = args.rows.shape(fields::columns())?;
    write_only(path, |out| {
        let mut table = format::table(&shape, out)?;
        table.write(fields::rows(&shape))?;
        Ok(table.finish()?)
    })
}
