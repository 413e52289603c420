//! The phase of a game, and how short of time a player is.

use crate::chess::rules::{Position, Role};

pub(crate) const PHASES: [&str; 3] = ["opening", "middlegame", "endgame"];
/// Each band of a clock, with the seconds from which the next one starts.
pub(crate) const CLOCK_BANDS: [(&str, i64); 6] =
    [("0-9", 10), ("10-29", 30), ("30-59", 60), ("60-179", 180), ("180-599", 600), ("600+", i64::MAX)];

pub(crate) fn of(position: &Position) -> &'static str {
    match (position.occupied() & !position.role(Role::Pawn) & !position.role(Role::King)).len() {
        ..=6 => "endgame",
        11.. if position.fullmove <= 12 => "opening",
        _ => "middlegame",
    }
}

pub(crate) fn clock_band(milliseconds: i64) -> &'static str {
    CLOCK_BANDS[CLOCK_BANDS.partition_point(|&(_, end)| end <= milliseconds / 1000)].0
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_band_starts_at_its_first_second() {
        assert_eq!([9_999, 10_000, i64::MAX].map(super::clock_band), ["0-9", "10-29", "600+"]);
    }
}
