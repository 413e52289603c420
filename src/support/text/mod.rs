//! Text for people. Nothing here knows chess.

mod append;
mod digits;
#[cfg(feature = "cli")]
pub(crate) mod json;

mod prose;
mod safe;
#[cfg(feature = "cli")]
mod short;

pub(crate) use append::push_if;
pub(crate) use digits::push_integer;
pub(crate) use digits::short_number;
pub(crate) use prose::{counted, listed, push_counted, shortened, thousands, trimmed};
#[cfg(feature = "cli")]
pub(crate) use prose::{first_named, nearest};
pub(crate) use safe::{is_printable_without, is_unsafe, needs_no_escape, printable};
#[cfg(feature = "cli")]
pub(crate) use short::{Short, slot_of};
