//! `games` and `moves`: a row for each game, or for each half-move of each valid game's main line.

use std::io;

use crate::fields::{At, Field, Scope};
use crate::game::{Game, Needs, Verdict};
use crate::output::{Rows, Shape};
use crate::pipeline::Job;

pub(crate) struct Games<'a> {
    pub fields: &'a [Field],
    pub shape: &'a Shape,
}

impl Job for Games<'_> {
    /// The buffer that values are spelt into.
    type State = String;
    type Part = Rows;

    fn needs(&self) -> Needs {
        Needs::PLACE
    }

    fn fields(&self) -> Vec<&Field> {
        self.fields.iter().collect()
    }

    fn work(&self, buffer: &mut String, games: &mut [Game]) -> io::Result<Rows> {
        let mut rows = self.shape.rows();
        for game in games {
            let at = At::new(game);
            for field in self.fields {
                self.shape.push(&mut rows, &field.read(&at, buffer));
            }
        }
        Ok(rows)
    }
}

pub(crate) struct Moves<'a> {
    pub fields: &'a [Field],
    pub shape: &'a Shape,
}

impl Job for Moves<'_> {
    type State = String;
    /// The rows, and the games that were left out.
    type Part = (Rows, u64);

    fn needs(&self) -> Needs {
        Needs::MOVES
    }

    fn fields(&self) -> Vec<&Field> {
        self.fields.iter().collect()
    }

    fn work(&self, buffer: &mut String, games: &mut [Game]) -> io::Result<Self::Part> {
        /// A guess that spares the rows most of their growing.
        const CELL_BYTES: usize = 9;
        let (mut rows, mut left_out) = (self.shape.rows(), 0);
        if !self.shape.is_binary() {
            rows.text.reserve(games.iter().map(|game| game.line.len() * self.fields.len() * CELL_BYTES).sum());
        }
        for game in games {
            if game.verdict == Verdict::Valid {
                self.push_moves(At::new(game), buffer, &mut rows);
            } else {
                left_out += 1;
            }
        }
        Ok((rows, left_out))
    }
}

impl Moves<'_> {
    fn push_moves(&self, mut at: At, buffer: &mut String, rows: &mut Rows) {
        let of_game = |field: &Field| {
            (field.scope() == Scope::Game).then(|| self.shape.spelt(&field.read(&at, buffer))).flatten()
        };
        let constants: Vec<Option<String>> = self.fields.iter().map(of_game).collect();
        while at.advance() {
            for (field, constant) in self.fields.iter().zip(&constants) {
                match constant {
                    Some(cell) => self.shape.push_spelt(rows, cell),
                    None => self.shape.push(rows, &field.read(&at, buffer)),
                }
            }
        }
    }
}
