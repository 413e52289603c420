//! The progress bar.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::text::thousands;

/// A run shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const INTERVAL: Duration = Duration::from_millis(100);

/// Draws on standard error, and only if that is a terminal.
pub(crate) struct Progress {
    wanted: bool,
    total: Option<u64>,
    started: Instant,
    next_draw: Duration,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(wanted: bool, total: Option<u64>) -> Self {
        Self { wanted, total, started: Instant::now(), next_draw: DELAY, bar: None }
    }

    /// `done` counts what `noun` names, such as games.
    pub fn update(&mut self, bytes: Option<u64>, done: u64, noun: &str) {
        let Some(elapsed) = self.wanted.then(|| self.started.elapsed()).filter(|&elapsed| elapsed >= self.next_draw)
        else {
            return;
        };
        self.next_draw = elapsed + INTERVAL;
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match self.total {
                Some(total) => {
                    (ProgressBar::new(total), "{wide_bar:.cyan/dim} {bytes}/{total_bytes}  {msg}  {eta} left")
                }
                None if bytes.is_some() => (ProgressBar::no_length(), "{spinner:.cyan} {bytes}  {msg}"),
                None => (ProgressBar::no_length(), "{spinner:.cyan} {msg}"),
            };
            bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_position(bytes.unwrap_or(0))
        });
        bar.set_position(bytes.unwrap_or(done));
        bar.set_message(format!(
            "{} {noun}, {}/s",
            thousands(done),
            thousands((done as f64 / elapsed.as_secs_f64()) as u64)
        ));
    }

    /// Takes the bar off the screen while something is printed.
    pub fn aside<R>(&self, print: impl FnOnce() -> R) -> R {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
