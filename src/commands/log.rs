//! `--log`: a row for each change that a game gets.

use std::collections::BTreeMap;
use std::io;

use super::SideTable;
use crate::chess::game::{Game, Node, Snapshot};
use crate::chess::notation::Notation;
use crate::chess::pgn::Header;
use crate::query::value::{Type, Value};
use crate::run::output::{Columns, Output, Schema, Transaction};

pub(crate) struct Log {
    columns: Columns<'static, Row>,
    schema: Schema,
}

struct Row {
    file: String,
    game: u64,
    kind: &'static str,
    tag: Option<String>,
    ply: Option<usize>,
    old: Option<String>,
    new: Option<String>,
}

fn columns() -> Columns<'static, Row> {
    let mut columns = Columns::<Row>::new();
    columns.add("file", Type::Text, |row| Value::text(Some(&row.file)));
    columns.add("game", Type::Integer, |row| Value::integer(Some(row.game)));
    columns.add("change", Type::Text, |row| Value::Word(row.kind));
    columns.add("tag", Type::Text, |row| Value::text(row.tag.as_ref()));
    columns.add("ply", Type::Integer, |row| Value::integer(row.ply));
    columns.add("old", Type::Text, |row| Value::text(row.old.as_ref()));
    columns.add("new", Type::Text, |row| Value::text(row.new.as_ref()));
    columns
}

/// One change of a game.
pub(super) struct Change<'a> {
    pub kind: &'static str,
    pub tag: Option<&'a str>,
    pub ply: Option<usize>,
    pub old: Option<&'a str>,
    pub new: Option<&'a str>,
}

impl Log {
    /// Opens a log. The file that comes with it already has its heading.
    pub(super) fn open(table: &SideTable, files: &mut Transaction) -> io::Result<(Self, Output)> {
        let columns = columns();
        let (schema, out) = table.open(&columns, files)?;
        Ok((Self { columns, schema }, out))
    }

    pub(super) fn write(&self, game: &Game, Change { kind, tag, ply, old, new }: Change, out: &mut String) {
        let [tag, old, new] = [tag, old, new].map(|text| text.map(String::from));
        let row = Row { file: game.origin.name.clone(), game: game.place.game, kind, tag, ply, old, new };
        self.schema.write_row(self.columns.cells(&row), out);
    }

    /// All that has changed since a snapshot.
    pub(super) fn write_edits(&self, game: &Game, Snapshot { tags, nodes }: &Snapshot, out: &mut String) {
        let (before, after) = (Header { text: &game.text, tags }, game.header());
        let mut names: Vec<&str> = Vec::new();
        for (name, _) in before.pairs().chain(after.pairs()) {
            let (old, new) = (before.named(name), after.named(name));
            if old != new && !names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                names.push(name);
                self.write(
                    game,
                    Change { kind: "tag", tag: Some(name), ply: None, old: old.as_deref(), new: new.as_deref() },
                    out,
                );
            }
        }
        if *nodes == game.nodes {
            return;
        }
        let kept = game.main_nodes().filter(|node| matches!(node, Node::Move(_) | Node::Unplayed(_))).count();
        let mut notes = Notes::new();
        gather(nodes, &game.text, kept, &mut notes, 0);
        gather(&game.nodes, &game.text, kept, &mut notes, 1);
        for ((ply, kind), [old, new]) in notes.iter().filter(|(_, [old, new])| old != new) {
            let [old, new] = [old, new].map(|text| Some(text.trim()).filter(|text| !text.is_empty()));
            self.write(game, Change { kind, tag: None, ply: Some(*ply), old, new }, out);
        }
    }
}

/// The old and the new text, by the ply of the main line that it follows and by its kind.
type Notes = BTreeMap<(usize, &'static str), [String; 2]>;

/// Spells out a tree's notes and, as one more, all that follows the plies that are `kept`.
fn gather(nodes: &[Node], text: &str, kept: usize, notes: &mut Notes, side: usize) {
    let mut plies = 0;
    for (node, depth) in Node::with_depths(nodes) {
        plies += usize::from(depth == 0 && matches!(node, Node::Move(_) | Node::Unplayed(_)));
        let key = match node {
            _ if plies > kept => (kept + 1, "cut"),
            _ if depth > 0 => (plies, "variation"),
            Node::Comment(_) => (plies, "comment"),
            Node::Nag(_) => (plies, "nag"),
            _ => continue,
        };
        let out = &mut notes.entry(key).or_default()[side];
        out.extend((!out.ends_with('(') && node != Node::Close).then_some(' '));
        match node {
            Node::Move(ply) => Notation::STANDARD.write_ply(ply, out),
            Node::Comment(span) if key.1 != "comment" => out.extend(["{", span.text(text).trim(), "}"]),
            Node::Comment(span) | Node::Unplayed(span) => out.push_str(span.text(text).trim()),
            Node::Nag(nag) => out.push_str(&format!("${nag}")),
            Node::Open => out.push('('),
            Node::Close => out.push(')'),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;
    use crate::run::output::RowFormat;

    #[test]
    fn each_edit_is_a_row_with_the_old_and_the_new_value() {
        let mut game = game("[Site \"Varna\"][Round \"1\"]\n\n1. e4! {best} (1. d4 {too} d5) e5 2. Nf3 {x} Nc6 *");
        let unedited = game.snapshot();
        game.set_tag("Site", "Sofia");
        game.set_tag("Round", "1");
        game.strip_variations();
        game.strip_nags();
        game.cut(2);
        let mut rows = String::new();
        Log { columns: columns(), schema: columns().schema(RowFormat::Csv.into()) }
            .write_edits(&game, &unedited, &mut rows);
        let rows: Vec<&str> = rows.lines().map(|row| row.split_once(",1,").unwrap().1).collect();
        assert_eq!(rows, ["tag,Site,,Varna,Sofia", "nag,,1,$1,", "variation,,1,(d4 {too} d5),", "cut,,3,Nf3 {x} Nc6,"]);
    }
}
