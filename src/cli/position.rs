//! `arbiter position`.

use std::path::PathBuf;

use super::choices::choice;
use super::common::HELP;
use super::format;
use super::reading::Reading;
use super::select::Select;
use crate::commands::position::{Format, Options};
use crate::commands::{self, Report};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter position '8/8/8/8/8/5k2/7q/5K2 w - - 0 1'
  arbiter position startpos --play 'e4 e5 Nf3' --format json
  arbiter position startpos --perft 4 --divide")]
#[command(mut_arg("paths", |arg| arg.help("A FEN, quoted or not; startpos; or files, of whose games the last position counts")))]
pub(super) struct Args {
    /// Play these moves first
    #[arg(long, value_name = "MOVES")]
    play: Option<String>,
    /// Count the move sequences of this length; as in engines, this implies --chess960
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=15))]
    perft: Option<u32>,
    /// Give the count for each first move
    #[arg(long, requires = "perft")]
    divide: bool,
    /// The format [default: by the extension of -o, or human]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let falls_back_to_start = self.reading.paths.is_empty() && (self.play.is_some() || self.perft.is_some());
        let inputs = match self.reading.positions_or_files() {
            Err(Error::NoInput) if falls_back_to_start => Vec::new(),
            inputs => inputs?,
        };
        let selection = self.reading.selection_of(inputs, self.select)?;
        let format = format::choose(self.format, self.output.as_deref(), &[])?.unwrap_or(Format::Human);
        let options = Options { format, play: self.play, perft: self.perft, divide: self.divide, falls_back_to_start };
        commands::position(session, &selection, &options, format::sink(self.output))
    }
}
