//! `filter`: the selected games, copied or written anew.

use std::io;

use super::copy::{Table, loss, within_limits};
use crate::curate::{Edits, split_variations};
use crate::fields::{At, Field};
use crate::game::{Game, Kind, Layout, Needs, Setup};
use crate::notation::Notation;
use crate::pgn::limits;
use crate::pipeline::{Job, Problem};

#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub(crate) enum GameFormat {
    Pgn,
    /// The tags and the whole move tree
    #[value(alias = "ndjson", alias = "json")]
    Jsonl,
    /// Every position of the main line
    Epd,
    /// The last position
    Fen,
}

impl GameFormat {
    pub fn extension(self) -> &'static str {
        ["pgn", "jsonl", "epd", "fen"][self as usize]
    }
}

/// How many games are written for each that is read.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Lines {
    AsTheyAre,
    Split,
    Merged,
}

pub(crate) struct Filter {
    /// `None` keeps games as games, and rows as rows unless they are edited.
    pub format: Option<GameFormat>,
    pub edits: Edits,
    /// `None` keeps the movetext as it was written, unless an edit changes it.
    pub layout: Option<Layout>,
    pub lines: Lines,
    /// What names each game's file.
    pub split_by: Option<Field>,
}

/// A game in [`Part::text`].
pub(crate) struct Written {
    pub end: usize,
    /// The value of `split_by`.
    pub key: String,
}

#[derive(Default)]
pub(crate) struct Part {
    pub text: Vec<u8>,
    pub games: Vec<Written>,
    /// The table from which rows were copied into `text`.
    pub table: Option<Table>,
    /// Duplicates, as they were read.
    pub duplicates: String,
    pub duplicates_table: Option<Table>,
    pub dropped: u64,
    pub to_merge: Vec<Game<'static>>,
    /// Games too damaged to be edited, which were copied if the format is PGN.
    pub unedited: u64,
    pub losses: Vec<Problem>,
}

impl Job for Filter {
    /// The text of the game at hand.
    type State = String;
    type Part = Part;

    fn needs(&self) -> Needs {
        let of_format = match self.format {
            _ if self.layout.is_some() || self.lines != Lines::AsTheyAre => Needs::MOVETEXT,
            Some(GameFormat::Jsonl) => Needs::MOVETEXT,
            Some(GameFormat::Epd | GameFormat::Fen) => Needs::MOVES,
            Some(GameFormat::Pgn) => Needs::VERDICT,
            None => Needs::PLACE,
        };
        Needs::TAGS | of_format | self.edits.needs()
    }

    fn fields(&self) -> Vec<&Field> {
        self.edits.fields().chain(&self.split_by).collect()
    }

    fn edit(&self, game: &mut Game) {
        self.edits.apply(game);
    }

    fn work(&self, text: &mut String, games: &mut [Game]) -> io::Result<Part> {
        let mut part = Part::default();
        part.text.reserve(games.iter().map(|game| game.length + 4).sum());
        for game in games {
            if let Some(loss) = loss(game) {
                part.losses.push(loss);
            } else if game.is_duplicate {
                part.dropped += 1;
                part.duplicates_table = Table::of(game);
                game.write_original(&mut part.duplicates);
            } else {
                let key = self.split_by.as_ref().and_then(|field| field.text(&At::new(game))).unwrap_or_default();
                self.write(game, text, &mut part)?;
                part.games.push(Written { end: part.text.len(), key });
            }
        }
        Ok(part)
    }
}

impl Filter {
    fn format(&self) -> GameFormat {
        self.format.unwrap_or(GameFormat::Pgn)
    }

    fn copies(&self, game: &Game) -> bool {
        let has_format = match self.format {
            None => true,
            Some(GameFormat::Pgn) => game.kind == Kind::Game,
            Some(GameFormat::Epd) => game.kind == Kind::Row && game.origin.heading.is_none(),
            Some(GameFormat::Jsonl | GameFormat::Fen) => false,
        };
        has_format && self.layout.is_none() && self.lines == Lines::AsTheyAre && self.edits.is_empty()
    }

    /// Whether writing the game anew would lose some of its text, or needs a position that it lacks.
    fn is_beyond_editing(&self, game: &Game) -> bool {
        let needs_board = self.lines == Lines::Merged || matches!(self.format(), GameFormat::Epd | GameFormat::Fen);
        game.damage.is_some() && self.format() == GameFormat::Pgn || game.setup == Setup::Unknown && needs_board
    }

    fn write(&self, game: &mut Game, text: &mut String, part: &mut Part) -> io::Result<()> {
        let is_copied = self.copies(game);
        if is_copied || self.is_beyond_editing(game) {
            part.unedited += u64::from(!is_copied);
            if is_copied || self.format() == GameFormat::Pgn {
                text.clear();
                game.write_original(text);
                // Text from a code page grows in UTF-8.
                if game.length > limits::GAME_BYTES / 2 {
                    within_limits(game, text)?;
                }
                part.text.extend_from_slice(text.as_bytes());
            }
            if is_copied && part.table.is_none() {
                part.table = Table::of(game);
            }
            return Ok(());
        }
        self.edits.finish(game);
        if game.kind == Kind::Row && self.format() == GameFormat::Pgn {
            game.standardise();
        }
        match self.lines {
            Lines::AsTheyAre => self.render(game, text, &mut part.text),
            Lines::Split => split_variations(game, |line| self.render(line, text, &mut part.text)),
            Lines::Merged => {
                part.to_merge.push(game.clone().into_owned());
                Ok(())
            }
        }
    }

    /// `text` is only scratch.
    pub fn render(&self, game: &Game, text: &mut String, out: &mut Vec<u8>) -> io::Result<()> {
        text.clear();
        match self.format() {
            GameFormat::Pgn => {
                game.write_pgn(self.layout.or((self.lines == Lines::Split).then_some(Layout::STANDARD)), text)
            }
            GameFormat::Epd => game.write_epd(text),
            GameFormat::Fen => game.write_fen(text),
            GameFormat::Jsonl => {
                game.write_json(self.layout.map_or(Notation::STANDARD, |layout| layout.notation), out)?
            }
        }
        if self.format() == GameFormat::Pgn {
            within_limits(game, text)?;
        }
        out.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

/// `--count`.
pub(crate) struct Count(pub Edits);

impl Job for Count {
    type State = ();
    type Part = u64;

    fn needs(&self) -> Needs {
        self.0.needs()
    }

    fn fields(&self) -> Vec<&Field> {
        self.0.fields().collect()
    }

    /// Edits decide which games are duplicates.
    fn edit(&self, game: &mut Game) {
        self.0.apply(game);
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<u64> {
        Ok(games.len() as u64)
    }

    fn prints(_: &u64) -> bool {
        false
    }
}
