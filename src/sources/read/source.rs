//! What the first bytes of an input say about the rest of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use encoding_rs::Encoding;

use super::BLOCK;
use super::rows::{Rows, Table};
use crate::chess::game::Needs;
use crate::chess::game::Origin;
use crate::chess::notation::characters::{is_space, skip};
use crate::chess::notation::{San, fen};
use crate::chess::pgn::{Span, boundary, tag};
use crate::sources::input::foreign;
use crate::sources::records::{Content, Hints, Nature, Positions, Records, Trial, try_separators};
use crate::support::text::{decode, guess_code_page};

pub(crate) const NO_CHESS: &str =
    "no chess found: this is not PGN, FEN, EPD or a table with a column named pgn, moves or FEN";

#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Games,
    /// FEN or EPD, one position a line.
    Lines,
    Table(Table),
    /// A table of games.
    Records(Box<Records>),
}

/// One input, or one member of a zip archive.
#[derive(Debug)]
pub(crate) struct Source {
    pub origin: Origin,
    pub layout: Layout,
    /// The bytes of any title and table heading above the first position, and the lines in them.
    pub preamble: usize,
    pub preamble_lines: u64,

    /// `None` if the head is all UTF-8. A later game that is not has its code page guessed from its own text.
    pub code_page: Option<&'static Encoding>,
    /// Lines end in a carriage return alone.
    pub bare_returns: bool,
    /// For a table of positions that is not CSV: the shape of the rows that its records become.
    converted_rows: Option<Table>,
    /// What the columns of a table leave in doubt.
    pub warnings: Vec<String>,
    pub is_database: bool,
    pub harvest: Arc<Harvest>,
}

/// What the records of a table have held so far.
#[derive(Debug, Default)]
pub(crate) struct Harvest {
    has_games: AtomicBool,
    has_others: AtomicBool,
}

impl Harvest {
    pub(super) fn note(&self, is_game: bool) {
        let flag = if is_game { &self.has_games } else { &self.has_others };
        // Only the first record writes, since threads that share a written flag slow each other down.
        if !flag.load(Relaxed) {
            flag.store(true, Relaxed);
        }
    }

    /// Whether there were records, and none of them held a game.
    pub fn is_barren(&self) -> bool {
        self.has_others.load(Relaxed) && !self.has_games.load(Relaxed)
    }
}

impl Source {
    pub(super) fn new(name: String, layout: Layout) -> Self {
        Self {
            origin: Origin { name, is_converted: matches!(layout, Layout::Records(_)), ..Origin::NONE.clone() },
            layout,
            preamble: 0,
            preamble_lines: 0,

            code_page: None,
            bare_returns: false,
            converted_rows: None,
            warnings: Vec::new(),
            is_database: false,
            harvest: Arc::default(),
        }
    }

    /// A position a line, whatever the lines hold.
    pub fn of_positions(name: String) -> Self {
        Self::new(name, Layout::Lines)
    }

    /// A database or a table that is no text, whose records come in batches.
    pub fn of_batches(name: String, nature: &Nature) -> Self {
        let mut source = Self::new(name, Layout::Games);
        source.origin.is_converted = true;
        match nature {
            Nature::Database => source.is_database = true,
            Nature::Games(warnings) => source.warnings.clone_from(warnings),
            Nature::Positions(positions) => source.convert_to_rows(positions),
        }
        source
    }

    fn of_records(name: String, records: Records) -> Self {
        let content = records.content().cloned();
        let mut source = Self::new(name, Layout::Records(records.into()));
        match &content {
            Some(Content::Positions(positions)) => source.convert_to_rows(positions),
            Some(content) => source.warnings = content.warnings().into(),
            None => {}
        }
        source
    }

    fn convert_to_rows(&mut self, positions: &Positions) {
        self.origin.heading = Some(positions.heading());
        self.converted_rows =
            Some(Table::new(Positions::SEPARATOR, positions.names.clone(), positions.fen, positions.moves));
    }

