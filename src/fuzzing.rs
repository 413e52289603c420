//! What the fuzz targets call.

use std::io::Cursor;

use crate::analysis::tournament::{Event, Rules, Scores, rank, trf};
use crate::chess::replay::{self, Options};
use crate::query::expression::{Context, Expression, Formula, Query, Subject, items};
use crate::query::fields::Scope;
use crate::sources::databases::{self, Family};
use crate::sources::input::parquet;
pub use crate::sources::read::equivalence::assert_all_paths_agree;
use crate::sources::records::{Batches, Hints, Request, Written};
use crate::sources::storage::Storage;

/// Lets the panics pass that the product turns into errors.
pub fn start() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::sources::input::panics::is_expected() {
            abort(panic);
        }
    }));
}

/// Reads only the first batches, since a small table can hold any number of rows.
pub fn read_parquet(input: &[u8]) {
    if let Ok(batches) = parquet::batches(storage(input), &Hints::default(), false) {
        read_first(batches);
    }
}

/// Reads the files of a database, which follow each other in the input. Each has its length before it, in two bytes.
fn read_database(family: Family, mut input: &[u8]) {
    let mut files = Vec::new();
    while let Some((&length, rest)) = input.split_first_chunk() {
        let (file, rest) = rest.split_at(rest.len().min(u16::from_le_bytes(length).into()));
        files.push(file);
        input = rest;
    }
    let mut parts = |wanted: &str| {
        let file = family.endings().iter().zip(&files).find(|(ending, _)| **ending == wanted);
        Ok(file.map(|(_, file)| storage(file)))
    };
    if let Ok(batches) = databases::open(family, "fuzz", &mut parts, None) {
        read_first(batches);
    }
}

/// Reads the files of a ChessBase database.
pub fn read_chessbase(input: &[u8]) {
    read_database(Family::ChessBase, input);
}

/// Reads the files of a Scid database, as one of each version.
pub fn read_scid(input: &[u8]) {
    read_database(Family::Scid4, input);
    read_database(Family::Scid5, input);
}

/// Reads an archive of ChessBase.
pub fn read_cbv(input: &[u8]) {
    let _ = databases::open_archive(&storage(input), None, false, |_, batches| batches.map_or((), read_first));
}

fn storage(bytes: &[u8]) -> Storage {
    Storage::new(Cursor::new(bytes.to_vec())).unwrap()
}

/// Judges the games of the first batches.
fn read_first(batches: Batches) {
    for mut batch in batches.all.map_while(Result::ok).take(4) {
        for index in 0..batch.len() {
            let mut text = String::new();
            if let Ok(Written::Text) = batch.write(index, Request::default(), &mut text) {
                replay::read(&text, &Options::default());
            }
        }
    }
}

/// A report is refused, or is ranked and can be written and read again with the same points.
pub fn read_trf(text: &str) {
    let Ok(trf::Report { event, .. }) = trf::read("fuzz", text) else { return };
    let tiebreaks = ["DE", "BH-M2", "SB-C1", "FB", "AOB", "KS", "APRO", "APPO"].map(|name| name.parse().unwrap());
    let written = trf::write(&event, &rank(&Scores::new(&event, Rules::Of2026), &tiebreaks)).unwrap();
    let points = |event: &Event| (0..event.entrants.len()).map(|entrant| event.points(entrant)).sum::<f64>();
    assert_eq!(points(&trf::read("written", &written).unwrap().event), points(&event));
}

/// Tries a text as a query and as a list of columns.
pub fn evaluate(text: &str) {
    let pgn =
        "[White \"A\"][WhiteElo \"1500\"]\n1. e4 {[%eval 0.3] [%clk 0:01:00]} d5 $2 2. e5 f5 3. exf6 -- 4. Qh5+ 1-0";
    let game = replay::read(pgn, &Options::default());
    if let Ok(query) = text.parse::<Query>() {
        let plies = query.plies(&mut Context::new(&game));
        assert!(plies.is_empty() || query.may_hold(&mut Context::new(&game)));
    }
    for item in items(&[text.into()]) {
        let _ = Formula::new(&item, Scope::Move, &mut Vec::new());
        for (scope, subject) in [(Scope::Game, Subject::Game), (Scope::Move, Subject::Move(5))] {
            let _ =
                Expression::new(&item, scope).map(|column| column.read(&mut Context::new(&game), subject).to_text());
        }
    }
}
