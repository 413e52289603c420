//! Writes rows as they come, under their heading.

use std::io::{self, Write};
use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use super::panel::fitted;
use super::rows::UNALIGNED;
use super::{Output, RowFormat, Rows, Shape};
use crate::value::{Type, Value};

/// An aligned table takes its widths from this many rows, so that it can stream. Later rows may stick out.
const MEASURED: usize = 500;
const NARROWEST: usize = 12;

pub(crate) struct Table<'a> {
    shape: &'a Shape,
    sink: Sink,
}

enum Sink {
    Text(Output),
    Aligned {
        out: Output,
        waiting: String,
        widths: Option<Vec<usize>>,
        screen: Option<usize>,
    },
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::Writer>),
}

impl<'a> Table<'a> {
    /// An aligned table is squeezed into the terminal, if the output is one.
    pub fn new(shape: &'a Shape, out: Output) -> io::Result<Self> {
        if shape.is_binary() && out.is_terminal {
            return Err(io::Error::other("Parquet is not text: name a file with -o"));
        }
        let screen = out.width();
        Self::within(shape, out, screen)
    }

    /// An aligned table is squeezed into `screen` columns, if that is given.
    pub(super) fn within(shape: &'a Shape, out: Output, screen: Option<usize>) -> io::Result<Self> {
        let sink = match shape.format {
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => {
                return Ok(Self {
                    shape,
                    sink: Sink::Parquet(Box::new(super::parquet::Writer::new(&shape.columns, out)?)),
                });
            }
            RowFormat::Jsonl => return Ok(Self { shape, sink: Sink::Text(out) }),
            RowFormat::Table => Sink::Aligned { out, waiting: String::new(), widths: None, screen },
            RowFormat::Csv | RowFormat::Tsv => Sink::Text(out),
        };
        let mut table = Self { shape, sink };
        table.write(shape.heading()).map(|()| table)
    }

    pub fn write(&mut self, rows: Rows) -> io::Result<()> {
        match &mut self.sink {
            Sink::Text(out) => out.copied().write_all(rows.text.as_bytes()),
            Sink::Aligned { waiting, widths, .. } => {
                waiting.push_str(&rows.text);
                if widths.is_some() || waiting.lines().nth(MEASURED).is_some() { self.align() } else { Ok(()) }
            }
            #[cfg(feature = "parquet")]
            Sink::Parquet(writer) => writer.write(&rows.values, rows.count),
        }
    }

    /// Writes rows that one thread makes.
    pub fn write_all<'v>(
        &mut self,
        all: impl IntoIterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> io::Result<()> {
        let mut rows = self.shape.rows();
        for cells in all {
            self.shape.push_all(&mut rows, cells);
            if rows.count > MEASURED {
                self.write(std::mem::replace(&mut rows, self.shape.rows()))?;
            }
        }
        self.write(rows)
    }

    fn align(&mut self) -> io::Result<()> {
        let (Sink::Aligned { out, waiting, widths, screen }, columns) = (&mut self.sink, &self.shape.columns) else {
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
        self.align()?;
        match self.sink {
            Sink::Text(out) | Sink::Aligned { out, .. } => Ok(out),
            #[cfg(feature = "parquet")]
            Sink::Parquet(writer) => writer.finish(),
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
