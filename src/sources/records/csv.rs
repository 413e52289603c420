//! CSV or TSV with a column of games.

use super::cells::{Cells, Trial, try_separators};
use super::columns::{self, game_column, is_move};
use super::frame::Framed;
use super::record::Written;
use crate::chess::notation::characters::{is_space, skip};
use crate::chess::pgn::{boundary, limits};

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    pub separator: u8,
    names: Vec<String>,
    tag_names: Vec<String>,
    game: usize,
}

impl Heading {
    /// A table with a column of FENs is one of positions, unless its games have tags of their own.
    pub(super) fn of(line: &str, below: &[u8]) -> Option<Self> {
        try_separators(line.as_bytes(), below).find_map(|Trial { separator, first: names, second: first_row }| {
            let game = game_column(names.iter().map(String::as_str))?;
            let first_game = first_row.get(game).map_or("", String::as_str);
            let is_named = |wanted: &str| names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
            let has_moves = first_game.starts_with("1.") && boundary::starts_movetext(first_game.as_bytes())
                || first_game.split(' ').all(is_move);
            let is_games = match () {
                () if names.len() == 1 => below.starts_with(b"\""),
                // This is the title of a file of PGN.
                () if below.starts_with(b"[") || !below.is_empty() && first_row.len() < names.len().min(game + 2) => {
                    false
                }
                () if is_named("movetext") => true,
                () if is_named("pgn") => !is_named("fen") || first_game.starts_with('['),
                () => has_moves && !holds_position(&names, &first_row),
            };
            let tag_names = names.iter().map(|name| columns::tag_name(name).into()).collect();
            is_games.then_some(Self { separator, names, tag_names, game })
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
        let values: Vec<&str> = cells.iter().map(|cell| str::from_utf8(cell).unwrap_or_default()).collect();
        let (found, wanted) = (values.len(), self.names.len());
        if found <= self.game || values.iter().skip(wanted).any(|value| !value.is_empty()) {
            return Err(format!("the row has {found} cells where the heading has {wanted}"));
        }
        let opens_cell = row.starts_with('"') || row.contains(&format!("{}\"", char::from(self.separator)));
        if opens_cell && memchr::memchr_iter(b'"', row.as_bytes()).count() % 2 == 1 {
            return Err("a quote in the row is never closed".into());
        }
        let others = self.tag_names.iter().zip(&values).enumerate().filter(|(column, _)| *column != self.game);
        Ok(columns::write(values[self.game], others.map(|(_, (name, value))| (name.as_str(), *value)), out))
    }
}

/// Under its own name, a broken FEN counts too.
fn holds_position(names: &[String], row: &[String]) -> bool {
    row.iter().any(|cell| crate::chess::notation::fen::resembles(cell.as_bytes()))
        || names.iter().zip(row).any(|(name, cell)| name.eq_ignore_ascii_case("fen") && cell.contains('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_first_position_makes_no_table_of_games() {
        assert!(Heading::of("Id,FEN,Moves,Rating", b"7,8/8/2B5/4k3 b - -,Kf6,1500").is_none());
        assert!(Heading::of("Id,FEN,Moves,Rating", b"7,,e4 e5,1500").is_some());
    }

    #[test]
    fn a_position_beyond_the_heading_makes_no_table_of_games() {
        assert!(Heading::of("Id,Moves,Rating", b"7,Kd1,1500,4k3/8/8/8/8/8/8/4K3 w - -").is_none());
        assert!(Heading::of("Id,Moves,Rating", b"7,Kd1,1500,more").is_some());
    }
}
