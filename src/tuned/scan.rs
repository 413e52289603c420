//! Reads one well-formed game into codes, and makes every check that needs no board.

use std::ops::Range;

use super::code;
use super::index::{self, Words};
use super::kernel::{Kernel, Lane};
use super::lanes::LONGEST;
use super::memory::Aligned;
use super::result::Spelling;
use super::table::{self, Meaning, Table};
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
    /// The last move of a single line has a `#`, which its code then lacks.
    pub(super) says_mate: bool,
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
    table: Table,
    /// For each token of the game at hand.
    keys: Aligned<u64>,
    homes: Aligned<u64>,
    /// The codes of all games since the last [`Scanner::clear`], up to `used`. There is room after them for the lanes
    /// that run on.
    pub codes: Vec<u32>,
    used: usize,
}

impl Scanner {
    pub fn new(language: &'static Language) -> Self {
        Self {
            tags: TagReader::new(),
            table: Table::new(language),
            keys: Aligned::default(),
            homes: Aligned::default(),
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
                || self.tags.read::<K::Block>(cpu, text, Some(tags)),
            ),
            None => cpu.run(
                #[inline(always)]
                || self.tags.read::<K::Block>(cpu, text, None),
            ),
        }?;
        let words = self.keys.array();
        let movetext = cpu.run(
            #[inline(always)]
            || index::build::<K::Block, false>(cpu, &text[at..], words),
        )?;
        let (count, extent) = (movetext.tokens.checked_sub(1)?, at + movetext.length);
        let length = text[..extent].trim_ascii_end().len();
        let spelling = Spelling::ending(&text[..length], words[count]).filter(|_| is_last || extent < text.len())?;
        let (setup, ply_count) = self.read_values(text, spelling)?;
        let (line_ends, result) = (line_ends + movetext.line_ends, spelling.outcome);
        let mut game = Scanned {
            length,
            extent,
            line_ends,
            codes: 0..0,
            has_variations: false,
            says_mate: false,
            setup,
            result,
            ply_count,
        };

        let room = self.used + movetext.length + LONGEST + 12;
        if self.codes.len() < room {
            self.codes.resize(room + LONGEST, 0);
        }
        // The lanes play White's move first, so a game that starts with Black has an empty code before its own.
        self.codes[self.used] = 0;
        self.used += game.start().turn as usize;
        let line = cpu.run(
            #[inline(always)]
            || self.decode_line::<K::Lane>(cpu, count, game.start()),
        );
        if let Some(last) = line.and_then(|plies| self.codes[self.used..][..plies].last_mut()) {
            game.says_mate = *last & code::SAYS_MATE != 0;
            *last &= !code::SAYS_MATE;
        }
        let codes = line.or_else(|| {
            let movetext = &text[at..length - spelling.length];
            game.has_variations = true;
            memchr::memchr(b'(', movetext)?;
            cpu.run(
                #[inline(always)]
                || self.decode_tree(cpu, movetext),
            )
        })?;
        game.codes = self.used..self.used + codes;
        self.used += codes;
        Some(game)
    }

    /// The start position and the ply count, if the tags' values leave nothing to remark.
    #[inline(always)]
    fn read_values(&self, text: &[u8], result: &Spelling) -> Option<(Option<Box<Position>>, Option<u32>)> {
        let tag = |key| self.tags.value(key).map(|value| value.of(text));
        let (date, utc_date) = (tag(Key::Date), tag(Key::UtcDate));
        let possible = date.is_none_or(Date::may_exist) && utc_date.is_none_or(Date::may_exist);
        let agrees = self.tags.value(Key::Result).is_none_or(|value| result.is_at(text, value));
        let variant = tag(Key::Variant).map_or(Variant::Chess, Variant::from_tag);
        if !(agrees && possible) || variant == Variant::Other {
            return None;
        }
        let ply_count =
            tag(Key::PlyCount).map_or(Some(None), |count| str::from_utf8(count).ok()?.parse().ok().map(Some))?;
        Some((tag(Key::Fen).map_or(Some(None), |fen| setup(fen, variant).map(Some))?, ply_count))
    }

    /// Decodes a vector of tokens at a time. Only moves take a place among the codes.
    #[inline(always)]
    fn decode_line<L: Lane>(&mut self, cpu: L::Cpu, count: usize, start: &Position) -> Option<usize> {
        let meanings = meanings::<L, false>(cpu, self.keys.array(), self.homes.array(), count, &mut self.table);
        let codes = &mut self.codes[self.used..];
        let (first, mut plies, mut wrong) = (2 * u64::from(start.fullmove) + start.turn as u64, 0, L::all(cpu, 0));
        for meaning in meanings.chunks_exact(L::WIDTH) {
            let meaning = Meaning(L::load(cpu, meaning));
            let moves = meaning.0.has(code::MOVE).bits();
            let half_moves = L::widen(cpu, &EARLIER[usize::from(moves)]) + (first + plies as u64);
            wrong = wrong | meaning.misnumbered(half_moves >> 1);
            meaning.0.store_some(moves, &mut codes[plies..]);
            plies += moves.count_ones() as usize;
        }
        (!wrong.any()).then_some(plies)
    }

    /// Refuses what might make the grammar end the game sooner: an unknown token, or a main line that starts again.
    #[inline(always)]
    fn decode_tree<K: Kernel>(&mut self, cpu: K, movetext: &[u8]) -> Option<usize> {
        let count = index::build::<K::Block, true>(cpu, movetext, self.keys.array())?.tokens;
        let meanings = meanings::<K::Lane, true>(cpu, self.keys.array(), self.homes.array(), count, &mut self.table);
        let (mut depth, mut plies, mut is_sound) = (0, 0, true);
        for (&meaning, out) in meanings[..count].iter().zip(&mut self.codes[self.used..]) {
            *out = table::code_or_number(meaning)?;
            depth += i32::from(*out == code::OPEN) - i32::from(*out == code::CLOSE);
            plies += u32::from((depth == 0) & (*out & code::MOVE != 0));
            is_sound &= (depth > 0) | (depth == 0) & ((plies <= 1) | (*out != code::NUMBER | 1));
        }
        (is_sound && depth == 0).then_some(count)
    }
}

/// Replaces each word by its token's meaning. The last vector is filled with tokens that mean nothing.
#[inline(always)]
fn meanings<'a, L: Lane, const BRANCHES: bool>(
    cpu: L::Cpu,
    words: &'a mut Words,
    homes: &mut Words,
    count: usize,
    table: &mut Table,
) -> &'a [u64] {
    words[count..][..L::WIDTH].fill(0);
    let count = count.next_multiple_of(L::WIDTH);
    for (words, homes) in words[..count].chunks_exact_mut(L::WIDTH).zip(homes.chunks_exact_mut(L::WIDTH)) {
        let key = table::key::<L, BRANCHES>(L::load(cpu, words));
        key.store(words);
        table::home(key).store(homes);
    }
    let mut slots = table.slots();
    for (keys, homes) in words[..count].chunks_exact_mut(L::WIDTH).zip(homes.chunks_exact(L::WIDTH)) {
        slots.look_up::<L>(cpu, keys, homes).0.store(keys);
    }
    &words[..count]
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
