//! `arbiter completions` and `arbiter man`, made from the definitions of the arguments.

use std::path::PathBuf;

use clap_complete::Shell;

use super::common::HELP;
use super::format::sink;
use crate::commands::{Report, write_text};
use crate::run::output::{Split, Transaction};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter completions bash > arbiter.bash
  arbiter completions zsh > _arbiter")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter man > arbiter.1
  arbiter man -o man1")]
pub(super) struct Man {
    /// Write a page for each command into this folder [default: the main page to standard output]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Completions {
    pub fn run(self, session: &Session, mut main: clap::Command) -> Result<Report, Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut main, "arbiter", &mut script);
        write_text(session, sink(None), |_| String::from_utf8_lossy(&script).into())
    }
}

impl Man {
    pub fn run(self, session: &Session, main: clap::Command) -> Result<Report, Error> {
        let mut main = main.disable_help_subcommand(true);
        main.build();
        let Some(folder) = self.output else {
            let (_, roff) = man_page(&main)?;
            return write_text(session, sink(None), |_| String::from_utf8_lossy(&roff).into());
        };
        session.run(|| {
            let mut files = Transaction::new(session, &[]);
            let mut pages = Split::new(&mut files);
            for command in main.get_subcommands().chain([&main]) {
                let (name, roff) = man_page(command)?;
                pages.add(&folder.join(name), &roff)?;
            }
            pages.stage()?;
            files.commit()?;
            Ok(Report::default())
        })
    }
}

/// The name of a command's page, and its text.
fn man_page(command: &clap::Command) -> std::io::Result<(String, Vec<u8>)> {
    // A man page has no place before the usage, so the examples go to its end.
    let examples = command.get_before_help().into_iter().chain(command.get_after_help()).map(ToString::to_string);
    let page = clap_mangen::Man::new(command.clone().after_help(examples.collect::<Vec<_>>().join("\n\n")));
    let mut roff = Vec::new();
    page.render(&mut roff)?;
    Ok((page.get_filename(), roff))
}
