//! Reads one well-formed game into codes, and makes every check that needs no board.

use std::ops::Range;

use super::code;
use super::index::{Index, MOST};
use super::kernel::{Kernel, Lane};
use super::lanes::LONGEST;
use super::table::{self, Table, zeroed};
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
    /// The bytes up to the next game, and the line feeds in them.
    pub extent: usize,
    pub line_ends: u32,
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
    keys: Box<[u64; MOST + 128]>,
    homes: Box<[u64; MOST + 128]>,
    /// The codes of all games since the last [`Scanner::clear`], up to `used`. There is room after them for the lanes
    /// that run on.
    pub codes: Vec<u32>,
    used: usize,
}

impl Scanner {
    pub fn new(language: &'static Language) -> Self {
        Self {
            tags: TagReader::new(),
            index: Index::new(),
            table: Table::new(language),
            keys: zeroed(),
            homes: zeroed(),
            codes: Vec::new(),
            used: 0,
        }
    }

    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// The game at the start of `text`. `is_last` says that the input ends where the text does.
    pub fn scan<K: Kernel>(
        &mut self,
        cpu: K,
        text: &[u8],
        is_last: bool,
        tags: Option<&mut Vec<Tag>>,
    ) -> Option<Scanned> {
        let (at, line_ends) = match tags {
            Some(tags) => cpu.run(
                #[inline(always)]
                || self.tags.read::<K::Block>(text, Some(tags)),
            ),
            None => cpu.run(
                #[inline(always)]
                || self.tags.read::<K::Block>(text, None),
            ),
        }?;
        let movetext = cpu.run(
            #[inline(always)]
            || self.index.build::<K::Block, false>(&text[at..]),
        )?;
        let (last, extent) = (at + self.index.pop()?, at + movetext.length);
        let ending = text[last..extent].trim_ascii_end();
        let result = Outcome::standard(ending).filter(|_| is_last || extent < text.len())?;
        let (setup, ply_count) = self.read_values(text, result)?;
        let (length, line_ends) = (last + ending.len(), line_ends + movetext.line_ends);
        let mut game =
            Scanned { length, extent, line_ends, codes: 0..0, has_variations: false, setup, result, ply_count };

        let room = self.used + movetext.length + LONGEST + 12;
        if self.codes.len() < room {
            self.codes.resize(room + LONGEST, 0);
        }
        // The lanes play White's move first, so a game that starts with Black has an empty code before its own.
        self.codes[self.used] = 0;
        self.used += game.start().turn as usize;
        let count = cpu.run(
            #[inline(always)]
            || self.make_keys::<K::Lane>(),
        );
        let codes = cpu
            .run(
                #[inline(always)]
                || self.decode_line::<K::Lane>(count, game.start()),
            )
            .or_else(|| {
                game.has_variations = true;
                memchr::memchr(b'(', &text[at..last])?;
                cpu.run(
                    #[inline(always)]
                    || {
                        self.index.build::<K::Block, true>(&text[at..last])?;
                        self.make_keys::<K::Lane>();
                        self.decode_tree(&text[at..])
                    },
                )
            })?;
        game.codes = self.used..self.used + codes;
        self.used += codes;
        Some(game)
    }

    /// The start position and the ply count, if the tags' values leave nothing to remark.
    fn read_values(&self, text: &[u8], result: Outcome) -> Option<(Option<Box<Position>>, Option<u32>)> {
        let tag = |key| self.tags.value(key, text);
        let possible = |key| tag(key).and_then(Date::parse).is_none_or(Date::exists);
        let agrees = tag(Key::Result).is_none_or(|tagged| Outcome::standard(tagged) == Some(result));
        let variant = tag(Key::Variant).map_or(Variant::Chess, Variant::from_tag);
        if !(agrees && possible(Key::Date) && possible(Key::UtcDate)) || variant == Variant::Other {
            return None;
        }
        let ply_count =
            tag(Key::PlyCount).map_or(Some(None), |count| str::from_utf8(count).ok()?.parse().ok().map(Some))?;
        Some((tag(Key::Fen).map_or(Some(None), |fen| setup(fen, variant).map(Some))?, ply_count))
    }

    /// Works out each token's key and its home in the table, and fills the last vector with empty keys.
    #[inline(always)]
    fn make_keys<L: Lane>(&mut self) -> usize {
        let count = self.index.copy_words(&mut self.keys);
        self.keys[count..][..L::WIDTH].fill(0);
        let count = count.next_multiple_of(L::WIDTH);
        for (keys, homes) in self.keys[..count].chunks_exact_mut(L::WIDTH).zip(self.homes.chunks_exact_mut(L::WIDTH)) {
            let key = table::key(L::load(keys));
            key.store(keys);
            table::home(key).store(homes);
        }
        count
    }

    /// Decodes a vector of tokens at a time. Only moves take a place among the codes.
    #[inline(always)]
    fn decode_line<L: Lane>(&mut self, count: usize, start: &Position) -> Option<usize> {
        let (table, codes) = (&mut self.table, &mut self.codes[self.used..]);
        let (first, mut plies, mut wrong) = (2 * u64::from(start.fullmove) + start.turn as u64, 0, L::all(0));
        for (keys, homes) in self.keys[..count].chunks_exact(L::WIDTH).zip(self.homes.chunks_exact(L::WIDTH)) {
            let meaning = table.look_up::<L>(keys, homes);
            let moves = meaning.0.has(code::MOVE).bits();
            let half_moves = L::widen(&EARLIER[usize::from(moves)]) + L::all(first + plies as u64);
            wrong = wrong | meaning.misnumbered(half_moves >> L::all(1));
            meaning.0.store_some(moves, &mut codes[plies..]);
            plies += moves.count_ones() as usize;
        }
        (!wrong.any()).then_some(plies)
    }

    /// Refuses what might make the grammar end the game sooner: an unknown token, or a main line that starts again.
    #[inline(always)]
    fn decode_tree(&mut self, movetext: &[u8]) -> Option<usize> {
        let (mut count, mut depth, mut plies) = (0, 0usize, 0);
        for (place, out) in self.index.places().zip(&mut self.codes[self.used..]) {
            (*out, depth) = match movetext[place] {
                b'(' => (code::OPEN, depth + 1),
                b')' => (code::CLOSE, depth.checked_sub(1)?),
                _ => (self.table.look_up(&self.keys[count..], &self.homes[count..]).code_or_number()?, depth),
            };
            plies += usize::from(depth == 0 && *out & code::MOVE != 0);
            if depth == 0 && plies > 1 && *out == code::NUMBER | 1 {
                return None;
            }
            count += 1;
        }
        (depth == 0).then_some(count)
    }
}

/// For a set of lanes, how many of them come before each lane.
static EARLIER: [[u32; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0usize);
    while entry < 8 * 256 {
        table[entry / 8][entry % 8] = ((entry / 8) & ((1 << (entry % 8)) - 1)).count_ones();
        entry += 1;
    }
    table
};

fn setup(fen: &[u8], variant: Variant) -> Option<Box<Position>> {
    let mut findings = Vec::new();
    let (position, _) =
        start::from_fen(fen, Span::new(0..fen.len()), variant == Variant::Chess960, false, &mut findings);
    (findings.is_empty() && fen.is_ascii() && position.fullmove < LAST_START).then(|| Box::new(position))
}
