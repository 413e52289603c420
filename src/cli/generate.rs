//! `arbiter completions` and `arbiter man`, made from the definitions of the arguments.

use std::path::PathBuf;

use clap_complete::Shell;

use super::run::write_text;
use super::{HELP, Status};
use crate::output::{Split, Transaction};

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

pub(super) fn completions(args: &Completions, mut main: clap::Command) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut main, "arbiter", &mut script);
    write_text(None, |_| String::from_utf8_lossy(&script).into())
}

pub(super) fn man(args: &Man, main: clap::Command) -> anyhow::Result<Status> {
    let mut main = main.disable_help_subcommand(true);
    main.build();
    let page = |command: &clap::Command| {
        // A man page has no place before the usage, so the examples go to its end.
        let examples = command.get_before_help().into_iter().chain(command.get_after_help()).map(ToString::to_string);
        let (page, mut roff) =
            (clap_mangen::Man::new(command.clone().after_help(examples.collect::<Vec<_>>().join("\n\n"))), Vec::new());
        page.render(&mut roff).map(|()| (page.get_filename(), roff))
    };
    let Some(folder) = &args.output else {
        let (_, roff) = page(&main)?;
        return write_text(None, |_| String::from_utf8_lossy(&roff).into());
    };
    let mut files = Transaction::default();
    let mut pages = Split::new(&mut files);
    for command in main.get_subcommands().chain([&main]) {
        let (name, roff) = page(command)?;
        pages.add(&folder.join(name), &roff)?;
    }
    pages.stage()?;
    files.commit()?;
    Ok(Status::Done)
}
