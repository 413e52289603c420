//! Splits text into games: by the tuned scan where that accepts one, and by the grammar otherwise.

use std::ops::Range;

use super::rows::{Line, Rows};
use super::source::{Layout, Source};
use crate::chess::game::{Game, Needs, Place};
use crate::chess::notation::characters::{is_space, skip};
use crate::chess::pgn::{Damage, Item, Outcome, Syntax, Tag, boundary, limits, reader};
use crate::chess::rules::Position;
use crate::chess::tuned::{Scanned, Scanner};
use crate::sources::records::{Converter, Framed};

pub(super) enum Form {
    /// A game that the scanner has read, with its range of [`Segment::tags`].
    Tuned(Scanned, Range<usize>),
    Plain(Box<Syntax>),
    /// A record of a database in which the judge has found nothing, and whose text is not wanted.
    Proved(Box<Proved>),
    Row,
    /// A row of a table of games.
    Record,
    Stray,
    Gap,
}

/// All that a valid game has for a run that asks only for verdicts.
pub(super) struct Proved {
    result: Outcome,
    start: Position,
    last: Position,
    pub plies: u32,
    pub mate: bool,
}

impl Proved {
    pub fn of(game: &Game) -> Self {
        Self { result: game.result, start: game.start, last: game.last, plies: game.plies, mate: game.mate }
    }

    pub fn fill_in(&self, game: &mut Game) {
        game.result = self.result;
        game.marker = self.result.marker();
        game.start = self.start;
        game.last = self.last;
        game.plies = self.plies;
        game.mate = self.mate;
    }
}

pub(super) struct Unit {
    pub range: Range<usize>,
    /// Counted from the segment's start.
    pub place: Place,
    pub form: Form,
}

/// The games found in a stretch of text.
#[derive(Default)]
pub(super) struct Segment {
    pub entries: Vec<Unit>,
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
    pub scanner: Option<&'a mut Scanner>,
    pub needs: Needs,
    /// What is left over goes to the seam, so it may stop early.
    pub is_guessing: bool,
}

impl Segment {
    /// An empty segment, with room for the games that so many bytes are likely to have, which spares copying them as
    /// the lists grow.
    pub fn for_block(bytes: usize, needs: Needs) -> Self {
        const MOST_GAMES: usize = 640;
        const TAGS_OF_A_GAME: usize = 20;
        let games = (bytes / 64).min(MOST_GAMES);
        let tags = if needs.includes(Needs::TAGS) { TAGS_OF_A_GAME * games } else { 0 };
        Self { entries: Vec::with_capacity(games), tags: Vec::with_capacity(tags), ..Self::default() }
    }

    pub fn scans(&self) -> impl Iterator<Item = &Scanned> {
        self.entries.iter().filter_map(|entry| if let Form::Tuned(scan, _) = &entry.form { Some(scan) } else { None })
    }

    /// Takes one step after another, until `stop` or until a step needs more input.
    #[inline]
    fn advance(&mut self, text: &[u8], stop: usize, mut step: impl FnMut(&[u8], &mut Self) -> Option<()>) {
        while self.used < stop.min(text.len()) && step(&text[self.used..], self).is_some() {}
    }

    fn pass(&mut self, text: &[u8]) {
        self.used += text.len();
        self.extent = self.extent.after(text);
    }

    /// Passes text that ends in the last of so many line feeds.
    #[inline]
    fn pass_lines(&mut self, length: usize, line_ends: u32) {
        self.used += length;
        self.extent.line += u64::from(line_ends);
        self.extent.column = 1;
    }

    /// Notes an entry, without passing its text.
    #[inline]
    fn note(&mut self, length: usize, form: Form) {
        let is_game = !matches!(form, Form::Stray | Form::Gap);
        self.has_text |= !matches!(form, Form::Gap);
        self.entries.push(Unit { range: self.used..self.used + length, place: self.extent, form });
        self.extent.game += u64::from(is_game);
    }

    fn add(&mut self, text: &[u8], form: Form) {
        self.note(text.len(), form);
        self.pass(text);
    }
}

