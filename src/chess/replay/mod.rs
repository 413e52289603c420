//! The plain path and the one judge: plays what the grammar found on the rules, and makes the game with its findings.

mod descriptive;
pub(crate) mod ending;
mod header;
mod judge;
mod language;
mod lines;
mod operations;
mod options;
mod outcome;
mod pedantic;
mod played;
pub(crate) mod reason;
mod row;
pub(crate) mod start;
pub(crate) mod variant;

pub(crate) use header::counting_result;
#[cfg(test)]
pub(crate) use judge::game;
pub(crate) use judge::{Odd, frame, judge, review_proved};
pub(crate) use judge::{play_on, read, written_moves};
pub(crate) use language::Claim;
pub(crate) use operations::is_comment;
pub(crate) use options::Options;
pub(crate) use played::{Played, judge_played};
pub(crate) use row::{RowParts, judge_parts};
