//! From the records of a table or a database to their texts, ready to be judged.

use super::BLOCK;
use super::source::Source;
use super::split::{Form, Proved, Segment, Splitter, Unit};
use crate::chess::game::{Buffers, Game, Needs, Place};
use crate::chess::pgn::{Header, Outcome};
use crate::chess::replay::{Options, judge_played};
use crate::sources::records::{LeftOut, RecordBatch, Records, Request, Written};
use crate::support::text::{decode, first_named};

/// With so much text, the records so far are judged before any more are converted. A few bytes of a database can stand
/// for a long game.
const MOST_TEXT: usize = 4 << 20;

/// A row that cannot be read.
pub(crate) struct BrokenRow {
    pub place: Place,
    pub cause: String,
}

impl BrokenRow {
    /// Tells of the first of some rows, and counts the others.
    pub fn describe(rows: &[Self], source: &Source) -> Option<String> {
        let (Self { place, cause }, others) = rows.split_first()?;
        if source.is_database {
            let numbers: Vec<String> = others.iter().map(|row| row.place.game.to_string()).collect();
            let more = first_named(&numbers.iter().map(String::as_str).collect::<Vec<_>>(), 20);
            let more = if others.is_empty() { more } else { format!("; also lost: {more}") };
            return Some(format!("record {} is lost: {cause}{more}", place.game));
        }
        let more = others.last().map(|last| format!("; so are {} more, up to line {}", others.len(), last.place.line));
        Some(format!("line {}: {cause}, and row {} is lost{}", place.line, place.game, more.unwrap_or_default()))
    }
}

/// PGN made from rows. Each game in it has the place of its row.
#[derive(Default)]
pub(super) struct Converted {
    pub text: String,
    pub segment: Segment,
    pub broken: Vec<BrokenRow>,
    pub left_out: Vec<LeftOut>,
}

impl Converted {
    /// Adds the `rows` found in `text`, which starts at `first`.
    pub fn add(&mut self, splitter: &mut Splitter, records: &Records, text: &[u8], rows: &Segment, first: Place) {
        let mut converter = records.converter();
        for row in &rows.entries {
            let record = decode(&text[row.range.clone()], splitter.source.code_page);
            let start = self.text.len();
            let written = converter.write(&record, &mut self.text);
            self.add_written(splitter, first.moved(row.place), start, written);
        }
    }

    /// Adds some of a batch's records, and takes them from `indices`. Its first record has the number `first`, and each
    /// counts as a line. A record that fails the screen by its tags may be left out.
    pub fn add_batch(
        &mut self,
        splitter: &mut Splitter,
        batch: &mut dyn RecordBatch,
        first: u64,
        indices: &mut &[usize],
        screen: Option<&dyn Fn(&Game) -> bool>,
        options: &Options,
    ) {
        let origin = &splitter.source.origin;
        let needs_more = [Needs::TAGS, Needs::MOVES].into_iter().any(|more| splitter.needs.includes(more));
        let is_for_verdict = splitter.scanner.is_some() && !needs_more && options.language.is_none();
        self.text.reserve(BLOCK * 2);
        while self.text.len() < MOST_TEXT
            && let Some(&index) = indices.split_off_first()
        {
            let number = first + index as u64;
            let place = Place { game: number, line: number, column: 1 };
            let test = |header: Header, result: Outcome| {
                let mut game = Game { result, marker: result.marker(), ..Game::new(origin, place, Buffers::default()) };
                game.set_text(header.text.into());
                game.tags.extend_from_slice(header.tags);
                screen.is_none_or(|screen| screen(&game))
            };
            let request = Request { screen: screen.and(Some(&test)), language: options.language, is_for_verdict };
            let start = self.text.len();
            let mut written = batch.write(index, request, &mut self.text);
            if let Ok(Written::Played(played)) = written {
                let mut game = Game::new(origin, place, Buffers::default());
                game.set_text(self.text[start..].into());
                let proved = judge_played(&mut game, *played, options.rules).map(|()| Proved::of(&game));
                self.text.truncate(start);
                if let Some(proved) = proved {
                    self.segment.entries.push(Unit { range: start..start, place, form: Form::Proved(proved.into()) });
                    continue;
                }
                written = batch.write(index, Request { is_for_verdict: false, ..request }, &mut self.text);
            }
            self.add_written(splitter, place, start, written);
        }
    }

    /// Takes what a record has written from `start` on.
    fn add_written(&mut self, splitter: &mut Splitter, place: Place, start: usize, written: Result<Written, String>) {
        splitter.source.harvest.note(!matches!(written, Ok(Written::NoGame)));
        let form = match written {
            Ok(Written::Text) => return self.split(splitter, start, place),
            Ok(Written::Built(syntax)) => Form::Plain(syntax),
            Ok(Written::Row) => Form::Row,
            Ok(Written::NoGame) => Form::Stray,
            Ok(Written::Played(_)) => unreachable!("a record is played only on request"),
            Ok(Written::Unwanted) => return self.text.truncate(start),
            Ok(Written::LeftOut(kind)) => return self.left_out.push(kind),
            Err(cause) => {
                self.text.truncate(start);
                return self.broken.push(BrokenRow { place, cause });
            }
        };
        self.segment.entries.push(Unit { range: start..self.text.len(), place, form });
    }

    fn split(&mut self, splitter: &mut Splitter, start: usize, place: Place) {
        let first = self.segment.entries.len();
        self.text.push_str("\n\n");
        self.segment.used = start;
        self.segment.lost = false;
        splitter.games(self.text.as_bytes(), usize::MAX, true, &mut self.segment);
        for entry in &mut self.segment.entries[first..] {
            entry.place = place;
        }
    }
}
