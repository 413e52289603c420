//! The one judge: plays a parsed game on the rules and gives the verdict and the findings.

mod code;
mod elements;
pub(crate) mod ending;
mod finding;
mod header;
mod judge;
mod lines;
mod pedantic;
pub(crate) mod reason;
pub(crate) mod start;

pub(crate) use code::{Code, Severity};
pub(crate) use elements::{elements, regular_elements};
pub(crate) use finding::{Finding, Suggestion};
pub use judge::Verdict;
pub(crate) use judge::{Judgement, Options, Setup, judge};
