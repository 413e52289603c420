//! The options of every command, from which its session is made.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;

use anstream::AutoStream;
use clap::ColorChoice;

use super::console::Console;
use super::signals;
use crate::run::session::{Coloring, Interrupt, Session, Terminal};

/// Examples first, then the usage.
pub(super) const HELP: &str = "{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

/// More threads than this would only cost memory.
const MOST_THREADS: usize = 512;

#[derive(clap::Args)]
#[command(next_help_heading = "General", next_display_order = 900)]
pub(super) struct Common {
    /// Use at most this many busy threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", global = true)]
    threads: Option<NonZeroUsize>,
    /// When to use colour; NO_COLOR is respected
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true, hide_short_help = true)]
    color: ColorChoice,
    /// Show no progress and no notes on standard error
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Name the instruction set in use, and the share of games that took the plain path
    #[arg(short, long, global = true, hide_short_help = true)]
    pub verbose: bool,
}

impl Common {
    pub fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MOST_THREADS)
    }

    pub fn session(&self) -> io::Result<Session> {
        let console = self.console();
        let interrupt = Interrupt::new(signals::watch);
        if console.shows_progress {
            signals::watch(&interrupt);
        }
        let mut session = Session::new(self.threads(), console)?;
        session.terminal = self.terminal();
        session.interrupt = interrupt;
        Ok(session)
    }

    pub fn console(&self) -> Console {
        Console {
            is_quiet: self.quiet,
            is_verbose: self.verbose,
            is_colored: self.colors_notes(),
            shows_progress: !self.quiet && io::stderr().is_terminal(),
            ..Console::default()
        }
    }

    fn colors_notes(&self) -> bool {
        let is_wanted = || AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        self.color == ColorChoice::Always || self.color == ColorChoice::Auto && is_wanted()
    }

    fn terminal(&self) -> Terminal {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let size = terminal_size::terminal_size().map(|(width, height)| (width.0.into(), height.0.into()));
        Terminal {
            coloring: match self.color {
                ColorChoice::Always => Coloring::Always,
                ColorChoice::Auto if AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never => {
                    Coloring::OnTerminal
                }
                ColorChoice::Auto | ColorChoice::Never => Coloring::Never,
            },
            colors_notes: self.colors_notes(),
            has_true_color: variable("COLORTERM").is_some_and(|it| it == "truecolor" || it == "24bit"),
            has_unicode: locale.is_none_or(|locale| locale.to_ascii_lowercase().contains("utf")),
            size: size.unwrap_or(Terminal::default().size),
        }
    }
}
