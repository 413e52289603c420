//! Elo's logistic scale, and FIDE's performance rating.

/// The standard errors on either side of an interval of 95%.
pub(crate) const Z_95: f64 = 1.959_964;

/// The difference in rating at which a score is expected.
pub(crate) fn difference(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The difference that a score of 50%, 51% and so on stands for: table 8.1.1 of the FIDE Rating Regulations.
const FIDE_DIFFERENCE: [i64; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184, 193,
    202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589,
    677, 800,
];

/// A player's finished games against rated opponents.
#[derive(Clone, Copy, Default)]
pub(crate) struct RatedGames {
    pub games: u64,
    pub half_points: u64,
    /// The sum of the opponents' ratings.
    pub opponents: u64,
}

impl RatedGames {
    pub fn average_opponent(self) -> Option<i64> {
        self.rounded_mean(self.opponents as f64)
    }

    /// The average opponent plus FIDE's difference for the score, which is first rounded to a whole per cent.
    pub fn performance(self) -> Option<i64> {
        let lead = self.rounded_mean(50.0 * self.half_points as f64)?.min(100) - 50;
        Some(self.average_opponent()? + lead.signum() * FIDE_DIFFERENCE[lead.unsigned_abs() as usize])
    }

    /// Halves go up.
    fn rounded_mean(self, sum: f64) -> Option<i64> {
        (self.games > 0).then(|| (sum / self.games as f64).round() as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::RatedGames;

    #[test]
    fn a_performance_is_the_average_opponent_and_the_difference_of_the_table() {
        let of = |games, half_points| RatedGames { games, half_points, opponents: 2000 * games }.performance();
        // 75%, 12.5%, all and no games.
        assert_eq!([of(2, 3), of(4, 1), of(1, 2), of(0, 0)], [Some(2193), Some(2000 - 322), Some(2800), None]);
    }
}
