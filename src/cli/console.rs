//! Notes and the progress bar, on standard error.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};

use crate::run::output::panel::styled;
use crate::run::session::{Listener, Note, Progress};
use crate::support::text::{printable, thousands};

/// A run shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Console {
    pub is_quiet: bool,
    pub is_verbose: bool,
    pub is_colored: bool,
    pub shows_progress: bool,
    pub meter: Mutex<Option<Meter>>,
}

/// The progress of one run.
pub(super) struct Meter {
    started: Instant,
    next_draw: Duration,
    bar: Option<ProgressBar>,
}

/// A failure to write a message must not end the run.
pub(super) fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

impl Console {
    fn meter(&self) -> MutexGuard<'_, Option<Meter>> {
        self.meter.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listener for Console {
    fn note(&self, note: Note) {
        match note {
            Note::Remark(sentence) if !self.is_quiet => to_stderr(&format!("{}\n", printable(sentence))),
            Note::Detail(sentence) if self.is_verbose => to_stderr(&format!("{sentence}\n")),
            Note::Findings(lines) if !self.is_quiet => to_stderr(lines),
            Note::Remark(_) | Note::Detail(_) | Note::Findings(_) => {}
            Note::Refusals(lines) => to_stderr(lines),
            Note::Error(message) => {
                let label = styled("error:", AnsiColor::Red.on_default().bold(), self.is_colored);
                let lines: Vec<_> = message.lines().map(printable).collect();
                to_stderr(&format!("{label} {}\n", lines.join("\n")));
            }
        }
    }

    fn progress(&self, progress: Progress) {
        if self.shows_progress {
            let start = || Meter { started: Instant::now(), next_draw: DELAY, bar: None };
            self.meter().get_or_insert_with(start).update(progress);
        }
    }

    fn end_progress(&self) {
        if let Some(Meter { bar: Some(bar), .. }) = self.meter().take() {
            bar.finish_and_clear();
        }
    }

    fn aside(&self, print: &mut dyn FnMut()) {
        let Some(bar) = self.meter().as_ref().and_then(|meter| meter.bar.clone()) else { return print() };
        bar.suspend(print);
    }
}

impl Meter {
    fn update(&mut self, Progress { bytes, all_bytes, count, noun }: Progress) {
        let elapsed = self.started.elapsed();
        if elapsed < self.next_draw {
            return;
        }
        self.next_draw = elapsed + INTERVAL;
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match all_bytes {
                Some(total) => {
                    (ProgressBar::new(total), "{wide_bar:.cyan/dim} {bytes}/{total_bytes}  {msg}  {eta} left")
                }
                None if bytes.is_some() => (ProgressBar::no_length(), "{spinner:.cyan} {bytes}  {msg}"),
                None => (ProgressBar::no_length(), "{spinner:.cyan} {msg}"),
            };
            bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_position(bytes.unwrap_or(0))
        });
        bar.set_position(bytes.unwrap_or(count));
        let rate = count as f64 / elapsed.as_secs_f64();
        let (rate, unit) = if rate < 5.0 { (60.0 * rate, "min") } else { (rate, "s") };
        bar.set_message(format!("{} {noun}, {}/{unit}", thousands(count), thousands(rate as u64)));
    }
}
