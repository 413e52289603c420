//! Repair by look-ahead: the likeliest slips after whose correction the rest of a game is legal.
//!
//! Every cost is a negative natural logarithm of a probability, so costs add, and a difference of 3 means "twenty
//! times likelier".

mod advice;
mod evidence;
mod search;
mod sense;
mod slip;

pub(crate) use advice::{Advice, Repair, Suggestion, advise};
