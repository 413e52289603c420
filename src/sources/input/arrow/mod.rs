//! A table of games in Arrow's arrays, from a Parquet file or from the program that has embedded us.

mod batch;

use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use arrow_array::RecordBatchReader;
use batch::Batch;
pub(super) use batch::{Columns, MOVE_MEMBERS};

use crate::sources::records::{Abridged, Batches, Content, Hints, Meaning, NESTING, Nature, RecordBatch};

const NO_GAMES: &str = "the table has no column of games, moves or FENs; name one with --read-as COLUMN=moves";

/// The first batches, which tell what the columns mean, give so many rows or bytes.
const SAMPLE_ROWS: usize = 1024;
const SAMPLE_BYTES: usize = 4 << 20;
/// Rows that are decoded at a time, and then make a block.
pub(super) const BATCH_ROWS: usize = 256;

/// Which columns are worth reading, beside all the plain ones.
pub(super) struct Wanted(Vec<Option<Meaning>>);

impl Wanted {
    pub fn new(names: &[String], hints: &Hints) -> Self {
        Self(hints.renamed(names).iter().map(|name| Meaning::of(name).map(|(meaning, _)| meaning)).collect())
    }

    /// A list is read if it holds moves or stands beside a FEN.
    pub fn list(&self, index: usize) -> bool {
        self.0[index] == Some(Meaning::Game) || self.0.contains(&Some(Meaning::Fen))
    }

    /// A member of a nested column is read if its whole name means something.
    pub fn member(name: &str) -> bool {
        Meaning::of(name).is_some()
    }
}

/// A stream of Arrow batches, which can be read once. Its clones are the same stream.
#[derive(Clone)]
pub(crate) struct ArrowStream(Arc<Mutex<Option<Box<dyn RecordBatchReader + Send>>>>);

impl fmt::Debug for ArrowStream {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("ArrowStream")
    }
}

impl ArrowStream {
    pub fn new(reader: Box<dyn RecordBatchReader + Send>) -> Self {
        Self(Arc::new(Mutex::new(Some(reader))))
    }

    pub(super) fn batches(&self, hints: &Hints) -> io::Result<Batches> {
        let reader = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        let reader = reader.ok_or_else(|| io::Error::other("the table can be read only once"))?;
        let empty = Columns::new(&arrow_array::RecordBatch::new_empty(reader.schema()));
        let wanted = Wanted::new(&empty.names, hints);
        let is_nested = |name: &String| name.contains(NESTING) && reader.schema().index_of(name).is_err();
        let is_wanted = |(index, name): (usize, &String)| {
            (!is_nested(name) || Wanted::member(name)) && (!empty.is_list(index) || wanted.list(index))
        };
        let kept: Vec<bool> = empty.names.iter().enumerate().map(is_wanted).collect();
        let names = empty.only(&kept).names;
        let slices = reader.flat_map(move |batch| match batch {
            Ok(batch) => Vec::from_iter((0..batch.num_rows()).step_by(BATCH_ROWS).map(|first| {
                Ok(Columns::new(&batch.slice(first, BATCH_ROWS.min(batch.num_rows() - first))).only(&kept))
            })),
            Err(error) => vec![Err(io::Error::other(error))],
        });
        batches(names, 0, Box::new(slices), hints)
    }
}

/// Learns from the first rows what the columns mean. `names` are those of a table without rows.
pub(super) fn batches(
    mut names: Vec<String>,
    records: u64,
    mut all: Box<dyn Iterator<Item = io::Result<Columns>>>,
    hints: &Hints,
) -> io::Result<Batches> {
    let mut first = Vec::new();
    let mut sample = Vec::new();
    let mut bytes = 0;
    while sample.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
        match all.next() {
            Some(Ok(columns)) => {
                names.clone_from(&columns.names);
                for row in columns.rows() {
                    bytes += row.iter().map(String::len).sum::<usize>();
                    sample.push(row);
                    if bytes >= SAMPLE_BYTES {
                        break;
                    }
                }
                first.push(Ok(columns));
            }
            Some(Err(error)) if first.is_empty() => return Err(error),
            last => {
                first.extend(last);
                all = Box::new(std::iter::empty());
                break;
            }
        }
    }
    let content = Arc::new(Content::of(&names, &sample, hints).ok_or_else(|| io::Error::other(NO_GAMES))?);
    let nature = match &*content {
        Content::Games(_) => Nature::Games(content.warnings().into()),
        Content::Positions(positions) => Nature::Positions(positions.clone()),
    };
    let abridged = Abridged::of(&content).map(Arc::new);
    let batch = move |columns: io::Result<Columns>| {
        let batch = Batch { columns: columns?, content: Arc::clone(&content), abridged: abridged.clone() };
        Ok(Box::new(batch) as Box<dyn RecordBatch>)
    };
    Ok(Batches { nature, records, all: Box::new(first.into_iter().chain(all).map(batch)) })
}
