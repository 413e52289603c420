//! Repairs: the likeliest game of which one or two scoresheets are the record.
//!
//! Every cost is a negative natural logarithm of a probability, so costs add, and a difference of 3 means "twenty
//! times likelier". A game costs what its moves lack in sense, and what it takes to write them as the sheets have them.

mod advice;
mod alignment;
mod certainty;
mod changes;
mod copies;
mod decode;
mod glance;
mod hand;
mod lattice;
mod mending;
mod need;
mod obstacle;
mod one_slip;
mod played;
mod rewrite;
mod search;
mod sense;
mod sheet;
mod slip;
mod traits;
mod witness;

pub(crate) use advice::{Advice, Suggestion, advise, advise_at_a_glance};
pub(crate) use copies::{Refusal, reconcile};
pub(crate) use decode::Effort;
pub(crate) use mending::{Amendment, Repair, RepairMode};
pub(crate) use rewrite::Rewritten;
