//! `moves`: a row for each half-move of each valid game's main line.
//!
//! Most of the usual columns are told by the move alone, and archives repeat few moves many times. So those cells are
//! worked out once for each different move.

mod columns;
mod known;
mod lines;
mod table;

use std::io;

use columns::Columns;
use known::Known;
use lines::Lines;
use table::Moves;

use super::run::Run;
use super::{Report, RowOptions, Selection};
use crate::classify::annotation::Annotation;
use crate::expression::{Expression, Scene};
use crate::fields::{Field, Scope};
use crate::game::{Game, Needs, Verdict};
use crate::output::{Rows, Sink, Table};
use crate::pipeline::Job;
use crate::session::{Error, Session};

/// The columns of the formats for scripts, and those that fit a screen.
const USUAL: &str = "file game ply color san uci piece from to capture captured promotion check fen clock time_spent eval \
    mate_in cp_loss";
const BRIEF: &str = "game ply san uci piece captured clock time_spent eval cp_loss";

pub(crate) fn moves(
    session: &Session,
    selection: &Selection,
    options: &RowOptions,
    sink: Sink,
) -> Result<Report, Error> {
    let (columns, shape) = options.table(if options.style.is_for_people() { BRIEF } else { USUAL }, Scope::Move)?;
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let mut table = Table::new(&shape, files.open(sink)?)?;
        let has_usual_columns = options.columns.is_empty();
        let job = Moves { columns: &columns, has_usual_columns, shape: &shape, query: run.selector.matching() };
        let mut skipped = 0;
        run.execute(&job, |(rows, left_out)| {
            skipped += left_out;
            table.write(rows)
        })?;
        let report = run.commit(files, [table.finish()?])?;
        run.note_left_out(skipped);
        Ok(report)
    })
}

impl Job for Moves<'_> {
    type State = Known;
    /// The rows, and the games that were left out.
    type Part = (Rows, u64);

    /// The rows of a game take ten kilobytes.
    const BLOCK_GAMES: usize = 224;

    fn needs(&self) -> Needs {
        Needs::MOVES | self.columns.iter().map(Expression::needs).collect()
    }

    fn fields(&self) -> Vec<&Field> {
        self.columns.iter().flat_map(Expression::fields).collect()
    }

    fn annotations(&self) -> Vec<Annotation> {
        self.fields().into_iter().filter(|_| !self.has_usual_columns).filter_map(Field::annotation).collect()
    }

    fn work(&self, known: &mut Known, games: &mut [Game]) -> io::Result<Self::Part> {
        let expected = if self.query.is_some() { 0 } else { games.iter().map(|game| game.line.len()).sum() };
        let mut rows = self.shape.rows_for(expected);
        known.forget_if_full();
        let valid = || games.iter().filter(|game| game.verdict == Verdict::Valid);
        if self.shape.is_binary() {
            let mut columns = Columns::new(self, known, expected);
            valid().for_each(|game| columns.add(&mut Scene::new(game), &mut rows));
            columns.finish(&mut rows);
        } else {
            let mut lines = Lines::new(self, known);
            valid().for_each(|game| lines.add(&mut Scene::new(game), &mut rows));
        }
        Ok((rows, (games.len() - valid().count()) as u64))
    }
}
