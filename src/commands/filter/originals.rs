//! For `--keep best`: the games as they were read, so that one that is kept can be written again with what its dropped
//! copies knew.

use std::io;
use std::path::Path;

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::job::Filter;
use super::part::{Original, Part};
use crate::analysis::curate::complete;
use crate::chess::game::{Game, Kind, Origin, Place};
use crate::chess::replay::{self, Options};
use crate::query::expression::{Context, Query};
use crate::query::select::{Decisions, Mark, share_occasion};
use crate::run::output::scratch_folder;
use crate::support::ledger::{Ledger, Page};

/// The kept games that are read again at once.
const BATCH: usize = 256;

pub(crate) struct Originals {
    ledger: Ledger,
    /// Where each game is stored, by its serial number. A row of positions is not stored.
    shelved: Vec<Option<Shelved>>,
    options: Options,
    /// The selector's, whose matches a game that is read again needs again.
    query: Option<Query>,
}

#[derive(Clone, Copy)]
struct Shelved {
    page: Page,
    line: u64,
    tags_hash: u64,
}

/// A game that was kept, and the texts of its copies.
struct Family {
    serial: u32,
    origin: Origin,
    place: Place,
    text: String,
    copies: Vec<String>,
}

impl Original {
    pub(super) fn of(game: &Game, mark: &Mark) -> Option<Self> {
        let serial = mark.serial.filter(|_| game.kind == Kind::Game)?;
        let mut hash = Xxh3::new();
        for (name, value) in game.header().pairs().chain([("", game.result.text().into())]) {
            hash.update(name.as_bytes());
            hash.update(value.as_bytes());
        }
        Some(Self { serial, line: game.place.line, tags_hash: hash.digest(), text: game.original().into() })
    }
}

impl Originals {
    pub fn new(beside: Option<&Path>, options: Options, query: Option<Query>) -> Self {
        Self { ledger: Ledger::in_folder(scratch_folder(beside)), shelved: Vec::new(), options, query }
    }

    /// Takes the originals out of a part.
    pub fn take(&mut self, part: &mut Part) -> io::Result<()> {
        for Original { serial, line, tags_hash, text } in part.originals.drain(..) {
            self.shelved.resize(serial as usize, None);
            self.shelved.push(Some(Shelved { page: self.ledger.add(text.as_bytes())?, line, tags_hash }));
        }
        Ok(())
    }

    /// Gives each kept game that gains something from its copies, written anew. Also gives their number.
    pub fn revise(
        &self,
        decisions: &Decisions,
        job: &Filter,
        mut take: impl FnMut(Part) -> io::Result<()>,
    ) -> io::Result<u64> {
        let shelved = |serial: u32| self.shelved.get(serial as usize).copied().flatten();
        let mut copies: Vec<(u32, Shelved, Shelved)> = decisions
            .copies()
            .filter_map(|[keeper, copy]| Some((keeper, shelved(keeper)?, shelved(copy)?)))
            .filter(|(_, keeper, copy)| keeper.tags_hash != copy.tags_hash)
            .collect();
        copies.sort_by_key(|&(keeper, ..)| keeper);
        let families: Vec<_> = copies.chunk_by(|a, b| a.0 == b.0).collect();
        let mut count = 0;
        for batch in families.chunks(BATCH) {
            let read: Vec<Family> =
                batch.iter().map(|copies| self.read(decisions, copies)).collect::<io::Result<_>>()?;
            let revised: Vec<_> = read.par_iter().map(|family| self.revised(family, job)).collect::<io::Result<_>>()?;
            for part in revised.into_iter().flatten() {
                count += 1;
                take(part)?;
            }
        }
        Ok(count)
    }

    /// Reads the copies of one game. Each comes with that game's serial number and place.
    fn read(&self, decisions: &Decisions, copies: &[(u32, Shelved, Shelved)]) -> io::Result<Family> {
        let text = |shelved: Shelved| String::from_utf8(self.ledger.read(shelved.page)?).map_err(io::Error::other);
        let (serial, keeper, _) = copies[0];
        let (file, game) = decisions.place(serial);
        Ok(Family {
            serial,
            origin: Origin { name: file.into(), ..Origin::NONE.clone() },
            place: Place { game, line: keeper.line, column: 1 },
            text: text(keeper)?,
            copies: copies.iter().map(|&(.., copy)| text(copy)).collect::<io::Result<_>>()?,
        })
    }

    /// `None` if the copies have nothing to add.
    fn revised(&self, family: &Family, job: &Filter) -> io::Result<Option<Part>> {
        let read = replay::read(&family.text, &self.options);
        let mut game = Game { origin: &family.origin, place: family.place, ..read };
        let mark = Mark {
            plies: self.query.as_ref().map(|query| query.plies(&mut Context::new(&game))),
            serial: Some(family.serial),
            unedited: Some(game.snapshot().into()),
            ..Mark::default()
        };
        let mut has_gained = false;
        job.edits.apply_with(&mut game, &mark, |game| {
            let before = game.tags.clone();
            for text in &family.copies {
                let mut copy = replay::read(text, &self.options);
                job.edits.rename(&mut copy);
                if share_occasion(game, &copy) {
                    complete(game, &copy);
                }
            }
            has_gained = game.tags != before;
        });
        (has_gained && game.damage.is_none()).then(|| job.write_anew(&mut game, &mark)).transpose()
    }
}
