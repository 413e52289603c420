//! `arbiter tree`.

use super::common::HELP;
use super::format::RowOutput;
use super::reading::Reading;
use super::select::Select;
use crate::commands::tree::{Format, MOST_PLIES, Options};
use crate::commands::{self, Report};
use crate::run::output::RowFormat;
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter tree games.pgn --play 'e4 e5' --player Morphy
  arbiter tree month.pgn.zst --depth 8 --min-games 2 -o openings.html
  arbiter tree month.pgn.zst --depth 20 -o book.bin")]
#[command(mut_arg("repertoire", |arg| arg.help("List the moves of opponents that this repertoire or book does not answer")))]
#[command(mut_arg("paths", |arg| arg.help("Files or folders of games, - for standard input, or one Polyglot book (.bin)")))]
pub(super) struct Args {
    /// Start after these moves
    #[arg(long, value_name = "MOVES")]
    play: Option<String>,
    /// Start at this position
    #[arg(long, value_name = "FEN")]
    from: Option<String>,
    /// Follow the moves for so many plies [default: 1; 12 for PGN and HTML; 20 for a book of games]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_PLIES as i64))]
    depth: Option<u16>,
    /// Leave out moves of fewer games, or in a book of less weight
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    min_games: u64,
    /// Follow the variations of all games, and not only of those without a result
    #[arg(long, conflicts_with = "main_line")]
    variations: bool,
    #[command(flatten)]
    rows: RowOutput<Format>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let options = Options {
            format: self.rows.format()?.unwrap_or(Format::Rows(RowFormat::Table)),
            exact: self.rows.exact,
            from: self.from,
            play: self.play,
            depth: self.depth.map(usize::from),
            min_games: self.min_games,
            variations: self.variations,
        };
        commands::tree(session, &selection, &options, self.rows.sink())
    }
}
