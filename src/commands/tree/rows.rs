//! A tree in the table formats: a row for each step, after the one before it.

use std::io;

use crate::analysis::tree::{Evidence, Figures, Outline, Step};
use crate::chess::notation::{Notation, fen};
use crate::chess::rules::Ply;
use crate::query::classify::opening;
use crate::query::value::Type::{Boolean, Float, Integer, Text};
use crate::query::value::Value;
use crate::run::output::{Columns, Output, Table, TableStyle};

/// A step, and the moves in SAN from the root to its end.
pub(super) struct Row {
    pub step: Step,
    pub line: Vec<String>,
    /// The moves that a repertoire has in its place.
    pub expected: Option<String>,
}

pub(super) fn san(ply: Ply) -> String {
    Notation::STANDARD.format_ply(ply)
}

fn percent(share: f64) -> f64 {
    (1000.0 * share).round() / 10.0
}

impl Row {
    fn figures(&self) -> Option<Figures> {
        if let Evidence::Games { figures, .. } = self.step.branch.evidence { Some(figures) } else { None }
    }
}

/// Adds the columns that say how often and how well a move was played, or what a book thinks of it.
pub(super) fn add_figures(columns: &mut Columns<Row>, is_book: bool) {
    if is_book {
        columns.add("weight", Integer, |row| Value::integer(Some(row.step.branch.size())));
        columns.add("share", Float, |row| match row.step.branch.evidence {
            Evidence::Book { share, .. } => Value::Float(percent(share)),
            Evidence::Games { .. } => Value::Null,
        });
        return;
    }
    columns.add("games", Integer, |row| Value::integer(row.figures().map(|figures| figures.games())));
    for (result, name) in ["white_wins", "draws", "black_wins"].into_iter().enumerate() {
        columns.add(name, Integer, move |row| Value::integer(row.figures().map(|figures| figures.results[result])));
    }
    columns.add("score", Float, |row| Value::float(row.figures().and_then(|figures| figures.score()).map(percent)));
    columns.add("rating", Integer, |row| Value::integer(row.figures().and_then(|figures| figures.rating())));
    columns.add("performance", Integer, |row| Value::integer(row.figures().and_then(|figures| figures.performance())));
    columns.add("last_year", Integer, |row| match row.step.branch.evidence {
        Evidence::Games { last_year, .. } => Value::integer(last_year),
        Evidence::Book { .. } => Value::Null,
    });
}

fn columns(is_book: bool) -> Columns<'static, Row> {
    let mut columns = Columns::<Row>::new();
    columns.add("move", Text, |row| Value::word(row.line.last().map(String::as_str)));
    add_figures(&mut columns, is_book);
    columns.add("eco", Text, |row| Value::text(opening::named(&row.step.after).map(|it| it.eco)));
    columns.add("opening", Text, |row| Value::text(opening::named(&row.step.after).map(|it| it.name)));
    columns.add("uci", Text, |row| {
        Value::text(Some(Notation::Uci.format(&row.step.before, row.step.branch.ply.played())))
    });
    columns.add("depth", Integer, |row| Value::integer(Some(row.line.len())));
    columns.add("line", Text, |row| Value::text(Some(row.line.join(" "))));
    columns.add("fen", Text, |row| Value::text(Some(fen::to_string(&row.step.after))));
    columns.add("transposes", Boolean, |row| Value::Boolean(row.step.transposes));
    columns
}

pub(super) fn write(outline: &Outline, is_book: bool, style: TableStyle, out: Output) -> io::Result<Output> {
    let columns = columns(is_book);
    let schema = columns.schema(style);
    let mut table = Table::new(&schema, out)?;
    let mut line = Vec::new();
    outline.walk(|step, depth| {
        line.truncate(depth);
        line.push(san(step.branch.ply));
        let row = Row { step: step.clone(), line: std::mem::take(&mut line), expected: None };
        let pushed = table.push(columns.cells(&row));
        line = row.line;
        pushed
    })?;
    table.finish()
}

/// Writes the moves that a repertoire does not answer.
pub(super) fn write_gaps(mut rows: impl Iterator<Item = Row>, style: TableStyle, out: Output) -> io::Result<Output> {
    let mut columns = columns(false);
    columns.add("expected", Text, |row| Value::word(row.expected.as_deref()));
    let schema = columns.schema(style);
    let mut table = Table::new(&schema, out)?;
    rows.try_for_each(|row| table.push(columns.cells(&row)))?;
    table.finish()
}
