//! Puts whole files in place: all of them, or none.
//!
//! Each file takes its name in one rename, so even a run that is killed leaves every original whole or wholly replaced.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use super::durable;
use super::temporary::{Stamp, Temporary, folder_of, hidden_names, named};
use crate::run::session::Interrupt;

/// Gives warnings of what the new files could not keep. `before_step` may fail in place of each step.
pub(super) fn commit(
    files: &[Temporary],
    interrupt: &Interrupt,
    mut before_step: impl FnMut() -> io::Result<()>,
) -> io::Result<Vec<String>> {
    let failed = |file: &Temporary, error| named(file.target.display(), &error);
    let folders: BTreeSet<&Path> = files.iter().map(|file| folder_of(&file.target)).collect();
    let is_synced = sync_together(files.len(), &folders);
    let mut warnings = Vec::new();
    for file in files {
        before_step()?;
        warnings.extend(prepare(file, is_synced).map_err(|error| failed(file, error))?);
    }
    let mut live = interrupt.temporary_files();
    let mut renamed = Vec::new();
    for file in files {
        let is_last = renamed.len() + 1 == files.len();
        match rename(file, is_last, &mut before_step) {
            Ok(backup) => renamed.push((file, backup)),
            Err(error) => {
                roll_back(renamed);
                return Err(failed(file, error));
            }
        }
        live.remove(&file.path);
    }
    drop(renamed);
    // Not every system can sync a folder, and the files are in place either way.
    for folder in folders {
        let _ = File::open(folder).and_then(|folder| durable::sync(&folder));
    }
    Ok(warnings)
}

/// Syncing thousands of files one by one would take far longer than making them.
#[cfg(target_os = "linux")]
fn sync_together(files: usize, folders: &BTreeSet<&Path>) -> bool {
    const MANY: usize = 16;
    let sync = |folder: &&Path| File::open(folder).is_ok_and(|folder| rustix::fs::syncfs(folder).is_ok());
    files > MANY * folders.len() && folders.iter().all(sync)
}

#[cfg(not(target_os = "linux"))]
fn sync_together(_: usize, _: &BTreeSet<&Path>) -> bool {
    false
}

fn prepare(file: &Temporary, is_synced: bool) -> io::Result<Option<String>> {
    if !is_synced {
        durable::sync(&file.reopen()?)?;
    }
    match file.target.metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("something other than a file has that name")),
        Ok(old) => file.inherit(&old),
        Err(_) => Ok(None),
    }
}

/// Gives the old file under a hidden name, if there was one and a later step could fail.
fn rename(
    file: &Temporary,
    is_last: bool,
    before_step: &mut impl FnMut() -> io::Result<()>,
) -> io::Result<Option<TempPath>> {
    before_step()?;
    let keep = |backup: &Path| match fs::hard_link(&file.target, backup) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => fs::copy(&file.target, backup).map(drop),
        linked => linked,
    };
    let backup = (!is_last && file.target.exists()).then(|| hidden_names().make_in(folder_of(&file.target), keep));
    let backup = backup.transpose()?.map(tempfile::NamedTempFile::into_temp_path);
    before_step()?;
    if file.made_from.as_ref().is_some_and(|read| Stamp::of(&file.target).ok().as_ref() != Some(read)) {
        return Err(io::Error::other("it changed while it was being read, and is left alone"));
    }
    fs::rename(&file.path, &file.target)?;
    Ok(backup)
}

/// A backup that cannot be put back stays under its hidden name.
fn roll_back(renamed: Vec<(&Temporary, Option<TempPath>)>) {
    for (file, backup) in renamed.into_iter().rev() {
        let _ = match backup.map(TempPath::keep) {
            Some(kept) => kept.map_err(|failure| failure.error).and_then(|backup| fs::rename(backup, &file.target)),
            None => fs::remove_file(&file.target),
        };
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Write};
    use std::path::Path;

    use super::{Interrupt, Stamp, Temporary, commit};

    const NAMES: [&str; 4] = ["a", "b", "fresh", "d"];

    fn staged(folder: &Path, interrupt: &Interrupt) -> Vec<Temporary> {
        let stage = |name: &str| {
            if name != "fresh" {
                std::fs::write(folder.join(name), "old").unwrap();
            }
            let (temporary, mut file) = Temporary::beside(folder.join(name), interrupt).unwrap();
            file.write_all(b"new").unwrap();
            temporary
        };
        NAMES.map(stage).into()
    }

    fn contents(folder: &Path) -> [String; 4] {
        NAMES.map(|name| std::fs::read_to_string(folder.join(name)).unwrap_or("absent".into()))
    }

    #[test]
    fn at_each_step_a_kill_leaves_whole_files_and_a_failure_the_old_ones() {
        let before = ["old", "old", "absent", "old"];
        for failing in 0.. {
            let folder = tempfile::tempdir().unwrap();
            let mut steps = 0..;
            let interrupt = Interrupt::default();
            let result = commit(&staged(folder.path(), &interrupt), &interrupt, || {
                // This is what a kill would leave.
                assert!(contents(folder.path()).iter().zip(before).all(|(now, old)| now == old || now == "new"));
                if steps.next() == Some(failing) { Err(io::Error::other("failed")) } else { Ok(()) }
            });
            let left = folder.path().read_dir().unwrap().count();
            if result.is_ok() {
                assert_eq!((contents(folder.path()), left, failing), (["new"; 4].map(String::from), 4, 12));
                break;
            }
            assert_eq!((contents(folder.path()), left), (before.map(String::from), 3), "step {failing}");
        }
    }

    #[test]
    fn a_file_that_has_changed_stops_them_all() {
        let folder = tempfile::tempdir().unwrap();
        let interrupt = Interrupt::default();
        let mut files = staged(folder.path(), &interrupt);
        files[3].made_from = Stamp::of(&files[3].target).ok();
        std::fs::write(&files[3].target, "old, and more").unwrap();
        assert!(commit(&files, &interrupt, || Ok(())).unwrap_err().to_string().contains("changed"));
        assert_eq!(contents(folder.path()), ["old", "old", "absent", "old, and more"]);
    }
}
