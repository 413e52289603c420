//! Ctrl-C clears the progress bar and removes temporary files.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Once;

use super::temporary::remove_all_and_exit;

/// Called as soon as there is something to clean up, so that other runs need not start a thread for it.
pub(crate) fn watch() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(listen);
}

fn end(signal: i32) -> ! {
    // The lock keeps the bar from being drawn again.
    let mut locked = stderr().lock();
    if locked.is_terminal() {
        let _ = locked.write_all(b"\r\x1b[0m\x1b[2K");
    }
    remove_all_and_exit(128 + signal)
}

/// A hang-up is left alone, so that `nohup` works.
#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) {
        std::thread::spawn(move || signals.forever().next().map(end));
    }
}

#[cfg(not(unix))]
fn listen() {
    let _ = ctrlc::set_handler(|| end(2));
}
