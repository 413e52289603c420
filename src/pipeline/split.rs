//! Splits text into games: by the tuned scan where that accepts one, and by the grammar otherwise.

use std::ops::Range;

use crate::input::{Layout, Source, convert};
use crate::notation::text::{is_space, skip};
use crate::pgn::rows::Rows;
use crate::pgn::{Damage, Game, Item, Tag, boundary, limits, reader};
use crate::tuned::{Engine, Scanned};

pub(super) enum Form {
    /// With its range of [`Segment::tags`].
    Tuned(Scanned, Range<usize>),
    Plain(Box<Game>),
    StrayMoves,
}

pub(super) struct Entry {
    pub range: Range<usize>,
    /// The text that `form` points into, where that is not the input's own.
    pub converted: Option<Vec<u8>>,
    pub form: Form,
}

/// The games found in a stretch of text.
#[derive(Default)]
pub(super) struct Segment {
    pub entries: Vec<Entry>,
    pub tags: Vec<Tag>,
    /// The bytes dealt with. What follows is the start of something that needs more input.
    pub used: usize,
    /// A game was too large, and the start of the next has not been found yet.
    pub lost: bool,
    /// There was something other than white space.
    pub has_text: bool,
}

pub(super) struct Splitter<'a> {
    pub source: &'a Source,
    pub engine: Option<&'a mut Engine>,
    pub needs_text: bool,
}

impl Segment {
    pub fn games(&self) -> u64 {
        self.entries.iter().filter(|entry| !matches!(entry.form, Form::StrayMoves)).count() as u64
    }

    fn add(&mut self, length: usize, converted: Option<Vec<u8>>, form: Form) {
        self.entries.push(Entry { range: self.used..self.used + length, converted, form });
        self.used += length;
    }
}

impl Splitter<'_> {
    /// Where the first game or row of a block probably starts.
    pub fn guess(&self, block: &[u8]) -> Option<usize> {
        if let Layout::Games = self.source.layout {
            return boundary::game_start(block);
        }
        let rest = skip(&block[memchr::memchr(b'\n', block)?..], |c| is_space(c) && c != '\t');
        (!rest.is_empty()).then(|| block.len() - rest.len())
    }

    /// Goes on from `segment.used` until it reaches `stop` or needs more input.
    pub fn split(&mut self, text: &[u8], stop: usize, is_last: bool, segment: &mut Segment) {
        let mut rows = match &self.source.layout {
            Layout::Games => None,
            Layout::Lines => Some(Rows::new(None)),
            Layout::Table(table) => Some(Rows::new(Some(table))),
        };
        while segment.used < stop.min(text.len()) {
            let rest = &text[segment.used..];
            let advanced = match &mut rows {
                Some(rows) => self.row(rows, rest, is_last, segment),
                None if segment.lost => find_game(rest, is_last, segment),
                None => self.game(rest, is_last, segment),
            };
            if advanced.is_none() {
                break;
            }
        }
    }

    fn row(&self, rows: &mut Rows, rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
        match rows.next(rest, is_last)? {
            (length, false) => segment.used += length,
            (length, true) => {
                let row =
                    rows.parse(convert(&rest[..length], self.source.code_page).as_deref().unwrap_or(&rest[..length]));
                segment.add(length, Some(row.text), Form::Plain(Box::new(row.game)));
            }
        }
        Some(())
    }

    #[inline]
    fn game(&mut self, rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
        if rest[0] <= b' ' {
            segment.used += rest.iter().take_while(|&&byte| byte <= b' ').count();
            return Some(());
        }
        if rest[0] == b'[' && self.tuned(rest, is_last, segment).is_some() {
            return Some(());
        }
        let (item, length) = reader::next(rest, is_last)?;
        let converted = || convert(&rest[..length], self.source.code_page);
        match item {
            Item::Gap => {
                segment.has_text |= !skip(&rest[..length], is_space).is_empty();
                segment.used += length;
            }
            Item::StrayMoves => segment.add(length, converted(), Form::StrayMoves),
            Item::Game(game) if matches!(game.damage, Some((Damage::TooLarge, _))) => {
                segment.add(length, None, Form::Plain(Box::new(game)));
                segment.lost = true;
            }
            Item::Game(game) => {
                let converted = converted();
                let game = converted.as_deref().map(|text| reader::reparse_converted(text, &game)).unwrap_or(game);
                segment.add(length, converted, Form::Plain(Box::new(game)));
            }
        }
        Some(())
    }

    #[inline]
    fn tuned(&mut self, rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
        let (engine, first) = (self.engine.as_mut()?, segment.tags.len());
        let mut scan = |text, is_last, tags: &mut Vec<Tag>| {
            tags.truncate(first);
            engine.scan(text, is_last, self.needs_text.then_some(tags))
        };
        let scanned = scan(rest, is_last, &mut segment.tags)?;
        let length = scanned.length;
        let converted = self.needs_text.then(|| convert(&rest[..length], self.source.code_page)).flatten();
        let scanned = converted.as_deref().map_or(Some(scanned), |text| scan(text, true, &mut segment.tags))?;
        segment.add(length, converted, Form::Tuned(scanned, first..segment.tags.len()));
        Some(())
    }
}

/// Skips the rest of a game that was too large.
fn find_game(rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
    let start = boundary::game_start(rest);
    segment.used += start.unwrap_or(if is_last { rest.len() } else { rest.len().saturating_sub(limits::LOOKAHEAD) });
    segment.lost = start.is_none();
    start.map(drop)
}
