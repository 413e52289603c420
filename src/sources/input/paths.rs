//! From the paths that a user gives to the files that are read.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::Compression;
use crate::sources::databases::{self, Family};

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Stdin,
    /// `size` is known for a regular file. A file that is `optional` was found in a folder under a name that does not
    /// promise chess, and is passed over if it holds none.
    File {
        path: PathBuf,
        size: Option<u64>,
        optional: bool,
    },
    /// The files of one database, each with its ending.
    Database {
        family: Family,
        index: PathBuf,
        parts: Vec<(&'static str, PathBuf)>,
    },
    /// FENs given on the command line, one a line.
    Positions(String),
    /// The content of a file, in memory.
    Bytes {
        name: String,
        bytes: Arc<[u8]>,
    },
    /// A table from the program that has embedded us.
    #[cfg(feature = "parquet")]
    Table(super::ArrowStream),
    Unreadable {
        name: String,
        cause: String,
    },
}

/// Whether a name promises chess (`Some(true)`), may hold it (`Some(false)`), or is of no interest.
pub(super) fn promises_chess(name: &str) -> Option<bool> {
    match extension(name)?.as_str() {
        "pgn" | "fen" | "epd" | "cbv" | "cbh" | "si4" | "si5" => Some(true),
        "csv" | "tsv" | "zip" => Some(false),
        _ => None,
    }
}

/// Beside PGN, such a file is more often an export of the same games than further ones.
fn may_be_table(name: &str) -> Option<bool> {
    matches!(extension(name)?.as_str(), "json" | "jsonl" | "ndjson" | "parquet" | "trf").then_some(true)
}

/// A name's ending in lower case. An ending of compression, such as `.gz`, is passed over.
fn extension(name: &str) -> Option<String> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
    let mut extensions = name.rsplit('.').skip_while(|extension| Compression::of_extension(extension).is_some());
    extensions.next().filter(|_| !name.starts_with('.') && name.contains('.')).map(String::from)
}

/// The paths with each pattern such as `*.pgn` replaced by what it matches, since Windows leaves that to the program.
/// A path that exists, or that matches nothing, stays as it is.
fn with_wildcards_expanded(paths: &[PathBuf]) -> Vec<PathBuf> {
    let expanded = |path: &PathBuf| matches_of(path).filter(|found| !found.is_empty()).unwrap_or(vec![path.clone()]);
    paths.iter().flat_map(expanded).collect()
}

fn matches_of(path: &Path) -> Option<Vec<PathBuf>> {
    let pattern = path.to_str().filter(|pattern| pattern.contains(['*', '?']) && !path.exists())?;
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // Brackets are common in the names of folders, and no wildcards on Windows.
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options).ok()?;
    Some(found.map(|path| path.unwrap_or_else(|unreadable| unreadable.path().into())).collect())
}

/// Whether a file is an archive of ChessBase whose database lies beside it.
fn is_unpacked(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cbv"))
        && ["cbh", "CBH"].iter().any(|ending| path.with_extension(ending).is_file())
}

/// A database is read once, however many of its files are named.
fn without_repeated_databases(inputs: Vec<Input>) -> Vec<Input> {
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for input in inputs {
        let is_new = match &input {
            Input::Database { index, .. } => seen.insert(index.canonicalize().unwrap_or_else(|_| index.clone())),
            _ => true,
        };
        kept.extend(is_new.then_some(input));
    }
    kept
}

impl Input {
    /// Folders are searched in sorted order, without their hidden parts.
    pub fn expand(paths: &[PathBuf]) -> Vec<Self> {
        let mut inputs = Vec::new();
        for path in &with_wildcards_expanded(paths) {
            match path.metadata() {
                _ if path.as_os_str() == "-" => inputs.push(Self::Stdin),
                Ok(metadata) if metadata.is_dir() => Self::search(path, &mut inputs),
                Ok(metadata) => {
                    inputs.push(Self::file(path.clone(), metadata.is_file().then_some(metadata.len()), false))
                }
                Err(error) => inputs.push(Self::unreadable(path, &error)),
            }
        }
        without_repeated_databases(inputs)
    }

