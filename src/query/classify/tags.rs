//! Tags in a normal form: players and ratings.

use std::borrow::Cow;

use super::Name;
use crate::chess::game::Game;
use crate::chess::pgn::{Header, Key};
use crate::chess::rules::Color;

/// A rating from 1 to 4999. Zero and anything that is no number mean "unknown"; `1500?` is a provisional 1500.
pub(crate) fn rating(header: Header, color: Color) -> Option<u32> {
    let text = header.raw(color.pick(Key::WhiteElo, Key::BlackElo))?;
    text.trim_ascii().trim_end_matches('?').parse().ok().filter(|rating| (1..5000).contains(rating))
}

/// A side's FIDE id, if it fits 31 bits. Files write zero for "none".
pub(crate) fn fide_id(header: Header, color: Color) -> Option<u32> {
    let id = header.raw(color.pick(Key::WhiteFideId, Key::BlackFideId))?.trim().parse().ok()?;
    (1..1 << 31).contains(&id).then_some(id)
}

/// The number that starts `Round`, as in `03`, `3.12` or `Round 3`.
pub(crate) fn round_number(header: Header) -> Option<u32> {
    let round = header.raw(Key::Round)?.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    round.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The side that a study's chapter has at the bottom of its board.
pub(crate) fn orientation(header: Header) -> Option<Color> {
    let side = header.named("Orientation")?;
    Color::BOTH.into_iter().find(|color| color.name().eq_ignore_ascii_case(side.trim()))
}

/// A player's name, unless it stands for nobody in particular.
pub(crate) fn name(header: Header<'_>, color: Color) -> Option<Cow<'_, str>> {
    header.get(player_key(color)).filter(|name| !is_nobody(name))
}

/// A player's name, unless it says that there was no player.
pub(crate) fn opponent(header: Header<'_>, color: Color) -> Option<Cow<'_, str>> {
    header.known(player_key(color)).filter(|name| !name.trim().eq_ignore_ascii_case("bye"))
}

/// A game by its players and its date: `Morphy, Paul – Isouard, 1858`. One without players goes by its number.
pub(crate) fn citation(game: &Game) -> String {
    let header = game.header();
    let players = match Color::BOTH.map(|color| header.known(player_key(color))) {
        [None, None] => format!("game {}", game.place.game),
        [white, black] => format!("{} – {}", white.as_deref().unwrap_or("?"), black.as_deref().unwrap_or("?")),
    };
    let date = header.date().map(|date| format!(", {}", date.iso()));
    players + &date.unwrap_or_default()
}

/// `?`, `N.N.` and the like.
pub(crate) fn is_nobody(name: &str) -> bool {
    let letters = || name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    ["", "nn", "anonymous", "unknown"].iter().any(|word| letters().eq(word.chars()))
}

pub(crate) fn player_key(color: Color) -> Key {
    color.pick(Key::White, Key::Black)
}

pub(crate) fn plays(header: Header, color: Color, name: &Name) -> bool {
    header.get(player_key(color)).is_some_and(|player| name.matches(&player))
}

/// The side of the first of some players who is in a game. One who has both sides has White.
pub(crate) fn side_of(header: Header, players: &[Name]) -> Option<Color> {
    players.iter().find_map(|name| Color::BOTH.into_iter().find(|&color| plays(header, color, name)))
}

/// The sides that some players have in a game. Where nobody is named, both count.
pub(crate) fn sides_of(header: Header, players: &[Name]) -> &'static [Color] {
    match Color::BOTH.map(|color| players.is_empty() || players.iter().any(|name| plays(header, color, name))) {
        [true, true] => &Color::BOTH,
        [true, false] => &[Color::White],
        [false, true] => &[Color::Black],
        [false, false] => &[],
    }
}
