//! A signal ends the run, but first clears the progress bar and removes the temporary files.

use std::collections::BTreeSet;
use std::io::{IsTerminal, Write, stderr};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::time::Duration;

/// How long a terminal that takes no output may hold up the end.
const PATIENCE: Duration = Duration::from_millis(200);

/// The temporary files. While this is held, no signal ends the run.
pub(super) fn live() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static LIVE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Called as soon as there is something to clean up, so that other runs need not start a thread for it.
pub(crate) fn watch() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(listen);
}

fn clean_up() {
    let live = live();
    for path in live.iter() {
        let _ = std::fs::remove_file(path);
    }
    // The locks are kept, so that no file is made and no bar drawn in the moment that is left.
    std::mem::forget(live);
    if stderr().is_terminal() {
        let (cleared, wait) = mpsc::channel();
        std::thread::spawn(move || {
            let mut locked = stderr().lock();
            let _ = cleared.send(locked.write_all(b"\r\x1b[0m\x1b[2K"));
            std::mem::forget(locked);
        });
        let _ = wait.recv_timeout(PATIENCE);
    }
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    // Once it is caught, passing the limit on a file's size makes the write fail like any other.
    let wanted = [SIGINT, SIGTERM, SIGXFSZ].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            clean_up();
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
fn listen() {
    let _ = ctrlc::set_handler(|| {
        clean_up();
        std::process::exit(130)
    });
}
