//! The options of the commands that run an engine.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use crate::run::engine::{Budget, Options};

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct Engine {
    /// Any UCI engine, by its name or its path [default: stockfish]
    #[arg(long, value_name = "PROGRAM")]
    engine: Option<PathBuf>,
    /// An argument for that program, such as --uci for GNU Chess
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, hide_short_help = true)]
    engine_arg: Vec<String>,
    /// Set one of the engine's options, such as Hash=256
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    engine_option: Vec<(String, String)>,
    /// The nodes of a full search, with which results repeat [default: 300000]
    #[arg(long, value_name = "N", group = "budget")]
    nodes: Option<NonZeroU64>,
    /// The depth of a full search, in plies
    #[arg(long, value_name = "N", group = "budget")]
    depth: Option<NonZeroU32>,
    /// The time of a full search, with which results do not repeat
    #[arg(long, value_name = "SECONDS", group = "budget", value_parser = seconds)]
    time: Option<Duration>,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, as in Hash=256")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 86400")
}

impl Engine {
    pub fn options(self) -> Options {
        let nodes = self.nodes.map(|nodes| Budget::Nodes(nodes.get()));
        let depth = self.depth.map(|depth| Budget::Depth(depth.get()));
        let budget = nodes.or(depth).or(self.time.map(Budget::Time)).unwrap_or_default();
        Options { program: self.engine, arguments: self.engine_arg, options: self.engine_option, budget }
    }
}
