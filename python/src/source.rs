//! From the source that a program names to what a command reads.

use std::path::PathBuf;
use std::sync::Arc;

use arrow_array::ffi_stream::RecordBatchStreamReader;
use pgn_arbiter::cli::embedded::Source;
use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule};

use crate::stream::CAPSULE;

const EXPORT: &str = "__arrow_c_stream__";

/// A source that can be opened any number of times.
pub enum Given {
    Paths(Vec<PathBuf>),
    Bytes(Arc<[u8]>),
    /// An object that exports an Arrow stream.
    Table(Py<PyAny>),
}

impl Given {
    pub fn new(source: &Bound<PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = source.cast::<PyBytes>() {
            return Ok(Self::Bytes(bytes.as_bytes().into()));
        }
        if source.hasattr(EXPORT)? {
            return Ok(Self::Table(source.clone().unbind()));
        }
        if let Ok(path) = source.extract() {
            return Ok(Self::Paths(vec![path]));
        }
        let paths = source.try_iter().and_then(|paths| paths.map(|path| path?.extract()).collect());
        paths.map(Self::Paths).map_err(|_| {
            PyTypeError::new_err("the source is a path, a list of paths, the bytes of a file, or an Arrow table")
        })
    }

    pub fn open(&self, py: Python) -> PyResult<Source> {
        Ok(match self {
            Self::Paths(paths) => Source::Paths(paths.clone()),
            Self::Bytes(bytes) => Source::Bytes(Arc::clone(bytes)),
            Self::Table(table) => {
                let capsule = table.bind(py).call_method0(EXPORT)?.cast_into::<PyCapsule>()?;
                let stream = capsule.pointer_checked(Some(CAPSULE))?;
                // SAFETY: by Arrow's protocol, a capsule of this name holds a stream, which its consumer moves out.
                let reader = unsafe { RecordBatchStreamReader::from_raw(stream.cast().as_ptr()) };
                Source::Table(Box::new(reader.map_err(|error| PyOSError::new_err(error.to_string()))?))
            }
        })
    }
}
