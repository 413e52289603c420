//! What the commands that write tables have in common.

use std::io;
use std::path::PathBuf;

use crate::query::expression::{Expression, items};
use crate::query::fields::Scope;
use crate::run::output::{Column, Columns, Output, RowFormat, Schema, Table, TableStyle, Transaction, repeated};
use crate::run::session::Error;

/// The options of `games`.
pub(crate) struct RowOptions {
    /// Lists of fields, tags and expressions. Without any, the table has the usual columns.
    pub columns: Vec<String>,
    pub style: TableStyle,
}

/// The columns that `lists` ask for, or else the `usual` fields, which are separated by spaces. Each is taken in
/// `scope` if that has it, and else in the `narrowest`.
pub(super) fn expressions(
    lists: &[String],
    usual: &str,
    [scope, narrowest]: [Scope; 2],
) -> Result<Vec<Expression>, Error> {
    let items = if lists.is_empty() { usual.split_whitespace().map(String::from).collect() } else { items(lists) };
    let compile = |item: &String| Expression::new(item, scope).or_else(|_| Expression::new(item, narrowest));
    let expressions = items.iter().map(compile).collect::<Result<Vec<_>, _>>().map_err(Error::in_option("columns"))?;
    match repeated(&heads(&expressions)) {
        Some(twice) => Err(Error::Option { name: "columns", cause: format!("it names `{twice}` twice") }),
        None => Ok(expressions),
    }
}

pub(super) fn heads(expressions: &[Expression]) -> Vec<Column> {
    let head = |expression: &Expression| Column {
        is_board: expression.is_board(),
        ..Column::new(&expression.name, expression.kind)
    };
    expressions.iter().map(head).collect()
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
