//! The files in which `filter` records what it has dropped and changed.

use std::io::{self, Write};

use super::options::Options;
use super::part::Part;
use crate::commands::copy::Headings;
use crate::commands::log::Log;
use crate::query::select::{Decisions, Keep, Pair};
use crate::query::value::{Type, Value};
use crate::run::output::{Columns, Output, Schema, Transaction};
use crate::support::text::counted;

pub(super) struct Records {
    duplicates: Option<Output>,
    headings: Headings,
    dropped: u64,
    keep: Keep,
    table: Option<(Schema, Output)>,
    log: Option<Output>,
}

fn columns<'a>() -> Columns<'static, Pair<'a>> {
    let mut columns = Columns::<Pair>::new();
    columns.add("file", Type::Text, |pair| Value::Text(pair.place.0.into()));
    columns.add("game", Type::Integer, |pair| Value::integer(Some(pair.place.1)));
    columns.add("kept_file", Type::Text, |pair| Value::Text(pair.kept.0.into()));
    columns.add("kept_game", Type::Integer, |pair| Value::integer(Some(pair.kept.1)));
    columns.add("why", Type::Text, |pair| Value::Text(pair.why.into()));
    columns.add("kept_for", Type::Text, |pair| Value::Text(pair.kept_for.into()));
    columns.add("dropped", Type::Boolean, |pair| Value::Boolean(pair.is_dropped));
    columns
}

impl Records {
    pub fn open(options: &Options, files: &mut Transaction) -> io::Result<(Self, Option<Log>)> {
        let duplicates = options.duplicates.as_deref().map(|path| files.open_file(path)).transpose()?;
        let table = options.duplicates_table.as_ref().map(|table| table.open(&columns(), files)).transpose()?;
        let (log_rows, log) = options.log.as_ref().map(|table| Log::open(table, files)).transpose()?.unzip();
        let records = Self { duplicates, headings: Headings::default(), dropped: 0, keep: options.keep, table, log };
        Ok((records, log_rows))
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
    pub fn remark(&self, decisions: &Decisions) -> String {
        match (&self.duplicates, decisions.copies().count() as u64) {
            (Some(_), _) => format!(", and set aside {}", counted(self.dropped, "duplicate")),
            (None, 0) => String::new(),
            (None, dropped) => format!(", and dropped {}", counted(dropped, "duplicate")),
        }
    }

    pub fn finish(mut self, decisions: &Decisions) -> io::Result<Vec<Output>> {
        if let Some((schema, out)) = &mut self.table {
            let (columns, mut row) = (columns(), String::new());
            for pair in decisions.pairs(self.keep) {
                row.clear();
                schema.write_row(columns.cells(&pair), &mut row);
                out.write_all(row.as_bytes())?;
            }
        }
        Ok([self.duplicates, self.table.map(|(_, out)| out), self.log].into_iter().flatten().collect())
    }
}
