//! One file for each command, which joins the capabilities into a job. Nothing here knows about arguments.

pub(crate) mod check;
mod copy;
mod diagnostic;
pub(crate) mod diagram;
pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod filter;
pub(crate) mod fix;
pub(crate) mod games;
pub(crate) mod moves;
pub(crate) mod position;
pub(crate) mod stats;

pub(crate) use copy::Headings;

/// The tag that a column stands for: one whose name has a capital, or follows `tag:`.
fn tag_column(name: &str) -> Option<&str> {
    name.strip_prefix("tag:").or(name.starts_with(char::is_uppercase).then_some(name))
}
