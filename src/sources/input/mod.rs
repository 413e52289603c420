//! Paths, archives, decompression, text encodings and blocks of bytes.

#[cfg(feature = "cli")]
mod ahead;
#[cfg(feature = "cli")]
mod archives;
#[cfg(feature = "parquet")]
mod arrow;
mod block;
#[cfg(feature = "cli")]
mod compression;
mod encoding;
pub(crate) mod foreign;
#[cfg(feature = "cli")]
mod frames;
#[cfg(feature = "cli")]
mod open;
#[cfg(feature = "cli")]
pub(crate) mod panics;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
#[cfg(feature = "cli")]
mod paths;
#[cfg(feature = "cli")]
mod side;

#[cfg(feature = "parquet")]
pub(crate) use arrow::ArrowStream;
pub(crate) use block::{HEAD, Peeked, fill};
#[cfg(feature = "cli")]
pub(crate) use compression::Compression;
pub(crate) use encoding::narrowed;
#[cfg(feature = "cli")]
pub(crate) use open::{Body, Opener, given_code_page};
#[cfg(feature = "cli")]
pub(crate) use paths::Input;
#[cfg(feature = "cli")]
pub(crate) use side::{Wrapping, open_plain, read_text};
