//! What the fuzz targets call.

use std::io::Cursor;

use crate::analysis::tournament::{Event, Rules, Scores, rank, trf};
use crate::chess::replay::{self, Options};
use crate::query::expression::{Context, Expression, Formula, Query, Subject, items};
use crate::query::fields::Scope;
pub use crate::sources::read::equivalence::assert_all_paths_agree;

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
    let Ok(batches) = crate::sources::input::parquet::batches(Cursor::new(input.to_vec()), false) else { return };
    for batch in batches.map_while(Result::ok).take(4) {
        (0..batch.len()).for_each(|index| drop(batch.write(index, &mut String::new())));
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
