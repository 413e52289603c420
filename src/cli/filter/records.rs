//! The files in which `filter` records what it has dropped and changed.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::cli::format;
use crate::commands::Headings;
use crate::commands::filter::Part;
use crate::commands::log::Log;
use crate::output::{Column, Output, Shape, Transaction};
use crate::query::{Fates, Keep};
use crate::text::counted;
use crate::value::{Type, Value};

#[derive(clap::Args)]
pub(super) struct Paths {
    /// Put the games that --unique drops into this file
    #[arg(long, value_name = "FILE", requires = "unique", conflicts_with = "invert")]
    pub duplicates: Option<PathBuf>,
    /// List each game that --unique drops and each likely copy that it keeps, with why, as CSV, TSV or JSONL
    #[arg(long, value_name = "FILE", requires = "unique")]
    pub duplicates_table: Option<PathBuf>,
    /// List each change with the old and the new value, as CSV, TSV or JSONL
    #[arg(long, value_name = "FILE", conflicts_with = "merge")]
    log: Option<PathBuf>,
}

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

impl Paths {
    pub fn open(&self, keep: Keep, files: &mut Transaction) -> anyhow::Result<(Records, Option<Log>)> {
        format::refuse_other(self.duplicates.as_deref(), &format::COPIED)?;
        let duplicates = self.duplicates.as_deref().map(|path| files.open(Some(path))).transpose()?;
        let table = format::side_table(self.duplicates_table.as_deref(), columns(), files)?;
        let (shape, log) = format::side_table(self.log.as_deref(), Log::columns(), files)?.unzip();
        Ok((Records { duplicates, headings: Headings::default(), dropped: 0, keep, table, log }, shape.map(Log)))
    }
}

impl Records {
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
