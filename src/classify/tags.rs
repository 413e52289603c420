//! Tags in a normal form: players and ratings.

use super::Name;
use crate::pgn::{Header, Key};
use crate::rules::Color;

/// A rating from 1 to 4999. Zero and anything that is no number mean "unknown"; `1500?` is a provisional 1500.
pub(crate) fn rating(header: Header, color: Color) -> Option<u32> {
    let text = header.raw(color.pick(Key::WhiteElo, Key::BlackElo))?;
    text.parse()
        .or_else(|_| text.trim_ascii().trim_end_matches('?').parse())
        .ok()
        .filter(|rating| (1..5000).contains(rating))
}

pub(crate) fn player_key(color: Color) -> Key {
    color.pick(Key::White, Key::Black)
}

pub(crate) fn plays(header: Header, color: Color, name: &Name) -> bool {
    header.get(player_key(color)).is_some_and(|player| name.matches(&player))
}