    /// The error says what a foreign file is and how to get PGN from it.
    pub fn sniff(
        name: String,
        head: &[u8],
        code_page: Option<&'static Encoding>,
        hints: &Hints,
    ) -> Result<Self, &'static str> {
        let lines = || head.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
        let is_tag = |line: &[u8]| tag::opening(skip(line, is_space)).is_ok();
        // In a cell of a table, each quote is doubled.
        let is_quoted = |line: &[u8]| line.split(|&byte| byte != b'"').all(|quotes| quotes.len() % 2 == 0);
        let tagged = lines().any(|line| is_tag(line) && !is_quoted(line));
        if let Some(advice) = foreign::by_content(head).or_else(|| foreign::by_extension(&name).filter(|_| !tagged)) {
            return Err(advice);
        }
        let bare_returns = memchr::memchr(b'\n', head).is_none() && head.contains(&b'\r');
        let code_page = code_page.or_else(|| guess_code_page(head));
        if let Some((preamble, records)) = records(head, code_page, hints) {
            let preamble_lines =
                memchr::memchr_iter(if bare_returns { b'\r' } else { b'\n' }, &head[..preamble]).count() as u64;
            return Ok(Self { code_page, bare_returns, preamble, preamble_lines, ..Self::of_records(name, records) });
        }
        let mut source = Self { code_page, bare_returns, ..Self::new(name, Layout::Games) };
        let starts_game = |line: &[u8]| {
            Some(skip(line, is_space)).is_some_and(|line| line.starts_with(b"1.") && boundary::starts_movetext(line))
        };
        let mut before_games = lines().take_while(|line| !tagged && !is_tag(line) && !starts_game(line));
        if let Some((start, layout)) = before_games.find_map(|line| source.positions_from(line, head)) {
            let line_end = if bare_returns { b'\r' } else { b'\n' };
            source = Self {
                layout,
                preamble: start,
                preamble_lines: memchr::memchr_iter(line_end, &head[..start]).count() as u64,
                ..source
            };
        }
        Ok(source)
    }

    /// The bytes of each of its blocks. The lanes, and the memory for what is made of a block, go by its games.
    pub fn block_size(&self, head: &[u8], needs: Needs, wanted_games: usize) -> usize {
        let games = match self.layout {
            Layout::Games => memchr::memmem::find_iter(head, "[Event ").count(),
            Layout::Lines | Layout::Table(_) => bytecount::count(head, b'\n'),
            Layout::Records(_) => 0,
        };
        // What is made of comments grows with their text.
        let most = if needs.includes(Needs::MOVETEXT) { BLOCK } else { 2 * BLOCK };
        head.len().checked_div(games).map_or(BLOCK, |length| (wanted_games * length).clamp(BLOCK / 8, most))
    }

    /// The reader of its rows, if it is a file of positions.
    pub(super) fn rows(&self) -> Option<Rows<'_>> {
        match &self.layout {
            Layout::Games | Layout::Records(_) => self.converted_rows.as_ref().map(|table| Rows::new(Some(table))),
            Layout::Lines => Some(Rows::new(None)),
            Layout::Table(table) => Some(Rows::new(Some(table))),
        }
    }

    /// Turns bare carriage returns into line feeds, where they end the lines.
    pub fn mend_line_ends(&self, text: &mut [u8]) {
        if self.bare_returns {
            for byte in text {
                *byte = if *byte == b'\r' { b'\n' } else { *byte };
            }
        }
    }

    /// If this line is a table's heading or holds a position: where the rows start, and their layout.
    fn positions_from(&mut self, line: &[u8], head: &[u8]) -> Option<(usize, Layout)> {
        let place = Span::locate(line, head).range();
        let line = skip(line, |c| is_space(c) && c != '\t');
        let decoded = decode(line, self.code_page);
        let is_heading = |cell: &[u8]| {
            cell.len() < 20
                && cell
                    .split(|byte| !byte.is_ascii_alphabetic())
                    .any(|word| word.eq_ignore_ascii_case(b"fen") || word.eq_ignore_ascii_case(b"epd"))
        };
        let next_line = head[place.end..]
            .split(|byte| b"\r\n".contains(byte))
            .find(|line| line.iter().any(u8::is_ascii_alphanumeric));
        let trials = try_separators(decoded.as_bytes(), next_line.unwrap_or_default());
        for Trial { separator, first: cells, second: below } in trials.filter(|it| line.contains(&it.separator)) {
            let exact = cells.iter().position(|cell| cell.eq_ignore_ascii_case("fen"));
            let named =
                || (0..cells.len()).find(|&column| is_heading(cells[column].as_bytes()) && holds_fen(&below, column));
            // Any heading will do above a column of positions, but a title has no cell over each column.
            let unnamed = || {
                let full = cells.len() == below.len()
                    && cells.iter().all(|cell| !cell.is_empty() && !fen::resembles(cell.as_bytes()));
                (0..cells.len())
                    .find(|&column| full && holds_fen(&below, column))
                    .filter(|_| !line.starts_with(b"#") && !is_epd(next_line.unwrap_or_default(), separator))
            };
            if let Some(fen) = exact.or_else(named).or_else(unnamed) {
                let moves = cells.iter().position(|cell| cell.eq_ignore_ascii_case("moves"));
                self.origin.heading = Some(decoded.to_string());
                return Some((place.end, Layout::Table(Table::new(separator, cells, fen, moves))));
            }
            if let Some(fen) =
                (0..cells.len()).find(|&column| holds_fen(&cells, column)).filter(|_| !is_epd(line, separator))
            {
                self.origin.heading = Some(String::new());
                return Some((place.start, Layout::Table(headless(&cells, separator, fen))));
            }
        }
        // A first line with a few ranks is a broken position, not a title.
        let ranks = line
            .split(|&byte| byte == b'/')
            .take_while(|rank| rank.iter().take(1).all(|byte| b"pnbrqkPNBRQK12345678".contains(byte)));
        let broken = ranks.count() > 3 && !line.starts_with(b"/");
        (fen::resembles(line) || broken).then_some((place.start, Layout::Lines))
    }
}

