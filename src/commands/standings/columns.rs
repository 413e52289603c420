//! What a column of the standings may show.

use std::str::FromStr;

use crate::analysis::tournament::Tiebreak;
use crate::query::value::Type;
use crate::support::text::nearest;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Event,
    /// The row's own, by which a cross-table names opponents.
    Number,
    Rank,
    Title,
    Player,
    Team,
    Federation,
    FideId,
    Rating,
    Games,
    Wins,
    Draws,
    Losses,
    Points,
    MatchPoints,
    Performance,
    RatingChange,
    Tiebreak(Tiebreak),
}

const NAMED: [(Figure, &str, Type); 17] = [
    (Figure::Event, "event", Type::Text),
    (Figure::Number, "no", Type::Integer),
    (Figure::Rank, "rank", Type::Integer),
    (Figure::Title, "title", Type::Text),
    (Figure::Player, "player", Type::Text),
    (Figure::Team, "team", Type::Text),
    (Figure::Federation, "federation", Type::Text),
    (Figure::FideId, "fide_id", Type::Integer),
    (Figure::Rating, "rating", Type::Integer),
    (Figure::Games, "games", Type::Integer),
    (Figure::Wins, "wins", Type::Integer),
    (Figure::Draws, "draws", Type::Integer),
    (Figure::Losses, "losses", Type::Integer),
    (Figure::Points, "points", Type::Float),
    (Figure::MatchPoints, "MP", Type::Float),
    (Figure::Performance, "performance", Type::Integer),
    (Figure::RatingChange, "rating_change", Type::Integer),
];

impl FromStr for Figure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named =
            NAMED.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text.trim())).map(|&(figure, ..)| Ok(figure));
        named.unwrap_or_else(|| text.parse().map(Self::Tiebreak)).map_err(|tiebreaks| {
            let names = NAMED.map(|(_, name, _)| name);
            nearest(text, names).map_or(format!("the columns are {}, and {tiebreaks}", names.join(", ")), |near| {
                format!("the nearest is `{near}`")
            })
        })
    }
}

impl Figure {
    pub(super) fn heading(self) -> (String, Type) {
        match self {
            Self::Tiebreak(tiebreak) => {
                (tiebreak.to_string(), if tiebreak.is_whole_number() { Type::Integer } else { Type::Float })
            }
            _ => NAMED
                .iter()
                .find(|(figure, ..)| *figure == self)
                .map_or((String::new(), Type::Text), |&(_, name, kind)| (name.into(), kind)),
        }
    }
}
