//! Games that wait until all are read: for their order, or for a better copy that may still come.

use std::io;
use std::path::Path;

use super::part::{Part, Written};
use crate::jobs::copy::Table;
use crate::output::Sorter;
use crate::query::{Fates, Window};

/// The bytes of games that are passed on at once.
const PART: usize = 256 << 10;

pub(crate) struct Held(Sorter);

impl Held {
    pub fn new(beside: Option<&Path>) -> Self {
        Self(Sorter::new(beside))
    }

    /// Takes the games out of a part.
    pub fn take(&mut self, part: &mut Part) -> io::Result<()> {
        let table = part.table.take();
        let [file, heading] = table.as_ref().map_or(["", ""], |table| [&table.file, &table.heading]);
        let mut start = 0;
        for Written { end, key, log, order, serial, original } in part.games.drain(..) {
            let [key, log, original, file, heading] = [&*key, &*log, &*original, file, heading].map(str::as_bytes);
            self.0.add(&order, [&serial.to_le_bytes(), &part.text[start..end], key, log, original, file, heading])?;
            start = end;
        }
        part.text.clear();
        Ok(())
    }

    /// Passes the games on in their order. Those that `fates` has dropped come as duplicates.
    pub fn release(
        self,
        fates: Option<&Fates>,
        window: Window,
        mut pass_on: impl FnMut(&Part) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut part, mut count) = (Part::default(), 0);
        let text = |bytes: &[u8]| if bytes.is_empty() { String::new() } else { String::from_utf8_lossy(bytes).into() };
        self.0.drain(|[serial, game, key, log, original, file, heading]| {
            let table = (!file.is_empty()).then(|| Table { file: text(file), heading: text(heading) });
            let is_full = part.text.len() + part.duplicates.len() > PART;
            if is_full
                || [&part.table, &part.duplicates_table].into_iter().any(|other| other.is_some() && *other != table)
            {
                pass_on(&part)?;
                part.text.clear();
                part = Part { text: std::mem::take(&mut part.text), ..Part::default() };
            }
            let serial = u32::from_le_bytes(serial.try_into().unwrap_or_default());
            if fates.is_some_and(|fates| !fates.is_kept(serial)) {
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
            Ok(fates.is_some() || !window.is_full(count))
        })?;
        pass_on(&part)
    }
}
