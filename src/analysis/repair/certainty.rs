//! When a change is certain. A large share of the games that were found is not enough where the true one may have been
//! missed.

use std::ops::Range;

use super::lattice::{Reading, Turn};
use super::search::STRETCH;

/// The share of the probability that it takes: for a sheet's only change, whose rivals are all known, and for others.
const CERTAIN_ALONE: f32 = 0.96;
const CERTAIN: f32 = 0.98;
/// A slip that costs more is too far-fetched.
const FAR_FETCHED: f32 = 15.0;
/// The plies on either side that bear on a change, and the most that their slips may cost.
const NEARBY: usize = 6;
const CROWDED: f32 = 30.0;
/// This many unwritten plies near each other can be filled in more ways than the search holds. For a narrow one it
/// takes one fewer.
const HOLE: usize = 3;

pub(super) fn nearby<'a>(reading: &'a Reading, plies: &Range<usize>) -> &'a [Turn] {
    &reading.turns[plies.start.saturating_sub(NEARBY)..(plies.end + NEARBY).min(reading.turns.len())]
}

pub(super) fn least_share(changes: usize) -> f32 {
    if changes == 1 { CERTAIN_ALONE } else { CERTAIN }
}

/// Whether the reading can be trusted where a copy is changed. What the other copy names needs no excuse.
pub(super) fn is_firm(reading: &Reading, copy: usize, plies: &Range<usize>) -> bool {
    let unsupported = |turn: &Turn| if turn.records[1 - copy].is_named { 0.0 } else { turn.fit };
    // Dropped entries are paid for by the ply after them.
    let paying = plies.start..plies.end.max(plies.start + 1);
    let is_likely =
        paying.map(|ply| reading.turns.get(ply).map_or(reading.ending, unsupported)).all(|fit| fit <= FAR_FETCHED);
    let is_crowded = nearby(reading, plies).iter().map(unsupported).sum::<f32>() > CROWDED;
    let is_near_the_stop = !reading.is_whole && plies.end + STRETCH > reading.turns.len();
    let hole = HOLE - usize::from(reading.is_narrow);
    let has_hole = |run: &[Turn]| run.iter().filter(|turn| turn.is_unwritten()).count() >= hole;
    is_likely && !is_crowded && !is_near_the_stop && !reading.turns[..plies.end].windows(NEARBY).any(has_hole)
}
