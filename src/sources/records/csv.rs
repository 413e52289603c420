//! CSV or TSV with a column of games.

use super::cells::{Cells, Trial, try_separators};
use super::content::Content;
use super::frame::Framed;
use super::game_cell::holds_moves;
use super::headings::{Meaning, plain};
use super::hints::Hints;
use super::record::Written;
use crate::chess::notation::characters::{is_space, skip};
use crate::chess::notation::fen;
use crate::chess::pgn::limits;

/// The most cells that a table's layout is told from.
pub(super) const SAMPLE_CELLS: usize = 200_000;

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    pub separator: u8,
    names: Vec<String>,
    game: usize,
    pub(super) content: Content,
}

impl Heading {
    /// The heading of a table of games, if this line is one. `below` is the start of the table's rows.
    pub(super) fn of(line: &str, below: &[u8], hints: &Hints) -> Option<Self> {
        try_separators(line.as_bytes(), below).find_map(|Trial { separator, first: names, second: first_row }| {
            let renamed = hints.renamed(&names);
            renamed.iter().find(|name| matches!(Meaning::of(name), Some((Meaning::Game, _))))?;
            let sample = sample(below, separator, names.len());
            let content = Content::of(&names, &sample, hints)?;
            let Content::Games(layout) = &content else { return None };
            let game = layout.game;
            let is_title = below.starts_with(b"[") && !below.starts_with(b"['")
                || !below.is_empty() && first_row.len() < names.len().min(game + 2);
            // A table of positions may have them under any name, or under none.
            let has_position = |cell: &String| fen::resembles(cell.as_bytes());
            let is_of_positions = first_row.iter().any(has_position)
                && !layout.has_players_and_results()
                && !renamed.iter().any(|name| plain(name).contains("fen"));
            let is_games = match plain(&renamed[game]).as_str() {
                _ if names.len() == 1 => below.starts_with(b"\""),
                _ if is_title => false,
                "pgn" | "movetext" => true,
                _ => sample.iter().any(|row| holds_moves(&row[game], 1)) && !is_of_positions,
            };
            is_games.then_some(Self { separator, names, game, content })
        })
    }

    pub(super) fn next(&self, cells: &mut Cells, input: &[u8], is_last: bool) -> Option<Framed> {
        let rest = skip(input, |c| is_space(c) && c != '\t');
        if rest.len() < input.len() {
            return Some(Framed::Gap(input.len() - rest.len()));
        }
        let window = &input[..input.len().min(limits::GAME_BYTES)];
        let length = cells.read(window).or((is_last || window.len() == limits::GAME_BYTES).then_some(window.len()))?;
        // Files that were joined have their heading again.
        let is_heading = cells.iter().eq(self.names.iter().map(String::as_bytes));
        let is_comment = cells.iter().len() == 1 && (input.starts_with(b"#") || input.starts_with(b"```"));
        Some(if is_heading || is_comment || cells.iter().all(<[u8]>::is_empty) {
            Framed::Gap(length)
        } else {
            Framed::Record(length)
        })
    }

    pub(super) fn write(&self, cells: &mut Cells, row: &str, out: &mut String) -> Result<Written, String> {
        cells.read(row.as_bytes());
        let mut values: Vec<&str> = cells.iter().map(|cell| str::from_utf8(cell).unwrap_or_default()).collect();
        let (found, wanted) = (values.len(), self.names.len());
        if found <= self.game || values.iter().skip(wanted).any(|value| !value.is_empty()) {
            return Err(format!("the row has {found} cells where the heading has {wanted}"));
        }
        let opens_cell = row.starts_with('"') || row.contains(&format!("{}\"", char::from(self.separator)));
        if opens_cell && memchr::memchr_iter(b'"', row.as_bytes()).count() % 2 == 1 {
            return Err("a quote in the row is never closed".into());
        }
        values.resize(wanted, "");
        Ok(self.content.write(&values, out))
    }
}

/// The rows at the start of a table, each with a cell for each column. The last may be cut off.
fn sample(mut rest: &[u8], separator: u8, columns: usize) -> Vec<Vec<String>> {
    let mut cells = Cells::new(separator);
    let mut rows = Vec::new();
    while !rest.is_empty() && rows.len() * columns < SAMPLE_CELLS {
        let length = cells.read(rest);
        let mut row = cells.to_strings();
        row.resize(columns, String::new());
        rows.push(row);
        rest = length.map_or(&[], |length| skip(&rest[length.max(1)..], |c| matches!(c, '\r' | '\n')));
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_games(heading: &str, row: &str) -> bool {
        Heading::of(heading, row.as_bytes(), &Hints::default()).is_some()
    }

    #[test]
    fn a_broken_first_position_makes_no_table_of_games() {
        assert!(!has_games("Id,FEN,Moves,Rating", "7,8/8/2B5/4k3 b - -,Kf6,1500"));
        assert!(has_games("Id,FEN,Moves,Rating", "7,,e4 e5,1500"));
    }

    #[test]
    fn a_position_beyond_the_heading_makes_no_table_of_games() {
        assert!(!has_games("Id,Moves,Rating", "7,Kd1,1500,4k3/8/8/8/8/8/8/4K3 w - -"));
        assert!(has_games("Id,Moves,Rating", "7,Kd1,1500,more"));
    }

    #[test]
    fn a_first_game_without_moves_hides_no_others() {
        assert!(has_games("white,black,moves", "a,b,\nc,d,e4 e5"));
        assert!(!has_games("white,black,moves", "a,b,41\nc,d,23"));
    }
}
