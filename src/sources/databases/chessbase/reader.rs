//! Opens a database of ChessBase, and writes its records as games.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::annotations::{self, Annotations};
use super::entities::Entities;
use super::header::{self, Extension, GameHeader};
use super::tables::Mode;
use super::tree::{self, TreeMove};
use super::{movetext, setup, signs};
use crate::chess::game::GameBuilder;
use crate::chess::notation::fen;
use crate::chess::pgn::limits;
use crate::chess::replay::Played;
use crate::chess::rules::Position;
use crate::sources::databases::batches::Database;
use crate::sources::databases::bytes::{big_endian, little_endian};
use crate::sources::databases::files::Files;
use crate::sources::databases::names::{Names, SAMPLE_BYTES, add_line};
use crate::sources::databases::tags::{self, Roster};
use crate::sources::records::{RecordBatch, Request, Written};
use crate::sources::storage::{Storage, Window};
use crate::support::text::guess_code_page;

/// The bit of a game's first byte which says that a start position follows. The bits below it are the mode.
pub(super) const HAS_SETUP: u8 = 0x40;
/// The most bytes of one game's annotations. In UTF-8 they then stay within the limit for a game.
const MOST_ANNOTATION_BYTES: usize = limits::GAME_BYTES / 4;

pub(in crate::sources::databases) struct ChessBase {
    index: Storage,
    /// The number of records by the index's own header.
    declared: u64,
    /// The extended headers, with the size of each.
    extensions: Option<(Storage, usize)>,
    games: Storage,
    annotations: Storage,
    entities: Entities,
    code_page: Option<&'static Encoding>,
}

pub(in crate::sources::databases) fn open(
    files: &mut Files,
    code_page: Option<&'static Encoding>,
) -> io::Result<ChessBase> {
    let index = files.required("cbh", "index")?;
    let declared = Window::new(&index).get(0, header::BYTES).ok().and_then(header::count_records);
    let declared = declared.ok_or_else(|| files.damaged("cbh", "it does not start as ChessBase's index does"))?;
    let games = files.required("cbg", "moves")?;
    let annotations = files.required("cba", "annotations")?;
    let entities = Entities::read(files)?;
    let extensions = files.optional("cbj")?.and_then(|file| {
        let size = little_endian(Window::new(&file).get(4, 4).ok()?) as usize;
        (size <= 1024).then_some((file, size))
    });
    let mut database = ChessBase { index, declared, extensions, games, annotations, entities, code_page };
    database.code_page = code_page.or_else(|| guess_code_page(&database.sample()));
    Ok(database)
}

/// Reads the annotations at some place of their file, and gives the size of their record too.
fn read_annotations<'a>(
    window: &'a mut Window,
    offset: u64,
    code_page: Option<&'static Encoding>,
) -> Option<(Annotations<'a>, usize)> {
    let size = big_endian(&window.get(offset, annotations::HEADER_BYTES).ok()?[10..]) as usize;
    let record = window.get(offset, Some(size).filter(|&size| size <= MOST_ANNOTATION_BYTES)?).ok()?;
    Some((Annotations::new(record.get(annotations::HEADER_BYTES..)?, code_page)?, size))
}

/// A game in the file of moves.
struct StoredGame<'a> {
    mode: Mode,
    start: Option<Position>,
    moves: &'a [u8],
}

impl<'a> StoredGame<'a> {
    fn read(window: &'a mut Window, offset: u64) -> Result<Self, String> {
        let unreadable = |error| format!("its moves cannot be read ({error})");
        let size = big_endian(&window.get(offset, 4).map_err(unreadable)?[1..]) as usize;
        let record = window.get(offset, size).map_err(unreadable)?;
        let &[flags, _, _, _, ref rest @ ..] = record else { return Err("its moves are damaged".into()) };
        let number = flags % HAS_SETUP;
        let mode = Mode::new(number).ok_or_else(|| {
            format!("its moves are in ChessBase's rare encoding {number}, so it must be exported from there as PGN")
        })?;
        let mut game = Self { mode, start: None, moves: rest };
        if flags & HAS_SETUP != 0 {
            game.start = Some(game.take_start().ok_or("its start position is damaged")?);
        }
        Ok(game)
    }

    fn take_start(&mut self) -> Option<Position> {
        let bytes = self.moves.split_off(..setup::BYTES)?;
        let chess960 = self.moves.split_off(..if self.mode.is_chess960 { setup::CHESS960_BYTES } else { 0 })?;
        setup::read(bytes, chess960)
    }
}

impl ChessBase {
    /// The names, and the first comments.
    fn sample(&self) -> Vec<u8> {
        let mut sample = Vec::new();
        self.entities.sample(&mut sample);
        let mut window = Window::new(&self.annotations);
        let mut offset = window.get(0, 2).map_or(0, big_endian).into();
        while offset < 4 * SAMPLE_BYTES as u64
            && let Some((annotations, size)) = read_annotations(&mut window, offset, None)
        {
            for text in annotations.texts().filter(|text| !text.is_ascii()) {
                add_line(&signs::without_signs(text), &mut sample);
            }
            offset += size as u64;
        }
        sample
    }

