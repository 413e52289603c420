//! Tournaments: from games or FIDE's reports to a cross-table, and from that to tie-breaks and ranks.

mod boards;
mod checks;
mod direct;
mod event;
mod fide;
mod opponents;
mod pairing;
mod ranking;
mod record;
mod rounds;
mod score;
mod scoring;
mod sections;
mod teams;
mod tiebreak;
pub(crate) mod trf;

pub(crate) use event::{Basis, Entrant, EntrantRound, Event, Place, System};
pub(crate) use fide::RatingList;
pub(crate) use opponents::Rules;
pub(crate) use pairing::build;
pub(crate) use ranking::{Ranked, rank};
pub(crate) use record::{Play, Record};
pub(crate) use score::Scores;
pub(crate) use scoring::{RoundResult, Scoring};
pub(crate) use sections::part_into_events;
pub(crate) use teams::build_of_teams;
pub(crate) use tiebreak::Tiebreak;
