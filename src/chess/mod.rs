//! The rules, the notations, PGN, the game and its judge, with the vector path in front of that judge.

pub(crate) mod game;
pub(crate) mod notation;
pub(crate) mod pgn;
pub(crate) mod polyglot;
pub(crate) mod repertoire;
pub(crate) mod replay;
pub(crate) mod rules;
pub(crate) mod tablebase;
pub(crate) mod tuned;
