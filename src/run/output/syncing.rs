//! A file that goes to the disk while it is still being written, so that the sync before its rename has little left.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::durable;

/// The bytes from which a sync is worth its start.
const STRETCH: usize = 16 << 20;

pub(super) struct Syncing {
    file: Arc<File>,
    /// The bytes written since the latest sync began.
    unsynced: usize,
    /// The thread that syncs. It only waits for the disk, and so is no task of the pool.
    sync: Option<JoinHandle<io::Result<()>>>,
}

impl Syncing {
    pub fn new(file: File) -> Self {
        Self { file: Arc::new(file), unsynced: 0, sync: None }
    }

    /// The system tells of a lost write only once, so a sync's error must not be dropped.
    fn end_sync(&mut self) -> io::Result<()> {
        self.sync.take().map_or(Ok(()), |sync| sync.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// Starts a sync. Without a thread, the bytes are left to the last sync.
    fn begin_sync(&mut self) {
        let file = Arc::clone(&self.file);
        self.sync = thread::Builder::new().spawn(move || durable::sync(&file)).ok();
        self.unsynced = 0;
    }
}

impl Write for Syncing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced >= STRETCH && self.sync.as_ref().is_none_or(JoinHandle::is_finished) {
            self.end_sync()?;
            self.begin_sync();
        }
        let written = self.file.write(bytes)?;
        self.unsynced += written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.end_sync()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sync_begins_once_a_stretch_is_written() {
        let mut out = Syncing::new(tempfile::tempfile().unwrap());
        out.write_all(&vec![b'x'; STRETCH]).unwrap();
        assert!(out.sync.is_none());
        out.write_all(b"y").unwrap();
        assert!(out.sync.is_some());
        out.flush().unwrap();
        assert_eq!(out.file.metadata().unwrap().len(), STRETCH as u64 + 1);
    }

    /// A pipe cannot be synced.
    #[cfg(unix)]
    #[test]
    fn a_failed_sync_is_an_error_of_the_output() {
        let (_reader, writer) = io::pipe().unwrap();
        let mut out = Syncing::new(std::os::fd::OwnedFd::from(writer).into());
        out.begin_sync();
        assert!(out.flush().is_err());
    }
}
