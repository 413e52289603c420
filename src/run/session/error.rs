//! Why a command has ended without its result.

use std::any::Any;
use std::fmt::Display;
use std::io;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The value of one option is wrong. Each caller spells the option's name in its own way.
    #[error("{name}: {cause}")]
    Option { name: &'static str, cause: String },
    /// The options do not fit each other or the kind of input.
    #[error("{0}")]
    Usage(String),
    #[error("no input was named")]
    NoInput,
    /// What was read allows no result.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the run was stopped")]
    Stopped,
    #[error("arbiter met a fault of its own, and replaced no file ({0})")]
    Panicked(String),
}

impl Error {
    /// A function for `map_err`, where the cause is a fault in the option of this name.
    pub fn in_option<Cause: Display>(name: &'static str) -> impl Fn(Cause) -> Self {
        move |cause| Self::Option { name, cause: cause.to_string() }
    }

    /// A function for `map_err`, where the cause is a fault in the file of this name.
    pub fn in_file<Cause: Display>(name: impl Display) -> impl Fn(Cause) -> Self {
        move |cause| Self::Input(format!("{name}: {cause}"))
    }

    pub(super) fn of_panic(panic: &(dyn Any + Send)) -> Self {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Self::Panicked(message.unwrap_or("a panic").into())
    }
}

impl From<askama::Error> for Error {
    fn from(error: askama::Error) -> Self {
        Self::Io(error.into_io_error())
    }
}
