//! Reads one well-formed game into codes, and makes every check that needs no board.

use super::code;
use super::index::{self, Words};
use super::kernel::{Kernel, Lane};
use super::memory::Aligned;
use super::result::Spelling;
use super::scanned::{LONGEST, Scanned};
use super::table::{self, Meaning, Table};
use super::tags::TagReader;
use crate::game::Node;
use crate::notation::Language;
use crate::pgn::{Date, Key, Span, Tag, Variant};
use crate::replay::start;
use crate::rules::{Ply, Position};

/// Move numbers up to this fit the table, with room for the longest movetext.
const LAST_START: u32 = 20_000;

pub(super) struct Scanner {
    tags: TagReader,
    table: Table,
    /// For each token of the game at hand.
    keys: Aligned<u64>,
    homes: Aligned<u64>,
    braces: Vec<u32>,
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
            braces: Vec::new(),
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
            || index::build::<K::Block, false>(cpu, &text[at..], words, &mut self.braces),
        )?;
        let (count, extent) = (movetext.tokens.checked_sub(1)?, at + movetext.length);
        let length = text[..extent].trim_ascii_end().len();
        let spelling = Spelling::ending(&text[..length], words[count]).filter(|_| is_last || extent < text.len())?;
        let (setup, ply_count) = self.read_values(text, spelling)?;
        let (line_ends, result) = (line_ends + movetext.line_ends, spelling.outcome);
        let mut game = Scanned {
            movetext: Span::new(at..length),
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

    /// Leaves the meaning of every token in `keys`, and the places of the braces in `braces`. Counts the tokens.
    #[inline(always)]
    fn index_tree<K: Kernel>(&mut self, cpu: K, movetext: &[u8]) -> Option<usize> {
        self.braces.clear();
        let count = index::build::<K::Block, true>(cpu, movetext, self.keys.array(), &mut self.braces)?.tokens;
        meanings::<K::Lane, true>(cpu, self.keys.array(), self.homes.array(), count, &mut self.table);
        Some(count)
    }

    /// Makes the tree of a game that has been replayed. `plies` are those of all its lines, in the order of the text.
    pub fn tree<K: Kernel>(
        &mut self,
        cpu: K,
        text: &[u8],
        game: &Scanned,
        plies: &[Ply],
        nodes: &mut Vec<Node>,
    ) -> Option<()> {
        let start = game.movetext.start;
        let movetext = &text[start as usize..game.movetext.end as usize - game.result.text().len()];
        let mut moves = plies.iter().copied().map(Node::Move);
        if memchr::memchr3(b'{', b'(', b'$', movetext).or_else(|| memchr::memchr2(b'!', b'?', movetext)).is_none() {
            nodes.extend(moves);
            return Some(());
        }
        let count = cpu.run(
            #[inline(always)]
            || self.index_tree(cpu, movetext),
        )?;
        let mut comments =
            self.braces.as_chunks().0.iter().map(|[open, close]| Span { start: start + open + 1, end: start + close });
        for &meaning in &*self.keys.items(count) {
            match table::code_or_number(meaning)? {
                code if code & code::MOVE != 0 => nodes.push(moves.next()?),
                code::COMMENT => nodes.push(Node::Comment(comments.next()?)),
                code::OPEN => nodes.push(Node::Open),
                code::CLOSE => Node::close(nodes),
                _ => {}
            }
            for nag in table::nags(meaning).into_iter().take_while(|&nag| nag != 0) {
                nodes.push(Node::Nag(nag.into()));
            }
        }
        Some(())
    }

    /// Refuses what might make the grammar end the game sooner: an unknown token, or a main line that starts again.
    #[inline(always)]
    fn decode_tree<K: Kernel>(&mut self, cpu: K, movetext: &[u8]) -> Option<usize> {
        let count = self.index_tree(cpu, movetext)?;
        let (mut depth, mut plies, mut is_sound) = (0, 0, true);
        for (&meaning, out) in self.keys.items(count).iter().zip(&mut self.codes[self.used..]) {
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
