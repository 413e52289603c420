//! Many output files at once, with one open at a time. None appears under its name until all are whole.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use same_file::Handle;

use super::file::{Encoder, named};
use super::temporary::Temporary;

/// Bytes held back over all files before they are written.
const HELD: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Split<'a> {
    /// Files that must not be replaced.
    inputs: &'a [PathBuf],
    files: Vec<(Temporary, Vec<u8>)>,
    by_key: HashMap<String, usize>,
    /// In lower case, since many file systems tell no difference.
    names: HashSet<String>,
    held: usize,
}

impl<'a> Split<'a> {
    pub fn new(inputs: &'a [PathBuf]) -> Self {
        Self { inputs, ..Self::default() }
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
        self.files[index].1.extend_from_slice(bytes);
        self.held += bytes.len();
        if self.held > HELD { self.flush() } else { Ok(()) }
    }

    /// Writes a whole file, numbered if its name is taken.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write(path, Ok(self.start(path)?), bytes)
    }

    fn start(&mut self, wanted: &Path) -> io::Result<File> {
        let name = wanted.file_name().unwrap_or_default().to_string_lossy();
        let extensions = name
            .rsplit('.')
            .take_while(|part| part.len() <= 5 && part.starts_with(char::is_alphabetic))
            .take(name.matches('.').count().min(2));
        let (stem, extension) = name.split_at(name.len() - extensions.map(|part| part.len() + 1).sum::<usize>());
        let numbered = [2, self.files.len() + 2]
            .into_iter()
            .flat_map(|first| first..first + 50)
            .map(|number| wanted.with_file_name(format!("{stem}-{number}{extension}")));
        let path = [wanted.into()]
            .into_iter()
            .chain(numbered)
            .find(|path: &PathBuf| self.names.insert(path.to_string_lossy().to_lowercase()));
        let path = path.ok_or_else(|| named(&name, &io::ErrorKind::AlreadyExists.into()))?;
        let create = || {
            if Handle::from_path(&path).is_ok_and(|existing| {
                self.inputs.iter().any(|input| Handle::from_path(input).is_ok_and(|input| input == existing))
            }) {
                return Err(io::Error::other("it is also an input"));
            }
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            Temporary::beside(&path)
        };
        let (temporary, file) = create().map_err(|error| named(&path.display().to_string(), &error))?;
        self.files.push((temporary, Vec::new()));
        Ok(file)
    }

    /// A compressed file gets one more frame each time, which every decoder reads on through.
    fn flush(&mut self) -> io::Result<()> {
        self.held = 0;
        let mut waiting = self.files.iter_mut().filter(|(_, bytes)| !bytes.is_empty());
        waiting.try_for_each(|(temporary, bytes)| write(&temporary.target, temporary.reopen(), &std::mem::take(bytes)))
    }

    /// Puts the files in place, and counts those written and those left as they were for want of `may_replace`.
    pub fn commit(mut self, may_replace: bool) -> io::Result<(u64, u64)> {
        self.flush()?;
        self.files.into_iter().try_fold((0, 0), |(written, kept), (temporary, _)| {
            let name = temporary.target.display().to_string();
            let done = temporary.persist(may_replace).map_err(|error| named(&name, &error))?;
            Ok((written + u64::from(done), kept + u64::from(!done)))
        })
    }
}

fn write(target: &Path, file: io::Result<File>, bytes: &[u8]) -> io::Result<()> {
    let encode = |file| {
        let mut encoder = Encoder::by_name(target, file)?;
        encoder.writer().write_all(bytes)?;
        encoder.finish()
    };
    file.and_then(encode).map_err(|error| named(&target.display().to_string(), &error))
}
