//! Temporary files that become outputs only when whole, and that an interrupt removes.

use std::fmt::Display;
use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::run::session::Interrupt;

pub(super) fn named(name: impl Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn hidden_names() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".arbiter-").suffix(".tmp");
    builder
}

/// Enough of a file's state to see that someone has written to it.
#[derive(PartialEq)]
pub(super) struct Stamp {
    pub length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        path.metadata().map(|metadata| Self { length: metadata.len(), modified: metadata.modified().ok() })
    }
}

/// A hidden file beside its target. It is removed when dropped, unless it has been renamed.
pub(super) struct Temporary {
    pub path: PathBuf,
    /// The file to be replaced; through a symbolic link, the one linked to.
    pub target: PathBuf,
    /// The target as it was read, if this file was made from it.
    pub made_from: Option<Stamp>,
    interrupt: Interrupt,
}

impl Temporary {
    pub fn beside(target: PathBuf, interrupt: &Interrupt) -> io::Result<(Self, File)> {
        interrupt.announce_file();
        let mut builder = hidden_names();
        let existing = target.metadata().ok();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if existing.is_some() {
            0o600
        } else {
            0o666
        }));
        // The error of a missing folder would otherwise name the temporary file.
        folder_of(&target).metadata()?;
        let mut live = interrupt.temporary_files();
        let (file, path) = builder.tempfile_in(folder_of(&target))?.keep()?;
        live.insert(path.clone());
        Ok((Self { path, target, made_from: None, interrupt: interrupt.clone() }, file))
    }

    pub fn reopen(&self) -> io::Result<File> {
        File::options().append(true).open(&self.path)
    }

    /// Takes over the mode of the file that it will replace, and its owner as far as this user may. Gives a warning of
    /// what is not kept.
    pub fn inherit(&self, old: &Metadata) -> io::Result<Option<String>> {
        #[cfg(not(unix))]
        let lost = None::<&str>;
        #[cfg(unix)]
        let lost = {
            use std::os::unix::fs::{MetadataExt, chown};
            let group = chown(&self.path, None, Some(old.gid()));
            let owner = chown(&self.path, Some(old.uid()), None);
            match group.and(owner) {
                _ if old.nlink() > 1 => Some("had other hard links, which keep the old text"),
                result => result.err().map(|_| "could not keep its owner"),
            }
        };
        std::fs::set_permissions(&self.path, old.permissions())?;
        Ok(lost.map(|lost| format!("{} {lost}", self.target.display())))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut live = self.interrupt.temporary_files();
        if live.remove(&self.path) {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}
