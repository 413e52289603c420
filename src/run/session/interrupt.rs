//! How another thread ends the work of a session.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The means to stop a session's work. Its clones share one flag and one list of temporary files.
#[derive(Clone, Default)]
pub(crate) struct Interrupt {
    is_stopped: Arc<AtomicBool>,
    temporary_files: Arc<Mutex<BTreeSet<PathBuf>>>,
    before_file: Option<fn(&Self)>,
}

impl Interrupt {
    /// `before_file` is called before each temporary file is made, so that its owner can get ready to clean up.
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

    /// For a process that ends at once: stops, removes the temporary files, and keeps every thread from making more.
    pub fn abandon(&self) {
        let files = self.temporary_files();
        self.stop();
        for path in files.iter() {
            let _ = std::fs::remove_file(path);
        }
        std::mem::forget(files);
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
