//! Tells from a table's heading and its first rows whether it holds games or positions.

use super::game_cell::{end_of, has_tags, holds_moves, shows};
use super::headings::{Headings, Meaning};
use super::hints::Hints;
use super::layout::{Board, Layout};
use super::positions::{self, Positions};
use super::record::Written;
use super::row;
use crate::chess::notation::fen;

/// The rows that are replayed to tell a game's first position from its last.
const REPLAYED_ROWS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Games(Box<Layout>),
    Positions(Positions),
}

impl Content {
    /// Each row of the sample has a cell for each name. `None` if no column holds games or positions.
    pub fn of(names: &[String], sample: &[Vec<String>], hints: &Hints) -> Option<Self> {
        let headings = Headings::new(hints.renamed(names));
        let game = game_column(&headings, sample);
        let finals: Vec<usize> = game.map(|game| final_positions(&headings, game, sample)).unwrap_or_default();
        let starts = headings.matching(|meaning| matches!(meaning, Meaning::Fen | Meaning::StartFen));
        let start = starts.into_iter().find(|column| !finals.contains(column));
        let layout = game.map(|game| Layout::new(&headings, Board { game, start, finals }, sample, hints, names));
        match (layout, start) {
            (Some(layout), Some(fen)) if are_positions(&headings, &layout, fen, sample) => {
                let moves = game.filter(|&game| !headings.is_named(game, &["pgn"]));
                Some(Self::Positions(Positions { names: headings.names, fen, moves }))
            }
            (Some(layout), _) => Some(Self::Games(layout.into())),
            (None, fen) => Some(Self::Positions(Positions { names: headings.names, fen: fen?, moves: None })),
        }
    }

    /// Appends a row's game or position. For a row that has none, it appends the cells themselves.
    pub fn write(&self, cells: &[impl AsRef<str>], out: &mut String) -> Written {
        let layout = match self {
            Self::Games(layout) => layout,
            Self::Positions(positions) => return positions.write(cells, out),
        };
        let written = row::write(layout, cells, out);
        if matches!(written, Written::NoGame) {
            positions::write_row(cells, out);
        }
        written
    }

    /// What the columns leave in doubt.
    pub fn warnings(&self) -> &[String] {
        if let Self::Games(layout) = self { &layout.warnings } else { &[] }
    }
}

/// The first column with the name of a game and moves in it. A column `moves` may as well count them.
fn game_column(headings: &Headings, sample: &[Vec<String>]) -> Option<usize> {
    let is_usual = |column: usize| headings.is_named(column, &["pgn", "movetext", "moves"]);
    // A table with a row for each move has a column such as `san` too.
    let has_games =
        |&column: &usize| sample.iter().any(|row| holds_moves(&row[column], if is_usual(column) { 1 } else { 2 }));
    let candidates = headings.all(Meaning::Game);
    let is_count = |column: usize| sample.iter().any(|row| row[column].parse::<f64>().is_ok());
    let may_have_games = |&column: &usize| is_usual(column) && !is_count(column);
    candidates.iter().copied().find(has_games).or_else(|| candidates.into_iter().find(may_have_games))
}

/// The columns of FENs that some row's moves lead to, from the usual start or from another of those columns.
fn final_positions(headings: &Headings, game: usize, sample: &[Vec<String>]) -> Vec<usize> {
    let starts = headings.matching(|meaning| matches!(meaning, Meaning::Fen | Meaning::StartFen));
    let is_final = |&column: &usize| {
        let rows = sample.iter().filter(|row| !row[column].is_empty() && !row[game].is_empty());
        rows.take(REPLAYED_ROWS).any(|row| {
            let others = starts.iter().filter(|&&other| other != column).map(|&other| row[other].as_str());
            let mut ends = [""].into_iter().chain(others).filter_map(|start| end_of(&row[game], start));
            ends.any(|end| shows(&row[column], &end))
        })
    };
    headings.all(Meaning::Fen).into_iter().filter(is_final).collect()
}

