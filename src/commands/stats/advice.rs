//! What a profile says to work on: a table for each kind of lesson, and diagrams of the commonest.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::analysis::stats::{Example, Lesson, Lessons};
use crate::chess::notation::{fen, write};
use crate::chess::rules::{Move, Position};
use crate::query::classify::{phase, review};
use crate::query::value::Type::{Integer, Text};
use crate::query::value::Value;
use crate::render::diagram::{Figure, Ink, Mark};
use crate::run::output::panel::{BOLD, DIM, styled};
use crate::run::output::{Columns, Output, RowFormat, Table, TableStyle};
use crate::support::text::{counted, printable};

/// The rows of each table.
const ROWS: usize = 6;
/// The rows of each table that get diagrams.
const ILLUSTRATED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Missed,
    Allowed,
    Forgotten,
    Unanswered,
}

/// A lesson with its name.
type Row<'a> = (String, &'a Lesson);

/// One kind of lessons, the commonest first.
pub(super) struct Topic<'a> {
    kind: Kind,
    pub title: &'static str,
    pub note: String,
    rows: Vec<Row<'a>>,
}

/// A position from one of the games.
pub(super) struct Illustration {
    pub title: String,
    pub figure: Figure,
    pub text: String,
    pub source: String,
}

/// The topics that have any lessons.
pub(super) fn topics(lessons: &Lessons) -> Vec<Topic<'_>> {
    let has_clocks = lessons.missed.values().chain(lessons.allowed.values()).any(|lesson| lesson.clocks.total() > 0);
    let clocks = if has_clocks { " and by seconds left" } else { "" };
    let analysed = format!("by phase{clocks}, in {}", counted(lessons.analysed, "analysed game"));
    let compared = format!("in {}", counted(lessons.compared, "game"));
    let topics = [
        Topic::new(Kind::Missed, "Chances missed", &analysed, &lessons.missed),
        Topic::new(Kind::Allowed, "Tactics allowed", &analysed, &lessons.allowed),
        Topic::new(Kind::Forgotten, "Own moves that left the repertoire", &compared, &lessons.forgotten),
        Topic::new(Kind::Unanswered, "Moves that the repertoire does not answer", &compared, &lessons.unanswered),
    ];
    topics.into_iter().filter(|topic| !topic.rows.is_empty()).collect()
}

/// `hangingPiece` as `hanging piece`.
fn in_words(motif: &str) -> String {
    motif.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase())).collect()
}

impl<'a> Topic<'a> {
    fn new(kind: Kind, title: &'static str, note: &str, lessons: &'a BTreeMap<String, Lesson>) -> Self {
        let row = |(key, lesson): (&String, &'a Lesson)| match kind {
            Kind::Missed | Kind::Allowed => Some((in_words(key), lesson)),
            Kind::Forgotten | Kind::Unanswered => Some((lesson.examples.0.first()?.opening.clone(), lesson)),
        };
        let mut rows: Vec<Row> = lessons.iter().filter_map(row).collect();
        rows.sort_by_key(|(name, lesson)| (Reverse(lesson.count), name.len()));
        rows.truncate(ROWS);
        Self { kind, title, note: note.into(), rows }
    }

    fn is_of_motifs(&self) -> bool {
        matches!(self.kind, Kind::Missed | Kind::Allowed)
    }

    fn columns(&self) -> Columns<'a, Row<'a>> {
        let mut columns = Columns::<Row>::new();
        columns.add(if self.is_of_motifs() { "motif" } else { "line" }, Text, |(name, _)| Value::text(Some(&**name)));
        columns.add("times", Integer, |(_, lesson)| Value::integer(Some(lesson.count)));
        let count = |count: u64| Value::integer((count > 0).then_some(count));
        let bands = phase::CLOCK_BANDS.map(|(band, _)| band);
        for name in phase::PHASES {
            columns.add(name, Integer, move |(_, lesson)| count(lesson.phases.get(name)));
        }
        for name in bands {
            columns.add(name, Integer, move |(_, lesson)| count(lesson.clocks.get(name)));
        }
        columns.drop_if_empty(&[&phase::PHASES[..], &bands].concat(), &self.rows);
        if self.kind == Kind::Forgotten {
            let expected = |lesson: &Lesson| lesson.examples.0.first().map(|example| example.moves.clone());
            columns.add("expected", Text, move |(_, lesson)| Value::text(expected(lesson)));
        }
        columns
    }

