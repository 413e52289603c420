//! Where output goes, and its format, which `--format` or the extension of `-o` names.

use std::path::{Path, PathBuf};

use super::choices::{Choice, choice};
use crate::commands::SideTable;
use crate::run::output::{RowFormat, Sink, Stream, TableStyle, extension};
use crate::run::session::Error;

/// Extensions that promise a format. A command that does not write it refuses the name.
const PROMISING: &str = "7z cbh cbv csv doc docx epd fen gif htm html jpeg jpg json jsonl ndjson ods odt parquet pdf pgn png \
    rar si4 si5 sqlite svg tar tex tgz tsv webp xls xlsx xml zip";

/// The formats that games and rows are passed on in.
pub(super) const COPIED: [&str; 5] = ["pgn", "epd", "fen", "csv", "tsv"];

/// The file of `-o`, or else standard output.
pub(super) fn sink(path: Option<PathBuf>) -> Sink {
    path.map_or_else(|| Sink::Stream(Stream::stdout()), Sink::File)
}

/// Standard output, or what an embedding program has put in its place.
#[derive(Default)]
pub(super) struct Stdout(pub Option<Stream>);

impl Stdout {
    /// The file of `-o`, or else this.
    pub fn or_file(self, path: Option<PathBuf>) -> Sink {
        self.0.filter(|_| path.is_none()).map_or_else(|| sink(path), Sink::Stream)
    }
}

/// Refuses a name that promises a format other than these.
pub(super) fn refuse_other(path: Option<&Path>, written: &[&str]) -> Result<(), Error> {
    match path.and_then(extension).filter(|extension| PROMISING.split(' ').any(|other| other == extension)) {
        Some(extension) if !written.contains(&extension.as_str()) => {
            Err(Error::Usage(format!("this command does not write .{extension}: use another extension")))
        }
        _ => Ok(()),
    }
}

/// The format that is named, or else the one that the file's extension names. `copied` are further extensions that fit.
pub(super) fn choose<F: Choice>(named: Option<F>, path: Option<&Path>, copied: &[&str]) -> Result<Option<F>, Error> {
    let format = named.or_else(|| F::named(&extension(path?)?));
    if format.is_none() {
        refuse_other(path, copied).map_err(|error| Error::Usage(format!("{error}, or name a --format")))?;
    }
    Ok(format)
}

// The output of a command that writes a table. Clap would take a doc comment for the command's own.
#[derive(clap::Args)]
pub(super) struct RowOutput<Format: Choice = RowFormat> {
    /// The format [default: by the extension of -o, or table]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Write to this file, compressed if its name ends in .zst, .gz, .bz2 or .xz
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write CSV and TSV cells exactly, even those that a spreadsheet would run as formulas
    #[arg(long, hide_short_help = true)]
    pub exact: bool,
}

impl<Format: Choice> RowOutput<Format> {
    pub fn format(&self) -> Result<Option<Format>, Error> {
        choose(self.format, self.output.as_deref(), &[])
    }

    pub fn sink(self) -> Sink {
        sink(self.output)
    }
}

impl RowOutput {
    pub fn style(&self) -> Result<TableStyle, Error> {
        Ok(TableStyle { format: self.format()?.unwrap_or(RowFormat::Table), exact: self.exact })
    }
}

/// A table that a run writes beside its output is CSV, unless its name says otherwise.
pub(super) fn side_table(path: Option<PathBuf>) -> Result<Option<SideTable>, Error> {
    let Some(path) = path else { return Ok(None) };
    refuse_other(Some(&path), &["csv", "tsv", "json", "jsonl", "ndjson"])?;
    let format = match extension(&path).as_deref() {
        Some("tsv") => RowFormat::Tsv,
        Some("json" | "jsonl" | "ndjson") => RowFormat::Jsonl,
        _ => RowFormat::Csv,
    };
    Ok(Some(SideTable { path, format }))
}
