//! Output formats, named by `--format` or by the extension of `-o`.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::common::{Common, screen};
use crate::expression::{Expression, items};
use crate::fields::Scope;
use crate::input::Compression;
use crate::output::{Column, Listing, Output, RowFormat, Shape, Table, Transaction, repeated};

/// Extensions that promise a format. A command that does not write it refuses the name.
const PROMISING: &str = "7z cbh cbv csv doc docx epd fen gif htm html jpeg jpg json jsonl ndjson ods odt parquet pdf pgn png \
    rar si4 si5 sqlite svg tar tex tgz tsv webp xls xlsx xml zip";

/// The formats that games and rows are passed on in.
pub(super) const COPIED: [&str; 5] = ["pgn", "epd", "fen", "csv", "tsv"];

/// A file's extension in lower case. That of a compression is passed over.
pub(super) fn extension(path: Option<&Path>) -> Option<String> {
    let name = path.filter(|path| !path.is_dir())?.file_name()?.to_string_lossy().to_ascii_lowercase();
    name.split_once('.')?
        .1
        .rsplit('.')
        .find(|extension| Compression::of_extension(extension).is_none())
        .map(String::from)
}

/// Refuses a name that promises a format other than these.
pub(super) fn refuse_other(path: Option<&Path>, written: &[&str]) -> anyhow::Result<()> {
    match extension(path).filter(|extension| PROMISING.split(' ').any(|other| other == extension)) {
        Some(extension) if !written.contains(&extension.as_str()) => {
            bail!("this command does not write .{extension}: use another extension")
        }
        _ => Ok(()),
    }
}

/// The format that is named, or else the one that the file's extension names. `copied` are further extensions that fit.
pub(super) fn choose<F: ValueEnum>(
    named: Option<F>,
    path: Option<&Path>,
    copied: &[&str],
) -> anyhow::Result<Option<F>> {
    let format = named.or_else(|| F::from_str(&extension(path)?, true).ok());
    if format.is_none() {
        refuse_other(path, copied).map_err(|error| anyhow::anyhow!("{error}, or name a --format"))?;
    }
    Ok(format)
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum TableFormat {
    Table,
    Csv,
    Tsv,
    #[value(alias = "ndjson", alias = "json")]
    Jsonl,
    #[cfg(feature = "parquet")]
    Parquet,
}

/// A table's formats, and a command's further ones.
#[derive(Clone, Copy)]
enum AnyFormat<Further> {
    Rows(TableFormat),
    Further(Further),
}

pub(super) trait FurtherFormat: ValueEnum + Copy + Send + Sync + 'static {}

impl<F: ValueEnum + Copy + Send + Sync + 'static> FurtherFormat for F {}

impl<F: FurtherFormat> ValueEnum for AnyFormat<F> {
    fn value_variants<'a>() -> &'a [Self] {
        let rows = TableFormat::value_variants().iter().map(|&format| Self::Rows(format));
        rows.chain(F::value_variants().iter().map(|&format| Self::Further(format))).collect::<Vec<_>>().leak()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Rows(format) => format.to_possible_value(),
            Self::Further(format) => format.to_possible_value(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum NoOther {}

impl ValueEnum for NoOther {
    fn value_variants<'a>() -> &'a [Self] {
        &[]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        None
    }
}

// The output of a command that writes a table. Clap would take a doc comment for the command's own.
#[derive(clap::Args)]
pub(super) struct RowOutput<Further: FurtherFormat = NoOther> {
    /// The format [default: by the extension of -o, or table]
    #[arg(long)]
    format: Option<AnyFormat<Further>>,
    /// Write to this file, compressed if its name ends in .zst, .gz, .bz2 or .xz
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write CSV and TSV cells exactly, even those that a spreadsheet would run as formulas
    #[arg(long)]
    exact: bool,
}

impl<Further: FurtherFormat> RowOutput<Further> {
    /// The format, unless it is one of a table.
    pub fn further(&self) -> anyhow::Result<Option<Further>> {
        let format = choose(self.format, self.output.as_deref(), &[])?;
        Ok(if let Some(AnyFormat::Further(format)) = format { Some(format) } else { None })
    }

    fn format(&self) -> anyhow::Result<RowFormat> {
        let Some(AnyFormat::Rows(format)) = choose(self.format, self.output.as_deref(), &[])? else {
            return Ok(RowFormat::Table);
        };
        Ok(match format {
            TableFormat::Table => RowFormat::Table,
            TableFormat::Csv => RowFormat::Csv,
            TableFormat::Tsv => RowFormat::Tsv,
            TableFormat::Jsonl => RowFormat::Jsonl,
            #[cfg(feature = "parquet")]
            TableFormat::Parquet => RowFormat::Parquet,
        })
    }

    /// An aligned table is for people, and so is each further format.
    pub fn is_for_people(&self) -> bool {
        matches!(self.format(), Ok(RowFormat::Table))
    }

    /// For people each by itself, and else as one table. They must then have the same columns.
    pub fn write_listings(&self, listings: Vec<Listing>, out: Output, common: &Common) -> anyhow::Result<Output> {
        if self.is_for_people() {
            let (width, color) = (screen(&out).map(|(width, _)| width), common.colors(&out));
            return Ok(Listing::write_all(&listings, out, width, color)?);
        }
        let shape = self.shape(listings.first().map(|listing| listing.columns.clone()).unwrap_or_default())?;
        let mut table = table(&shape, out)?;
        table.write_all(listings.into_iter().flat_map(|listing| listing.rows))?;
        Ok(table.finish()?)
    }

    pub fn shape(&self, columns: Vec<Column>) -> anyhow::Result<Shape> {
        if let Some(twice) = repeated(&columns) {
            bail!("--columns names `{twice}` twice");
        }
        Ok(Shape::new(columns, self.format()?, self.exact))
    }
}

/// What `--columns` lists, or else the `usual` fields, which are separated by spaces.
pub(super) fn expressions(lists: &[String], usual: &str, scope: Scope) -> anyhow::Result<Vec<Expression>> {
    let items = if lists.is_empty() { usual.split_whitespace().map(String::from).collect() } else { items(lists) };
    items
        .iter()
        .map(|item| Expression::new(item, scope).map_err(|mistake| anyhow::anyhow!("--columns: {mistake}")))
        .collect()
}

pub(super) fn columns(expressions: &[Expression]) -> Vec<Column> {
    expressions.iter().map(|expression| Column::new(&expression.name, expression.kind)).collect()
}

pub(super) fn table(shape: &Shape, out: Output) -> anyhow::Result<Table<'_>> {
    if shape.is_binary() && out.is_terminal {
        bail!("Parquet is not text: name a file with -o");
    }
    let screen = screen(&out).map(|(width, _)| width);
    Ok(Table::new(shape, out, screen)?)
}

/// Opens a table that a run writes beside its output, and writes its heading. It is CSV unless its name says otherwise.
pub(super) fn side_table(
    path: Option<&Path>,
    columns: Vec<Column>,
    files: &mut Transaction,
) -> anyhow::Result<Option<(Shape, Output)>> {
    let Some(path) = path else { return Ok(None) };
    refuse_other(Some(path), &["csv", "tsv", "json", "jsonl", "ndjson"])?;
    let format = match extension(Some(path)).as_deref() {
        Some("tsv") => RowFormat::Tsv,
        Some("json" | "jsonl" | "ndjson") => RowFormat::Jsonl,
        _ => RowFormat::Csv,
    };
    let shape = Shape::new(columns, format, false);
    let out = Table::new(&shape, files.open(Some(path))?, None)?.finish()?;
    Ok(Some((shape, out)))
}