impl Splitter<'_> {
    /// Where the first game or row of a block probably starts.
    pub fn guess(&self, block: &[u8]) -> Option<usize> {
        match &self.source.layout {
            Layout::Games => return boundary::game_start(block),
            Layout::Records(records) => return records.guess(block),
            Layout::Lines | Layout::Table(_) => {}
        }
        let rest = skip(&block[memchr::memchr(b'\n', block)?..], |c| is_space(c) && c != '\t');
        (!rest.is_empty()).then(|| block.len() - rest.len())
    }

    /// Goes on from `segment.used` until it reaches `stop` or needs more input.
    pub fn split(&mut self, text: &[u8], stop: usize, is_last: bool, segment: &mut Segment) {
        if let Layout::Records(records) = &self.source.layout {
            let mut converter = records.converter();
            segment.advance(text, stop, |rest, segment| record(&mut converter, rest, is_last, segment));
        } else if let Some(mut rows) = self.source.rows() {
            segment.advance(text, stop, |rest, segment| self.row(&mut rows, rest, is_last, segment));
        } else {
            self.games(text, stop, is_last, segment);
        }
    }

    /// Splits PGN, whatever the source's layout.
    pub fn games(&mut self, text: &[u8], stop: usize, is_last: bool, segment: &mut Segment) {
        segment.advance(text, stop, |rest, segment| match segment.lost {
            true => find_game(rest, is_last, segment),
            false => self.game(rest, is_last, segment),
        });
    }

    fn row(&self, rows: &mut Rows, rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
        let (length, line) = rows.next(rest, is_last)?;
        match line {
            // A whole line needs no counting.
            Line::Row if rest.get(length) == Some(&b'\n') && self.is_one_line(&rest[..length]) => {
                segment.note(length, Form::Row);
                segment.pass_lines(length + 1, 1);
            }
            Line::Row => segment.add(&rest[..length], Form::Row),
            Line::Vacant => segment.add(&rest[..length], Form::Stray),
            Line::Gap => segment.pass(&rest[..length]),
        }
        Some(())
    }

    fn is_one_line(&self, row: &[u8]) -> bool {
        matches!(self.source.layout, Layout::Lines) || memchr::memchr(b'\n', row).is_none()
    }

    #[inline]
    fn game(&mut self, rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
        if rest[0] <= b' ' {
            self.gap(&rest[..rest.iter().take_while(|&&byte| byte <= b' ').count()], segment);
            return Some(());
        }
        if matches!(rest, [b'[', ..] | [b'1', b'.', ..]) && self.tuned(rest, is_last, segment).is_some() {
            return Some(());
        }
        // The grammar would only find that a block's last game is cut, which the next block's seam sees anyway.
        if self.is_guessing && !is_last && rest.len() < 4 * limits::LOOKAHEAD && boundary::game_start(rest).is_none() {
            return None;
        }
        let (item, length) = reader::next(rest, is_last)?;
        match item {
            Item::Gap => self.gap(&rest[..length], segment),
            Item::StrayMoves => segment.add(&rest[..length], Form::Stray),
            Item::Game(syntax) => {
                segment.lost = matches!(syntax.damage, Some((Damage::TooLarge, _)));
                segment.add(&rest[..length], Form::Plain(Box::new(syntax)));
            }
        }
        Some(())
    }

    fn gap(&self, text: &[u8], segment: &mut Segment) {
        let has_text = !skip(text, is_space).is_empty();
        // A file of zeros is what a crash leaves, and no empty archive.
        segment.has_text |= has_text || text.contains(&0);
        if self.needs.includes(if has_text { Needs::ASIDES } else { Needs::SPACES }) {
            segment.note(text.len(), Form::Gap);
        }
        segment.pass(text);
    }

    #[inline]
    fn tuned(&mut self, rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
        let first = segment.tags.len();
        let tags = self.needs.includes(Needs::TAGS).then_some(&mut segment.tags);
        let scanned = self.scanner.as_mut()?.scan(rest, is_last, tags)?;
        let (length, extent, line_ends) = (scanned.movetext.end as usize, scanned.extent as usize, scanned.line_ends);
        segment.note(length, Form::Tuned(scanned, first..segment.tags.len()));
        if rest[extent - 1] == b'\n' && !self.needs.includes(Needs::SPACES) {
            segment.pass_lines(extent, line_ends);
        } else {
            segment.pass(&rest[..length]);
        }
        Some(())
    }
}

fn record(converter: &mut Converter, rest: &[u8], is_last: bool, segment: &mut Segment) -> Option<()> {
    match converter.next(rest, is_last)? {
        Framed::Record(length) => segment.add(&rest[..length], Form::Record),
        Framed::Gap(length) => segment.pass(&rest[..length]),
    }
    Some(())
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
