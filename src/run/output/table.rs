//! Writes rows as they come, under their heading.

use std::io::{self, Write};
use std::iter::repeat_n;

use rayon::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::panel::fitted;
use super::schema::UNALIGNED;
use super::{Batch, Output, RowFormat, Rows, Schema};
use crate::query::value::{Type, Value};

/// An aligned table takes its widths from this many rows, so that it can stream. Later rows may stick out.
const MEASURED: usize = 500;
const NARROWEST: usize = 12;

pub(crate) struct Table<'a> {
    schema: &'a Schema,
    writer: Writer,
    /// Rows that were pushed one by one, until they make a batch.
    pushed: Rows<'a>,
}

enum Writer {
    Text(Output),
    Aligned {
        out: Output,
        waiting: String,
        widths: Option<Vec<usize>>,
        screen: Option<usize>,
    },
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::Writer<Output>>),
    #[cfg(feature = "parquet")]
    Batches(Output, super::sink::TakeBatch),
}

impl<'a> Table<'a> {
    /// An aligned table is squeezed into the terminal, if the output is one.
    pub fn new(schema: &'a Schema, out: Output) -> io::Result<Self> {
        if schema.is_binary() {
            out.refuse_terminal("Parquet")?;
        }
        let screen = out.width();
        Self::within(schema, out, screen)
    }

    /// An aligned table is squeezed into `screen` columns, if that is given.
    #[cfg_attr(not(feature = "parquet"), expect(unused_mut, reason = "only Arrow's batches are taken from the output"))]
    pub(super) fn within(schema: &'a Schema, mut out: Output, screen: Option<usize>) -> io::Result<Self> {
        let writer = match schema.format {
            RowFormat::Table => Writer::Aligned { out, waiting: String::new(), widths: None, screen },
            RowFormat::Csv | RowFormat::Tsv | RowFormat::Jsonl => Writer::Text(out),
            #[cfg(feature = "parquet")]
            RowFormat::Parquet if let Some(mut take) = out.batches.take() => {
                take(super::arrow::empty_batch(&schema.columns))?;
                Writer::Batches(out, take)
            }
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => Writer::Parquet(Box::new(super::parquet::Writer::new(&schema.columns, out)?)),
        };
        let mut table = Self { schema, writer, pushed: Rows::new(schema, 0) };
        if matches!(schema.format, RowFormat::Table | RowFormat::Csv | RowFormat::Tsv) {
            table.write(Batch::Text(schema.heading()))?;
        }
        Ok(table)
    }

    /// The batch must have been made for this table's schema.
    pub fn write(&mut self, batch: Batch) -> io::Result<()> {
        match (&mut self.writer, batch) {
            (Writer::Text(out), Batch::Text(lines)) => out.copied().write_all(lines.as_bytes()),
            (Writer::Aligned { waiting, widths, .. }, Batch::Text(lines)) => {
                waiting.push_str(&lines);
                if widths.is_some() || waiting.lines().nth(MEASURED).is_some() { self.align() } else { Ok(()) }
            }
            #[cfg(feature = "parquet")]
            (Writer::Parquet(writer), Batch::Arrow(batch)) => writer.write(batch),
            #[cfg(feature = "parquet")]
            (Writer::Batches(_, take), Batch::Arrow(batch)) => super::arrow::hand_over(&batch, take),
            #[cfg(feature = "parquet")]
            _ => unreachable!("a schema has one kind of batch"),
        }
    }

    /// Adds a row to a table whose rows all come from one thread.
    pub fn push<'v>(&mut self, cells: impl IntoIterator<Item = Value<'v>>) -> io::Result<()> {
        self.pushed.push_row(cells);
        if self.pushed.count() > MEASURED { self.write_pushed() } else { Ok(()) }
    }

    /// Adds so many rows on all threads. `push` adds the row with an index.
    pub fn push_all(&mut self, count: usize, push: impl Fn(usize, &mut Rows) + Sync) -> io::Result<()> {
        /// The rows that one thread makes at a time, and the number of such batches that are held at once.
        const BATCH: usize = 512;
        const WAVE: usize = 32;
        let schema = self.schema;
        let batch_from = |first: usize| {
            let mut rows = Rows::new(schema, BATCH);
            (first..count.min(first + BATCH)).for_each(|index| push(index, &mut rows));
            rows.finish([])
        };
        self.write_pushed()?;
        for first in (0..count).step_by(WAVE * BATCH) {
            let wave = (first..count.min(first + WAVE * BATCH)).into_par_iter().step_by(BATCH);
            let batches: Vec<Batch> = wave.map(batch_from).collect();
            batches.into_iter().try_for_each(|batch| self.write(batch))?;
        }
        Ok(())
    }

    fn write_pushed(&mut self) -> io::Result<()> {
        let rows = std::mem::replace(&mut self.pushed, Rows::new(self.schema, 0));
        self.write(rows.finish([]))
    }

    fn align(&mut self) -> io::Result<()> {
        let (Writer::Aligned { out, waiting, widths, screen }, columns) = (&mut self.writer, &self.schema.columns)
        else {
            return Ok(());
        };
        let widths = widths.get_or_insert_with(|| measure(waiting, columns.len(), *screen));
        let mut text = String::new();
        for row in std::mem::take(waiting).lines() {
            for ((cell, &width), column) in row.split(UNALIGNED).zip(&*widths).zip(columns) {
                let numeric = matches!(column.kind, Type::Integer | Type::Float);
                let cell = match screen.filter(|_| !numeric && width >= NARROWEST) {
                    // The end of a path says more than its start.
                    Some(_) if column.name == "file" => reversed(&fitted(&reversed(cell), width)).into(),
                    Some(_) => fitted(cell, width),
                    None => cell.into(),
                };
                let padding = width.saturating_sub(if cell.is_ascii() { cell.len() } else { cell.width() });
                text.extend(repeat_n(' ', if numeric { padding } else { 0 }));
                text.push_str(&cell);
                text.extend(repeat_n(' ', if numeric { 2 } else { padding + 2 }));
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        out.write_all(text.as_bytes())
    }

    pub fn finish(mut self) -> io::Result<Output> {
        self.write_pushed()?;
        self.align()?;
        match self.writer {
            Writer::Text(out) | Writer::Aligned { out, .. } => Ok(out),
            #[cfg(feature = "parquet")]
            Writer::Parquet(writer) => writer.finish(),
            #[cfg(feature = "parquet")]
            Writer::Batches(out, _) => Ok(out),
        }
    }
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

fn measure(rows: &str, columns: usize, screen: Option<usize>) -> Vec<usize> {
    let mut widths = vec![0; columns];
    for row in rows.lines().take(MEASURED) {
        for (width, cell) in widths.iter_mut().zip(row.split(UNALIGNED)) {
            *width = cell.width().max(*width);
        }
    }
    while screen.is_some_and(|screen| widths.iter().sum::<usize>() + 2 * columns > screen + 2) {
        let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > NARROWEST) else { break };
        *widest -= 1;
    }
    widths
}
