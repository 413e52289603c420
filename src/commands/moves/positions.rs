//! The positions after the moves of some games, as lines of EPD or FEN.

use std::io;

use crate::analysis::tree::key;
use crate::chess::game::{Game, Needs, Verdict};
use crate::chess::notation::{epd, fen};
use crate::query::classify::{Name, tags};
use crate::query::expression::{Context, Expression, Subject};
use crate::query::fields::Field;
use crate::query::select::Marks;
use crate::query::value::Value;
use crate::run::pipeline::Job;

pub(super) struct Positions<'a> {
    /// The columns that become operations of EPD. Without any list, FEN is written.
    pub operations: Option<&'a [Expression]>,
    /// If any are named, "us" is one of them, and not the mover.
    pub players: Vec<Name>,
}

#[derive(Default)]
pub(super) struct Part {
    pub text: String,
    /// The key of each line's position.
    pub keys: Vec<u64>,
    pub left_out: u64,
}

impl Job for Positions<'_> {
    type State = ();
    type Part = Part;

    fn needs(&self) -> Needs {
        Needs::MOVES | self.operations.into_iter().flatten().map(Expression::needs).collect()
    }

    fn fields(&self) -> Vec<&Field> {
        self.operations.into_iter().flatten().flat_map(Expression::fields).collect()
    }

    fn work(&self, (): &mut (), games: &mut [Game], marks: Marks) -> io::Result<Part> {
        let mut part = Part::default();
        let mut fens = fen::Writer::new();
        for (game, mark) in games.iter().zip(marks.iter()) {
            if game.verdict != Verdict::Valid {
                part.left_out += 1;
                continue;
            }
            let plies = mark.matching_plies(game);
            let mut context = Context::new(game);
            context.protagonist = tags::side_of(game.header(), &self.players);
            for (ply, position) in game.positions().enumerate().skip(1).filter(|&(ply, _)| plies.has(ply)) {
                match self.operations {
                    Some(columns) => {
                        epd::write_with_counters(&position, &mut fens, &mut part.text);
                        if !position.variant.is_chess() {
                            epd::write_operation("Variant", position.variant.tag(), &mut part.text);
                        }
                        write_operations(columns, &mut context, ply, &mut part.text);
                    }
                    None => fens.write(&position, &mut part.text),
                }
                part.text.push('\n');
                part.keys.push(key(&position));
            }
        }
        Ok(part)
    }
}

/// A column whose value is unknown gives no operation.
fn write_operations(columns: &[Expression], context: &mut Context, ply: usize, out: &mut String) {
    for column in columns {
        let value = column.read(context, Subject::Move(ply));
        if value != Value::Null {
            epd::write_operation(&column.name, &value.to_text(), out);
        }
    }
}
