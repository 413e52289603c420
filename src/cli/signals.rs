//! A signal ends the run, but first clears the progress bar and removes the temporary files.

use std::io::{IsTerminal, Write, stderr};
use std::sync::{Once, mpsc};
use std::time::Duration;

use crate::run::session::Interrupt;

/// How long a terminal that takes no output may hold up the end.
const PATIENCE: Duration = Duration::from_millis(200);

/// Called as soon as there is something to clean up. Until then, signals keep their usual effect.
pub(super) fn watch(interrupt: &Interrupt) {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| listen(interrupt.clone()));
}

fn clean_up(interrupt: &Interrupt) {
    interrupt.abandon();
    if stderr().is_terminal() {
        let (cleared, wait) = mpsc::channel();
        std::thread::spawn(move || {
            let mut locked = stderr().lock();
            let _ = cleared.send(locked.write_all(b"\r\x1b[0m\x1b[2K"));
            // The lock is kept, so that no bar is drawn in the moment that is left.
            std::mem::forget(locked);
        });
        let _ = wait.recv_timeout(PATIENCE);
    }
}

#[cfg(unix)]
fn listen(interrupt: Interrupt) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    // Once it is caught, passing the limit on a file's size makes the write fail like any other.
    let wanted = [SIGINT, SIGTERM, SIGXFSZ].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            clean_up(&interrupt);
            // A shell leaves its loop only if the signal itself has ended the program.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            signal_hook::low_level::exit(128 + signal);
        }
    });
}

/// As a hang-up is under `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with a null action the call only writes the present one there.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn listen(interrupt: Interrupt) {
    let _ = ctrlc::set_handler(move || {
        clean_up(&interrupt);
        std::process::exit(130)
    });
}
