//! Opens a database of Scid, and writes its records as games.

use std::io::{self, BufReader};
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::game::StoredGame;
use super::index::{IndexEntry, MAGIC, Version};
use super::movetext;
use super::namebase::{self, Namebase};
use super::pieces::Pieces;
use crate::chess::game::GameBuilder;
use crate::chess::notation::fen;
use crate::chess::pgn::{Key, Ruleset};
use crate::chess::replay::Played;
use crate::chess::rules::Position;
use crate::sources::databases::batches::Database;
use crate::sources::databases::bytes::big_endian;
use crate::sources::databases::files::Files;
use crate::sources::databases::names::{SAMPLE_BYTES, add_line};
use crate::sources::databases::tags::{self, Roster};
use crate::sources::records::{LeftOut, RecordBatch, Request, Written};
use crate::sources::storage::{Storage, Window};
use crate::support::text::{decode, guess_code_page};

/// The games whose comments help to guess the code page.
const SAMPLE_GAMES: u64 = 2000;

/// The tags of White's and Black's ratings, by their kind.
const RATING_TAGS: [[&str; 2]; 7] = [
    ["WhiteElo", "BlackElo"],
    ["WhiteRating", "BlackRating"],
    ["WhiteRapid", "BlackRapid"],
    ["WhiteICCF", "BlackICCF"],
    ["WhiteUSCF", "BlackUSCF"],
    ["WhiteDWZ", "BlackDWZ"],
    ["WhiteECF", "BlackECF"],
];

pub(in crate::sources::databases) struct Scid {
    version: Version,
    count: u64,
    index: Storage,
    games: Storage,
    namebase: Namebase,
    code_page: Option<&'static Encoding>,
}

pub(in crate::sources::databases) fn open(
    version: Version,
    files: &mut Files,
    code_page: Option<&'static Encoding>,
) -> io::Result<Scid> {
    let [of_index, of_games, of_names] = version.endings();
    let index = files.required(of_index, "index")?;
    let count = count_games(version, &index).map_err(|cause| files.damaged(of_index, cause))?;
    let games = files.required(of_games, "moves")?;
    let names = files.required(of_names, "names")?;
    let namebase = match version {
        Version::Four => namebase::read_four(BufReader::new(names.clone()), names.len()),
        Version::Five => namebase::read_five(BufReader::new(names)),
    };
    let namebase = namebase.map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => files.damaged(of_names, "it ends too soon"),
        _ => files.damaged(of_names, &error.to_string()),
    })?;
    let mut database = Scid { version, count, index, games, namebase, code_page };
    database.code_page = code_page.or_else(|| guess_code_page(&database.sample()));
    Ok(database)
}

/// An entry that is cut off counts too, and is reported as a damaged record.
fn count_games(version: Version, index: &Storage) -> Result<u64, &'static str> {
    let entry_bytes = version.entry_bytes() as u64;
    if version == Version::Five {
        return Ok(index.len().div_ceil(entry_bytes));
    }
    let mut window = Window::new(index);
    let header = window.get(0, version.header_bytes() as usize).map_err(|_| "it ends too soon")?;
    if !header.starts_with(MAGIC) {
        return Err("it does not start as Scid's index does");
    }
    Ok(u64::from(big_endian(&header[14..17])).min((index.len() - version.header_bytes()) / entry_bytes + 1))
}

impl Scid {
    fn entry(&self, index: &mut Window, record: u64) -> Result<IndexEntry, String> {
        let length = self.version.entry_bytes();
        let bytes = index.get(self.version.header_bytes() + record * length as u64, length);
        Ok(IndexEntry::new(self.version, bytes.map_err(|error| format!("the index is cut off here ({error})"))?))
    }

    /// The names, and the tags and comments of the first games.
    fn sample(&self) -> Vec<u8> {
        let mut sample = Vec::new();
        self.namebase.iter().for_each(|names| names.sample(&mut sample));
        let mut index = Window::new(&self.index);
        let mut games = Window::new(&self.games);
        for record in 0..self.count.min(SAMPLE_GAMES) {
            let Ok(entry) = self.entry(&mut index, record) else { break };
            let Some(game) = games.get(entry.offset, entry.length).ok().and_then(StoredGame::new) else { continue };
            let comments = game.moves().map_or(&[][..], |moves| moves.comments).split(|&byte| byte == 0);
            for text in game.tags.iter().map(|&(_, value)| value).chain(comments).filter(|text| !text.is_ascii()) {
                add_line(text, &mut sample);
            }
            if sample.len() > 2 * SAMPLE_BYTES {
                break;
            }
        }
        sample
    }

