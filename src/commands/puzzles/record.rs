//! A puzzle with its source, and how each format spells it.

use xxhash_rust::xxh3::xxh3_64;

use crate::analysis::annotate::Puzzle;
use crate::chess::game::{Game, Layout, Node};
use crate::chess::notation::{Notation, epd, fen, write};
use crate::chess::pgn::Key;
use crate::chess::rules::{Move, Ply, Position};
use crate::query::classify::motif::Line;
use crate::query::classify::{puzzle, tags};
use crate::query::value::Type::{Boolean, Integer, Text};
use crate::query::value::Value;
use crate::render::diagram::Figure;
use crate::render::diagram::sheet::Exercise;
use crate::run::output::Columns;
use crate::support::text::printable;

const ID_LETTERS: usize = 10;

pub(super) struct Record {
    /// Letters that follow from the solver's position alone.
    pub id: String,
    /// The position before the opponent's move, that move, and the solution.
    before: Position,
    lead_in: Move,
    line: Line,
    /// The form that UCI takes in the game.
    uci: Notation,
    themes: String,
    address: Option<String>,
    /// The game's players and occasion, in words.
    source: String,
    /// The game's tags of the standard's roster.
    roster: Vec<(Key, String)>,
    file: String,
    game: u64,
    /// The game's move in the solver's position.
    played: Option<String>,
    pub is_missed: bool,
}

fn id(position: &Position) -> String {
    let digits = std::iter::successors(Some(xxh3_64(fen::identity(position).as_bytes())), |hash| Some(hash / 26));
    digits.take(ID_LETTERS).map(|hash| char::from(b'a' + (hash % 26) as u8)).collect()
}

/// On Lichess, an address can name the side and the move to show.
fn address(game: &Game, ply: usize) -> Option<String> {
    let address = game.address()?;
    let is_lichess_game = address.strip_prefix("https://lichess.org/").is_some_and(|id| id.len() == 8);
    let side = game.turn_after(ply).pick("", "/black");
    Some(if is_lichess_game && game.has_usual_start() { format!("{address}{side}#{ply}") } else { address.into() })
}

impl Record {
    pub fn new(game: &Game, puzzle: &Puzzle) -> Self {
        let header = game.header();
        let line = puzzle.line(game);
        let roster = Key::ROSTER.iter().filter(|&&key| key != Key::Result);
        Self {
            id: id(&line.positions[0]),
            before: game.positions().nth(puzzle.ply - 1).unwrap_or(game.start),
            lead_in: game.line[puzzle.ply - 1].played(),
            themes: puzzle::all_themes(&line),
            line,
            uci: game.notation(Notation::Uci),
            address: address(game, puzzle.ply),
            source: tags::citation(game),
            roster: roster.filter_map(|&key| Some((key, header.get(key)?.into()))).collect(),
            file: game.origin.name.clone(),
            game: game.place.game,
            played: game.line.get(puzzle.ply).map(|&ply| Notation::STANDARD.format_ply(ply)),
            is_missed: puzzle.is_missed(game),
        }
    }

    fn start(&self) -> &Position {
        &self.line.positions[0]
    }

    fn plies(&self) -> impl Iterator<Item = Ply> {
        let around = self.line.positions.windows(2);
        self.line.moves.iter().zip(around).map(|(&played, around)| Ply::new(&around[0], played, &around[1]))
    }

    /// The opponent's move and the solution, as Lichess lists them.
    fn uci_moves(&self) -> String {
        let solution = self.plies().map(|ply| self.uci.format_ply(ply));
        [self.uci.format(&self.before, self.lead_in)].into_iter().chain(solution).collect::<Vec<_>>().join(" ")
    }

    /// The first five are those of Lichess's export.
    pub fn columns() -> Columns<'static, Self> {
        let mut columns = Columns::<Self>::new();
        columns.add("PuzzleId", Text, |record| Value::Word(&record.id));
        columns.add("FEN", Text, |record| Value::text(Some(fen::to_string(&record.before))));
        columns.add("Moves", Text, |record| Value::text(Some(record.uci_moves())));
        columns.add("Themes", Text, |record| Value::Word(&record.themes));
        columns.add("GameUrl", Text, |record| Value::text(record.address.as_deref()));
        columns.add("Source", Text, |record| Value::text(Some(&*record.source)));
        columns.add("SourceFile", Text, |record| Value::text(Some(&*record.file)));
        columns.add("SourceGame", Integer, |record| Value::integer(Some(record.game)));
        columns.add("Played", Text, |record| Value::word(record.played.as_deref()));
        columns.add("Missed", Boolean, |record| Value::Boolean(record.is_missed));
        columns
    }

    /// What PGN has as tags and EPD as operations.
    fn details(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let details = [
            ("PuzzleId", Some(&*self.id)),
            ("Themes", Some(&*self.themes)),
            ("GameUrl", self.address.as_deref()),
            ("Source", Some(&*self.source)),
            ("Played", self.played.as_deref()),
            ("Missed", Some(if self.is_missed { "true" } else { "false" })),
        ];
        details.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    /// A game from the solver's position, whose moves are the solution.
    pub fn write_pgn(&self, out: &mut String) {
        let mut game = Game::empty();
        game.start = *self.start();
        self.roster.iter().for_each(|(key, value)| game.set_tag(key.name(), value));
        if self.uci == Notation::Uci960 {
            game.set_tag(Key::Variant.name(), "Chess960");
        }
        game.set_tag(Key::SetUp.name(), "1");
        game.set_tag(Key::Fen.name(), &fen::to_string(self.start()));
        self.details().for_each(|(name, value)| game.set_tag(name, value));
        game.replace_nodes(self.plies().map(Node::Move).collect());
        game.standardise();
        game.write_pgn(Some(Layout::STANDARD), out);
    }

    pub fn write_epd(&self, out: &mut String) {
        let moves: Vec<String> = self.plies().map(|ply| Notation::STANDARD.format_ply(ply)).collect();
        epd::write_with_counters(self.start(), &mut fen::Writer::new(), out);
        epd::write_operation("bm", &moves[0], out);
        epd::write_operation("pv", &moves.join(" "), out);
        if self.line.ends_in_mate() {
            epd::write_operation("dm", &moves.len().div_ceil(2).to_string(), out);
        }
        epd::write_operation("id", &self.id, out);
        self.details().for_each(|(name, value)| epd::write_operation(name, value, out));
        out.push('\n');
    }

    pub fn exercise(&self, number: u64) -> Exercise {
        let bottom = self.start().turn;
        let figure = Figure { bottom, last_move: Some(self.lead_in), ..Figure::new(*self.start()) };
        let moves = write::line(self.start(), self.line.moves.iter().copied());
        Exercise { number, figure, solution: Some(format!("{moves} ({})", printable(&self.source))) }
    }
}
