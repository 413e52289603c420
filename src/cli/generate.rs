//! `arbiter completions` and `arbiter man`, made from the definitions of the arguments.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, HELP, Status};
use crate::output::Output;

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

pub(super) fn completions(args: &Completions) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "arbiter", &mut script);
    write(Output::stdout(), &script)
}

pub(super) fn man(args: &Man) -> anyhow::Result<Status> {
    let mut main = Cli::command().disable_help_subcommand(true);
    main.build();
    let page = |command: &clap::Command| {
        // A man page has no place before the usage, so the examples go to its end.
        let examples = command.get_before_help().into_iter().chain(command.get_after_help()).map(ToString::to_string);
        let (page, mut roff) =
            (clap_mangen::Man::new(command.clone().after_help(examples.collect::<Vec<_>>().join("\n\n"))), Vec::new());
        page.render(&mut roff).map(|()| (page.get_filename(), roff))
    };
    let Some(folder) = &args.output else { return write(Output::stdout(), &page(&main)?.1) };
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    for command in main.get_subcommands().chain([&main]) {
        let (name, roff) = page(command)?;
        write(Output::create(&folder.join(name))?, &roff)?;
    }
    Ok(Status::Done)
}

fn write(mut out: Output, bytes: &[u8]) -> anyhow::Result<Status> {
    out.write_all(bytes)?;
    out.commit(true)?;
    Ok(Status::Done)
}
