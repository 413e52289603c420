//! Reads one well-formed game into codes, and makes every check that needs no board.

use std::ops::Range;

use super::decode::{Decoder, Root};
use super::kernel::Kernel;
use super::result::Spelling;
use super::scanned::Scanned;
use super::table::Table;
use super::tags::TagReader;
use super::tokens::Tokens;
use crate::game::Needs;
use crate::notation::Language;
use crate::pgn::{Date, Key, Span, Tag, Variant};
use crate::replay::start;
use crate::rules::Position;

/// Move numbers up to this fit the table, with room for the longest movetext.
const LAST_START: u32 = 20_000;

pub(super) struct Scanner {
    needs: Needs,
    tags: TagReader,
    tokens: Tokens,
    table: Table,
    pub decoder: Decoder,
    /// Those since the last [`Scanner::clear`].
    pub scans: u32,
}

/// How much of a game's tree is decoded.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Line,
    Variations,
    Sketch,
}

impl Scanner {
    pub fn new(language: &'static Language, needs: Needs) -> Self {
        Self {
            needs,
            tags: TagReader::new(),
            tokens: Tokens::default(),
            table: Table::new(language),
            decoder: Decoder::new(),
            scans: 0,
        }
    }

    pub fn clear(&mut self) {
        self.decoder.clear();
        self.scans = 0;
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
        let is_sketched = self.needs.includes(Needs::MOVETEXT);
        let movetext = self.tokens.find(cpu, &text[at..], is_sketched)?;
        let extent = at + movetext.length;
        let length = text[..extent].trim_ascii_end().len();
        let spelling = Spelling::ending(&text[..length], *self.tokens.words().last()?)
            .filter(|_| is_last || extent < text.len())?;
        self.tokens.count -= 1;
        let (setup, ply_count) = self.read_values(text, spelling)?;
        let root = self.root(setup.as_ref(), self.needs.includes(Needs::MOVES));
        let detail = match movetext.has_variations {
            _ if is_sketched => Detail::Sketch,
            true => Detail::Variations,
            false => Detail::Line,
        };
        let sketch = self.decode(cpu, root, detail, at as u32)?;
        Some(Scanned {
            movetext: Span::new(at..length),
            extent: extent as u32,
            line_ends: line_ends + movetext.line_ends,
            result: spelling.outcome,
            number: root.game,
            sketch,
            ply_count,
        })
    }

    #[inline(always)]
    fn root(&mut self, setup: Option<&Position>, is_recorded: bool) -> Root {
        let mut root = Root { game: self.scans, start: 0, half_moves: 2, is_recorded };
        self.scans += 1;
        if let Some(setup) = setup {
            let starts = &mut self.decoder.waves[0].starts;
            root.start = starts.len() as u32;
            root.half_moves = 2 * u64::from(setup.fullmove) + setup.turn as u64;
            starts.push(*setup);
        }
        root
    }

    #[inline(always)]
    fn decode<K: Kernel>(&mut self, cpu: K, root: Root, detail: Detail, offset: u32) -> Option<Range<u32>> {
        let Self { tokens, table, decoder, .. } = self;
        let read = cpu.run(
            #[inline(always)]
            || tokens.read::<K::Lane>(cpu, table),
        );
        match detail {
            Detail::Line => cpu
                .run(
                    #[inline(always)]
                    || decoder.line::<K::Lane>(cpu, read.meanings, root),
                )
                .map(|()| 0..0),
            Detail::Variations => cpu.run(
                #[inline(always)]
                || decoder.tree::<false>(read, root, offset),
            ),
            Detail::Sketch => cpu.run(
                #[inline(always)]
                || decoder.tree::<true>(read, root, offset),
            ),
        }
    }

    /// The start position and the ply count, if the tags' values leave nothing to remark.
    #[inline(always)]
    fn read_values(&self, text: &[u8], result: &Spelling) -> Option<(Option<Position>, Option<u32>)> {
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
}

fn setup(fen: &[u8], variant: Variant) -> Option<Position> {
    let mut findings = Vec::new();
    let (position, _) =
        start::from_fen(fen, Span::new(0..fen.len()), variant == Variant::Chess960, false, &mut findings);
    (findings.is_empty() && fen.is_ascii() && position.fullmove < LAST_START).then_some(position)
}
