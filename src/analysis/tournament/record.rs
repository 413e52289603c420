//! What one game says about its event.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::event::{About, Entrant, Place};
use super::scoring::RoundResult;
use crate::chess::game::{Code, Game, Verdict};
use crate::chess::pgn::{Date, Header, Key, Outcome};
use crate::chess::rules::Color;
use crate::query::classify::tags;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Play {
    /// A game with moves, with a hash of its length and last position.
    Moves(u64),
    /// A forfeit, unless its whole file is a list of results.
    NoMoves,
    Forfeit,
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub place: Place,
    /// What the game tells of its event. The start is the event's, if the game tells that.
    pub about: About,
    pub date: Option<Date>,
    pub round: Option<u32>,
    /// White and Black. The name is empty for a bye.
    pub sides: [Entrant; 2],
    /// `None` if it is not finished.
    pub results: Option<[RoundResult; 2]>,
    pub game_points: [f64; 2],
    /// For each side of a game, a number that is lower on its team's higher boards.
    pub board: [u32; 2],
    /// For each side of a match, the points on each board.
    pub board_points: [Vec<f64>; 2],
    pub play: Play,
    /// What the judge has against its result or its moves.
    pub fault: Option<String>,
}

impl Play {
    pub fn of(game: &Game) -> Self {
        let has_signs = |result: &str| result.contains(['+', 'F']) || matches!(result.trim(), "-/-" | "-:-");
        match game.plies > 0 || game.verdict != Verdict::Valid {
            true => Self::Moves(xxh3_64(&game.last.occupied().0.to_le_bytes()) ^ u64::from(game.plies)),
            false if game.header().raw(Key::Result).is_some_and(has_signs) => Self::Forfeit,
            false => Self::NoMoves,
        }
    }
}

fn text(header: Header, name: &str) -> String {
    header
        .named(name)
        .map(|value| value.trim().to_string())
        .filter(|value| value != "?" && value != "-")
        .unwrap_or_default()
}

fn entrant(header: Header, color: Color) -> Entrant {
    let own = |name: &str| text(header, &format!("{}{name}", color.pick("White", "Black")));
    Entrant {
        name: tags::opponent(header, color).map(|name| name.trim().into()).unwrap_or_default(),
        rating: tags::rating(header, color),
        title: own("Title"),
        federation: [own("Federation"), own("Fed"), own("Country")]
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default(),
        fide_id: tags::fide_id(header, color),
        team: own("Team"),
        bonus: [0.0; 2],
    }
}

fn about(header: Header) -> About {
    // A broadcast may name each round as an event of its own.
    let name = [text(header, "BroadcastName"), text(header, "Event")].into_iter().find(|name| !name.is_empty());
    let name: Vec<String> =
        name.into_iter().chain(Some(text(header, "Section")).filter(|name| !name.is_empty())).collect();
    About {
        name: name.join(", "),
        site: Some(text(header, "Site")).filter(|site| !site.starts_with("http")).unwrap_or_default(),
        start: Date::parse(text(header, "EventDate").as_bytes()).filter(|date| date.year > 0 && date.exists()),
        time_control: text(header, "TimeControl"),
    }
}

impl Record {
    pub fn of(game: &Game, file: &Arc<str>) -> Self {
        use RoundResult::{Draw, Loss, Win};
        let header = game.header();
        let results = match game.result {
            Outcome::Win(color) => Some(color.pick([Win, Loss], [Loss, Win])),
            Outcome::Half(color) => Some(color.pick([Draw, Loss], [Loss, Draw])),
            Outcome::Draw => Some([Draw; 2]),
            Outcome::DoubleForfeit => Some([Loss; 2]),
            Outcome::Unknown => None,
        };
        let after_round = || header.raw(Key::Round)?.rsplit_once('.')?.1.trim().parse().ok();
        let board = text(header, "Board").parse().ok().or_else(after_round).unwrap_or(0);
        let of_result = [Code::WrongResult, Code::ResultMismatch, Code::WinnerCannotMate];
        let fault = game.findings.iter().find(|finding| of_result.contains(&finding.code)).or(game.first_error());
        Self {
            place: Place { file: Arc::clone(file), line: game.place.line },
            about: about(header),
            date: header.date(),
            round: tags::round_number(header),
            sides: Color::BOTH.map(|color| entrant(header, color)),
            results,
            game_points: results.unwrap_or_default().map(RoundResult::score),
            board: [board; 2],
            board_points: Default::default(),
            play: Play::of(game),
            fault: fault.map(|finding| finding.message.clone()),
        }
    }

    /// Decides which games were forfeits. In a file without any moves, all games were played.
    pub fn settle_forfeits(of_one_file: &mut [Self]) {
        let is_list = !of_one_file.iter().any(|record| matches!(record.play, Play::Moves(_)));
        for record in of_one_file.iter_mut().filter(|record| record.play == Play::NoMoves) {
            record.play = if is_list { Play::Moves(0) } else { Play::Forfeit };
        }
    }

    /// `Ding – So`.
    pub(super) fn pairing(&self) -> String {
        self.sides.each_ref().map(|side| if side.name.is_empty() { "?" } else { &side.name }).join(" – ")
    }
}
