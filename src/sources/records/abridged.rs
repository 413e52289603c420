//! The rows of a table of games with only the tags that bear on their verdicts.
//!
//! Writing and reading all tags takes longer than the replay. A run that only counts clean games therefore tries
//! each row abridged, and reads it whole if it is not clean.

use foldhash::HashSet;

use super::content::Content;
use super::game_cell::cleaned;
use super::layout::{Layout, Source};
use super::record::Written;
use super::row;
use crate::chess::pgn::limits;
use crate::chess::tuned::JUDGED_TAGS;

/// With no more tags, and none longer, a row stays below all limits on a game.
const MOST_TAGS: usize = 256;

pub(crate) struct Abridged {
    layout: Layout,
    columns: Vec<usize>,
}

impl Abridged {
    /// The bytes that a cell may have. A longer one may be a finding by itself.
    pub const LONGEST_CELL: usize = limits::LINE_BYTES / 4;

    /// `None` for a table of positions, and for one in which the name of a tag may cause a finding.
    pub fn of(content: &Content) -> Option<Self> {
        let Content::Games(whole) = content else { return None };
        let is_usual = |name: &str| {
            name.len() < Self::LONGEST_CELL
                && name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let usual = whole.tags.iter().filter(|tag| is_usual(&tag.name));
        let different: HashSet<String> = usual.map(|tag| tag.name.to_ascii_lowercase()).collect();
        if different.len() < whole.tags.len() || different.len() > MOST_TAGS {
            return None;
        }
        let mut layout = Layout::clone(whole);
        layout.tags.retain(|tag| JUDGED_TAGS.contains(&tag.key));
        let sources = layout.tags.iter().map(|tag| tag.source).chain(layout.players.into_iter().flatten());
        let mut columns: Vec<usize> = sources.flat_map(Source::columns).collect();
        columns.extend(layout.result.iter().flat_map(|result| result.columns()));
        columns.push(layout.game);
        columns.sort_unstable();
        columns.dedup();
        Some(Self { layout, columns })
    }

    /// The columns whose cells are needed.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// The column of the games themselves.
    pub fn game_column(&self) -> usize {
        self.layout.game
    }

    /// Appends a row's game, and says whether it has done so. Only the needed cells have to be filled in.
    pub fn write(&self, cells: &[impl AsRef<str>], out: &mut String) -> bool {
        let game = cells[self.layout.game].as_ref();
        // Tags in the game's own text might repeat one that is left out.
        game.len() < limits::LINE_BYTES
            && !cleaned(game).starts_with('[')
            && matches!(row::write(&self.layout, cells, out), Written::Text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn abridged(heading: &str, row: &str) -> Option<String> {
        let [names, row] = [heading, row].map(|line| Vec::from_iter(line.split(';').map(String::from)));
        let abridged = Abridged::of(&Content::of(&names, std::slice::from_ref(&row), &Default::default())?)?;
        let needed = |column: usize| if abridged.columns().contains(&column) { row[column].as_str() } else { "" };
        let mut text = String::new();
        abridged.write(&Vec::from_iter((0..row.len()).map(needed)), &mut text).then_some(text)
    }

    #[test]
    fn only_the_tags_that_are_judged_are_written() {
        let text = abridged("Event;white_id;black_id;winner;Date;moves", "Cup;ann;bob;bob;2024-03-09;e4 e5");
        assert_eq!(text.unwrap(), "[Result \"0-1\"]\n[Date \"2024.03.09\"]\n\n1. e4 e5 0-1");
    }

    #[test]
    fn a_table_with_a_name_that_stands_twice_is_read_whole() {
        assert_eq!(abridged("Board;board;moves", "1;2;e4 e5"), None);
    }
}
