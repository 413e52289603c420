//! What `filter` does with each game.

use std::io;

use super::part::{Original, Part, Written};
use crate::analysis::curate::{Edits, Order, split_variations};
use crate::chess::game::{Game, Kind, Layout, Needs, Setup};
use crate::chess::notation::Notation;
use crate::chess::pgn::limits;
use crate::commands::copy::{Table, loss, still_valid, within_limits};
use crate::commands::log::Log;
use crate::query::fields::{At, Field};
use crate::query::select::{Mark, Marks};
use crate::run::pipeline::Job;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum GameFormat {
    Pgn,
    /// The tags and the whole move tree
    Jsonl,
    /// Every position of the main line
    Epd,
    /// The last position
    Fen,
    /// A line of bare moves for each game
    Uci,
}

impl GameFormat {
    pub fn extension(self) -> &'static str {
        ["pgn", "jsonl", "epd", "fen", "uci"][self as usize]
    }
}

/// How many games are written for each that is read.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Lines {
    #[default]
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
    pub order: Order,
    pub log: Option<Log>,
    /// A game may still be dropped after it is written, and is then wanted as it was read.
    pub keeps_originals: bool,
    /// A game that is kept may be written again, with what its copies knew.
    pub completes: bool,
    /// All games go to one output in their order, so the comments between them have their place there.
    pub keeps_asides: bool,
}

impl Job for Filter {
    /// The text of the game at hand.
    type State = String;
    type Part = Part;

    fn needs(&self) -> Needs {
        let of_format = match self.format {
            _ if self.layout.is_some() || self.lines != Lines::AsTheyAre => Needs::MOVETEXT,
            Some(GameFormat::Jsonl) => Needs::MOVETEXT,
            Some(GameFormat::Epd | GameFormat::Fen | GameFormat::Uci) => Needs::MOVES,
            Some(GameFormat::Pgn) => Needs::VERDICT,
            None => Needs::PLACE,
        };
        let of_asides = if self.keeps_asides { Needs::ASIDES } else { Needs::PLACE };
        Needs::TAGS | of_format | of_asides | self.edits.needs() | self.order.needs()
    }

    fn fields(&self) -> Vec<&Field> {
        self.edits.fields().chain(&self.split_by).chain(self.order.fields()).collect()
    }

    fn edits(&self) -> bool {
        !self.edits.is_empty() || self.log.is_some()
    }

    fn edit(&self, game: &mut Game, mark: &mut Mark) {
        mark.unedited = self.log.as_ref().map(|_| game.snapshot().into());
        self.edits.apply(game, mark);
    }

    fn work(&self, text: &mut String, games: &mut [Game], marks: Marks) -> io::Result<Part> {
        let mut part = Part::default();
        part.text.reserve(games.iter().map(|game| game.length + 4).sum());
        for (game, mark) in games.iter_mut().zip(marks.iter()) {
            part.originals.extend(self.completes.then(|| Original::of(game, mark)).flatten());
            if game.kind == Kind::Gap {
                copy_aside(game.original(), &mut part.text);
            } else if let Some(loss) = loss(game) {
                part.losses.push(loss);
            } else if mark.is_duplicate {
                part.dropped += 1;
                part.duplicates_table = Table::of(game);
                game.write_original(&mut part.duplicates);
            } else {
                self.add(game, mark, self.copies(game), text, &mut part)?;
            }
        }
        Ok(part)
    }
}

impl Filter {
    pub(super) fn format(&self) -> GameFormat {
        self.format.unwrap_or(GameFormat::Pgn)
    }

    /// A part with one game whose tags have changed.
    pub(super) fn write_anew(&self, game: &mut Game, mark: &Mark) -> io::Result<Part> {
        let mut part = Part::default();
        self.add(game, mark, false, &mut String::new(), &mut part)?;
        Ok(part)
    }

    /// A part with the tree that some games were merged into.
    pub(super) fn write_merged(&self, mut game: Game) -> io::Result<Part> {
        let mut part = Part::default();
        game.standardise();
        self.edits.set_tags(&mut game);
        self.render(&game, &mut String::new(), &mut part.text)?;
        Ok(part)
    }

