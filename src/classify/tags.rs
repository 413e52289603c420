//! Tags in a normal form: ratings, time controls and terminations.

use super::Name;
use crate::pgn::{Header, Key};
use crate::rules::Color;

/// A rating from 1 to 4999. Zero and anything that is no number mean "unknown"; `1500?` is a provisional 1500.
pub(crate) fn rating(header: Header, color: Color) -> Option<u32> {
    let text = header.raw(color.pick(Key::WhiteElo, Key::BlackElo))?;
    text.trim_ascii().trim_end_matches('?').parse().ok().filter(|rating| (1..5000).contains(rating))
}

pub(crate) fn player_key(color: Color) -> Key {
    color.pick(Key::White, Key::Black)
}

pub(crate) fn plays(header: Header, color: Color, name: &Name) -> bool {
    header.get(player_key(color)).is_some_and(|player| name.matches(&player))
}

/// One period of a time control, in seconds.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Period {
    /// `None` for the rest of the game.
    pub moves: Option<u32>,
    pub base: f64,
    pub increment: f64,
}

/// The periods of `300+3`, `40/7200:3600`, `10+0.05` or `*180`, as far as they can be read.
pub(crate) fn periods(header: Header) -> impl Iterator<Item = Period> {
    let text = header.raw(Key::TimeControl).unwrap_or_default();
    let seconds = |text: &str| text.trim().parse::<f64>().ok().filter(|seconds| (0.0..1e9).contains(seconds));
    text.split(':').map_while(move |period| {
        let (moves, time) = period.split_once('/').map_or((None, period), |(moves, time)| (Some(moves), time));
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        let moves = moves.map_or(Some(None), |moves| moves.trim().parse().ok().filter(|&moves| moves > 0).map(Some))?;
        Some(Period { moves, base: seconds(base.trim_start_matches('*'))?, increment: seconds(increment)? })
    })
}

pub(crate) const SPEEDS: [&str; 7] =
    ["ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence", "unknown"];

/// Lichess's classes, by the seconds that a player has for 40 moves.
pub(crate) fn speed(header: Header) -> &'static str {
    if header.raw(Key::TimeControl) == Some("-") {
        return "correspondence";
    }
    let Some(first) = periods(header).next() else { return "unknown" };
    let repeats = first.moves.map_or(1.0, |moves| (40.0 / f64::from(moves)).max(1.0));
    let seconds = first.base * repeats + 40.0 * first.increment;
    SPEEDS[[30.0, 180.0, 480.0, 1500.0, 21_600.0].into_iter().filter(|&limit| seconds >= limit).count()]
}

/// The `Termination` tag in one of a few words.
pub(crate) fn termination(header: Header) -> &'static str {
    const WORDS: [(&str, &str); 19] = [
        ("normal", "normal"),
        ("unterminated", "unterminated"),
        ("time", "time-forfeit"),
        ("illegal", "illegal-move"),
        ("abandon", "abandoned"),
        ("adjudicat", "adjudication"),
        ("tb ", "adjudication"),
        ("infraction", "rules-infraction"),
        ("resign", "resignation"),
        ("stalemate", "stalemate"),
        ("checkmate", "checkmate"),
        ("agree", "agreement"),
        ("repetition", "repetition"),
        ("fold", "repetition"),
        ("insufficient", "insufficient-material"),
        ("50", "fifty-moves"),
        ("fifty", "fifty-moves"),
        ("forfeit", "forfeit"),
        ("emergency", "emergency"),
    ];
    let Some(text) = header.known(Key::Termination).map(|text| text.to_ascii_lowercase()) else { return "unknown" };
    // Chess.com's sentence starts with the winner's name, which may hold any of the words.
    let reason = text.rsplit_once(" won ").map_or(text.as_str(), |(_, reason)| reason);
    WORDS.into_iter().find(|(word, _)| reason.contains(word)).map_or("other", |(_, name)| name)
}
