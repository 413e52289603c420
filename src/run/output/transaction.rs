//! All the outputs of a run. Each is checked against the inputs and the others when it is opened, and none appears
//! under its name until all are whole.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use same_file::Handle;

use super::temporary::{Stamp, Temporary, folder_of, named};
use super::{Output, Sink, Stream, commit, compress};
use crate::run::session::{Interrupt, Session, Terminal};
use crate::sources::input::{Input, Wrapping};

#[derive(Default)]
pub(crate) struct Transaction {
    /// The inputs, until an output exists that could be one of them; and then their names by [`identity`].
    unidentified: Vec<Input>,
    inputs: HashMap<u64, String>,
    /// The outputs so far: where they lie, and the identities of those that exist.
    paths: HashSet<PathBuf>,
    identities: HashSet<u64>,
    staged: Vec<Temporary>,
    interrupt: Interrupt,
    terminal: Terminal,
}

pub(crate) struct Committed {
    /// Existing files that were left as they were.
    pub kept: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// A number that is the same for two names of one regular file. A handle holds its file open, so only its hash is kept.
fn identity(handle: Option<Handle>) -> Option<u64> {
    let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
    handle.filter(is_regular).map(|handle| FixedState::default().hash_one(handle))
}

/// Opening a named pipe to look at it would block, or end its other side's work.
fn identity_of(path: &Path) -> Option<u64> {
    path.is_file().then(|| identity(Handle::from_path(path).ok())).flatten()
}

/// A device or a pipe. A name such as `/dev/stdout` may lead to a regular file, which must not be replaced.
fn is_special(path: &Path) -> bool {
    let is_system = (path.starts_with("/dev") || path.starts_with("/proc")) && !path.starts_with("/dev/shm");
    path.metadata().is_ok_and(|metadata| !metadata.is_file() || is_system)
}

impl Transaction {
    pub fn new(session: &Session, inputs: &[Input]) -> Self {
        let interrupt = session.interrupt.clone();
        Self { unidentified: inputs.to_vec(), interrupt, terminal: session.terminal, ..Self::default() }
    }

    /// Has a further file that the run reads refused as an output.
    pub fn protect(&mut self, path: &Path) {
        self.unidentified.push(Input::File { path: path.into(), size: None, optional: false });
    }

    /// Opening an output early makes a bad path fail before the long run.
    pub fn open(&mut self, sink: Sink) -> io::Result<Output> {
        match sink {
            Sink::File(path) => self.open_file(&path),
            Sink::Stream(mut stream) => {
                // Several outputs may share one stream.
                let id = identity(stream.file.take());
                self.refuse_input(id)?;
                self.identities.extend(id);
                Ok(Output::of_stream(stream, self.terminal))
            }
        }
    }

    /// The name `-` stands for standard output.
    pub fn open_file(&mut self, path: &Path) -> io::Result<Output> {
        if path.as_os_str() == "-" {
            return self.open(Sink::Stream(Stream::stdout()));
        }
        let mut out = self.open_named(path)?;
        out.terminal = self.terminal;
        Ok(out)
    }

    fn open_named(&mut self, path: &Path) -> io::Result<Output> {
        let (name, compression) = (path.display().to_string(), compress::by_name(path));
        if is_special(path) {
            self.refuse_input(identity_of(path))?;
            let file = File::options().append(true).open(path).map_err(|error| named(&name, &error))?;
            return Ok(Output::new(name, file, None, compression));
        }
        let (temporary, file) = self.create(path)?;
        Ok(Output::new(name, file, Some(temporary), compression))
    }

    /// Like [`Transaction::open_file`], but what a file holds already stays at its start.
    pub fn open_to_append(&mut self, path: &Path) -> io::Result<Output> {
        let Some(stamp) = Stamp::of(path).ok().filter(|stamp| stamp.length > 0 && !is_special(path)) else {
            return self.open_file(path);
        };
        let (mut temporary, mut file) = self.create(path)?;
        temporary.made_from = Some(stamp);
        let copied = File::open(path).and_then(|mut old| io::copy(&mut old, &mut file));
        let wrapping = copied.and_then(|_| Wrapping::of(path)).map_err(|error| named(path.display(), &error))?;
        let mut out = Output::new(path.display().to_string(), file, Some(temporary), wrapping.compression);
        out.write_all(b"\n")?;
        Ok(out)
    }

