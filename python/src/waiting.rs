//! Waits for a command without the GIL, and with an ear for Ctrl-C.

use std::time::Duration;

use arrow_array::RecordBatch;
use pgn_arbiter::cli::embedded::{Event, Running};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::{raised, warn};

/// The longest that a signal waits to be noticed.
const PATIENCE: Duration = Duration::from_millis(50);

pub enum Output {
    Batch(RecordBatch),
    Bytes(Vec<u8>),
    Note(String),
    End,
}

pub struct Waiting {
    running: Running,
    /// The inputs that could not be read to their end. They are raised last, after the rows of all the others.
    unread: Vec<String>,
}

impl Waiting {
    pub fn new(running: Running) -> Self {
        Self { running, unread: Vec::new() }
    }

    pub fn next(&mut self, py: Python) -> PyResult<Output> {
        loop {
            py.check_signals()?;
            let running = &mut self.running;
            match py.detach(move || running.next(PATIENCE)) {
                None => {}
                Some(Event::Batch(batch)) => return Ok(Output::Batch(batch)),
                Some(Event::Bytes(bytes)) => return Ok(Output::Bytes(bytes)),
                Some(Event::Note(note)) => return Ok(Output::Note(note)),
                Some(Event::Unread(cause)) => self.unread.push(cause),
                Some(Event::End(Err(failure))) => return Err(raised(failure)),
                Some(Event::End(Ok(()))) if self.unread.is_empty() => return Ok(Output::End),
                Some(Event::End(Ok(()))) => return Err(PyOSError::new_err(self.unread.join("\n"))),
            }
        }
    }

    /// The next batch of a table, or `None` at its end. Notes become warnings.
    pub fn next_batch(&mut self, py: Python) -> PyResult<Option<RecordBatch>> {
        loop {
            match self.next(py)? {
                Output::Batch(batch) => return Ok(Some(batch)),
                Output::Note(note) => warn(py, &note)?,
                Output::Bytes(_) => {}
                Output::End => return Ok(None),
            }
        }
    }
}
