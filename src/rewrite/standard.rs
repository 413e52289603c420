//! The tag section of the standard's export format.

use super::Draft;
use crate::notation::fen;
use crate::pgn::{Element, Key, Outcome};

/// Puts the seven tags first, and keeps every other where it was. No value changes its meaning.
pub(crate) fn standardise(draft: &mut Draft) {
    let (mut roster, mut others, mut displaced) = ([const { None }; 7], Vec::new(), Vec::new());
    for (name, value) in std::mem::take(&mut draft.tags) {
        let key = Key::of(name.as_bytes());
        match roster.get_mut(key as usize) {
            Some(place) => {
                displaced.extend(place.replace(value.clone()).filter(|old| *old != value).map(|old| (key, old)))
            }
            // Other readers know these by their exact names only.
            None if matches!(key, Key::Fen | Key::SetUp | Key::Variant) => others.push((key.name().into(), value)),
            None => others.push((name, value)),
        }
    }
    let unknown = |key| match key {
        Key::Date => "????.??.??",
        Key::Result => draft.result.text(),
        _ => "?",
    };
    let roster =
        Key::ROSTER.iter().zip(roster).map(|(&key, value)| (key.name().into(), value.unwrap_or(unknown(key).into())));
    draft.tags = roster.chain(others).collect();
    let note = |(key, old): (Key, _)| {
        Element::Comment(format!("arbiter: the record also had {} \"{old}\"", key.name()).into())
    };
    draft.elements.splice(..0, displaced.into_iter().map(note));
    // The signs for a forfeit say more than a score would, and stay.
    let score = draft
        .tag("Result")
        .filter(|value| !value.contains(['+', 'F']))
        .and_then(|value| Outcome::from_tag(value.as_bytes()));
    if let Some(score) = score.filter(|&score| score != Outcome::DoubleForfeit) {
        draft.set_tag("Result", score.text());
    }
    standardise_start(draft);
}

fn standardise_start(draft: &mut Draft) {
    let Some(written) = draft.tag("FEN").filter(|written| written.len() > 1) else { return };
    let standard = fen::to_string(&draft.start);
    // Other readers need rooks' files or a tag to know Chess960.
    let fields = if draft.start.castles_classically() || draft.tag("Variant").is_some() { 2 } else { 3 };
    if written.split(' ').take(fields).ne(standard.split(' ').take(fields)) {
        draft.set_tag("FEN", standard);
    }
    if draft.tag("SetUp").is_none() {
        let place = draft.tags.iter().position(|(name, _)| name == "FEN").unwrap_or(draft.tags.len());
        draft.tags.insert(place, ("SetUp".into(), "1".into()));
    }
}
