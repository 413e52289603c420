//! Diagrams and publications.

pub(crate) mod diagram;
#[cfg(feature = "cli")]
pub(crate) mod publish;
