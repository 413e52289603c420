//! Failures as exceptions, and notes as warnings.

use std::ffi::CString;

use pgn_arbiter::cli::embedded::Failure;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(pgn_arbiter, ArbiterWarning, PyUserWarning, "What was left out, skipped or assumed.");

pub fn raised(failure: Failure) -> PyErr {
    match failure {
        Failure::Usage(message) => PyValueError::new_err(message),
        Failure::Io(error) => error.into(),
    }
}

/// Fails if the program has turned warnings into errors.
pub fn warn(py: Python, note: &str) -> PyResult<()> {
    let message = CString::new(note.trim_start_matches("warning: ").replace('\0', " "))?;
    PyErr::warn(py, &py.get_type::<ArbiterWarning>(), &message, 1)
}
