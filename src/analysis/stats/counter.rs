//! The totals that every game or every move adds to. They are counted by numbers, and get their names only at the end.

use foldhash::HashMap;

use super::totals::Totals;
use crate::chess::notation::Notation;
use crate::chess::rules::{Color, End, Move, MoveKind, Ply, Role, Square};
use crate::query::fields::At;

pub(crate) struct Counter {
    ends: [u64; End::NAMES.len()],
    /// The name and the games of each opening, by its row in the list.
    openings: Vec<(&'static str, u64)>,
    /// Games by the bits of their first ply.
    first_moves: HashMap<u32, u64>,
    /// Moves by the square that they land on, by whether they capture, and by whether they give check.
    moves: [[[u64; 2]; 2]; 64],
    castles: [[u64; 2]; 2],
    promotions: [u64; Role::ALL.len()],
    en_passants: u64,
}

impl Default for Counter {
    fn default() -> Self {
        Self {
            ends: [0; _],
            openings: Vec::new(),
            first_moves: HashMap::default(),
            moves: [[[0; 2]; 2]; 64],
            castles: [[0; 2]; 2],
            promotions: [0; _],
            en_passants: 0,
        }
    }
}

impl Counter {
    pub fn add(&mut self, at: &At) {
        let game = at.game;
        self.ends[at.end() as usize] += 1;
        if let Some(opening) = at.opening() {
            self.openings.resize(self.openings.len().max(opening.row + 1), ("", 0));
            let (name, games) = &mut self.openings[opening.row];
            *name = opening.name;
            *games += 1;
        }
        if let Some(first) = game.line.first().filter(|_| game.is_usual_chess()) {
            *self.first_moves.entry(first.bits()).or_default() += 1;
        }
        for (index, ply) in game.line.iter().enumerate() {
            let played = ply.played();
            let landing =
                if played.is_ordinary() { Some(played.to()) } else { self.add_special(played, game.turn_after(index)) };
            if let Some(square) = landing {
                self.moves[square.index()][usize::from(played.is_capture())][usize::from(ply.gives_check())] += 1;
            }
        }
    }

    /// Gives the square that the move lands on, unless it is a pass.
    #[inline(never)]
    fn add_special(&mut self, played: Move, mover: Color) -> Option<Square> {
        match (played.kind(), played.wing(), played.promotion()) {
            (MoveKind::Pass, ..) => return None,
            (_, Some(wing), _) => self.castles[mover as usize][wing as usize] += 1,
            (_, _, Some(role)) => self.promotions[role as usize] += 1,
            _ => self.en_passants += 1,
        }
        Some(played.landing())
    }

    pub fn into_totals(self) -> Totals {
        let mut totals = Totals { castles: self.castles, en_passants: self.en_passants, ..Totals::default() };
        totals.ends = End::NAMES.into_iter().zip(self.ends).collect();
        totals.openings = self.openings.into_iter().collect();
        totals.promotions = Role::ALL.map(Role::name).into_iter().zip(self.promotions).collect();
        for (bits, games) in self.first_moves {
            totals.first_moves.add(&Notation::STANDARD.format_ply(Ply::from_bits(bits)), games);
        }
        for (square, [[quiet, quiet_checks], [captures, capturing_checks]]) in self.moves.into_iter().enumerate() {
            totals.capture_squares.as_flattened_mut()[square] = captures + capturing_checks;
            totals.destinations.as_flattened_mut()[square] = quiet + quiet_checks + captures + capturing_checks;
            totals.checks += quiet_checks + capturing_checks;
        }
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn what_was_counted_gets_its_names() {
        let mut counter = Counter::default();
        for text in
            ["1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd7 6. Qh5+ Bf7 7. Nf3 O-O-O *", "1. e4 d5 *", "*"]
        {
            counter.add(&At::new(&game(text)));
        }
        let totals = counter.into_totals();
        assert_eq!(totals.ends.ranked(), [("none", 3)]);
        assert_eq!(totals.openings.ranked(), [("Scandinavian Defense", 2)]);
        assert_eq!([totals.first_moves.ranked(), totals.promotions.ranked()], [[("e4", 2)], [("knight", 1)]]);
        assert_eq!((totals.castles, totals.en_passants, totals.checks), ([[0, 0], [0, 1]], 1, 1));
        assert_eq!((totals.captures(), totals.destinations[7][2], totals.destinations[3][4]), (3, 1, 2));
    }
}
