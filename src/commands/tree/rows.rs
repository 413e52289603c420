//! A tree in the table formats: a row for each step, after the one before it.

use std::io;

use crate::classify::opening;
use crate::notation::{Notation, fen};
use crate::output::{Column, Shape, Table};
use crate::rules::Ply;
use crate::tree::{Evidence, Outline, Step};
use crate::value::Type::{Boolean, Float, Integer, Text};
use crate::value::Value;

/// Rows that are written at once.
const BATCH: usize = 1000;

pub(super) fn san(ply: Ply) -> String {
    Notation::STANDARD.spell_ply(ply)
}

pub(crate) fn columns(is_book: bool) -> Vec<Column> {
    let counts = ["games", "white_wins", "draws", "black_wins"].map(|name| (name, Integer));
    let of_games = counts.into_iter().chain([
        ("score", Float),
        ("rating", Integer),
        ("performance", Integer),
        ("last_year", Integer),
    ]);
    let figures: Vec<_> = if is_book { vec![("weight", Integer), ("share", Float)] } else { of_games.collect() };
    let of_place = [
        ("eco", Text),
        ("opening", Text),
        ("uci", Text),
        ("depth", Integer),
        ("line", Text),
        ("fen", Text),
        ("transposes", Boolean),
    ];
    [("move", Text)].into_iter().chain(figures).chain(of_place).map(|(name, kind)| Column::new(name, kind)).collect()
}

fn percent(share: f64) -> f64 {
    (1000.0 * share).round() / 10.0
}

/// In the order of the columns after `move`.
pub(super) fn figures(step: &Step) -> Vec<Value<'static>> {
    match step.branch.evidence {
        Evidence::Book { weight, share } => vec![Value::Integer(weight.into()), Value::Float(percent(share))],
        Evidence::Games { figures, last_year } => {
            let counts = [figures.games()].into_iter().chain(figures.results[..3].iter().map(|&count| count.into()));
            let whole = [figures.rating(), figures.performance(), last_year.map(i64::from)].map(Value::integer);
            counts
                .map(|count| Value::integer(Some(count)))
                .chain([Value::float(figures.score().map(percent))])
                .chain(whole)
                .collect()
        }
    }
}

pub(crate) fn write(outline: &Outline, shape: &Shape, table: &mut Table) -> io::Result<()> {
    let (mut rows, mut line) = (shape.rows(), Vec::new());
    outline.walk(|step, depth| {
        let (played, opening) = (step.branch.ply.played(), opening::named(&step.after));
        line.truncate(depth);
        line.push(san(step.branch.ply));
        shape.push(&mut rows, &Value::Word(&line[depth]));
        shape.push_all(&mut rows, figures(step));
        shape.push_all(&mut rows, [opening.map(|it| it.eco), opening.map(|it| it.name)].map(Value::text));
        shape.push_all(
            &mut rows,
            [Value::Word(&Notation::Uci.spell(&step.before, played)), Value::integer(Some(depth + 1))],
        );
        shape.push_all(
            &mut rows,
            [Value::Word(&line.join(" ")), Value::Word(&fen::to_string(&step.after)), Value::Boolean(step.transposes)],
        );
        if rows.count < BATCH { Ok(()) } else { table.write(std::mem::replace(&mut rows, shape.rows())) }
    })?;
    table.write(rows)
}
