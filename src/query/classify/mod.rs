//! Names for what a game holds: openings, mate patterns, motifs, time controls, terminations, clocks and evaluations.

pub(crate) mod accuracy;
pub(crate) mod annotation;
pub(crate) mod comment;
pub(crate) mod control;
pub(crate) mod elo;
pub(crate) mod mate;
pub(crate) mod motif;
pub(crate) mod opening;
pub(crate) mod phase;
mod player;
pub(crate) mod puzzle;
pub(crate) mod review;
mod roll;
pub(crate) mod solution;
pub(crate) mod spent;
pub(crate) mod start;
pub(crate) mod tags;
pub(crate) mod termination;

pub(crate) use player::{Name, Player, fold};
pub(crate) use roll::Roll;
