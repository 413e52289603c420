//! The figures over all games.

use serde::{Deserialize, Serialize};

use super::counts::{Counts, Histogram};
use super::merge::{Merge, mergeable};
use crate::chess::game::Game;
use crate::chess::pgn::{Key, Outcome};
use crate::chess::rules::Color;
use crate::query::classify::control;
use crate::query::classify::mate::Mate;
use crate::query::classify::tags;
use crate::query::classify::termination;
use crate::query::fields::At;

/// The game that holds a record. Of equal games, the first by file name and number holds it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Best {
    /// Lower is better, so a record for the most has its figure negated.
    pub rank: i64,
    pub file: String,
    pub game: u64,
    pub line: u64,
    pub white: String,
    pub black: String,
    pub result: String,
}

impl Merge for Option<Best> {
    fn absorb(&mut self, other: Self) {
        *self = self.take().into_iter().chain(other).min();
    }
}

mergeable! {
    /// The names of these fields are part of the saved format.
    struct Totals {
        games: u64,
        skipped: u64,
        white_wins: u64,
        draws: u64,
        black_wins: u64,
        unfinished: u64,
        /// Games with a result but no moves.
        forfeits: u64,
        /// The games of each variant but chess.
        #[serde(default)]
        variants: Counts,
        plies: u64,
        checks: u64,
        en_passants: u64,
        /// Games by their number of plies, from 1.
        lengths: Histogram,
        /// Players by rating, once for each game.
        ratings: Histogram,
        ends: Counts,
        terminations: Counts,
        speeds: Counts,
        first_moves: Counts,
        openings: Counts,
        /// The number of castlings by colour, then wing.
        castles: [[u64; 2]; 2],
        promotions: Counts,
        /// The number of moves to each square, by rank, then file.
        destinations: [[u64; 8]; 8],
        capture_squares: [[u64; 8]; 8],
        mate_pieces: Counts,
        mate_squares: [[u64; 8]; 8],
        mate_checks: Counts,
        mate_moves: Counts,
        mate_patterns: Counts,
        longest_game: Option<Best>,
        quickest_mate: Option<Best>,
        biggest_upset: Option<Best>,
    }
}

impl Totals {
    /// Counts a game and its variant, and nothing else.
    pub fn count(&mut self, game: &Game) {
        self.games += 1;
        if !game.variant().is_chess() {
            self.variants.add(game.variant().family().name(), 1);
        }
    }

    /// Adds all of a game that a [`super::counter::Counter`] does not.
    pub fn add(&mut self, at: &At) {
        let (game, header) = (at.game, at.header());
        self.count(game);
        *match game.result {
            Outcome::Win(winner) => winner.pick(&mut self.white_wins, &mut self.black_wins),
            Outcome::Draw => &mut self.draws,
            Outcome::Unknown | Outcome::DoubleForfeit | Outcome::Half(_) => &mut self.unfinished,
        } += 1;
        self.terminations.add(termination::of(header), 1);
        self.speeds.add(control::speed(header), 1);
        let ratings = Color::BOTH.map(|color| tags::rating(header, color));
        for rating in ratings.into_iter().flatten() {
            self.ratings.add(rating);
        }
        if let Some(mate) = at.mate() {
            self.add_mate(mate);
        }
        if game.line.is_empty() {
            self.forfeits += u64::from(game.result != Outcome::Unknown);
            return;
        }
        self.plies += u64::from(game.plies);
        self.lengths.add(game.plies);
        let plies = i64::from(game.plies);
        challenge(&mut self.longest_game, -plies, game);
        if game.mate && game.is_usual_chess() {
            challenge(&mut self.quickest_mate, plies, game);
        }
        // A win against somebody who never moved is no upset.
        if let (Outcome::Win(winner), [Some(white), Some(black)], 2..) = (game.result, ratings, plies) {
            let lead = winner.pick(1, -1) * (i64::from(white) - i64::from(black));
            if lead < 0 {
                challenge(&mut self.biggest_upset, lead, game);
            }
        }
    }

    fn add_mate(&mut self, mate: &Mate) {
        self.mate_pieces.add(mate.piece.name(), 1);
        self.mate_squares.as_flattened_mut()[mate.square.index()] += 1;
        self.mate_checks.add(mate.check, 1);
        if let Some(special) = mate.special {
            self.mate_moves.add(special, 1);
        }
        for pattern in &mate.patterns {
            self.mate_patterns.add(pattern, 1);
        }
    }
}

fn challenge(holder: &mut Option<Best>, rank: i64, game: &Game) {
    if holder.as_ref().is_none_or(|best| rank <= best.rank) {
        let [white, black] =
            [Key::White, Key::Black].map(|key| game.header().get(key).map_or("?".into(), String::from));
        let (file, place, result) = (game.origin.name.clone(), game.place, game.result.text().into());
        holder.absorb(Some(Best { rank, file, game: place.game, line: place.line, white, black, result }));
    }
}