    pub fn headings(&self) -> Vec<String> {
        self.columns().heads().into_iter().map(|column| column.name).collect()
    }

    pub fn cells(&self) -> Vec<Vec<String>> {
        let columns = self.columns();
        self.rows.iter().map(|row| columns.cells(row).map(|cell| printable(&cell.to_text()).into()).collect()).collect()
    }

    pub fn write(&self, mut out: Output) -> io::Result<Output> {
        let color = out.is_colored();
        writeln!(out, "{}  {}", styled(self.title, BOLD, color), styled(&self.note, DIM, color))?;
        let columns = self.columns();
        let schema = columns.schema(TableStyle { format: RowFormat::Table, exact: false });
        let mut table = Table::new(&schema, out)?;
        self.rows.iter().try_for_each(|row| table.push(columns.cells(row)))?;
        let mut out = table.finish()?;
        writeln!(out)?;
        Ok(out)
    }

    /// A few positions for each of the commonest motifs, or one for each line. No position comes twice.
    pub fn illustrations(&self) -> Vec<Illustration> {
        let (rows, each) = if self.is_of_motifs() { (ILLUSTRATED, usize::MAX) } else { (ROWS, 1) };
        let mut shown: Vec<(&str, &Example)> = Vec::new();
        for (name, lesson) in self.rows.iter().take(rows) {
            for example in lesson.examples.0.iter().take(each) {
                if !shown.iter().any(|(_, other)| (&other.fen, &other.played) == (&example.fen, &example.played)) {
                    shown.push((name, example));
                }
            }
        }
        shown.into_iter().filter_map(|(name, example)| self.illustrate(name, example)).collect()
    }

    /// The player is at the bottom. What was bad for them is red, and what was right is green.
    fn illustrate(&self, name: &str, example: &Example) -> Option<Illustration> {
        let before = fen::parse(example.fen.as_bytes(), true).ok()?.position;
        let played = *review::play_words(before, &example.played).first()?;
        let after = before.after(played);
        let arrow = |played: Move, ink| Mark { from: played.from(), to: played.landing(), ink };
        let line_from = |start: Position| review::play_words(start, &example.moves);
        let own = write::line(&before, [played]);
        let (position, marks, text) = match self.kind {
            Kind::Missed => {
                let line = line_from(before);
                let marks = vec![arrow(played, Ink::Red), arrow(*line.first()?, Ink::Green)];
                (before, marks, format!("{own} missed {}", write::line(&before, line)))
            }
            Kind::Allowed => {
                let line = line_from(after);
                (after, vec![arrow(*line.first()?, Ink::Red)], format!("{own} allowed {}", write::line(&after, line)))
            }
            Kind::Forgotten => {
                let expected = example.moves.split(' ').flat_map(|word| review::play_words(before, word));
                let marks = expected.map(|right| arrow(right, Ink::Green)).chain([arrow(played, Ink::Red)]).collect();
                (before, marks, format!("{own} in place of {}", example.moves.replace(' ', " or ")))
            }
            Kind::Unanswered => (after, Vec::new(), format!("No answer to {own}")),
        };
        let bottom = if self.kind == Kind::Unanswered { after.turn } else { before.turn };
        Some(Illustration {
            title: printable(name).into(),
            figure: Figure { bottom, marks, last_move: (position == after).then_some(played), ..Figure::new(position) },
            text: printable(&text).into(),
            source: printable(&example.source).into(),
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_motif_is_named_in_words() {
        assert_eq!(["backRankMate", "fork"].map(super::in_words), ["back rank mate", "fork"]);
    }
}