    fn add(&self, game: &mut Game, mark: &Mark, is_copied: bool, text: &mut String, part: &mut Part) -> io::Result<()> {
        let mut written = self.label(game, mark);
        let unedited = part.unedited;
        self.write(game, is_copied, text, part)?;
        if let Some((log, before)) =
            self.log.as_ref().zip(mark.unedited.as_deref()).filter(|_| part.unedited == unedited)
        {
            log.write_edits(game, before, &mut written.log);
        }
        part.games.push(Written { end: part.text.len(), ..written });
        Ok(())
    }

    /// All that is wanted of a game before it loses tags.
    #[inline]
    fn label(&self, game: &Game, mark: &Mark) -> Written {
        let mut written = Written { serial: mark.serial, ..Written::default() };
        if let Some(field) = &self.split_by {
            written.key = field.text(&At::new(game)).unwrap_or_default();
        }
        if !self.order.is_empty() {
            written.order = self.order.key(game);
        }
        if let Some(serial) = mark.serial.filter(|_| self.completes) {
            // A game that is written again takes its old place among equals.
            written.order.extend(serial.to_be_bytes());
        }
        if self.keeps_originals {
            game.write_original(&mut written.original);
        }
        written
    }

    fn copies(&self, game: &Game) -> bool {
        let has_format = match self.format {
            None => true,
            Some(GameFormat::Pgn) => game.kind == Kind::Game,
            Some(GameFormat::Epd) => game.kind == Kind::Row && game.origin.heading.is_none(),
            Some(GameFormat::Jsonl | GameFormat::Fen | GameFormat::Uci) => false,
        };
        has_format && self.layout.is_none() && self.lines == Lines::AsTheyAre && self.edits.is_empty()
    }

    /// Whether writing the game anew would lose some of its text, or needs a position that it lacks.
    fn is_beyond_editing(&self, game: &Game) -> bool {
        let needs_board = self.lines == Lines::Merged || !matches!(self.format(), GameFormat::Pgn | GameFormat::Jsonl);
        game.damage.is_some() && self.format() == GameFormat::Pgn || game.setup == Setup::Unknown && needs_board
    }

    fn write(&self, game: &mut Game, is_copied: bool, text: &mut String, part: &mut Part) -> io::Result<()> {
        if is_copied || self.is_beyond_editing(game) {
            part.unedited += u64::from(!is_copied);
            if is_copied || self.format() == GameFormat::Pgn {
                let pieces = game.original_and_ending();
                // Text from a code page grows in UTF-8.
                if game.length > limits::GAME_BYTES / 2 {
                    within_limits(game, &pieces.concat())?;
                }
                for piece in pieces {
                    part.text.extend_from_slice(piece.as_bytes());
                }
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
    fn render(&self, game: &Game, text: &mut String, out: &mut Vec<u8>) -> io::Result<()> {
        text.clear();
        match self.format() {
            GameFormat::Pgn => {
                game.write_pgn(self.layout.or((self.lines == Lines::Split).then_some(Layout::STANDARD)), text)
            }
            GameFormat::Epd => game.write_epd(text),
            GameFormat::Fen => game.write_fen(text),
            GameFormat::Uci => game.write_uci(text),
            GameFormat::Jsonl => {
                game.write_json(self.layout.map_or(Notation::STANDARD, |layout| layout.notation), out)?
            }
        }
        if self.format() == GameFormat::Pgn {
            within_limits(game, text)?;
            if self.edits.set_start() {
                still_valid(game, text)?;
            }
        }
        out.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

/// Copies text from between games if it is PGN: a comment or a `%` line. A title or a mail's header is not.
fn copy_aside(text: &str, out: &mut Vec<u8>) {
    if text.starts_with([';', '%', '{']) {
        out.extend_from_slice(text.trim_end().as_bytes());
        out.extend_from_slice(if text.starts_with('%') { b"\n" } else { b"\n\n" });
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
    fn edits(&self) -> bool {
        !self.0.is_empty()
    }

    fn edit(&self, game: &mut Game, mark: &mut Mark) {
        self.0.apply(game, mark);
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<u64> {
        Ok(games.len() as u64)
    }

    fn prints(_: &u64) -> bool {
        false
    }
}
