//! The native part of the Python package. It runs a command of `arbiter`, and hands its table over as an Arrow stream.

mod errors;
mod source;
mod stream;
mod table;
mod waiting;

use std::ffi::OsString;
use std::io::Write;

use pgn_arbiter::cli::embedded::{Running, Source};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{ArbiterWarning, raised};
use crate::waiting::{Output, Waiting};

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = pgn_arbiter::cli::main(arguments);
        let _ = std::io::stdout().flush();
        status
    })
}

/// Runs a command on one position, and gives its output. What it has to say of a position at fault is the error.
#[pyfunction]
fn draw(py: Python, arguments: Vec<OsString>, fen: String) -> PyResult<Vec<u8>> {
    let mut waiting = Waiting::new(Running::start(&arguments, Source::Positions(fen)).map_err(raised)?);
    let (mut picture, mut notes) = (Vec::new(), Vec::new());
    loop {
        match waiting.next(py)? {
            Output::Bytes(bytes) => picture.extend(bytes),
            Output::Note(note) => notes.push(note),
            Output::Batch(_) => {}
            Output::End if picture.is_empty() => return Err(PyValueError::new_err(notes.join("\n"))),
            Output::End => return notes.iter().try_for_each(|note| errors::warn(py, note)).map(|()| picture),
        }
    }
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("ArbiterWarning", module.py().get_type::<ArbiterWarning>())?;
    module.add_class::<table::Table>()?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(draw, module)?)
}
