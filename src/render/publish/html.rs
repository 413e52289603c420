//! Pages that need no network. Games read as an article, and with scripts a board follows the reader.

use std::io::{self, Write};

use askama::Template;

use super::article::{Article, Block, Kind, Span};
use super::publication::Entry;
use super::table::{self, Cell, PrintedTable};
use super::{Design, Publication};
use crate::render::diagram::{Phrase, graph, live};

const PAGE_STYLE: &str = include_str!("page.css");
const TABLE_STYLE: &str = include_str!("table.css");
const SCRIPT: &str = include_str!("page.js");

#[derive(Template)]
#[template(path = "article.html")]
struct Body<'a> {
    article: &'a Article,
    design: &'a Design,
}

fn class(kind: &Kind) -> String {
    match kind {
        Kind::MainLine => "main".into(),
        Kind::Note => "note".into(),
        Kind::Variation(depth) => format!("variation depth-{depth}"),
        Kind::Error => "error".into(),
    }
}

#[derive(Template)]
#[template(path = "publication.html")]
struct Page<'a> {
    publication: &'a Publication<String>,
    contents: Vec<Entry<'a>>,
    design: &'a Design,
}

#[derive(Template)]
#[template(path = "tables.html")]
struct PageOfTables<'a> {
    tables: &'a [PrintedTable],
    is_wide: bool,
}

#[derive(Template)]
#[template(path = "table.html")]
struct Section<'a> {
    table: &'a PrintedTable,
    /// Tells its rows from those of the page's other tables.
    number: usize,
    /// The element of its title.
    level: &'a str,
    /// The columns as they are shown. The points follow the name, so that both can stay in view.
    order: Vec<usize>,
    name_length: usize,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r##"{% if let Some((row, name)) = opponent %}<a href="#row-{{ table }}-{{ row + 1 }}" title="{{ name }}">{{ text }}</a>{% else %}{{ text }}{% endif %}"##
)]
struct LinkedCell<'a> {
    text: &'a str,
    table: usize,
    opponent: Option<(usize, &'a str)>,
}

impl Section<'_> {
    fn class(&self, column: &usize) -> &'static str {
        match self.table.columns[*column].kind {
            table::Kind::Name => "name",
            table::Kind::Text => "text",
            table::Kind::Number => "number",
            table::Kind::Points => "points",
            table::Kind::Results => "results",
        }
    }

    fn cell(&self, cell: &Cell) -> String {
        let names = self.table.column_of(table::Kind::Name);
        let opponent = cell.opponent.zip(names).map(|(row, names)| (row, &*self.table.rows[row][names].text));
        LinkedCell { text: &cell.text, table: self.number, opponent }.to_string()
    }
}

fn tables<'a>(tables: &'a [PrintedTable], level: &'a str) -> Vec<Section<'a>> {
    let section = |(table, number): (&'a PrintedTable, usize)| {
        let name = table.column_of(table::Kind::Name);
        let mut order = Vec::from_iter(0..table.columns.len());
        if let Some((name, points)) =
            name.zip(table.column_of(table::Kind::Points)).filter(|(name, points)| name < points)
        {
            order[name + 1..=points].rotate_right(1);
        }
        Section { table, number, level, order, name_length: name.map_or(0, |name| table.length(name)) }
    };
    tables.iter().zip(1..).map(section).collect()
}

pub(crate) fn article(article: &Article, design: &Design) -> String {
    Body { article, design }.to_string()
}

/// There must be an article.
pub(crate) fn write(publication: &Publication<String>, design: &Design, out: &mut impl Write) -> io::Result<()> {
    Page { publication, contents: publication.contents(), design }.write_into(out)
}

/// Writes a page that has only tables, and needs no script.
pub(crate) fn write_tables(tables: &[PrintedTable], out: &mut impl Write) -> io::Result<()> {
    let is_wide = tables.iter().any(PrintedTable::is_wide);
    PageOfTables { tables, is_wide }.write_into(out)
}