    fn write_index_tags(&self, entry: &IndexEntry, game: &mut GameBuilder) -> Option<()> {
        let [players, events, sites, rounds] = &self.namebase;
        let roster = Roster {
            event: &events.get(entry.event, self.code_page)?,
            site: &sites.get(entry.site, self.code_page)?,
            date: entry.date,
            round: &rounds.get(entry.round, self.code_page)?,
            white: &players.get(entry.white, self.code_page)?,
            black: &players.get(entry.black, self.code_page)?,
            result: entry.result,
        };
        roster.write(game);
        for (side, rating) in entry.ratings.iter().enumerate() {
            tags::write_number(
                RATING_TAGS.get(rating.kind as usize).unwrap_or(&RATING_TAGS[1])[side],
                rating.value,
                game,
            );
        }
        if let Some(eco) = eco(entry.eco) {
            game.tag("ECO", &eco);
        }
        tags::write_date("EventDate", entry.event_date, game);
        Some(())
    }

    /// Adds the tags that are stored with the moves, and gives the start.
    fn write_other_tags(
        &self,
        entry: &IndexEntry,
        stored: &StoredGame,
        game: &mut GameBuilder,
    ) -> Result<(Position, Pieces), String> {
        let mut variant = None;
        for &(name, value) in &stored.tags {
            let is_known = match Key::of(name) {
                Key::SetUp | Key::Fen => true,
                Key::Eco => entry.eco > 0,
                Key::Variant => variant.replace(Ruleset::named(value)).is_some(),
                _ => name == b"EventDate" && entry.event_date.year > 0,
            };
            if !is_known {
                game.tag(&decode(name, self.code_page), &decode(value, self.code_page));
            }
        }
        if entry.is_chess960 && variant.is_none() {
            game.tag("Variant", "Chess960");
        }
        let Some(text) = stored.fen else { return Ok((Position::START, Pieces::usual())) };
        let is_chess960 = entry.is_chess960 || variant.flatten().is_some_and(|rules| rules.is_chess960);
        let start = fen::parse(text, is_chess960).map_err(|fault| format!("its FEN is damaged ({})", fault.message))?;
        let pieces = Pieces::set_up(&start.position).ok_or("its start position has no king, or too many pieces")?;
        game.tag("SetUp", "1");
        game.tag("FEN", &decode(text, self.code_page));
        Ok((start.position, pieces))
    }
}

/// Scid refines each code by a letter and a digit, as in `B90a1`. That makes 131 numbers for each code, counted from 1.
fn eco(number: u32) -> Option<String> {
    let number = number.checked_sub(1)?;
    let mut code = tags::eco(number / 131)?;
    if let Some(refinement) = (number % 131).checked_sub(1) {
        code.push(char::from(b'a' + (refinement / 5) as u8));
        code.extend(char::from_digit(refinement % 5, 10).filter(|&digit| digit != '0'));
    }
    Some(code)
}

impl Database for Scid {
    fn len(&self) -> u64 {
        self.count
    }

    fn batch(self: Arc<Self>, records: Range<u64>) -> Box<dyn RecordBatch> {
        Box::new(Batch { index: Window::new(&self.index), games: Window::new(&self.games), database: self, records })
    }
}

struct Batch {
    database: Arc<Scid>,
    records: Range<u64>,
    index: Window,
    games: Window,
}

impl RecordBatch for Batch {
    fn len(&self) -> usize {
        (self.records.end - self.records.start) as usize
    }

    fn write(&mut self, index: usize, request: Request, out: &mut String) -> Result<Written, String> {
        let database = &*self.database;
        let entry = database.entry(&mut self.index, self.records.start + index as u64)?;
        if entry.is_deleted {
            return Ok(Written::LeftOut(LeftOut::Deleted));
        }
        let bytes = self.games.get(entry.offset, entry.length);
        let bytes = bytes.map_err(|error| format!("its moves cannot be read ({error})"))?;
        let stored = StoredGame::new(bytes).ok_or("its tags are damaged")?;
        let mut game = GameBuilder::new(out);
        database.write_index_tags(&entry, &mut game).ok_or("it has a name that the file of names lacks")?;
        let start = database.write_other_tags(&entry, &stored, &mut game)?;
        if !request.passes(&game, entry.result) {
            return Ok(Written::Unwanted);
        }
        let moves = stored.moves().ok_or("its moves have no end")?;
        if request.is_for_verdict
            && game.header().is_some()
            && let Some((line, last)) = movetext::play(&moves, start)
        {
            let tags = game.into_tags().unwrap_or_default();
            return Ok(Written::Played(Played { tags, result: entry.result, start: start.0, line, last }.into()));
        }
        let mut game = game.moves_after(&start.0, request.language);
        movetext::write(&moves, start, database.code_page, &mut game)?;
        Ok(game.finish(entry.result).into())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_code_of_an_opening_keeps_its_refinement() {
        let codes =
            [0, 1, 190 * 131 + 1, 190 * 131 + 2, 190 * 131 + 8].map(|number| super::eco(number).unwrap_or_default());
        assert_eq!(codes, ["", "A00", "B90", "B90a", "B90b1"]);
    }
}