    /// The same input in a form that can be read twice. A pipe is read into memory.
    pub fn rereadable(self) -> Self {
        let mut bytes = Vec::new();
        let read = match &self {
            Self::Stdin => io::stdin().read_to_end(&mut bytes),
            Self::File { path, size: None, .. } => File::open(path).and_then(|mut pipe| pipe.read_to_end(&mut bytes)),
            _ => return self,
        };
        match read {
            Ok(_) => Self::Bytes { name: self.name(), bytes: bytes.into() },
            Err(error) => Self::Unreadable { name: self.name(), cause: error.to_string() },
        }
    }

    /// A file, or the database that it is a part of.
    fn file(path: PathBuf, size: Option<u64>, optional: bool) -> Self {
        match databases::index_of(&path).filter(|_| size.is_some()) {
            Some((family, index)) => Self::Database { family, parts: databases::parts_of(family, &index), index },
            None => Self::File { path, size, optional },
        }
    }

    fn search(folder: &Path, inputs: &mut Vec<Self>) {
        let before = inputs.len();
        Self::search_for(promises_chess, folder, inputs);
        if inputs.len() == before {
            Self::search_for(may_be_table, folder, inputs);
        }
        if inputs.len() == before {
            inputs.push(Self::unreadable(
                folder,
                &"the folder has no .pgn, .fen, .epd, .csv, .zip, .json or .parquet file, and no database",
            ));
        }
    }

    fn search_for(promise: fn(&str) -> Option<bool>, folder: &Path, inputs: &mut Vec<Self>) {
        let shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !entry.file_name().to_string_lossy().starts_with('.') && entry.file_name() != "__MACOSX"
        };
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(shown) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    if let Some(promised) = promise(&entry.file_name().to_string_lossy()) {
                        let size = entry.metadata().ok().map(|metadata| metadata.len());
                        if !is_unpacked(entry.path()) {
                            inputs.push(Self::file(entry.into_path(), size, !promised));
                        }
                    }
                }
                Err(error) if error.loop_ancestor().is_none() => {
                    inputs.push(Self::unreadable(
                        error.path().unwrap_or(folder),
                        &error.io_error().map_or(error.to_string(), ToString::to_string),
                    ));
                }
                _ => {}
            }
        }
    }

    fn unreadable(path: &Path, cause: &impl ToString) -> Self {
        Self::Unreadable { name: path.display().to_string(), cause: cause.to_string() }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::File { path, .. } | Self::Database { index: path, .. } => path.display().to_string(),
            Self::Positions(_) => "<argument>".into(),
            Self::Bytes { name, .. } => name.clone(),
            #[cfg(feature = "parquet")]
            Self::Table(_) => "<table>".into(),
            Self::Unreadable { name, .. } => name.clone(),
        }
    }

    pub fn size(&self) -> Option<u64> {
        match self {
            Self::Stdin => None,
            Self::File { size, .. } => *size,
            Self::Database { parts, .. } => {
                Some(parts.iter().filter_map(|(_, path)| path.metadata().ok()).map(|metadata| metadata.len()).sum())
            }
            Self::Positions(text) => Some(text.len() as u64),
            Self::Bytes { bytes, .. } => Some(bytes.len() as u64),
            #[cfg(feature = "parquet")]
            Self::Table(_) => None,
            Self::Unreadable { .. } => Some(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_stands_for_its_files_and_one_without_any_for_itself() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("club [2024]");
        std::fs::create_dir(&folder).unwrap();
        for name in ["b.pgn", "a.pgn", ".hidden.pgn", "c.txt"] {
            std::fs::write(folder.join(name), "").unwrap();
        }
        let expanded = with_wildcards_expanded(&["*.pgn", "*.epd"].map(|pattern| folder.join(pattern)));
        assert_eq!(expanded, ["a.pgn", "b.pgn", "*.epd"].map(|name| folder.join(name)));
    }
}
