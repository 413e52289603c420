//! A game as the Lichess API gives it, written with the tags and comments of that site's own PGN.

use std::fmt::Write;

use chrono::DateTime;
use serde::Deserialize;

use super::record::Written;
use crate::chess::game::{GameBuilder, write_list};
use crate::chess::pgn::Outcome;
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
    /// The player's name in an imported game.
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

    fn add_tags(&self, game: &mut GameBuilder) {
        let mut tag = |name: &str, value: &str| {
            if !value.is_empty() {
                game.tag(name, value);
            }
        };
        let created = self.created_at.and_then(DateTime::from_timestamp_millis);
        let date = shown(created, |time| time.format("%Y.%m.%d").to_string());
        let sides = [("White", &self.players.white), ("Black", &self.players.black)];
        let event = [if self.rated { "Rated" } else { "Casual" }, &self.speed, "game"];
        tag("Event", &event.join(" ").replace("  ", " "));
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
    let mut game = GameBuilder::new(out);
    record.add_tags(&mut game);
    if record.clocks.is_empty() && record.analysis.is_empty() {
        write_list(&record.moves, &record.initial_fen, record.result(), out);
        return Written::Text;
    }
    let mut game = game.moves_from(&record.initial_fen);
    let mut comment = String::new();
    for (ply, written) in record.moves.split_ascii_whitespace().enumerate() {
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
}