/// Whether a table with FENs and moves is one of positions, such as puzzles. Games have players and a result, tags of
/// their own, or rows that start as usual.
fn are_positions(headings: &Headings, layout: &Layout, fen: usize, sample: &[Vec<String>]) -> bool {
    let game = layout.game;
    let with_moves = || sample.iter().filter(|row| !row[game].is_empty());
    let is_playable = |row: &Vec<String>| has_tags(&row[game]) || end_of(&row[game], &row[fen]).is_some();
    if headings.is_named(game, &["movetext"]) || layout.has_players_and_results() {
        return false;
    }
    if headings.is_named(game, &["pgn"]) {
        return !with_moves().take(REPLAYED_ROWS).any(is_playable);
    }
    let lacking = with_moves().filter(|row| !row[fen].contains('/') && !fen::resembles(row[fen].as_bytes())).count();
    2 * lacking < with_moves().count().max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MATED: &str = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    const BEFORE: &str = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";

    /// What the first row becomes, and the warnings. Cells are parted by `;`.
    fn read_with(hints: &Hints, lines: &[&str]) -> (String, Vec<String>) {
        let rows: Vec<Vec<String>> = lines.iter().map(|line| line.split(';').map(String::from).collect()).collect();
        let content = Content::of(&rows[0], &rows[1..], hints).unwrap();
        let mut out = String::new();
        content.write(&rows[1], &mut out);
        (out.split_whitespace().collect::<Vec<_>>().join(" "), content.warnings().into())
    }

    fn read(lines: &[&str]) -> String {
        let (text, warnings) = read_with(&Hints::default(), lines);
        assert_eq!(warnings, [""; 0]);
        text
    }

    #[test]
    fn columns_become_tags_and_bare_moves_get_numbers() {
        assert_eq!(
            read(&["white_elo;date;note;result;moves", "1500.0;2024-03-09;;1-0;e4 e5 Nf3"]),
            r#"[WhiteElo "1500"] [Date "2024.03.09"] [Result "1-0"] 1. e4 e5 2. Nf3 1-0"#
        );
    }

    #[test]
    fn a_game_keeps_its_own_tags_and_start() {
        let row = "b;8/8/8/8/8/8/8/8;7;[White \"a\"]\n\n1. e4 *";
        assert_eq!(read(&["white;fen;id;pgn", row]), r#"[White "a"] [id "7"] 1. e4 *"#);
    }

    #[test]
    fn a_column_under_another_name_gives_its_tag_and_stays_too() {
        assert_eq!(
            read(&["winner;white_id;black_rating;moves;san", "ann;ann;1,850;2;e4 e5"]),
            r#"[White "ann"] [BlackElo "1850"] [Result "1-0"] [winner "ann"] [white_id "ann"] [black_rating "1,850"] [moves "2"] 1. e4 e5 1-0"#
        );
    }

    #[test]
    fn one_persons_games_get_their_sides_from_the_colour() {
        let text = read(&["opponent;colour;opponent_rating;result;moves", "bob;Black;1400;won;e4 e5"]);
        assert!(text.starts_with(r#"[White "bob"] [WhiteElo "1400"] [opponent"#) && text.ends_with("e5 0-1"), "{text}");
    }

    #[test]
    fn a_fen_that_the_moves_lead_to_is_no_start() {
        let game = format!("1. f3 e5 2. g4 Qh4#;{MATED}");
        assert_eq!(read(&["moves;fen", &game]), format!(r#"[FinalFEN "{MATED}"] 1. f3 e5 2. g4 Qh4# *"#));
        let set_up = format!("g4 Qh4#;{MATED};{BEFORE}");
        assert!(read(&["movetext;fen;FEN", &set_up]).ends_with(&format!(r#"[FEN "{BEFORE}"] 2. g4 Qh4# *"#)));
    }

    #[test]
    fn a_puzzle_stays_a_row() {
        assert_eq!(read(&["Id;FEN;Moves", &format!("a,b;{BEFORE};g2g4 d8h4")]), format!("\"a,b\",{BEFORE},g2g4 d8h4"));
    }

    #[test]
    fn what_is_in_doubt_is_named_with_the_flag_that_settles_it() {
        let lines = ["player1;player2;result;date;moves", "ann;bob;loss;03/09/2024;e4"];
        let (_, warnings) = read_with(&Hints::default(), &lines);
        let flags =
            ["--read-as 'player1=White' --read-as 'player2=Black'", "--read-as 'result=white_result'", "--date-order"];
        assert!(
            warnings.len() == 3 && warnings.iter().zip(flags).all(|(text, flag)| text.contains(flag)),
            "{warnings:?}"
        );
        let renames = [("player1", "White"), ("player2", "Black"), ("result", "white_result")];
        let hints = Hints {
            renames: renames.map(|(old, new)| (old.into(), new.into())).into(),
            date_order: Some(crate::sources::records::DateOrder::MonthFirst),
        };
        let settled =
            r#"[Result "0-1"] [White "ann"] [Black "bob"] [white_result "loss"] [Date "2024.03.09"] 1. e4 0-1"#;
        assert_eq!(read_with(&hints, &lines), (settled.into(), Vec::new()));
    }
}
