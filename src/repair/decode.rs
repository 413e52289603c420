//! Which searches are made: a quick one for a single slip, a rough one to learn the writer's habits, and a wide one.

use super::alignment::Cell;
use super::hand::Tally;
use super::lattice::{Reading, Turn};
use super::need::optional_plies;
use super::one_slip::OneSlip;
use super::search::{STRETCH, search};
use super::sheet::Sheet;
use super::slip::UNRELATED;
use super::witness::Witness;
use crate::rules::Position;

/// More empty cells in a row cannot be filled from one sheet.
pub(super) const LONGEST_GAP: u8 = 4;
/// A single slip that costs more may as well be two.
const PLAIN_SLIP: f32 = 10.5;
/// The most that the changes in one stretch may cost.
const FICTION: f32 = 45.0;
const ROUGH_WIDTH: usize = 40;
const WIDTH_FOR_EACH_SLIP: usize = 400;

/// How hard to search.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// For advice on any number of games.
    Brief,
    Thorough,
}

impl Effort {
    /// The most positions that the wide search looks at.
    fn budget(self) -> usize {
        match self {
            Self::Brief => 12_000,
            Self::Thorough => 90_000,
        }
    }
}

pub(super) fn decode(sheets: [&Sheet; 2], start: &Position, effort: Effort) -> Reading {
    let is_alone = sheets[1].entries.is_empty();
    let longest_gap = if is_alone { LONGEST_GAP } else { u8::MAX - 1 };
    let witnesses = || sheets.map(|sheet| Witness::new(sheet, longest_gap));
    let careful = Witness::new(sheets[0], longest_gap);
    let may_be_one_slip = is_alone && careful.alignment.longest_gap() <= 1;
    match may_be_one_slip.then(|| OneSlip::search(&careful, start)).flatten() {
        Some(one_slip) if one_slip.best <= PLAIN_SLIP => one_slip.rivals().read(),
        Some(one_slip) => one_slip.whole().read().or(any_slips(witnesses(), start, effort)),
        None => any_slips(witnesses(), start, effort),
    }
}

fn any_slips(mut witnesses: [Witness; 2], start: &Position, effort: Effort) -> Reading {
    let plies = witnesses.iter().map(|witness| witness.alignment.plies()).fold(1, usize::max);
    let widest = (effort.budget() / plies).max(1);
    for witness in &mut witnesses {
        witness.hand = witness.hand.hurried();
    }
    let rough = search(&witnesses, start, ROUGH_WIDTH.min(widest)).read();
    let mut slips = 1;
    for (copy, witness) in witnesses.iter_mut().enumerate() {
        let tally = tally(&rough, copy, witness.sheet);
        witness.hand = tally.hand(witness.sheet.careful_hand());
        slips += usize::from(tally.slips);
    }
    let mut reading = search(&witnesses, start, (slips * WIDTH_FOR_EACH_SLIP).min(widest)).read();
    cut_fiction(&mut reading);
    reading
}

/// With enough changes any record can be made legal. Such a stretch would only mislead, and so would all after it.
fn cut_fiction(reading: &mut Reading) {
    let turns = &reading.turns;
    let is_unfounded = |turn: &Turn| turn.is_unwritten() || turn.fit >= UNRELATED && !turn.is_named();
    let invented = turns.windows(usize::from(LONGEST_GAP) + 1).position(|run| run.iter().all(is_unfounded));
    let slips = |run: &[Turn]| run.iter().filter(|turn| !turn.is_named()).map(|turn| turn.fit).sum::<f32>();
    let dense = turns.windows(STRETCH).position(|run| reading.is_alone && !run[0].is_named() && slips(run) > FICTION);
    let last_stretch = turns.len().saturating_sub(STRETCH)..turns.len();
    let lost = last_stretch.filter(|_| !reading.is_whole).find(|&ply| !turns[ply].is_named());
    if let Some(plies) = [invented, dense, lost].into_iter().flatten().min() {
        reading.cut(plies);
    }
}

fn tally(reading: &Reading, copy: usize, sheet: &Sheet) -> Tally {
    let (mut tally, careful) = (Tally::default(), sheet.careful_hand());
    let optional = if copy == 0 { optional_plies(sheet, reading) } else { Vec::new() };
    for (ply, turn) in reading.turns.iter().enumerate() {
        let (record, played) = (turn.records[copy], turn.ply.played());
        let Cell::Entry(at) = record.cell else { continue };
        let entry = &sheet.entries[usize::from(at)];
        tally.count(entry.marks, played, &turn.before.after(played));
        let is_slip = !record.is_named && entry.slip(&turn.before, played, &careful) > 0.0;
        tally.slips += u16::from(is_slip && !optional.contains(&ply));
    }
    tally
}
