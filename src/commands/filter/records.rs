//! The files in which `filter` records what it has dropped and changed.

use std::io::{self, Write};

use super::options::Options;
use super::part::Part;
use crate::commands::copy::Headings;
use crate::commands::log::Log;
use crate::output::{Column, Output, Shape, Transaction};
use crate::query::{Fates, Keep};
use crate::text::counted;
use crate::value::{Type, Value};

pub(super) struct Records {
    duplicates: Option<Output>,
    headings: Headings,
    dropped: u64,
    keep: Keep,
    table: Option<(Shape, Output)>,
    log: Option<Output>,
}

fn columns() -> Vec<Column> {
    let (text, integer) = (|name| Column::new(name, Type::Text), |name| Column::new(name, Type::Integer));
    let places = [text("file"), integer("game"), text("kept_file"), integer("kept_game")];
    places.into_iter().chain([text("why"), text("kept_for"), Column::new("dropped", Type::Boolean)]).collect()
}

impl Records {
    pub fn open(options: &Options, files: &mut Transaction) -> io::Result<(Self, Option<Log>)> {
        let duplicates = options.duplicates.as_deref().map(|path| files.open_file(path)).transpose()?;
        let table = options.duplicates_table.as_ref().map(|table| table.open(columns(), files)).transpose()?;
        let (shape, log) = options.log.as_ref().map(|log| log.open(Log::columns(), files)).transpose()?.unzip();
        let records = Self { duplicates, headings: Headings::default(), dropped: 0, keep: options.keep, table, log };
        Ok((records, shape.map(Log)))
    }

    pub fn write(&mut self, part: &Part) -> io::Result<()> {
        self.dropped += part.dropped;
        if let Some(out) = &mut self.duplicates {
            write!(out.copied(), "{}{}", self.headings.lead(part.duplicates_table.as_ref())?, part.duplicates)?;
        }
        if let Some(out) = &mut self.log {
            part.games.iter().try_for_each(|game| out.write_all(game.log.as_bytes()))?;
        }
        Ok(())
    }

    /// What the closing note says of the duplicates.
    pub fn remark(&self, fates: &Fates) -> String {
        match (&self.duplicates, fates.copies().count() as u64) {
            (Some(_), _) => format!(", and set aside {}", counted(self.dropped, "duplicate")),
            (None, 0) => String::new(),
            (None, dropped) => format!(", and dropped {}", counted(dropped, "duplicate")),
        }
    }

    pub fn finish(mut self, fates: &Fates) -> io::Result<Vec<Output>> {
        if let Some((shape, out)) = &mut self.table {
            for pair in fates.pairs(self.keep) {
                let places =
                    [pair.place, pair.kept].map(|(file, game)| [Value::Text(file.into()), Value::integer(Some(game))]);
                let reasons =
                    [Value::Text(pair.why.into()), Value::Text(pair.kept_for.into()), Value::Boolean(pair.is_dropped)];
                let mut row = shape.rows();
                shape.push_all(&mut row, places.into_iter().flatten().chain(reasons));
                out.write_all(row.text.as_bytes())?;
            }
        }
        Ok([self.duplicates, self.table.map(|(_, out)| out), self.log].into_iter().flatten().collect())
    }
}
