//! The batches of one run, as any thread of a consumer reads them.

use std::ffi::CStr;
use std::io;

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

use crate::waiting::Waiting;

/// The name that Arrow's protocol gives to the capsule of a stream.
pub const CAPSULE: &CStr = c"arrow_array_stream";

type Start = Box<dyn FnOnce(Python) -> PyResult<Waiting> + Send>;

enum Stage {
    Unread(Start),
    Reading(Waiting),
    Ended,
}

pub struct Batches {
    schema: SchemaRef,
    stage: Stage,
}

impl Batches {
    pub fn new(schema: SchemaRef, start: Start) -> Self {
        Self { schema, stage: Stage::Unread(start) }
    }

    /// After an error or the last batch, the run is dropped, which stops it.
    fn next_rows(&mut self, py: Python) -> PyResult<Option<RecordBatch>> {
        let mut waiting = match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Unread(start) => start(py)?,
            Stage::Reading(waiting) => waiting,
            Stage::Ended => return Ok(None),
        };
        while let Some(batch) = waiting.next_batch(py)? {
            if batch.schema() != self.schema {
                return Err(PyValueError::new_err("the source has changed since the columns were read"));
            }
            if batch.num_rows() > 0 {
                self.stage = Stage::Reading(waiting);
                return Ok(Some(batch));
            }
        }
        Ok(None)
    }
}

/// A stream carries only the kind and the text of an error. So Ctrl-C is raised again, for when Python goes on.
fn carried(py: Python, error: &PyErr) -> ArrowError {
    let message = error.value(py).to_string().replace('\0', " ");
    if error.is_instance_of::<PyKeyboardInterrupt>(py) {
        // SAFETY: this call only sets a flag, and may be made from any thread.
        unsafe { pyo3::ffi::PyErr_SetInterrupt() };
        return ArrowError::IoError("interrupted".into(), io::ErrorKind::Interrupted.into());
    }
    if error.is_instance_of::<PyValueError>(py) {
        return ArrowError::InvalidArgumentError(message);
    }
    ArrowError::IoError(message, io::ErrorKind::Other.into())
}

impl Iterator for Batches {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = Python::try_attach(|py| self.next_rows(py).map_err(|error| carried(py, &error)));
        next.unwrap_or_else(|| Err(io::Error::other("Python is shutting down").into())).transpose()
    }
}

impl RecordBatchReader for Batches {
    fn schema(&self) -> SchemaRef {
        SchemaRef::clone(&self.schema)
    }
}
