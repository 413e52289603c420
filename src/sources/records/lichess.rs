//! A game as the Lichess API gives it, written with the tags and comments of that site's own PGN.

use std::fmt::Write;

use chrono::DateTime;
use serde::Deserialize;

use super::record::Written;
use super::row::write_game;
use crate::chess::game::{GameBuilder, write_list};
use crate::chess::pgn::{Key, Outcome, Ruleset};
use crate::chess::rules::Color;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Game {
    id: String,
    rated: bool,
    variant: String,
    speed: String,
    /// The start, in milliseconds since 1970.
    created_at: Option<i64>,
    status: String,
    winner: String,
    players: Players,
    initial_fen: String,
    opening: Opening,
    clock: Option<Clock>,
    /// The event, in the newer members and in the older ones.
    arena_tour: Option<Event>,
    swiss_tour: Option<Event>,
    tournament: Option<Event>,
    swiss: Option<Event>,
    pgn: String,
    moves: Moves,
    /// For each ply: the hundredths of a second left, and the engine's view.
    clocks: Vec<u32>,
    analysis: Vec<Analysis>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Event {
    Id(String),
    Named {
        id: String,
        #[serde(default)]
        name: String,
    },
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Moves {
    Text(String),
    List(Vec<String>),
}

impl Default for Moves {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Players {
    white: Player,
    black: Player,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Player {
    user: Option<User>,
    user_id: Option<String>,
    /// The player's name in an imported game.
    name: Option<String>,
    ai_level: Option<u8>,
    rating: Option<i32>,
    rating_diff: Option<i32>,
    berserk: bool,
    team: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    name: Option<String>,
    id: Option<String>,
    title: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Opening {
    eco: String,
    name: String,
}

#[derive(Deserialize)]
struct Clock {
    initial: u32,
    increment: u32,
}

#[derive(Deserialize)]
struct Analysis {
    eval: Option<i32>,
    mate: Option<i32>,
}

fn shown<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

impl Player {
    fn name(&self) -> String {
        let of_user = self.user.as_ref().and_then(|user| user.name.clone().or_else(|| user.id.clone()));
        let name = of_user.or_else(|| self.name.clone()).or_else(|| self.user_id.clone());
        name.or_else(|| self.ai_level.map(|level| format!("lichess AI level {level}")))
            .unwrap_or_else(|| "Anonymous".into())
    }
}

impl Game {
    fn result(&self) -> Outcome {
        match (self.winner.as_str(), self.status.as_str()) {
            ("white", _) => Outcome::Win(Color::White),
            ("black", _) => Outcome::Win(Color::Black),
            (_, "draw" | "stalemate" | "outoftime" | "timeout" | "variantEnd" | "insufficientMaterialClaim") => {
                Outcome::Draw
            }
            _ => Outcome::Unknown,
        }
    }

    fn termination(&self) -> &'static str {
        match self.status.as_str() {
            "" | "unknownFinish" => "",
            "created" | "started" => "Unterminated",
            "aborted" | "noStart" => "Abandoned",
            "outoftime" | "timeout" => "Time forfeit",
            "cheat" => "Rules infraction",
            _ => "Normal",
        }
    }

    fn variant(&self) -> &str {
        match self.variant.as_str() {
            "standard" => "Standard",
            "chess960" => "Chess960",
            "fromPosition" => "From Position",
            other => Ruleset::named(other.as_bytes())
                .filter(|_| !other.is_empty())
                .map_or(other, |rules| rules.variant.tag()),
        }
    }

    /// The event's name. It has the event's address too, since many arenas have one name.
    fn event(&self) -> String {
        let words =
            |kind: &str| [if self.rated { "Rated" } else { "Casual" }, &self.speed, kind].join(" ").replace("  ", " ");
        let arena = self.arena_tour.as_ref().or(self.tournament.as_ref()).map(|event| ("tournament", event));
        let swiss = self.swiss_tour.as_ref().or(self.swiss.as_ref()).map(|event| ("swiss", event));
        match arena.or(swiss) {
            Some((kind, Event::Named { id, name })) if !name.is_empty() => {
                format!("{name} https://lichess.org/{kind}/{id}")
            }
            Some((kind, Event::Named { id, .. } | Event::Id(id))) => {
                format!("{} https://lichess.org/{kind}/{id}", words(kind))
            }
            None => words("game"),
        }
    }

    /// The tags of a side's team and of its going berserk. Those that do not apply are empty.
    fn arena_tags(&self) -> [(&'static str, &str); 4] {
        let Players { white, black } = &self.players;
        let berserk = |player: &Player| if player.berserk { "true" } else { "" };
        [
            ("WhiteTeam", &white.team),
            ("BlackTeam", &black.team),
            ("WhiteBerserk", berserk(white)),
            ("BlackBerserk", berserk(black)),
        ]
    }

    fn add_tags(&self, game: &mut GameBuilder) {
        let mut tag = |name: &str, value: &str| {
            if !value.is_empty() {
                game.tag(name, value);
            }
        };
        let created = self.created_at.and_then(DateTime::from_timestamp_millis);
        let date = shown(created, |time| time.format("%Y.%m.%d").to_string());
        let sides = [("White", &self.players.white), ("Black", &self.players.black)];
        tag("Event", &self.event());
        tag("Site", &format!("https://lichess.org/{}", self.id));
        tag("Date", &date);
        sides.iter().for_each(|(side, player)| tag(side, &player.name()));
        tag("Result", self.result().text());
        tag("UTCDate", &date);
        tag("UTCTime", &shown(created, |time| time.format("%H:%M:%S").to_string()));
        for (side, player) in sides {
            tag(&format!("{side}Elo"), &shown(player.rating, |rating| rating.to_string()));
            tag(&format!("{side}RatingDiff"), &shown(player.rating_diff, |change| format!("{change:+}")));
            tag(&format!("{side}Title"), player.user.as_ref().map_or("", |user| &user.title));
        }
        self.arena_tags().into_iter().for_each(|(name, value)| tag(name, value));
        tag("Variant", self.variant());
        let control = self.clock.as_ref().map(|clock| format!("{}+{}", clock.initial, clock.increment));
        tag("TimeControl", control.as_deref().unwrap_or(if self.speed == "correspondence" { "-" } else { "" }));
        tag("ECO", &self.opening.eco);
        tag("Opening", &self.opening.name);
        tag("Termination", self.termination());
        if !self.initial_fen.is_empty() {
            tag("SetUp", "1");
            tag("FEN", &self.initial_fen);
        }
    }

    /// Replaces `comment` with the evaluation and the clock after a ply.
    fn write_comment(&self, ply: usize, comment: &mut String) {
        comment.clear();
        let _ = match self.analysis.get(ply) {
            Some(Analysis { mate: Some(moves), .. }) => write!(comment, "[%eval #{moves}] "),
            Some(Analysis { eval: Some(centipawns), .. }) => {
                write!(comment, "[%eval {:.2}] ", f64::from(*centipawns) / 100.0)
            }
            _ => Ok(()),
        };
        if let Some(left) = self.clocks.get(ply).map(|hundredths| hundredths.saturating_add(50) / 100) {
            let _ = write!(comment, "[%clk {}:{:02}:{:02}]", left / 3600, left / 60 % 60, left % 60);
        }
    }
}

pub(super) fn write(record: &Game, out: &mut String) -> Written {
    if !record.pgn.is_empty() {
        let tags = record.arena_tags().map(|(name, value)| (Key::Other, name, value.into()));
        write_game(record.pgn.trim(), tags.into_iter(), out);
        return Written::Text;
    }
    let moves = match &record.moves {
        Moves::Text(text) => text,
        Moves::List(list) => &list.join(" "),
    };
    let mut game = GameBuilder::new(out);
    record.add_tags(&mut game);
    if record.clocks.is_empty() && record.analysis.is_empty() {
        write_list(moves, &record.initial_fen, record.result(), out);
        return Written::Text;
    }
    let mut game = game.moves_from(&record.initial_fen);
    let mut comment = String::new();
    for (ply, written) in moves.split_ascii_whitespace().enumerate() {
        game.play(written);
        record.write_comment(ply, &mut comment);
        if !comment.is_empty() {
            game.comment(&comment);
        }
    }
    game.finish(record.result()).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn clocks_and_evaluations_become_comments() {
        let record = r#"{"status":"outoftime","createdAt":1709942400000,"players":{"white":{"aiLevel":3},"black":{}},
            "moves":"e4 e5","clocks":[18003,6161],"analysis":[{"eval":-5},{"mate":2}],"clock":{"initial":180,"increment":2}}"#;
        let mut pgn = String::new();
        super::write(&serde_json::from_str(record).unwrap(), &mut pgn);
        assert!(
            pgn.ends_with("1. e4 {[%eval -0.05] [%clk 0:03:00]} 1... e5 {[%eval #2] [%clk 0:01:02]} 1/2-1/2"),
            "{pgn}"
        );
        for value in ["2024.03.09", "lichess AI level 3", "Anonymous", "180+2", "Time forfeit"] {
            assert!(pgn.contains(value), "{value}");
        }
    }

    #[test]
    fn an_event_is_told_by_its_id_and_a_player_by_any_name() {
        let record = r#"{"rated":true,"speed":"blitz","swiss":"ab12","moves":["e4"],
            "players":{"white":{"userId":"ann","berserk":true},"black":{"user":{"id":"bob"},"team":"south"}}}"#;
        let mut pgn = String::new();
        super::write(&serde_json::from_str(record).unwrap(), &mut pgn);
        let event = r#"Event "Rated blitz swiss https://lichess.org/swiss/ab12""#;
        for tag in [event, r#"White "ann""#, r#"Black "bob""#, r#"WhiteBerserk "true""#, r#"BlackTeam "south""#] {
            assert!(pgn.contains(tag), "{tag} in {pgn}");
        }
    }
}
