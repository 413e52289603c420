//! Where the games of `filter` go: into one output, or into many files.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::part::{Part, Written};
use crate::commands::copy::Headings;
use crate::run::output::{Output, Split, safe_name};

/// The digits of a part's number, unless there are more parts.
const DIGITS: usize = 4;

pub(super) enum Destination<'a> {
    One { out: Output, headings: Headings },
    Many { files: Split<'a>, names: Names, every: Option<NonZeroU64>, headings: HashMap<String, Headings> },
}

impl Destination<'_> {
    /// `before` games have been written.
    pub fn write(&mut self, part: &Part, before: u64) -> io::Result<()> {
        match self {
            Self::One { out, headings } => {
                out.copied().write_all(headings.lead(part.table.as_ref())?.as_bytes())?;
                out.copied().write_all(&part.text)
            }
            Self::Many { files, names, every, headings } => {
                let mut start = 0;
                for (Written { end, key, .. }, number) in part.games.iter().zip(before..) {
                    let key = every.map_or_else(|| key.clone(), |every| format!("{:0DIGITS$}", number / every + 1));
                    if part.table.is_some() {
                        let lead = headings.entry(key.clone()).or_default().lead(part.table.as_ref())?;
                        files.append(&key, || names.path(&key), lead.as_bytes())?;
                    }
                    files.append(&key, || names.path(&key), &part.text[start..*end])?;
                    start = *end;
                }
                Ok(())
            }
        }
    }
    /// The one file that is written, if it is one.
    pub fn path(&self) -> Option<&Path> {
        if let Self::One { out, .. } = self { out.path() } else { None }
    }

    /// Gives the one output, or stages the many.
    pub fn finish(self) -> io::Result<Option<Output>> {
        match self {
            Self::One { out, .. } => Ok(Some(out)),
            Self::Many { mut files, names, every, .. } => {
                // Numbers of one length sort as they count.
                let digits = files.count().to_string().len();
                if every.is_some() && digits > DIGITS {
                    files.rename(|number| names.path(&format!("{number:0digits$}")))?;
                }
                files.stage().map(|()| None)
            }
        }
    }
}

/// What stands before and after the key in the names of a split's files.
pub(super) struct Names {
    before: String,
    after: String,
}

impl Names {
    /// `-o` is a pattern with braces, a folder, or a name that gets the key before its extension.
    pub fn new(output: Option<&Path>, extension: &str) -> Self {
        let path = output.unwrap_or(Path::new("."));
        let (text, name) = (path.to_string_lossy(), path.file_name().unwrap_or_default().to_string_lossy());
        if let Some((before, (_, after))) =
            text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        {
            return Self { before: before.into(), after: after.into() };
        }
        match name.find('.').filter(|&dot| dot > 0 && !path.is_dir() && !text.ends_with(std::path::is_separator)) {
            Some(dot) => {
                Self { before: format!("{}-", &text[..text.len() - name.len() + dot]), after: name[dot..].into() }
            }
            None => Self { before: path.join("").to_string_lossy().into(), after: format!(".{extension}") },
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        [self.before.as_str(), &safe_name(key), &self.after].concat().into()
    }
}
