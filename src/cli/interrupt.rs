//! Ctrl-C clears the progress bar and removes temporary files.

use std::io::{IsTerminal, stderr};

use super::common::to_stderr;
use crate::output::temporary::remove_all_and_exit;

fn end(signal: i32) -> ! {
    // The lock keeps the bar from being drawn again.
    let locked = stderr().lock();
    if locked.is_terminal() {
        to_stderr("\r\x1b[0m\x1b[2K");
    }
    remove_all_and_exit(128 + signal)
}

/// A hang-up is left alone, so that `nohup` works.
#[cfg(unix)]
pub(super) fn watch() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) {
        std::thread::spawn(move || signals.forever().next().map(end));
    }
}

#[cfg(not(unix))]
pub(super) fn watch() {
    let _ = ctrlc::set_handler(|| end(2));
}
