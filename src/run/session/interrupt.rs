//! How another thread ends the work of a session.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The means to stop a session's work. Its clones share one flag, and the lists of temporary files and of programs.
#[derive(Clone, Default)]
pub(crate) struct Interrupt {
    is_stopped: Arc<AtomicBool>,
    temporary_files: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// The ids of the programs that have been started, and not yet ended.
    children: Arc<Mutex<BTreeSet<u32>>>,
    before_file: Option<fn(&Self)>,
}

impl Interrupt {
    /// `before_file` is called before each temporary file is made and each program started, so that its owner can get ready to clean up.
    pub fn new(before_file: fn(&Self)) -> Self {
        Self { before_file: Some(before_file), ..Self::default() }
    }

    /// The running command, and each later one, ends with an error and puts no file in place.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    /// For a process that ends at once: stops, ends its programs, removes the temporary files, and keeps every thread
    /// from making more.
    pub fn abandon(&self) {
        let files = self.temporary_files();
        self.stop();
        for path in files.iter() {
            let _ = std::fs::remove_file(path);
        }
        let children = self.children();
        children.iter().copied().for_each(kill_group);
        std::mem::forget((files, children));
    }

    fn children(&self) -> MutexGuard<'_, BTreeSet<u32>> {
        self.children.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a program that must not outlive the process. It leads a group of its own, so that whatever it starts in
    /// turn can be ended with it.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        self.announce_file();
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut children = self.children();
        let child = command.spawn()?;
        children.insert(child.id());
        Ok(child)
    }

    pub fn end_child(&self, child: &mut Child) {
        let mut children = self.children();
        kill_group(child.id());
        children.remove(&child.id());
        drop(children);
        let _ = child.kill();
        let _ = child.wait();
    }

    pub fn announce_file(&self) {
        if let Some(before_file) = self.before_file {
            before_file(self);
        }
    }

    /// While the list is held, [`Interrupt::abandon`] waits.
    pub fn temporary_files(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.temporary_files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = leader.try_into().ok().and_then(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

/// Elsewhere, Ctrl-C reaches every program of the console, and an engine ends with its input.
#[cfg(not(unix))]
fn kill_group(_: u32) {}
