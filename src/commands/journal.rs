//! The finished games of a run, kept beside its output so that a later run can go on from them.
//!
//! The file is plain PGN. A line that readers skip stands before each game, with the key of the work that it is the result
//! of, its length and its checksum. The key depends on the game and on the options, so no other work ever matches.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::chess::pgn::limits;

const MARK: &str = "% arbiter analyse ";
const LONGEST_HEADING: u64 = 128;

pub(super) struct Journal {
    pub path: PathBuf,
    file: Mutex<File>,
    /// The place and the length of each result that an earlier run has left, by its key.
    earlier: HashMap<u128, (u64, usize)>,
}

/// The key of some work, which is given by texts.
pub(super) fn key(texts: &[&str]) -> u128 {
    xxh3_128(texts.join("\0").as_bytes())
}

/// Reads one result, and gives its key and length. `None` at the end of the file, and where a crash has cut it off.
fn next_result(reader: &mut impl BufRead) -> Option<(u128, usize)> {
    let mut heading = String::new();
    reader.take(LONGEST_HEADING).read_line(&mut heading).ok()?;
    let mut numbers = heading.strip_prefix(MARK)?.split_whitespace().map(|word| u128::from_str_radix(word, 16).ok());
    let [key, length, checksum] = [numbers.next()??, numbers.next()??, numbers.next()??];
    let mut text = vec![0; Some(length).filter(|&length| length <= 2 * limits::GAME_BYTES as u128)? as usize];
    reader.read_exact(&mut text).ok()?;
    (u128::from(xxh3_64(&text)) == checksum).then_some((key, text.len()))
}

impl Journal {
    /// Opens the journal of an output. One that is no regular file, such as a pipe, gets none.
    pub fn beside(output: &Path) -> io::Result<Option<Self>> {
        if output.metadata().is_ok_and(|metadata| !metadata.is_file()) || output.starts_with("/dev") {
            return Ok(None);
        }
        let path = output.with_added_extension("partial");
        let named = |error: io::Error| io::Error::other(format!("{}: {error}", path.display()));
        Self::open(&path).map(Some).map_err(named)
    }

    fn open(path: &Path) -> io::Result<Self> {
        let foreign =
            || io::Error::other("this name is needed for the finished games, and holds something else; move it away");
        if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(foreign());
        }
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another run is writing the same output"));
        }
        let mut reader = BufReader::new(&file);
        if reader.fill_buf()?.iter().zip(MARK.as_bytes()).any(|(theirs, ours)| theirs != ours) {
            return Err(foreign());
        }
        let mut earlier = HashMap::default();
        let mut end = 0;
        while let Some((key, length)) = next_result(&mut reader) {
            end = reader.stream_position()?;
            earlier.insert(key, (end - length as u64, length));
        }
        file.set_len(end)?;
        Ok(Self { path: path.into(), file: Mutex::new(file), earlier })
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: u128) -> io::Result<Option<String>> {
        let Some(&(offset, length)) = self.earlier.get(&key) else { return Ok(None) };
        let mut file = self.file();
        file.seek(SeekFrom::Start(offset))?;
        io::read_to_string((&mut *file).take(length as u64)).map(Some)
    }

    pub fn add(&self, key: u128, text: &str) -> io::Result<()> {
        let entry = format!("{MARK}{key:032x} {:x} {:016x}\n{text}", text.len(), xxh3_64(text.as_bytes()));
        let mut file = self.file();
        let written = file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(entry.as_bytes()));
        written.map_err(|error| io::Error::other(format!("{}: {error}", self.path.display())))
    }

    pub fn is_empty(&self) -> bool {
        self.file().metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    pub fn remove(self) {
        drop(self.file);
        let _ = std::fs::remove_file(self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_results_outlast_a_crash_at_any_byte() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("out.pgn");
        let open = || Journal::beside(&output).unwrap().unwrap();
        let journal = open();
        journal.add(1, "1. e4 *\n\n").unwrap();
        let first = journal.file().metadata().unwrap().len() as usize;
        journal.add(2, "1. d4 *\n\n").unwrap();
        assert!(Journal::beside(&output).is_err());
        let path = journal.path.clone();
        drop(journal);
        let whole = std::fs::read(&path).unwrap();
        for length in 0..=whole.len() {
            std::fs::write(&path, &whole[..length]).unwrap();
            open().add(3, "1. c4 *\n\n").unwrap();
            let found = [1, 2, 3].map(|key| open().get(key).unwrap().is_some());
            assert_eq!(found, [length >= first, length == whole.len(), true], "{length}");
        }
    }

    #[test]
    fn a_file_of_somebody_elses_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.pgn.partial");
        std::fs::write(&path, "1. e4 *").unwrap();
        assert!(Journal::beside(&folder.path().join("out.pgn")).is_err());
        assert_eq!(std::fs::read_to_string(path).unwrap(), "1. e4 *");
    }
}