    fn write_tags(&self, header: &GameHeader, extension: &Extension, game: &mut GameBuilder) -> Option<()> {
        let Entities { players, events, sites, tournaments, annotators, sources, teams } = &self.entities;
        let roster = Roster {
            event: &events.get(header.tournament, self.code_page)?,
            site: &sites.get(header.tournament, self.code_page)?,
            date: header.date,
            round: &header.round,
            white: &players.get(header.white, self.code_page)?,
            black: &players.get(header.black, self.code_page)?,
            result: header.result,
        };
        roster.write(game);
        tags::write_number("WhiteElo", header.ratings[0], game);
        tags::write_number("BlackElo", header.ratings[1], game);
        if let Some(eco) = &header.eco {
            game.tag("ECO", eco);
        }
        let tournament = tournaments.get(header.tournament as usize)?;
        tags::write_date("EventDate", tournament.start, game);
        if let Some(kind) = Some(tournament.kind()).filter(|kind| !kind.is_empty()) {
            game.tag("EventType", &kind);
        }
        tags::write_number("EventRounds", tournament.rounds.into(), game);
        self.write_name("WhiteTeam", teams, extension.teams[0], game);
        self.write_name("BlackTeam", teams, extension.teams[1], game);
        self.write_name("Annotator", annotators, Some(header.annotator), game);
        self.write_name("SourceTitle", sources, Some(header.source), game);
        Some(())
    }

    /// Adds a tag, unless its name is missing or empty.
    fn write_name(&self, tag: &str, names: &Names, id: Option<u32>, game: &mut GameBuilder) {
        if let Some(name) = id.and_then(|id| names.get(id, self.code_page)).filter(|name| !name.is_empty()) {
            game.tag(tag, &name);
        }
    }
}

impl Database for ChessBase {
    /// If the index is cut off, its first missing record counts too, and is reported as damaged.
    fn len(&self) -> u64 {
        let whole = self.index.len() / header::BYTES as u64 - 1;
        whole + u64::from(self.declared > whole)
    }

    fn batch(self: Arc<Self>, records: Range<u64>) -> Box<dyn RecordBatch> {
        Box::new(Batch {
            index: Window::new(&self.index),
            extensions: self.extensions.as_ref().map(|(file, size)| (Window::new(file), *size)),
            games: Window::new(&self.games),
            annotations: Window::new(&self.annotations),
            database: self,
            records,
            moves: Vec::new(),
        })
    }
}

struct Batch {
    database: Arc<ChessBase>,
    records: Range<u64>,
    index: Window,
    extensions: Option<(Window, usize)>,
    games: Window,
    annotations: Window,
    /// The moves of the game at hand.
    moves: Vec<TreeMove>,
}

/// The place in a file that may be larger than 4 GiB. The index has its low 32 bits, and is right where the two differ.
fn full_offset(of_index: u64, of_extension: u64) -> u64 {
    if of_extension as u32 == of_index as u32 { of_extension } else { of_index }
}

impl Batch {
    fn extension(&mut self, record: u64) -> Option<Extension> {
        let (window, size) = self.extensions.as_mut()?;
        window.get(Extension::HEADER_BYTES as u64 + record * *size as u64, *size).ok().map(Extension::new)
    }
}

impl RecordBatch for Batch {
    fn len(&self) -> usize {
        (self.records.end - self.records.start) as usize
    }

    fn write(&mut self, index: usize, request: Request, out: &mut String) -> Result<Written, String> {
        let record = self.records.start + index as u64;
        let bytes = self.index.get((record + 1) * header::BYTES as u64, header::BYTES);
        let bytes = bytes.map_err(|error| format!("the index is cut off here ({error})"))?;
        let is_blank = bytes.iter().all(|&byte| byte == 0);
        let header = match GameHeader::new(bytes) {
            // The index may have room after its last game. Any other record of zeros is lost.
            _ if is_blank && record >= self.database.declared => {
                return Ok(Written::Unwanted);
            }
            _ if is_blank => return Err("its place in the index holds only zeros".into()),
            Ok(header) => header,
            Err(kind) => return Ok(Written::LeftOut(kind)),
        };
        let extension = self.extension(record).unwrap_or_default();
        let database = &*self.database;
        let stored = StoredGame::read(&mut self.games, full_offset(header.moves, extension.moves))?;
        let mut game = GameBuilder::new(out);
        database.write_tags(&header, &extension, &mut game).ok_or("it has a name that the lists of names lack")?;
        if stored.mode.is_chess960 {
            game.tag("Variant", "Chess960");
        }
        if let Some(start) = &stored.start {
            game.tag("SetUp", "1");
            game.tag("FEN", &fen::to_string(start));
        }
        if !request.passes(&game, header.result) {
            return Ok(Written::Unwanted);
        }
        let start = stored.start.unwrap_or(Position::START);
        if request.is_for_verdict
            && header.annotations == 0
            && game.header().is_some()
            && let Some((line, last)) = tree::play(stored.moves, stored.mode, &start)
        {
            let tags = game.into_tags().unwrap_or_default();
            return Ok(Written::Played(Played { tags, result: header.result, start, line, last }.into()));
        }
        tree::decode(stored.moves, stored.mode, &start, header.full_moves, &mut self.moves)?;
        let annotations = match full_offset(header.annotations, extension.annotations) {
            0 => Annotations::new(&[], None),
            offset => read_annotations(&mut self.annotations, offset, database.code_page).map(|(all, _)| all),
        };
        let mut game = game.moves_after(&start, request.language);
        movetext::write(&self.moves, &annotations.ok_or("its annotations are damaged")?, header.evaluation, &mut game);
        Ok(game.finish(header.result).into())
    }
}
