//! Many output files at once, with one open at a time.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::Transaction;
use super::compress::{by_name, compress};
use super::temporary::{Temporary, folder_of, named};
use crate::run::pipeline::Backlog;

/// Bytes held back over all files before they are written.
const HELD: usize = 16 << 20;

pub(crate) struct Split<'a> {
    transaction: &'a mut Transaction,
    /// Each with the bytes that are held back.
    files: Vec<(Temporary, Vec<u8>)>,
    by_key: HashMap<String, usize>,
    /// The files' names in lower case, since many file systems tell no difference.
    names: HashSet<String>,
    held: usize,
}

impl<'a> Split<'a> {
    pub fn new(transaction: &'a mut Transaction) -> Self {
        Self { transaction, files: Vec::new(), by_key: HashMap::default(), names: HashSet::default(), held: 0 }
    }

    pub fn count(&self) -> u64 {
        self.files.len() as u64
    }

    /// Appends to the file for `key`. A new key gets the file that `path` gives, numbered if that is taken.
    pub fn append(&mut self, key: &str, path: impl FnOnce() -> PathBuf, bytes: &[u8]) -> io::Result<()> {
        let index = match self.by_key.get(key) {
            Some(&index) => index,
            None => {
                self.start(&path())?;
                *self.by_key.entry(key.into()).or_insert(self.files.len() - 1)
            }
        };
        self.hold(index, bytes)
    }

    /// Writes a whole file, numbered if its name is taken.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.start(path)?;
        self.hold(self.files.len() - 1, bytes)
    }

    fn hold(&mut self, index: usize, bytes: &[u8]) -> io::Result<()> {
        self.files[index].1.extend_from_slice(bytes);
        self.held += bytes.len();
        if self.held > HELD { self.flush() } else { Ok(()) }
    }

    fn start(&mut self, wanted: &Path) -> io::Result<()> {
        let name = wanted.file_name().unwrap_or_default().to_string_lossy();
        let is_extension = |part: &&str| part.len() <= 5 && part.starts_with(char::is_alphabetic);
        let extensions = name.rsplit('.').take_while(is_extension).take(name.matches('.').count().min(2));
        let (stem, extension) = name.split_at(name.len() - extensions.map(|part| part.len() + 1).sum::<usize>());
        // After a few tries, a number that no other file has had spares a search through all the twins.
        let numbers = (2..52).chain(self.files.len() + 2..);
        let mut paths = [wanted.into()]
            .into_iter()
            .chain(numbers.map(|number| wanted.with_file_name(format!("{stem}-{number}{extension}"))));
        let path = paths.find(|path| self.names.insert(path.to_string_lossy().to_lowercase())).unwrap_or_default();
        make_folder(&path)?;
        self.files.push((self.transaction.create(&path)?.0, Vec::new()));
        Ok(())
    }

    /// Gives each file a new name, by its number from 1.
    pub fn rename(&mut self, path: impl Fn(u64) -> PathBuf) -> io::Result<()> {
        for ((file, _), number) in self.files.iter_mut().zip(1..) {
            let path = path(number);
            if self.names.insert(path.to_string_lossy().to_lowercase()) {
                make_folder(&path)?;
                file.target = self.transaction.claim(&path)?;
            }
        }
        Ok(())
    }

    /// A compressed file gets one more stream each time.
    fn flush(&mut self) -> io::Result<()> {
        let mut backlog = Backlog::new(1);
        for (file, bytes) in self.files.iter_mut().filter(|(_, bytes)| !bytes.is_empty()) {
            let (target, bytes, opened) = (file.target.clone(), std::mem::take(bytes), file.reopen());
            let write = move || {
                let packed = compress(by_name(&target), bytes);
                packed.and_then(|packed| opened?.write_all(&packed)).map_err(|error| named(target.display(), &error))
            };
            backlog.push(write).transpose()?;
        }
        self.held = 0;
        std::iter::from_fn(|| backlog.pop()).collect()
    }

    /// Hands the files to the transaction.
    pub fn stage(mut self) -> io::Result<()> {
        self.flush()?;
        for (file, _) in self.files {
            self.transaction.stage_file(file);
        }
        Ok(())
    }
}

fn make_folder(path: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder_of(path)).map_err(|error| named(path.display(), &error))
}
