//! The figures of one group of games, and the ratings that follow from them.

use super::accumulator::Accumulator;
use super::merge::{Merge, mergeable};
use crate::chess::game::Game;
use crate::chess::pgn::Outcome;
use crate::chess::rules::Color;
use crate::query::classify::elo;
use crate::query::classify::tags;

/// Groups by their keys, which are joined with [`super::SEPARATOR`]. A key of usual length stands in its entry, which
/// spares each search a wait for memory.
pub(crate) type Groups = indexmap::IndexMap<compact_str::CompactString, Group, foldhash::fast::RandomState>;

impl Merge for Groups {
    fn absorb(&mut self, mut other: Self) {
        if self.len() < other.len() {
            std::mem::swap(self, &mut other);
        }
        for (key, group) in other {
            self.entry(key).or_default().absorb(group);
        }
    }
}

mergeable! {
    /// Wins and losses are those of the group's player, or of White in a group that is not about a player.
    /// The names of these fields are part of the saved format.
    struct Group {
        /// The number of games, or of moves where those are counted.
        games: u64,
        white_wins: u64,
        draws: u64,
        black_wins: u64,
        wins: u64,
        /// Losses, draws and wins in games that had moves.
        over_the_board: [u64; 3],
        with_moves: u64,
        plies: u64,
        /// Finished games with moves against a rated opponent: their number, half points and opponents' ratings.
        rated: u64,
        rated_halves: u64,
        opponents: u64,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        aggregates: Vec<Accumulator>,
    }
}

impl Group {
    pub fn add(&mut self, game: &Game, side: Color) {
        let (result, moved) = (game.result, game.plies > 0);
        self.games += 1;
        self.with_moves += u64::from(moved);
        self.plies += u64::from(game.plies);
        let halves = match result {
            Outcome::Win(winner) => {
                *winner.pick(&mut self.white_wins, &mut self.black_wins) += 1;
                self.wins += u64::from(winner == side);
                2 * u64::from(winner == side)
            }
            Outcome::Draw => {
                self.draws += 1;
                1
            }
            Outcome::Unknown | Outcome::DoubleForfeit | Outcome::Half(_) => return,
        };
        self.over_the_board[halves as usize] += u64::from(moved);
        if let Some(opponent) = tags::rating(game.header(), !side).filter(|_| moved) {
            self.absorb(Self { rated: 1, rated_halves: halves, opponents: opponent.into(), ..Self::default() });
        }
    }

    pub fn finished(&self) -> u64 {
        self.white_wins + self.draws + self.black_wins
    }

    pub fn losses(&self) -> u64 {
        (self.white_wins + self.black_wins).saturating_sub(self.wins)
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Points as a share of the finished games.
    pub fn score(&self) -> Option<f64> {
        ratio(self.points(), self.finished())
    }

    pub fn mean_plies(&self) -> Option<f64> {
        ratio(self.plies as f64, self.with_moves)
    }

    fn rated_games(&self) -> elo::RatedGames {
        elo::RatedGames { games: self.rated, half_points: self.rated_halves, opponents: self.opponents }
    }

    pub fn average_opponent(&self) -> Option<i64> {
        self.rated_games().average_opponent()
    }

    pub fn performance(&self) -> Option<i64> {
        self.rated_games().performance()
    }

    /// The logistic Elo difference to the opponents, and the ends of its 95% interval. Each is `None` if it is
    /// infinite or unknown.
    pub fn elo_difference(&self) -> [Option<f64>; 3] {
        let [losses, draws, wins] = self.over_the_board.map(|count| count as f64);
        let games = losses + draws + wins;
        let score = (wins + draws / 2.0) / games;
        let variance = (wins * (1.0 - score).powi(2) + draws * (0.5 - score).powi(2) + losses * score.powi(2)) / games;
        // Results that are all alike say nothing of their spread.
        let margin = if variance > 0.0 { elo::Z_95 * (variance / games).sqrt() } else { f64::NAN };
        [score, score - margin, score + margin].map(|score| Some(elo::difference(score)).filter(|elo| elo.is_finite()))
    }
}

pub(super) fn ratio(sum: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| sum / count as f64)
}
