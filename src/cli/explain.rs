//! `arbiter explain`.

use super::run::write_text;
use super::{Common, HELP, Status};
use crate::commands::explain;
use crate::game::Code;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter explain piece-pinned
  arbiter explain")]
pub(super) struct Args {
    /// A code as `check` prints it [default: list them all]
    #[arg(value_parser = code)]
    code: Option<Code>,
    /// Write all findings as a page of Markdown
    #[arg(long, conflicts_with = "code")]
    markdown: bool,
}

pub(super) fn code(name: &str) -> Result<Code, String> {
    let name = name.to_ascii_lowercase().replace('_', "-");
    Code::named(&name).ok_or_else(|| {
        let alike: Vec<&str> = Code::ALL
            .iter()
            .map(|code| code.name())
            .filter(|known| name.split('-').any(|word| word.len() > 2 && known.contains(word)))
            .collect();
        if alike.is_empty() {
            "`arbiter explain` lists the codes".into()
        } else {
            format!("similar codes are {}", alike.join(", "))
        }
    })
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    write_text(None, |out| match args.code {
        Some(code) => explain::one(code, common.colors(out)),
        None if args.markdown => explain::markdown(),
        None => explain::list(),
    })
}
