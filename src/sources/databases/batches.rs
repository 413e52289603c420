//! A database as batches of records.

use std::ops::Range;
use std::sync::Arc;

use crate::sources::records::{Batches, Nature, RecordBatch};

/// The records in one batch.
const BATCH_RECORDS: u64 = 512;

/// What the formats have in common.
pub(super) trait Database: Send + Sync + 'static {
    fn len(&self) -> u64;

    /// Some records, counted from 0. Nothing is read until they are asked for.
    fn batch(self: Arc<Self>, records: Range<u64>) -> Box<dyn RecordBatch>;
}

pub(super) fn batches(database: impl Database) -> Batches {
    let database = Arc::new(database);
    let count = database.len();
    let starts = (0..count).step_by(BATCH_RECORDS as usize);
    let all = starts.map(move |start| Ok(Arc::clone(&database).batch(start..count.min(start + BATCH_RECORDS))));
    Batches { nature: Nature::Database, records: count, all: Box::new(all) }
}
