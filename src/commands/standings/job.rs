//! What `standings` takes from each game or report.

use std::io;
use std::sync::Arc;

use super::events::Source;
use crate::analysis::tournament::{Record, trf};
use crate::chess::game::{Game, Needs};
use crate::query::select::Marks;
use crate::run::pipeline::{Job, ReadReport};

pub(crate) struct Gather;

impl Job for Gather {
    type State = ();
    type Part = Source;

    const READ_REPORT: Option<ReadReport<Source>> =
        Some(|name, text| Ok(Source::Report(trf::read(name, text)?.into())));

    fn needs(&self) -> Needs {
        Needs::TAGS | Needs::VERDICT
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Source> {
        let file: Arc<str> = games.first().map_or("", |game| &game.origin.name).into();
        Ok(Source::Games(games.iter().map(|game| Record::of(game, &file)).collect()))
    }

    fn prints(_: &Source) -> bool {
        false
    }
}
