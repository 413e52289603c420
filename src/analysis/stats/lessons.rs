//! What a player has to work on: the motifs of their errors, and where their games leave a repertoire.
//!
//! The names of all fields are part of the saved format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::merge::{Merge, mergeable};
use crate::chess::game::Game;
use crate::chess::notation::{Notation, fen, write};
use crate::chess::repertoire::{Departure, Repertoire};
use crate::chess::rules::{Color, Move, Position};
use crate::query::classify::comment::{Notes, Swing};
use crate::query::classify::motif::{self, Line, Motif};
use crate::query::classify::{phase, review, tags};

/// The examples that are kept of each lesson.
const EXAMPLES: usize = 3;

mergeable! {
    struct Lessons {
        /// The games that have evaluations.
        analysed: u64,
        /// The player's errors, by each motif of the better line and of the refutation.
        missed: BTreeMap<String, Lesson>,
        allowed: BTreeMap<String, Lesson>,
        /// The games that were compared with a repertoire.
        compared: u64,
        /// The player's moves where the repertoire has others, by position and move.
        forgotten: BTreeMap<String, Lesson>,
        /// The opponents' moves that the repertoire does not answer, likewise.
        unanswered: BTreeMap<String, Lesson>,
    }
}

mergeable! {
    struct Lesson {
        count: u64,
        phases: Counts,
        clocks: Counts,
        examples: Examples,
    }
}

/// The best few, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Examples(pub Vec<Example>);

/// A move of a game. The best example is the least.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Example {
    /// The motif's place among those of its line, of which the first explains most.
    place: usize,
    /// The change in winning chances, in per cent.
    change: i64,
    pub source: String,
    /// The position before the move.
    pub fen: String,
    /// The move in SAN.
    pub played: String,
    /// The line that was missed or allowed, or the repertoire's moves, in SAN.
    pub moves: String,
    /// For a move of the opening, the game up to it.
    pub opening: String,
}

impl Merge for Examples {
    fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
        self.0.sort_unstable();
        self.0.dedup();
        self.0.truncate(EXAMPLES);
    }
}

impl Example {
    fn new(game: &Game, before: &Position, played: Move, moves: String) -> Self {
        Self {
            place: 0,
            change: 0,
            source: tags::citation(game),
            fen: fen::to_string(before),
            played: Notation::STANDARD.format(before, played),
            moves,
            opening: String::new(),
        }
    }
}

impl Lesson {
    fn add(&mut self, example: Example) {
        self.count += 1;
        self.examples.absorb(Examples(vec![example]));
    }
}

/// One error of the player's.
struct Error<'a> {
    game: &'a Game<'a>,
    before: Position,
    played: Move,
    notes: &'a Notes,
}

impl Error<'_> {
    /// Counts the error under each motif of a line.
    fn add_to(&self, lessons: &mut BTreeMap<String, Lesson>, line: &Line) {
        let moves = write::words(&line.positions[0], &line.moves);
        let change = -self.notes.swing.map_or(0.0, Swing::chances_lost).round() as i64;
        let example = Example { change, ..Example::new(self.game, &self.before, self.played, moves) };
        let motifs = motif::find(line).into_iter().map(|found| found.motif);
        for (place, motif) in motifs.filter(|motif| !matches!(motif, Motif::MateIn(_))).enumerate() {
            let lesson = lessons.entry(motif.name().into()).or_default();
            lesson.add(Example { place, ..example.clone() });
            lesson.phases.add(phase::of(&self.before), 1);
            if let Some(clock) = self.notes.clock {
                lesson.clocks.add(phase::clock_band(clock), 1);
            }
        }
    }
}

impl Lessons {
    pub fn is_empty(&self) -> bool {
        self.analysed == 0 && self.compared == 0
    }

    /// Counts one side of a game. `notes` are those of its main line.
    pub(super) fn add(&mut self, game: &Game, side: Color, notes: &[Notes]) {
        if game.variant().is_chess() && notes.iter().any(|notes| notes.eval.is_some()) {
            self.add_errors(game, side, notes);
        }
        if let Some(repertoire) = game.repertoire().filter(|repertoire| repertoire.serves(side)) {
            self.compare(game, side, repertoire);
        }
    }

    fn add_errors(&mut self, game: &Game, side: Color, notes: &[Notes]) {
        self.analysed += 1;
        let moves = game.positions().zip(game.moves()).zip(notes);
        for (((before, played), notes), review) in moves.zip(review::main_line(game, notes)) {
            let Some(review) = review.filter(|_| before.turn == side) else { continue };
            let error = Error { game, before, played, notes };
            if let Some(line) = review.missed() {
                error.add_to(&mut self.missed, &line);
            }
            if let Some(line) = review.allowed() {
                error.add_to(&mut self.allowed, &line);
            }
        }
    }

    fn compare(&mut self, game: &Game, side: Color, repertoire: &Repertoire) {
        self.compared += 1;
        let add = |lessons: &mut BTreeMap<String, Lesson>, Departure { ply, before, played }| {
            let expected = repertoire.moves(&before, Some(side)).into_iter();
            let expected: Vec<String> = expected.map(|other| Notation::STANDARD.format(&before, other)).collect();
            let opening = write::line(&game.start, game.moves().take(ply));
            let example = Example { opening, ..Example::new(game, &before, played.played(), expected.join(" ")) };
            lessons.entry(format!("{} {}", fen::identity(&before), example.played)).or_default().add(example);
        };
        let deviation = repertoire.deviation(&game.start, &game.line, Some(side));
        if let Some(own) = deviation.filter(|deviation| deviation.before.turn == side) {
            add(&mut self.forgotten, own);
        }
        for gap in repertoire.gaps(&game.start, &game.line, Some(side)) {
            add(&mut self.unanswered, gap);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;
    use crate::query::classify::annotation;

    #[test]
    fn only_the_players_own_errors_are_lessons() {
        let game = game(
            "1. e4 e5 2. Nf3 {[%eval 0.2]} Qg5 {[%eval 9] [%refutation Nxg5]} 3. d3 {[%eval 0] [%clk 0:00:12]} (3. Nxg5) *",
        );
        let [white, black] = Color::BOTH.map(|side| {
            let mut lessons = Lessons::default();
            lessons.add(&game, side, &annotation::main_line(&game));
            lessons
        });
        let missed = &white.missed["hangingPiece"];
        assert_eq!((missed.count, missed.phases.get("opening"), missed.clocks.get("10-29")), (1, 1, 1));
        assert_eq!((&*missed.examples.0[0].played, &*missed.examples.0[0].moves), ("d3", "Nxg5"));
        assert_eq!((white.allowed.len(), black.missed.len(), black.allowed["hangingPiece"].count), (0, 0, 1));
    }
}
