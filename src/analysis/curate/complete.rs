//! Giving the copy of a game that is kept what only another copy knows.

use std::borrow::Cow;

use super::names::may_be_one_player;
use crate::chess::game::Game;
use crate::chess::pgn::{Date, Header, Key, Outcome};
use crate::chess::rules::Color;
use crate::query::classify::{Player, fold, tags};

/// Tags that describe one record and not the game, and the result, which the movetext has too.
const OF_THE_RECORD: [&str; 6] = ["fen", "setup", "variant", "plycount", "currentposition", "result"];
/// Beside those that start with `Event`, the tags that mean something only within their own event.
const OF_THE_EVENT: [&str; 6] = ["site", "round", "section", "stage", "board", "table"];

/// Changes only tags and an unknown result. Nothing is taken from a copy of two other players.
pub(crate) fn complete(game: &mut Game, copy: &Game) {
    let theirs = copy.header();
    let is_same_player = Color::BOTH.map(|color| may_be_one_player([(game.header(), color), (theirs, color)]));
    if is_same_player == [false; 2] {
        return;
    }
    let shares_event = settle_event(game, theirs);
    if game.result == Outcome::Unknown && copy.result != Outcome::Unknown {
        game.set_tag(Key::Result.name(), copy.result.text());
    }
    for (name, value) in theirs.pairs().filter(|(_, value)| is_known(value)) {
        let lower = name.to_ascii_lowercase();
        let may_take = match lower.as_str() {
            name if OF_THE_RECORD.contains(&name) => false,
            name if is_of_event(name) => shares_event,
            name if name.starts_with("white") => is_same_player[Color::White as usize],
            name if name.starts_with("black") => is_same_player[Color::Black as usize],
            "termination" => game.result == copy.result,
            // The kept game's notes are not this annotator's.
            "annotator" => game.comments().next().is_none(),
            _ => true,
        };
        if may_take && known(game.header(), name).is_none_or(|ours| says_more(Key::of(name.as_bytes()), &value, &ours))
        {
            game.set_tag(name, &value);
        }
    }
}

fn is_known(value: &str) -> bool {
    value.contains(char::is_alphanumeric)
}

fn known<'a>(header: Header<'a>, name: &str) -> Option<Cow<'a, str>> {
    header.named(name).filter(|value| is_known(value))
}

/// Whether a tag, named in lower case, describes the event.
fn is_of_event(name: &str) -> bool {
    name.starts_with("event") || OF_THE_EVENT.contains(&name)
}

/// Where two copies name different events, the one that knows its round is from the tournament and the other from an
/// anthology. Says whether both have one event afterwards.
fn settle_event(game: &mut Game, theirs: Header) -> bool {
    let event = |header| known(header, Key::Event.name()).map(|name| fold(name.trim()).to_ascii_lowercase());
    if event(game.header()).zip(event(theirs)).is_none_or(|(ours, theirs)| ours == theirs) {
        return true;
    }
    let knows_round = |header| known(header, Key::Round.name()).is_some();
    if knows_round(game.header()) || !knows_round(theirs) {
        return false;
    }
    for key in [Key::Event, Key::Site, Key::Date, Key::Round] {
        let Some(value) = known(theirs, key.name()) else { continue };
        if !known(game.header(), key.name()).is_some_and(|ours| says_more(key, &ours, &value)) {
            game.set_tag(key.name(), &value);
        }
    }
    for (name, value) in
        theirs.pairs().filter(|(name, value)| name.len() > 5 && name.starts_with("Event") && is_known(value))
    {
        game.set_tag(name, &value);
    }
    true
}

/// Whether one value of a tag is another with more detail.
fn says_more(key: Key, fuller: &str, other: &str) -> bool {
    match key {
        Key::White | Key::Black => {
            let [fuller, other] =
                [fuller, other].map(|name| (!tags::is_nobody(name)).then(|| Player::new(name).fullness()));
            fuller > other
        }
        Key::Date | Key::UtcDate => {
            let [fuller, other] = [fuller, other].map(|text| Date::parse(text.as_bytes()).map(Date::iso));
            fuller.zip(other).is_some_and(|(fuller, other)| fuller.len() > other.len() && fuller.starts_with(&other))
        }
        Key::Round => fuller.strip_prefix(other).is_some_and(|board| board.starts_with('.') && is_known(board)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    /// Tags are given as `Name=value|Name=value`.
    fn completed(ours: &str, theirs: &str) -> String {
        let text = |tags: &str| -> String {
            let pairs = tags.split('|').filter_map(|pair| pair.split_once('='));
            pairs.map(|(name, value)| format!("[{name} \"{value}\"]\n")).chain(["1. e4 *".into()]).collect()
        };
        let (ours, theirs) = (text(ours), text(theirs));
        let mut kept = game(&ours);
        complete(&mut kept, &game(&theirs));
        kept.header().pairs().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn unknown_tags_and_shorter_forms_are_filled_and_nothing_known_is_replaced() {
        assert_eq!(
            completed(
                "Date=1990.??.??|Round=?|White=Xu|Black=Li, An|ECO=B00",
                "Date=1990.05.12|Round=4|White=Xu, Yi|Black=Li, A|ECO=C20|WhiteElo=2100|PlyCount=9"
            ),
            "Date=1990.05.12|Round=4|White=Xu, Yi|Black=Li, An|ECO=B00|WhiteElo=2100"
        );
    }

    #[test]
    fn of_two_events_that_with_the_round_counts_whole() {
        let (anthology, tournament) =
            ("Event=Gems|Site=Book|Date=1953.01.01|Round=?", "Event=Cup|Site=Zurich|Date=1953.09.05|Round=4");
        assert_eq!(completed(anthology, tournament), tournament);
        assert_eq!(completed("Event=Cup|Round=4", anthology), "Event=Cup|Round=4|Date=1953.01.01");
    }

    #[test]
    fn a_stranger_gives_nothing_of_their_own() {
        assert_eq!(completed("White=Xu|Black=Li", "White=Xu|Black=Birch, Bo|BlackElo=900"), "White=Xu|Black=Li");
        assert_eq!(completed("White=Xu|Black=Li", "White=Alder|Black=Birch|Round=2"), "White=Xu|Black=Li");
    }
}
