//! The options of every command, and messages on standard error.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;

use anstream::AutoStream;
use anstyle::AnsiColor;
use clap::ColorChoice;

use crate::diagram::text::Look;
use crate::output::Output;
use crate::output::panel::styled;
use crate::text::printable;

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
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true)]
    color: ColorChoice,
    /// Show no progress and no notes on standard error
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Name the instruction set in use, and the share of games that took the plain path
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

/// A failure to write a message must not end the run.
pub(super) fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

impl Common {
    pub fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MOST_THREADS)
    }

    fn colors_if(&self, automatic: impl FnOnce() -> bool) -> bool {
        self.color == ColorChoice::Always || self.color == ColorChoice::Auto && automatic()
    }

    pub fn colors(&self, out: &Output) -> bool {
        self.colors_if(|| out.is_terminal && AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never)
    }

    pub fn colors_messages(&self) -> bool {
        self.colors_if(|| AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never)
    }

    /// The best board of characters for an output.
    pub fn look(&self, out: &Output) -> Look {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        match locale {
            _ if self.colors(out) => {
                Look::Colored { true_color: variable("COLORTERM").is_some_and(|it| it == "truecolor" || it == "24bit") }
            }
            Some(locale) if !locale.to_ascii_lowercase().contains("utf") => Look::Ascii,
            _ => Look::Unicode,
        }
    }

    pub fn shows_progress(&self) -> bool {
        !self.quiet && io::stderr().is_terminal()
    }

    pub fn error(&self, message: &str) {
        let lines: Vec<_> = message.lines().map(printable).collect();
        to_stderr(&format!(
            "{} {}\n",
            styled("error:", AnsiColor::Red.on_default().bold(), self.colors_messages()),
            lines.join("\n")
        ));
    }

    pub fn note(&self, message: &str) {
        if !self.quiet {
            to_stderr(&format!("{}\n", printable(message)));
        }
    }
}

/// The columns and lines of the terminal, if the output is one.
pub(super) fn screen(out: &Output) -> Option<(usize, usize)> {
    out.is_terminal
        .then(|| terminal_size::terminal_size().map_or((80, 24), |(width, height)| (width.0.into(), height.0.into())))
}
