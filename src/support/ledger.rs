//! Records that are seldom read again, so most are kept in a temporary file without a name.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

const IN_MEMORY: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Ledger {
    /// `None` for the system's temporary folder.
    folder: Option<PathBuf>,
    file: Option<File>,
    /// What comes after the file's bytes.
    latest: Vec<u8>,
    written: u64,
}

/// Where an entry starts. Its length stands first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Page(u64);

fn entry(mut from: impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut entry = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut entry).map(|()| entry)
}

impl Ledger {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    fn folder(&self) -> PathBuf {
        self.folder.clone().unwrap_or_else(std::env::temp_dir)
    }

    fn explained(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot use a temporary file in {}: {error}", self.folder().display()))
    }

    pub fn add(&mut self, entry: &[u8]) -> io::Result<Page> {
        if self.latest.len() > IN_MEMORY {
            self.spill().map_err(|error| self.explained(&error))?;
        }
        let page = Page(self.written + self.latest.len() as u64);
        self.latest.extend((entry.len() as u32).to_le_bytes());
        self.latest.extend_from_slice(entry);
        Ok(page)
    }

    fn spill(&mut self) -> io::Result<()> {
        let mut file = self.file.take().map_or_else(|| tempfile::tempfile_in(self.folder()), Ok)?;
        file.seek(SeekFrom::End(0))?;
        file.write_all(&self.latest)?;
        self.written += self.latest.len() as u64;
        self.latest.clear();
        self.file = Some(file);
        Ok(())
    }

    pub fn read(&self, Page(start): Page) -> io::Result<Vec<u8>> {
        match self.file.as_ref().filter(|_| start < self.written) {
            Some(mut file) => {
                file.seek(SeekFrom::Start(start)).and_then(|_| entry(file)).map_err(|error| self.explained(&error))
            }
            None => entry(&self.latest[(start - self.written) as usize..]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_come_back_from_the_file_and_from_memory() {
        let (mut ledger, entry) = (Ledger::default(), |number: u8| vec![number; IN_MEMORY / 3]);
        let pages: Vec<Page> = (0..10).map(|number| ledger.add(&entry(number)).unwrap()).collect();
        assert!(ledger.written > 0);
        assert!((0..).zip(pages).all(|(number, page)| ledger.read(page).unwrap() == entry(number)));
    }
}
