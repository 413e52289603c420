//! One file for each command, which joins the capabilities into a job. Nothing here knows about arguments.

pub(crate) mod check;
pub(crate) mod diagram;
pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod filter;
pub(crate) mod fix;
pub(crate) mod games;
pub(crate) mod moves;
pub(crate) mod position;
pub(crate) mod stats;

use crate::pipeline::Record;

/// Appends a game or row as it was read, and the line ends that part it from the next.
fn copy(record: &Record, out: &mut Vec<u8>) {
    let text = record.original();
    let windows = memchr::memchr(b'\n', text).is_some_and(|at| text[..at].ends_with(b"\r"));
    out.extend_from_slice(text);
    out.extend_from_slice(if record.is_position() {
        b"\n"
    } else if windows {
        b"\r\n\r\n"
    } else {
        b"\n\n"
    });
}

/// The tag that a column stands for: one whose name has a capital, or follows `tag:`.
fn tag_column(name: &str) -> Option<&str> {
    name.strip_prefix("tag:").or(name.starts_with(char::is_uppercase).then_some(name))
}

/// Why a game cannot be written, if it was too large to be held.
fn loss(record: &Record) -> Option<(String, String)> {
    let cause =
        || format!("game {} at line {} is over the size limit, and was left out", record.place.game, record.place.line);
    record.is_partial().then(|| (record.source.name.clone(), cause()))
}
