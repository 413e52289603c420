//! Text for people. Nothing here knows chess.

mod append;
mod code_page;
mod digits;
pub(crate) mod json;

mod prose;
mod safe;
mod short;

pub(crate) use append::push_if;
pub(crate) use code_page::{decode, guess_code_page};
pub(crate) use digits::push_integer;
pub(crate) use prose::{counted, listed, push_counted, shortened, thousands, trimmed};
pub(crate) use prose::{first_named, nearest};
pub(crate) use safe::{is_printable_without, is_unsafe, needs_no_escape, printable};
pub(crate) use short::{Short, slot_of};
