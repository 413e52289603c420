//! Reads one well-formed game into codes, and makes every check that needs no board.

use std::ops::Range;

use super::code;
use super::index::Index;
use super::kernel::Block;
use super::table::Table;
use super::tags::TagReader;
use crate::notation::Language;
use crate::pgn::{Date, Key, Outcome, Span, Tag, Variant};
use crate::replay::start;
use crate::rules::Position;

/// Move numbers up to this fit the table, with room for the longest movetext.
const LAST_START: u32 = 20_000;

/// A game whose text is in order. Its moves have not been played.
pub(crate) struct Scanned {
    /// The bytes up to the end of the result.
    pub length: usize,
    pub(super) codes: Range<usize>,
    pub(super) has_variations: bool,
    /// `None` for the usual start.
    pub(super) setup: Option<Box<Position>>,
    pub(super) result: Outcome,
    pub(super) ply_count: Option<u32>,
}

impl Scanned {
    pub(super) fn start(&self) -> &Position {
        self.setup.as_deref().unwrap_or(&Position::START)
    }
}

pub(super) struct Scanner {
    tags: TagReader,
    index: Index,
    table: Table,
    /// The codes of all games since the last [`Scanner::clear`], up to `used`.
    pub codes: Vec<u32>,
    used: usize,
}

impl Scanner {
    pub fn new(language: &'static Language) -> Self {
        Self { tags: TagReader::new(), index: Index::new(), table: Table::new(language), codes: Vec::new(), used: 0 }
    }

    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// The game at the start of `text`. `is_last` says that the input ends where the text does.
    #[inline(always)]
    pub fn scan<B: Block>(&mut self, text: &[u8], is_last: bool, tags: Option<&mut Vec<Tag>>) -> Option<Scanned> {
        let at = self.tags.read::<B>(text, tags)?;
        let movetext = self.index.build::<B>(&text[at..])?;
        let last = at + usize::from(*self.index.starts().last()?);
        let ending = text[last..at + movetext.length].trim_ascii_end();
        let result = Outcome::standard(ending).filter(|_| is_last || at + movetext.length < text.len())?;
        let tag = |key| self.tags.value(key, text);
        let possible = |key| tag(key).and_then(Date::parse).is_none_or(Date::exists);
        if tag(Key::Result).is_some_and(|tagged| Outcome::standard(tagged) != Some(result))
            || !possible(Key::Date)
            || !possible(Key::UtcDate)
        {
            return None;
        }
        let ply_count = tag(Key::PlyCount).map(|count| str::from_utf8(count).ok()?.parse().ok());
        let variant = tag(Key::Variant).map_or(Variant::Chess, Variant::from_tag);
        let setup = tag(Key::Fen).map(|fen| setup(fen, variant));
        if variant == Variant::Other || matches!(setup, Some(None)) || ply_count == Some(None) {
            return None;
        }
        let mut game = Scanned {
            length: last + ending.len(),
            codes: self.used..self.used,
            has_variations: movetext.has_variations,
            setup: setup.flatten(),
            result,
            ply_count: ply_count.flatten(),
        };
        let room = self.used + self.index.starts().len();
        if self.codes.len() < room {
            self.codes.resize(room + 1024, 0);
        }
        game.codes.end +=
            if game.has_variations { self.decode_tree(&text[at..]) } else { self.decode_line(game.start())? };
        self.used = game.codes.end;
        Some(game)
    }

    /// Decodes all tokens but the result, without a branch. Only moves take a place among the codes.
    #[inline(always)]
    fn decode_line(&mut self, start: &Position) -> Option<usize> {
        let (starts, codes) = (self.index.starts().split_last()?.1, &mut self.codes[self.used..]);
        let (first, mut plies, mut wrong) = (2 * start.fullmove as usize + start.turn as usize, 0, 0);
        for &start in starts {
            let meaning = self.table.look_up(self.index.word(start));
            wrong |= meaning.misnumbered((first + plies) / 2);
            codes[plies] = meaning.code();
            plies += (meaning.code() / code::MOVE) as usize;
        }
        (wrong == 0).then_some(plies)
    }

    #[inline(always)]
    fn decode_tree(&mut self, movetext: &[u8]) -> usize {
        let starts = self.index.starts();
        for (&start, place) in starts.iter().zip(&mut self.codes[self.used..]).take(starts.len() - 1) {
            *place = match movetext[usize::from(start)] {
                b'(' => code::OPEN,
                b')' => code::CLOSE,
                _ => self.table.look_up(self.index.word(start)).code_or_number(),
            };
        }
        starts.len() - 1
    }
}

fn setup(fen: &[u8], variant: Variant) -> Option<Box<Position>> {
    let mut findings = Vec::new();
    let (position, _) =
        start::from_fen(fen, Span::new(0..fen.len()), variant == Variant::Chess960, false, &mut findings);
    (findings.is_empty() && fen.is_ascii() && position.fullmove < LAST_START).then(|| Box::new(position))
}
