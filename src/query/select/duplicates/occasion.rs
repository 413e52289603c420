//! When and where a game was played and how it ended, which tells two games with the same moves apart.

use xxhash_rust::xxh3::xxh3_64;

use crate::chess::game::Game;
use crate::chess::pgn::{Date, Header, Key, Outcome};
use crate::query::classify::start;

/// All that the copies of one game tell. Zero stands for "not known" in each part.
#[derive(Clone, Copy, Default, PartialEq, Hash, Debug)]
pub(super) struct Occasion {
    /// A hash of the online address.
    address: u32,
    /// One more than the second of the day.
    start: u32,
    date: Date,
    /// One more than the round's number, and a hash of what follows its first dot.
    round: [u16; 2],
    result: u8,
    /// The detail in which the copies disagree. They may do so in one, since any may be mistyped.
    disputed: Option<Detail>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(super) enum Detail {
    Day,
    Round,
    Result,
}

/// Why two games that look alike are both kept.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Difference {
    Address,
    StartTime,
    Year,
    FideId,
    Details(Detail, Detail),
    /// One game has more moves, which the other may lack or which may never have been played.
    Length,
}

impl Difference {
    pub fn text(self) -> &'static str {
        match self {
            Self::Address => "another address",
            Self::StartTime => "another start time",
            Self::Year => "another year",
            Self::FideId => "another FIDE id",
            Self::Details(Detail::Day, Detail::Round) => "another day and round",
            Self::Details(Detail::Day, _) => "another day and result",
            Self::Details(..) => "another round and result",
            Self::Length => "another length",
        }
    }
}

/// Whether two values are both known and not the same.
pub(super) fn differ<T: Default + PartialEq>(ours: T, theirs: T) -> bool {
    ours != T::default() && theirs != T::default() && ours != theirs
}

/// Our value, or theirs if ours is not known.
pub(super) fn either<T: Default + PartialEq>(ours: T, theirs: T) -> T {
    if ours == T::default() { theirs } else { ours }
}

/// Whether nothing but their moves and players is needed to tell two games apart.
pub(crate) fn share_occasion(ours: &Game, theirs: &Game) -> bool {
    Occasion::of(ours).joined(Occasion::of(theirs)).is_ok()
}

impl Occasion {
    pub fn of(game: &Game) -> Self {
        let header = game.header();
        Self {
            address: game.address().map_or(0, |address| of_address(&address)),
            start: start::second(header).map_or(0, |second| second + 1),
            date: header.date().unwrap_or_default(),
            round: round(header),
            result: match game.result {
                Outcome::Unknown => 0,
                Outcome::Draw => 1,
                Outcome::DoubleForfeit => 2,
                Outcome::Win(color) => color.pick(3, 4),
                Outcome::Half(color) => color.pick(5, 6),
            },
            disputed: None,
        }
    }

    /// What two copies tell together, or why they are two games. Since a dispute is remembered, a third copy joins them
    /// only if it could be one game with each.
    pub fn joined(self, other: Self) -> Result<Self, Difference> {
        let (ours, theirs) = (self.date, other.date);
        let days_differ = differ(ours.month, theirs.month) || differ(ours.day, theirs.day);
        if differ(self.address, other.address) {
            return Err(Difference::Address);
        }
        if differ(ours.year, theirs.year) {
            return Err(Difference::Year);
        }
        if differ(self.start, other.start) || days_differ && self.start > 0 && other.start > 0 {
            return Err(Difference::StartTime);
        }
        let rounds_differ = differ(self.round[0], other.round[0]) || differ(self.round[1], other.round[1]);
        let details = [
            (Detail::Day, days_differ),
            (Detail::Round, rounds_differ),
            (Detail::Result, differ(self.result, other.result)),
        ];
        let mut disputes = details
            .into_iter()
            .filter(|&(detail, is_new)| is_new || [self.disputed, other.disputed].contains(&Some(detail)))
            .map(|(detail, _)| detail);
        let disputed = disputes.next();
        if let Some((first, second)) = disputed.zip(disputes.next()) {
            return Err(Difference::Details(first, second));
        }
        // A start time stays with its own day.
        let (first, second) = if other.start > self.start { (theirs, ours) } else { (ours, theirs) };
        Ok(Self {
            address: either(self.address, other.address),
            start: either(self.start, other.start),
            date: Date {
                year: either(first.year, second.year),
                month: either(first.month, second.month),
                day: either(first.day, second.day),
            },
            round: [0, 1].map(|part| either(self.round[part], other.round[part])),
            result: either(self.result, other.result),
            disputed,
        })
    }
}

/// A hash of a game's address, which is never zero.
fn of_address(address: &str) -> u32 {
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    (xxh3_64(address.trim_start_matches("www.").trim_end_matches(['/', ' ']).as_bytes()) as u32).max(1)
}

/// `3` agrees with `03`, `Round 3` and `3.12`, but `3.1` does not agree with `3.2`.
fn round(header: Header) -> [u16; 2] {
    let Some(text) = header.known(Key::Round) else { return [0; 2] };
    let part = |text: &str| {
        let text = text.trim().trim_start_matches("Round ");
        match text.parse::<u16>() {
            Ok(number) if number < u16::MAX => number + 1,
            _ if text.contains(char::is_alphanumeric) => (xxh3_64(text.to_lowercase().as_bytes()) as u16).max(1),
            _ => 0,
        }
    };
    let (number, rest) = text.split_once('.').unwrap_or((&text, ""));
    [part(number), part(rest)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    /// The occasion of tags as `Name=value|Name=value`.
    fn of(tags: &str) -> Occasion {
        let pairs = tags.split('|').filter_map(|pair| pair.split_once('='));
        let text: String = pairs.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        Occasion::of(&game(&format!("{text}1. e4")))
    }

    #[test]
    fn one_sure_sign_or_two_details_make_two_games() {
        for (ours, theirs, difference) in [
            ("Site=https://a.org/1", "Link=http://www.a.org/1/", ""),
            ("Site=https://a.org/1", "Site=https://a.org/2", "another address"),
            ("UTCTime=14:30:00", "Time=2:30 PM", ""),
            ("UTCTime=14:30:00", "UTCTime=14:30:01", "another start time"),
            ("Date=2024.03.01|Time=19:00", "Date=2024.03.08|Time=19:00", "another start time"),
            ("Date=2023.??.??", "Date=2024.??.??", "another year"),
            ("Date=2024.03.01|Round=1", "Date=2024.03.02|Round=01.4", ""),
            ("Date=2024.03.01|Round=1.1", "Date=2024.09.??|Round=1.2", "another day and round"),
            ("Date=2024.03.01|Result=1-0", "Date=2024.03.02|Result=*", ""),
            ("Round=1|Result=1-0", "Round=final|Result=0-1", "another round and result"),
        ] {
            assert_eq!(of(ours).joined(of(theirs)).err().map_or("", Difference::text), difference, "{theirs}");
        }
    }

    #[test]
    fn a_third_copy_must_fit_both_others() {
        let both = of("Date=2024.03.01|Round=1").joined(of("Date=2024.03.02|Round=1")).unwrap();
        assert!(both.joined(of("Date=2024.03.02|Round=1")).is_ok());
        assert!(both.joined(of("Date=2024.03.01|Round=2")).is_err());
    }
}
