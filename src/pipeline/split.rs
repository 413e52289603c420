//! Splits text into games: by the tuned scan where that accepts one, and by the grammar otherwise.

use std::ops::Range;

use super::Place;
use crate::input::{Layout, Source, convert};
use crate::notation::characters::{is_space, skip};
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
    /// Counted from the segment's start.
    pub place: Place,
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
    /// How far those bytes move the counts.
    pub extent: Place,
    /// A game was too large, and the start of the next has not been found yet.
    pub lost: bool,
    /// There was something other than white space.
    pub has_text: bool,
}

pub(super) struct Splitter<'a> {
    pub source: &'a Source,
    pub engine: Option<&'a mut Engine>,
    pub needs_text: bool,
    /// What is left over goes to the seam, so it may stop early.
    pub is_guessing: bool,
}

impl Segment {
    fn pass(&mut self, text: &[u8]) {
        (self.used, self.extent) = (self.used + text.len(), self.extent.after(text));
    }

    /// Notes an entry, without passing its text.
    #[inline]
    fn note(&mut self, length: usize, converted: Option<Vec<u8>>, form: Form) {
        let (place, is_game) = (self.extent, !matches!(form, Form::StrayMoves));
        self.entries.push(Entry { range: self.used..self.used + length, place, converted, form });
        self.extent.game += u64::from(is_game);
    }

    fn add(&mut self, text: &[u8], converted: Option<Vec<u8>>, form: Form) {
        self.note(text.len(), converted, form);
        self.pass(text);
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
            (length, false) => segment.pass(&rest[..length]),
            (length, true) => {
                let row =
                    rows.parse(convert(&rest[..length], self.source.code_page).as_deref().unwrap_or(&rest[..length]));
                segment.add(&rest[..length], Some(row.text), Form::Plain(Box::new(row.game)));
            }
        }
        Some(())
    }

    #[inline]
    fn game(&mut self, rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
        if rest[0] <= b' ' {
            segment.pass(&rest[..rest.iter().take_while(|&&byte| byte <= b' ').count()]);
            return Some(());
        }
        if rest[0] == b'[' && self.tuned(rest, is_last, segment).is_some() {
            return Some(());
        }
        // The grammar would only find that a block's last game is cut, which the next block's seam sees anyway.
        if self.is_guessing && !is_last && rest.len() < 4 * limits::LOOKAHEAD && boundary::game_start(rest).is_none() {
            return None;
        }
        let (item, length) = reader::next(rest, is_last)?;
        let converted = || convert(&rest[..length], self.source.code_page);
        match item {
            Item::Gap => {
                segment.has_text |= !skip(&rest[..length], is_space).is_empty();
                segment.pass(&rest[..length]);
            }
            Item::StrayMoves => segment.add(&rest[..length], converted(), Form::StrayMoves),
            Item::Game(game) if matches!(game.damage, Some((Damage::TooLarge, _))) => {
                segment.add(&rest[..length], None, Form::Plain(Box::new(game)));
                segment.lost = true;
            }
            Item::Game(game) => {
                let converted = converted();
                let game = converted.as_deref().map(|text| reader::reparse_converted(text, &game)).unwrap_or(game);
                segment.add(&rest[..length], converted, Form::Plain(Box::new(game)));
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
        let Scanned { length, extent, line_ends, .. } = scanned;
        let converted = self.needs_text.then(|| convert(&rest[..length], self.source.code_page)).flatten();
        let scanned = converted.as_deref().map_or(Some(scanned), |text| scan(text, true, &mut segment.tags))?;
        segment.note(length, converted, Form::Tuned(scanned, first..segment.tags.len()));
        if rest[extent - 1] == b'\n' {
            segment.used += extent;
            segment.extent = Place { line: segment.extent.line + u64::from(line_ends), column: 1, ..segment.extent };
        } else {
            segment.pass(&rest[..extent]);
        }
        Some(())
    }
}

/// Skips the rest of a game that was too large.
fn find_game(rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
    let start = boundary::game_start(rest);
    segment.pass(
        &rest[..start.unwrap_or(if is_last { rest.len() } else { rest.len().saturating_sub(limits::LOOKAHEAD) })],
    );
    segment.lost = start.is_none();
    start.map(drop)
}