    /// Opens the replacement of an input, compressed as that is, and gives the input as it is now. `None` for a
    /// further name of a file that is being replaced already.
    pub fn open_in_place(&mut self, path: &Path) -> io::Result<Option<(Input, Output)>> {
        let failed = |error: io::Error| named(path.display(), &error);
        let (stamp, wrapping) = (Stamp::of(path).map_err(failed)?, Wrapping::of(path).map_err(failed)?);
        if wrapping.is_archive {
            return Err(io::Error::other(format!(
                "{} is an archive, and cannot be replaced in place; use -o",
                path.display()
            )));
        }
        let target = path.canonicalize().map_err(failed)?;
        if !self.paths.insert(target.clone()) {
            return Ok(None);
        }
        let input = Input::File { path: path.into(), size: Some(stamp.length), optional: false };
        let (mut temporary, file) =
            Temporary::beside(if path.is_symlink() { target } else { path.into() }, &self.interrupt).map_err(failed)?;
        temporary.made_from = Some(stamp);
        Ok(Some((input, Output::new(path.display().to_string(), file, Some(temporary), wrapping.compression))))
    }

    pub(super) fn create(&mut self, path: &Path) -> io::Result<(Temporary, File)> {
        Temporary::beside(self.claim(path)?, &self.interrupt).map_err(|error| named(path.display(), &error))
    }

    /// Reserves a name, and gives the file that it leads to.
    pub(super) fn claim(&mut self, path: &Path) -> io::Result<PathBuf> {
        let id = identity_of(path);
        self.refuse_input(id)?;
        let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.into());
        let folder = folder_of(&target).canonicalize().map_err(|error| named(path.display(), &error))?;
        let is_new = self.paths.insert(folder.join(target.file_name().unwrap_or_default()));
        if !is_new || id.is_some_and(|id| self.identities.contains(&id)) {
            return Err(io::Error::other(format!("two outputs are the same file, {}", path.display())));
        }
        Ok(target)
    }

    fn refuse_input(&mut self, output: Option<u64>) -> io::Result<()> {
        let Some(output) = output else { return Ok(()) };
        for input in self.unidentified.drain(..) {
            let ids = match &input {
                Input::File { path, .. } => vec![identity_of(path)],
                Input::Database { parts, .. } => parts.iter().map(|(_, path)| identity_of(path)).collect(),
                Input::Stdin => vec![identity(Handle::stdin().ok())],
                _ => Vec::new(),
            };
            self.inputs.extend(ids.into_iter().flatten().map(|id| (id, input.name())));
        }
        match self.inputs.get(&output) {
            Some(name) => {
                Err(io::Error::other(format!("{name} is both an input and the output; write to another file")))
            }
            None => Ok(()),
        }
    }

    /// Takes an output that is whole. Files are put in place in this order.
    pub fn stage(&mut self, out: Output) -> io::Result<()> {
        self.staged.extend(out.finish()?);
        Ok(())
    }

    pub(super) fn stage_file(&mut self, file: Temporary) {
        self.staged.push(file);
    }

    /// Stages an output that must be in place before all others.
    pub fn stage_first(&mut self, out: Output) -> io::Result<()> {
        self.staged.splice(..0, out.finish()?);
        Ok(())
    }

    pub fn commit(self) -> io::Result<Committed> {
        Ok(Committed { kept: Vec::new(), warnings: commit::commit(&self.staged, &self.interrupt, || Ok(()))? })
    }

    /// After a run has failed, puts only those files in place that replace none.
    pub fn commit_new(mut self) -> io::Result<Committed> {
        let kept = self.staged.extract_if(.., |file| file.target.exists()).map(|file| file.target.clone()).collect();
        Ok(Committed { kept, ..self.commit()? })
    }
}
