//! `games`: a row for each game.

use std::io;

use super::rows::{expressions, heads};
use super::run::Run;
use super::{Report, RowOptions, Selection};
use crate::chess::game::{Game, Needs};
use crate::query::classify::{Name, tags};
use crate::query::expression::{Context, Expression, Subject};
use crate::query::fields::{Field, Scope};
use crate::query::select::Marks;
use crate::run::output::{Batch, Rows, Schema, Sink, Table, TableStyle};
use crate::run::pipeline::Job;
use crate::run::session::{Error, Session};

/// The columns of the formats for scripts.
const USUAL: &str = "file game line verdict plies end fen result white black white_elo black_elo event site date round eco \
    opening time_control speed termination cannot_mate mate_piece mate_square mate_check mate_by mate_pattern error warnings";
/// The further columns of a run that has a repertoire.
const DEVIATION: &str = "deviation_ply deviation_color deviation expected";

pub(crate) fn games(
    session: &Session,
    selection: &Selection,
    options: &RowOptions,
    sink: Sink,
) -> Result<Report, Error> {
    let usual = &usual_columns(selection, options.style);
    let narrowest = if selection.criteria.names_players() { Scope::Side } else { Scope::Game };
    let columns = expressions(&options.columns, usual, [Scope::Game, narrowest])?;
    let schema = Schema::new(heads(&columns), options.style);
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let mut table = Table::new(&schema, files.open(sink)?)?;
        let job = Games { columns: &columns, schema: &schema, players: run.selector.players() };
        run.execute(&job, |batch| table.write(batch))?;
        run.commit(files, [table.finish()?])
    })
}

fn usual_columns(selection: &Selection, style: TableStyle) -> String {
    let has_repertoire = !selection.reading.repertoire.paths.is_empty();
    if !style.is_for_people() {
        return format!("{USUAL} {}", if has_repertoire { DEVIATION } else { "" });
    }
    let file = if selection.inputs.len() > 1 { "file" } else { "" };
    let last = match () {
        () if has_repertoire => DEVIATION,
        () if selection.criteria.asks_for_mates() => "last_move mate_piece mate_pattern",
        () => "plies end verdict",
    };
    format!("{file} game white black result {last}")
}

struct Games<'a> {
    columns: &'a [Expression],
    schema: &'a Schema,
    /// If any are named, a row is seen from the side of one of them.
    players: Vec<Name>,
}

impl Job for Games<'_> {
    type State = ();
    type Part = Batch;

    fn needs(&self) -> Needs {
        self.columns.iter().map(Expression::needs).collect()
    }

    fn fields(&self) -> Vec<&Field> {
        self.columns.iter().flat_map(Expression::fields).collect()
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Batch> {
        let mut rows = Rows::new(self.schema, games.len());
        let fields: Vec<_> = self.columns.iter().map(Expression::field_of_game).collect();
        let mut buffer = String::new();
        for game in games {
            let mut context = Context::new(game);
            let subject = tags::side_of(game.header(), &self.players).map_or(Subject::Game, Subject::Side);
            for (place, (column, field)) in self.columns.iter().zip(&fields).enumerate() {
                let cell = match field {
                    Some(field) => field.read(&context.at, &mut buffer),
                    None => column.read(&mut context, subject),
                };
                rows.push(place, &cell);
            }
            rows.end_row();
        }
        Ok(rows.finish([]))
    }
}
