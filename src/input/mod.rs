//! Paths, decompression, text encodings and blocks of bytes. Nothing here knows the rules of chess.

mod block;
#[cfg(feature = "cli")]
mod compression;
mod encoding;
mod foreign;
#[cfg(feature = "cli")]
mod frames;
#[cfg(feature = "cli")]
mod open;
#[cfg(feature = "cli")]
mod paths;
#[cfg(feature = "cli")]
mod side;
mod source;

pub(crate) use block::{Peeked, fill};
pub(crate) use encoding::{convert, narrowed};
#[cfg(feature = "cli")]
pub(crate) use open::{Body, Opened, Opener};
#[cfg(feature = "cli")]
pub(crate) use paths::Input;
#[cfg(feature = "cli")]
pub(crate) use side::{is_zip, read_text};
pub(crate) use source::{HEAD, Layout, NO_CHESS, Source};
