//! A command's table, which is made anew for each reader.

use std::ffi::OsString;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use arrow_array::ffi::FFI_ArrowSchema;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_schema::SchemaRef;
use pgn_arbiter::cli::embedded::Running;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::errors::raised;
use crate::source::Given;
use crate::stream::{Batches, CAPSULE};
use crate::waiting::Waiting;

/// A command with its source.
struct Query {
    arguments: Vec<OsString>,
    source: Given,
    schema: OnceLock<SchemaRef>,
    /// The run that has told the schema. The first reader of rows goes on with it, since some sources can be read only
    /// once, and DuckDB asks for a stream just to see its schema.
    started: Mutex<Option<Waiting>>,
}

impl Query {
    fn start(&self, py: Python) -> PyResult<(SchemaRef, Waiting)> {
        let mut waiting = Waiting::new(Running::start(&self.arguments, self.source.open(py)?).map_err(raised)?);
        let first = waiting.next_batch(py)?.ok_or_else(|| PyValueError::new_err("these options give no table"))?;
        Ok((first.schema(), waiting))
    }

    fn schema(&self, py: Python) -> PyResult<SchemaRef> {
        if let Some(schema) = self.schema.get() {
            return Ok(Arc::clone(schema));
        }
        let (schema, waiting) = self.start(py)?;
        *self.started.lock().unwrap_or_else(PoisonError::into_inner) = Some(waiting);
        Ok(Arc::clone(self.schema.get_or_init(|| schema)))
    }

    fn run(&self, py: Python) -> PyResult<Waiting> {
        let started = self.started.lock().unwrap_or_else(PoisonError::into_inner).take();
        started.map_or_else(|| Ok(self.start(py)?.1), Ok)
    }
}

/// A lazy table that pyarrow, polars, pandas and DuckDB read as an Arrow stream.
#[pyclass(frozen, module = "pgn_arbiter")]
pub struct Table(Arc<Query>);

#[pymethods]
impl Table {
    #[new]
    fn new(arguments: Vec<OsString>, source: &Bound<PyAny>) -> PyResult<Self> {
        let source = Given::new(source)?;
        Ok(Self(Arc::new(Query { arguments, source, schema: OnceLock::new(), started: Mutex::new(None) })))
    }

    /// The names of the columns.
    #[getter]
    fn columns(&self, py: Python) -> PyResult<Vec<String>> {
        Ok(self.0.schema(py)?.fields().iter().map(|field| field.name().clone()).collect())
    }

    fn __repr__(&self) -> String {
        let arguments: Vec<_> = self.0.arguments.iter().map(|argument| argument.to_string_lossy()).collect();
        format!("<pgn_arbiter.Table of `{}`; read it with pyarrow, polars, pandas or DuckDB>", arguments.join(" "))
    }

    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.0.schema(py)?);
        let schema = schema.map_err(|error| PyValueError::new_err(error.to_string()))?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    /// Arrow's protocol lets a producer keep its own schema, whatever is asked for.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        drop(requested_schema);
        let query = Arc::clone(&self.0);
        let batches = Batches::new(self.0.schema(py)?, Box::new(move |py| query.run(py)));
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), CAPSULE)
    }
}
