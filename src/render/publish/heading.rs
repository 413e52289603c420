//! What stands above a game, and in the contents.

use crate::chess::game::Game;
use crate::chess::pgn::{Key, Outcome};
use crate::chess::rules::Color;
use crate::query::classify::{opening, tags};
use crate::support::text::{printable, shortened};

const LONGEST: usize = 400;

#[derive(Clone)]
pub(crate) struct Heading {
    /// `White – Black`, or else what the game is called.
    pub players: String,
    /// Where and when, and the opening and the annotator. Either may be empty.
    pub details: [String; 2],
    /// `Paris 1858`.
    pub(super) occasion: String,
    /// `1–0`, or nothing for a game without a result.
    pub(super) result: String,
}

pub(super) fn result(outcome: Outcome) -> String {
    outcome.text().replace("1/2", "½").replace('-', "–")
}

fn joined(parts: impl IntoIterator<Item = Option<String>>, between: &str) -> String {
    let mut parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    parts.dedup();
    printable(&shortened(&parts.join(between), LONGEST)).into()
}

impl Heading {
    pub(super) fn of(game: &Game) -> Self {
        let header = game.header();
        let tag = |name: &str| {
            header
                .named(name)
                .map(|value| value.trim().to_string())
                .filter(|value| value.contains(char::is_alphanumeric))
        };
        let player = |color: Color| {
            let rating = tags::rating(header, color).map(|rating| format!(" ({rating})"));
            Some(tag(tags::player_key(color).name())? + &rating.unwrap_or_default())
        };
        let players = Some(joined(Color::BOTH.map(player), " – ")).filter(|players| !players.is_empty());
        let (event, site) = (tag("Event"), tag("Site").filter(|site| !site.starts_with("http")));
        let title = players
            .clone()
            .or(tag("ChapterName"))
            .or(event.clone())
            .or(tag("id"))
            .unwrap_or(format!("№ {}", game.place.game));
        let event = event.filter(|event| *event != title);
        let with_round =
            event.clone().map(|event| event + &tag("Round").map(|round| format!(" ({round})")).unwrap_or_default());
        let name = tag(Key::Opening.name()).or_else(|| opening::of(game).map(|opening| opening.name.into()));
        let eco = tag(Key::Eco.name()).or_else(|| opening::of(game).map(|opening| opening.eco.into()));
        let variant = (!game.variant().is_chess()).then(|| game.variant().tag().into());
        let year = header
            .date()
            .map(|date| date.year.to_string())
            .filter(|year| !event.as_ref().is_some_and(|event| event.contains(year)));
        Self {
            players: joined([Some(title)], ""),
            details: [
                joined([with_round, site.clone(), header.date().map(|date| date.iso())], ", "),
                joined([variant, Some(joined([eco, name], " ")), tag("Annotator")], " · "),
            ],
            occasion: joined([event.or(site), year], " "),
            result: if game.result == Outcome::Unknown { String::new() } else { result(game.result) },
        }
    }
}
