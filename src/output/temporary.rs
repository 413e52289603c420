//! Temporary files that become outputs only when whole, and that an interrupt removes.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

static LIVE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn live() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file and ends the process. No thread can make another in between.
pub(crate) fn remove_all_and_exit(status: i32) -> ! {
    let live = live();
    live.iter().for_each(|path| drop(std::fs::remove_file(path)));
    std::process::exit(status)
}

/// A hidden file beside its target, removed when dropped.
pub(super) struct Temporary {
    path: Option<TempPath>,
    /// The file to be replaced; through a symbolic link, the one linked to.
    pub target: PathBuf,
}

impl Temporary {
    pub fn beside(target: &Path) -> io::Result<(Self, File)> {
        let target =
            if target.is_symlink() { target.canonicalize().unwrap_or_else(|_| target.into()) } else { target.into() };
        super::interrupt::watch();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // The error of a missing folder would otherwise name the temporary file.
        folder.metadata()?;
        let mut live = live();
        let (file, path) = builder.prefix(".arbiter-").suffix(".tmp").tempfile_in(folder)?.into_parts();
        live.insert(path.to_path_buf());
        if let Ok(existing) = target.metadata() {
            file.set_permissions(existing.permissions())?;
        }
        Ok((Self { path: Some(path), target }, file))
    }

    pub fn reopen(&self) -> io::Result<File> {
        File::options().append(true).open(self.path.as_deref().unwrap_or(Path::new("")))
    }

    /// Gives the file its name, and says whether it did. Without `may_replace`, an existing file stays.
    pub fn persist(mut self, may_replace: bool) -> io::Result<bool> {
        let Some(path) = self.path.take_if(|_| may_replace || !self.target.exists()) else { return Ok(false) };
        let mut live = live();
        live.remove(&*path);
        path.persist(&self.target).map(|()| true).map_err(|failure| failure.error)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if let Some(path) = self.path.take() {
            let mut live = live();
            live.remove(&*path);
            drop(path);
        }
    }
}
