//! Records put into the order of their keys, however many they are.

use std::borrow::Cow;
use std::convert::Infallible;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::temporary::{folder_of, named};

/// The bytes of records that are sorted in memory at once.
const RUN: usize = 96 << 20;
/// Each is an open file and a block in memory. More are merged into one.
const MOST_RUNS: usize = 200;
const BLOCK: usize = 128 << 10;

/// Records with equal keys keep their order. Its files have no names, so they are gone however the run ends.
pub(crate) struct Sorter {
    records: grenad::Sorter<Distinct, Folder>,
    folder: PathBuf,
    count: u64,
    key: Vec<u8>,
    value: Vec<u8>,
}

/// No two keys are equal, so there is nothing to merge.
struct Distinct;

impl grenad::MergeFunction for Distinct {
    type Error = Infallible;

    fn merge<'a>(&self, _: &[u8], values: &[Cow<'a, [u8]>]) -> Result<Cow<'a, [u8]>, Infallible> {
        Ok(values[0].clone())
    }
}

struct Folder(PathBuf);

impl grenad::ChunkCreator for Folder {
    type Chunk = File;
    type Error = io::Error;

    fn create(&self) -> io::Result<File> {
        tempfile::tempfile_in(&self.0)
    }
}

fn explained(folder: &Path, error: grenad::Error) -> io::Error {
    named(format_args!("a temporary file in {}", folder.display()), &io::Error::other(error.to_string()))
}

/// Temporary files go beside an output, whose disk must hold as much anyway, or else into the system's folder for them.
pub(crate) fn scratch_folder(beside: Option<&Path>) -> PathBuf {
    beside.map_or_else(std::env::temp_dir, |path| folder_of(path).into())
}

impl Sorter {
    pub fn new(beside: Option<&Path>) -> Self {
        let folder = scratch_folder(beside);
        let mut builder = grenad::Sorter::builder(Distinct).chunk_creator(Folder(folder.clone()));
        builder.dump_threshold(RUN).allow_realloc(false).max_nb_chunks(MOST_RUNS).block_size(BLOCK);
        builder.sort_algorithm(grenad::SortAlgorithm::Unstable);
        Self { records: builder.build(), folder, count: 0, key: Vec::new(), value: Vec::new() }
    }

    pub fn add<const N: usize>(&mut self, key: &[u8], fields: [&[u8]; N]) -> io::Result<()> {
        self.key.clear();
        self.key.extend_from_slice(key);
        self.key.extend(self.count.to_be_bytes());
        self.count += 1;
        self.value.clear();
        for field in fields {
            self.value.extend(u32::try_from(field.len()).map_err(io::Error::other)?.to_le_bytes());
            self.value.extend_from_slice(field);
        }
        self.records.insert(&self.key, &self.value).map_err(|error| explained(&self.folder, error))
    }

    /// Gives each record's fields in order, as long as `take` wants more.
    pub fn drain<const N: usize>(self, mut take: impl FnMut([&[u8]; N]) -> io::Result<bool>) -> io::Result<()> {
        let failed = |error| explained(&self.folder, error);
        let mut records = self.records.into_stream_merger_iter().map_err(failed)?;
        while let Some((_, mut value)) = records.next().map_err(failed)? {
            let fields = std::array::from_fn(|_| {
                let (length, rest) = value.split_first_chunk().unwrap_or((&[0; 4], &[]));
                let (field, later) = rest.split_at(u32::from_le_bytes(*length) as usize);
                value = later;
                field
            });
            if !take(fields)? {
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_than_fits_the_memory_comes_back_in_a_stable_order() {
        let (mut sorter, filler, mut order) = (Sorter::new(None), vec![7; RUN / 10], Vec::new());
        for number in 0..24 {
            sorter.add(&[number % 3], [&[number], &filler]).unwrap();
        }
        let take = |[number, rest]: [&[u8]; 2]| {
            order.push(number[0]);
            Ok(rest == filler)
        };
        sorter.drain(take).unwrap();
        assert!(order.into_iter().eq((0..3).flat_map(|key| (key..24).step_by(3))));
    }
}
