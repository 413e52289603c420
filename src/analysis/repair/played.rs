//! Illegal moves that were really played. Nothing is put in their place.

use super::sheet::Sheet;
use crate::chess::notation::write;
use crate::chess::rules::Position;
use crate::support::text::shortened;

/// Why the first bad move from this entry on should stay, if it breaks only a rule of check or castling and all later
/// moves fit it.
pub(super) fn really_played(sheet: &Sheet, from: usize, mut position: Position) -> Option<String> {
    let mut at = from;
    while let Some(played) = sheet.as_written(sheet.entries.get(at)?, &position) {
        position.play(played);
        at += 1;
    }
    let (entry, later) = sheet.entries[at..].split_first().filter(|_| !sheet.is_signal(at))?;
    let forced = position.forced(entry.written?.intent(sheet.language)?)?;
    let named = write::number(&position) + &shortened(entry.span.text(sheet.text), 24);
    position.play(forced);
    let hand = sheet.careful_hand();
    let mut misfit = entry.misfit(forced, &position, &hand);
    for entry in later {
        let played =
            sheet.as_written(entry, &position).filter(|played| played.to() != position.king(!position.turn))?;
        misfit += entry.needless_hint(&position, played, &hand);
        position.play(played);
        misfit += entry.misfit(played, &position, &hand);
    }
    let fault = "breaks only a rule of check or castling";
    (misfit < hand.false_mark).then(|| match later {
        [] => format!("the last move, {named}, {fault}, so it may really have been played"),
        _ => format!("{named} was probably played as written: it {fault}, and the rest of the game fits it"),
    })
}