/// If this is a table of games: where its records start, and their format.
fn records(head: &[u8], code_page: Option<&'static Encoding>, hints: &Hints) -> Option<(usize, Records)> {
    /// The lines of titles and comments that may stand above a table.
    const TITLES: usize = 8;
    let lines = head.split(|byte| b"\r\n".contains(byte)).map(|line| skip(line, |c| is_space(c) && c != '\t'));
    for line in lines.filter(|line| !line.is_empty()).take(TITLES + 1) {
        let place = Span::locate(line, head).range();
        if let Some(records) = Records::of_json(&head[place.start..], hints) {
            return Some((place.start, records));
        }
        if line.starts_with(b"[") || line.starts_with(b"1.") {
            break;
        }
        let below = decode(skip(&head[place.end..], |c| matches!(c, '\r' | '\n')), code_page);
        if let Some(records) = Records::under(&decode(line, code_page), below.as_bytes(), hints) {
            return Some((place.end, records));
        }
    }
    None
}

fn holds_fen(cells: &[String], column: usize) -> bool {
    cells.get(column).is_some_and(|cell| fen::resembles(cell.as_bytes()))
}

/// A position first, then operations or comments rather than cells.
fn is_epd(line: &[u8], separator: u8) -> bool {
    let Some(end) = fen::length(line) else { return fen::resembles(line) && separator == b';' };
    let after = line[end..].strip_prefix(&[separator]);
    after.is_none_or(|cells| {
        separator == b';'
            && crate::chess::notation::epd::operations(cells).next().is_some_and(|(_, operands)| !operands.is_empty())
    })
}

/// A table without a heading. The older Lichess puzzle exports are such, and get the names of the newer.
fn headless(cells: &[String], separator: u8, fen: usize) -> Table {
    let is_move = |word: &str| San::from_word(word.as_bytes()).is_some();
    let moves = cells.get(fen + 1).filter(|cell| cell.split(' ').all(is_move)).map(|_| fen + 1);
    let puzzle = [
        "PuzzleId",
        "FEN",
        "Moves",
        "Rating",
        "RatingDeviation",
        "Popularity",
        "NbPlays",
        "Themes",
        "GameUrl",
        "OpeningTags",
    ];
    let name = |column: usize| match puzzle.get(column).filter(|_| moves == Some(2) && cells.len() >= 9) {
        Some(name) => name.to_string(),
        None if column == fen => "FEN".into(),
        None if Some(column) == moves => "Moves".into(),
        None => (column + 1).to_string(),
    };
    Table::new(separator, (0..cells.len()).map(name).collect(), fen, moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shorter_the_games_the_smaller_the_blocks() {
        let size = |text: String| {
            Source::sniff(String::new(), text.as_bytes(), None, &Hints::default()).unwrap().block_size(
                text.as_bytes(),
                Needs::MOVES,
                512,
            )
        };
        let games = |length: usize| format!("[Event \"?\"]\n\n{{{}}} *\n\n", " ".repeat(length)).repeat(9);
        assert_eq!([size(games(3000)), size(games(200)), size("1. e4 *\n".repeat(9))], [2 * BLOCK, 512 * 219, BLOCK]);
        let long = games(3000);
        let source = Source::sniff(String::new(), long.as_bytes(), None, &Hints::default()).unwrap();
        assert_eq!(source.block_size(long.as_bytes(), Needs::MOVETEXT, 512), BLOCK);
        assert_eq!(size("4k3/8/8/8/8/8/8/4K3 w - - 0 1\n".repeat(9)), BLOCK / 8);
    }
}
