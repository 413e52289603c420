//! Whether a change is needed at all. Chess sense alone makes none certain, since players do blunder.

use super::alignment::Cell;
use super::lattice::{Reading, Turn};
use super::sheet::Sheet;

/// The plies at which a reading changes a lone sheet, although the game would be as legal without.
pub(super) fn optional_plies(sheet: &Sheet, reading: &Reading) -> Vec<usize> {
    let mut optional = Vec::new();
    for (ply, turn) in reading.turns.iter().enumerate() {
        if reading.is_alone && !turn.records[0].is_named && !optional.contains(&ply) {
            optional
                .extend(taken_at_its_word(sheet, &reading.turns[ply..]).into_iter().flatten().map(|later| ply + later));
        }
    }
    optional
}

/// Plays the first of some turns as it is written, and each later one where that is legal. Gives the changes that are
/// undone so, unless a move or a mark then goes wrong that is right in those turns.
fn taken_at_its_word(sheet: &Sheet, turns: &[Turn]) -> Option<Vec<usize>> {
    let (mut position, hand) = (turns.first()?.before, sheet.careful_hand());
    let (mut undone, mut misfit) = (Vec::new(), 0.0);
    for (index, turn) in turns.iter().enumerate() {
        let (record, read) = (turn.records[0], turn.ply.played());
        let entry = if let Cell::Entry(at) = record.cell { Some(&sheet.entries[usize::from(at)]) } else { None };
        let written = entry.and_then(|entry| sheet.as_written(entry, &position));
        let played = match written {
            Some(written) => written,
            None if index == 0 || record.is_named => return None,
            None => position
                .legal_moves()
                .into_iter()
                .find(|legal| (legal.role(), legal.to()) == (read.role(), read.to()))?,
        };
        undone.extend((written.is_some() && !record.is_named).then_some(index));
        position.play(played);
        if let Some(entry) = entry {
            misfit += entry.misfit(played, &position, &hand) - entry.misfit(read, &turn.before.after(read), &hand);
        }
    }
    (misfit < hand.false_mark / 2.0).then_some(undone)
}
