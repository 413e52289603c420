//! Output formats, named by `--format` or by the extension of `-o`.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ValueEnum;

use super::common::screen;
use crate::fields::{Field, Scope};
use crate::output::{Column, Output, RowFormat, Shape, Table};

/// The format that a file's extension names, by its name or an alias. A compression's extension is passed over.
pub(super) fn by_extension<F: ValueEnum>(path: Option<&Path>) -> Option<F> {
    let name = path?.file_name()?.to_string_lossy().to_ascii_lowercase();
    let extension =
        name.split_once('.')?.1.rsplit('.').find(|extension| !matches!(*extension, "zst" | "gz" | "bz2" | "xz"))?;
    F::from_str(extension, true).ok()
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Table,
    Csv,
    Tsv,
    #[value(alias = "ndjson", alias = "json")]
    Jsonl,
    #[cfg(feature = "parquet")]
    Parquet,
}

// The output of `games` and `moves`. Clap would take a doc comment for the command's own.
#[derive(clap::Args)]
pub(super) struct RowOutput {
    /// The format [default: by the extension of -o, or table]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, compressed if its name ends in .zst, .gz, .bz2 or .xz
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write CSV and TSV cells exactly, even those that a spreadsheet would run as formulas
    #[arg(long)]
    exact: bool,
}

impl RowOutput {
    fn format(&self) -> RowFormat {
        match self.format.or_else(|| by_extension(self.output.as_deref())).unwrap_or(Format::Table) {
            Format::Table => RowFormat::Table,
            Format::Csv => RowFormat::Csv,
            Format::Tsv => RowFormat::Tsv,
            Format::Jsonl => RowFormat::Jsonl,
            #[cfg(feature = "parquet")]
            Format::Parquet => RowFormat::Parquet,
        }
    }

    pub fn is_for_people(&self) -> bool {
        self.format() == RowFormat::Table
    }

    pub fn shape(&self, columns: Vec<Column>) -> anyhow::Result<Shape> {
        if let Some((_, twice)) = columns
            .iter()
            .enumerate()
            .find(|(index, column)| columns[..*index].iter().any(|other| other.name == column.name))
        {
            bail!("--columns names `{}` twice", twice.name);
        }
        Ok(Shape::new(columns, self.format(), self.exact))
    }
}

/// Fields by names of our own, which are separated by spaces.
pub(super) fn fields(names: &str, scope: Scope) -> Vec<Field> {
    names
        .split_whitespace()
        .map(|name| Field::named(name, scope).unwrap_or_else(|error| unreachable!("{error}")))
        .collect()
}

pub(super) fn columns(fields: &[Field]) -> Vec<Column> {
    fields.iter().map(|field| Column::new(&field.name, field.kind())).collect()
}

pub(super) fn table(shape: &Shape, out: Output) -> anyhow::Result<Table<'_>> {
    if shape.is_binary() && out.is_terminal {
        bail!("Parquet is not text: name a file with -o");
    }
    let screen = screen(&out).map(|(width, _)| width);
    Ok(Table::new(shape, out, screen)?)
}
