//! What the commands that write tables have in common.

use std::io;
use std::path::PathBuf;

use crate::query::expression::{Expression, items};
use crate::query::fields::Scope;
use crate::run::output::{Column, Columns, Output, RowFormat, Schema, Table, TableStyle, Transaction, repeated};
use crate::run::session::Error;

/// The options of `games` and `moves`.
pub(crate) struct RowOptions {
    /// Lists of fields, tags and expressions. Without any, the table has the usual columns.
    pub columns: Vec<String>,
    pub style: TableStyle,
}

impl RowOptions {
    /// The columns that were asked for, or else the `usual` fields, which are separated by spaces.
    pub(super) fn table(&self, usual: &str, scope: Scope) -> Result<(Vec<Expression>, Schema), Error> {
        let usual = || usual.split_whitespace().map(String::from).collect();
        let items = if self.columns.is_empty() { usual() } else { items(&self.columns) };
        let expressions: Result<Vec<_>, _> = items.iter().map(|item| Expression::new(item, scope)).collect();
        let expressions = expressions.map_err(Error::in_option("columns"))?;
        let columns: Vec<_> = expressions.iter().map(|it| Column::new(&it.name, it.kind)).collect();
        if let Some(twice) = repeated(&columns) {
            return Err(Error::Option { name: "columns", cause: format!("it names `{twice}` twice") });
        }
        Ok((expressions, Schema::new(columns, self.style)))
    }
}

/// A table in a format of text that a run writes beside its output.
pub(crate) struct SideTable {
    pub path: PathBuf,
    pub format: RowFormat,
}

impl SideTable {
    /// Opens the file, and writes the heading.
    pub(super) fn open<Row>(&self, columns: &Columns<Row>, files: &mut Transaction) -> io::Result<(Schema, Output)> {
        let schema = columns.schema(self.format.into());
        let out = Table::new(&schema, files.open_file(&self.path)?)?.finish()?;
        Ok((schema, out))
    }
}
