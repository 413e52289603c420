//! A game as the Lichess API gives it, written with the tags and comments of that site's own PGN.

use chrono::DateTime;
use serde::Deserialize;

use super::score::{Score, Turn, tag};
use crate::pgn::Outcome;
use crate::rules::Color;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Game {
    id: String,
    rated: bool,
    variant: String,
    speed: String,
    /// In milliseconds since 1970.
    created_at: Option<i64>,
    status: String,
    winner: String,
    players: Players,
    initial_fen: String,
    opening: Opening,
    clock: Option<Clock>,
    moves: String,
    /// For each ply: the hundredths of a second left, and the engine's view.
    clocks: Vec<u32>,
    analysis: Vec<Analysis>,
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
    /// Of an imported game.
    name: Option<String>,
    ai_level: Option<u8>,
    rating: Option<i32>,
    rating_diff: Option<i32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    name: String,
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
        let name = self.user.as_ref().map(|user| user.name.clone()).or_else(|| self.name.clone());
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
            other => other,
        }
    }

    fn write_tags(&self, out: &mut String) {
        let created = self.created_at.and_then(DateTime::from_timestamp_millis);
        let date = shown(created, |time| time.format("%Y.%m.%d").to_string());
        let sides = [("White", &self.players.white), ("Black", &self.players.black)];
        let event = [if self.rated { "Rated" } else { "Casual" }, &self.speed, "game"];
        tag("Event", &event.join(" ").replace("  ", " "), out);
        tag("Site", &format!("https://lichess.org/{}", self.id), out);
        tag("Date", &date, out);
        sides.iter().for_each(|(side, player)| tag(side, &player.name(), out));
        tag("Result", self.result().text(), out);
        tag("UTCDate", &date, out);
        tag("UTCTime", &shown(created, |time| time.format("%H:%M:%S").to_string()), out);
        for (side, player) in sides {
            tag(&format!("{side}Elo"), &shown(player.rating, |rating| rating.to_string()), out);
            tag(&format!("{side}RatingDiff"), &shown(player.rating_diff, |change| format!("{change:+}")), out);
            tag(&format!("{side}Title"), player.user.as_ref().map_or("", |user| &user.title), out);
        }
        tag("Variant", self.variant(), out);
        let control = self.clock.as_ref().map(|clock| format!("{}+{}", clock.initial, clock.increment));
        tag("TimeControl", control.as_deref().unwrap_or(if self.speed == "correspondence" { "-" } else { "" }), out);
        tag("ECO", &self.opening.eco, out);
        tag("Opening", &self.opening.name, out);
        tag("Termination", self.termination(), out);
        if !self.initial_fen.is_empty() {
            tag("SetUp", "1", out);
            tag("FEN", &self.initial_fen, out);
        }
    }

    fn comment(&self, ply: usize) -> String {
        let eval = match self.analysis.get(ply) {
            Some(Analysis { mate: Some(moves), .. }) => format!("[%eval #{moves}] "),
            Some(Analysis { eval: Some(centipawns), .. }) => format!("[%eval {:.2}] ", f64::from(*centipawns) / 100.0),
            _ => String::new(),
        };
        let seconds = self.clocks.get(ply).map(|hundredths| hundredths.saturating_add(50) / 100);
        eval + &shown(seconds, |left| format!("[%clk {}:{:02}:{:02}]", left / 3600, left / 60 % 60, left % 60))
    }
}

pub(super) fn write(game: &Game, out: &mut String) {
    game.write_tags(out);
    let mut score = Score::new(Turn::first(&game.initial_fen), out);
    for (ply, written) in game.moves.split_ascii_whitespace().enumerate() {
        score.play(written);
        let comment = game.comment(ply);
        if !comment.is_empty() {
            score.comment(&comment);
        }
    }
    score.finish(game.result());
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
}
