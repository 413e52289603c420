//! `arbiter explain`.

use super::common::HELP;
use super::format::sink;
use crate::chess::game::Code;
use crate::commands::{Report, explain, write_text};
use crate::run::session::{Error, Session};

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

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        write_text(session, sink(None), |out| match self.code {
            Some(code) => explain::one(code, out.is_colored()),
            None if self.markdown => explain::markdown(),
            None => explain::list(),
        })
    }
}
