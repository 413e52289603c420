//! Games that wait until all are read: for their order, or for a better copy that may still come.

use std::io;
use std::path::Path;

use foldhash::HashSet;

use super::part::{Part, Written};
use crate::commands::copy::Table;
use crate::query::select::Window;
use crate::run::output::Sorter;

/// The bytes of games that are passed on at once.
const PART: usize = 256 << 10;

pub(crate) struct Held {
    sorter: Sorter,
    /// The serial numbers of the games that have been written a second time.
    revised: HashSet<u32>,
}

/// Whether a record has a game as it was first written.
const FIRST: &[u8] = &[];
const REVISED: &[u8] = &[1];

impl Held {
    pub fn new(beside: Option<&Path>) -> Self {
        Self { sorter: Sorter::new(beside), revised: HashSet::default() }
    }

    /// Takes the games out of a part.
    pub fn take(&mut self, part: &mut Part) -> io::Result<()> {
        self.store(part, FIRST)
    }

    /// Takes games in place of those with the same serial numbers.
    pub fn replace(&mut self, mut part: Part) -> io::Result<()> {
        self.revised.extend(part.games.iter().filter_map(|game| game.serial));
        self.store(&mut part, REVISED)
    }

    fn store(&mut self, part: &mut Part, version: &[u8]) -> io::Result<()> {
        let table = part.table.take();
        let [file, heading] = table.as_ref().map_or(["", ""], |table| [&table.file, &table.heading]);
        let mut start = 0;
        for Written { end, key, log, order, serial, original } in part.games.drain(..) {
            let [key, log, original, file, heading] = [&*key, &*log, &*original, file, heading].map(str::as_bytes);
            let serial = serial.map(u32::to_le_bytes);
            let (serial, game) = (serial.as_slice().as_flattened(), &part.text[start..end]);
            self.sorter.add(&order, [serial, version, game, key, log, original, file, heading])?;
            start = end;
        }
        part.text.clear();
        Ok(())
    }

    /// Passes the games on in their order. Where there is an `is_selected`, it is asked about each game that has a serial
    /// number, and those that it refuses come as duplicates.
    pub fn release(
        self,
        is_selected: Option<&dyn Fn(u32) -> bool>,
        window: Window,
        mut pass_on: impl FnMut(&Part) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut part, mut count) = (Part::default(), 0);
        let text = |bytes: &[u8]| if bytes.is_empty() { String::new() } else { String::from_utf8_lossy(bytes).into() };
        self.sorter.drain(|[serial, version, game, key, log, original, file, heading]| {
            let serial = serial.try_into().ok().map(u32::from_le_bytes);
            if version == FIRST && serial.is_some_and(|serial| self.revised.contains(&serial)) {
                return Ok(true);
            }
            let table = (!file.is_empty()).then(|| Table { file: text(file), heading: text(heading) });
            let is_full = part.text.len() + part.duplicates.len() > PART;
            if is_full
                || [&part.table, &part.duplicates_table].into_iter().any(|other| other.is_some() && *other != table)
            {
                pass_on(&part)?;
                part.text.clear();
                part = Part { text: std::mem::take(&mut part.text), ..Part::default() };
            }
            if is_selected.zip(serial).is_some_and(|(is_selected, serial)| !is_selected(serial)) {
                part.dropped += 1;
                part.duplicates += &text(original);
                part.duplicates_table = table;
                return Ok(true);
            }
            if window.shows(count) {
                part.text.extend_from_slice(game);
                part.games.push(Written { end: part.text.len(), key: text(key), log: text(log), ..Written::default() });
                part.table = table;
            }
            count += 1;
            Ok(is_selected.is_some() || !window.is_full(count))
        })?;
        pass_on(&part)
    }
}
