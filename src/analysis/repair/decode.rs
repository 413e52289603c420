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
use crate::chess::rules::Position;

/// More empty cells in a row cannot be filled from one sheet.
pub(super) const LONGEST_GAP: u8 = 4;
/// A single slip that costs more may as well be two.
pub(super) const PLAIN_SLIP: f32 = 10.5;
/// The most that the changes in one stretch may cost.
const FICTION: f32 = 45.0;
const ROUGH_WIDTH: usize = 40;
const WIDTH_FOR_EACH_SLIP: usize = 400;

/// How hard to search.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// A short search, for the advice of `check`.
    Brief,
    Thorough,
}

impl Effort {
    /// The most empty cells in a row that pass for one slip. Two moves that are filled in may hide a later slip, which
    /// only the wide search would find.
    fn longest_lone_gap(self) -> u8 {
        match self {
            Self::Brief => 2,
            Self::Thorough => 1,
        }
    }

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
    let gap = careful.alignment.longest_gap();
    let one_slip = (is_alone && gap <= effort.longest_lone_gap()).then(|| OneSlip::search(&careful, start)).flatten();
    match one_slip.filter(|one_slip| gap < 2 || one_slip.fills_gap()) {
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
    reading.is_narrow = widest < WIDTH_FOR_EACH_SLIP;
    cut_fiction(&mut reading);
    reading
}

/// Cuts a reading where it needs too many changes. With enough changes any record can be made legal. Such a stretch
/// would only mislead, and so would all after it.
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

#[cfg(test)]
mod tests {
    use super::*;

    use crate::analysis::repair::advice::advise;
    use crate::chess::replay;

    const SKIPPED: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 5. O-O Nxe4 6. d4 b5 7. Bb3 d5 8. dxe5 Be6";

    fn suggestion(moves: &str, effort: Effort) -> (String, bool) {
        let game = replay::game(moves);
        let suggestion = advise(&game, effort).unwrap().1.suggestion().unwrap();
        (suggestion.text, suggestion.certain)
    }

    #[test]
    fn a_skipped_move_is_filled_in_with_any_effort() {
        for effort in [Effort::Brief, Effort::Thorough] {
            assert_eq!(suggestion(&format!("{SKIPPED} *"), effort).0, "Ba4 Nf6");
        }
    }

    #[test]
    fn a_narrow_search_is_not_certain_of_a_skipped_move() {
        let later = "9. c3 Bc5 10. Nbd2 O-O 11. Bc2 f5 12. Nb3 Bb6 13. Nfd4 Nxd4 14. Nxd4 Bxd4 15. Qxd4 c5 16. Qd1 f4 17. f3 Ng5 18. a4 b4";
        assert!(suggestion(&format!("{SKIPPED} {later} *"), Effort::Brief).1);
        assert!(!suggestion(&format!("{SKIPPED} {} *", later.replace("Ng5", "Ng4")), Effort::Brief).1);
    }
}
