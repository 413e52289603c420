//! Reads one well-formed game into codes, and makes every check that needs no board.

use super::decode::{Decoder, Root};
use super::kernel::Kernel;
use super::lanes::start::Start;
use super::movetext::{Decoded, Found, MovetextReader};
use super::result::{self, Spelling};
use super::scanned::Scanned;

use super::tags::TagReader;
use super::tokens::{Detail, Tokens};
use super::untagged::{self, Untagged};
use super::values::{LAST_START, Values};
use crate::chess::game::Needs;

use crate::chess::notation::fen;
use crate::chess::pgn::{Key, Marker, Ruleset, Span, Tag};
use crate::chess::replay::{Options, start};
use crate::chess::rules::Position;

pub(super) struct TextScanner {
    needs: Needs,
    /// The rules of games that name none.
    rules: Ruleset,
    tags: TagReader,
    untagged: Untagged,
    tokens: Tokens,
    pub reader: MovetextReader,
    pub decoder: Decoder,
}

impl TextScanner {
    pub fn new(options: &Options, needs: Needs) -> Self {
        Self {
            needs,
            rules: options.rules,
            tags: TagReader::new(),
            untagged: Untagged::new(),
            tokens: Tokens::default(),
            reader: MovetextReader::new(options),
            decoder: Decoder::new(),
        }
    }

    /// The game at the start of `text`. `is_last` says that the input ends where the text does.
    pub fn scan<K: Kernel>(
        &mut self,
        cpu: K,
        text: &[u8],
        is_last: bool,
        tags: Option<&mut Vec<Tag>>,
    ) -> Option<Scanned> {
        let (at, line_ends) = self.read_tags(cpu, text, tags)?;
        let detail = Detail { numbers: false, comments: self.needs.includes(Needs::MOVETEXT) };
        let rest = if at > 0 { &text[at..] } else { self.untagged.cut(text)? };
        let movetext = self.tokens.find(cpu, rest, detail)?;
        let extent = Some(at + movetext.length).filter(|&extent| is_last || extent < text.len())?;
        let length = text[..extent].trim_ascii_end().len();
        let start_of = |result: &Spelling| (length - result.length).wrapping_sub(at);
        let spelling = Spelling::ending(&text[..length]).filter(|result| self.tokens.drop_last(start_of(result)));
        let marker = match spelling {
            Some(spelling) => Marker::Written(spelling.outcome, Span::new(length - spelling.length..length)),
            None => Marker::Missing(result::last_token(text, length, extent)?),
        };
        if spelling.is_none() && !detail.comments && self.needs.includes(Needs::TAGS | Needs::VERDICT) {
            // Such movetext cannot be copied, so it may be written from its tree.
            self.find_again(cpu, rest, Detail { comments: true, ..detail }, None)?;
        }
        let is_sketched = self.tokens.detail.comments;
        let is_replayed = self.needs.includes(Needs::VERDICT);
        let mut values = Values::read(&self.tags, text, marker, spelling, is_replayed);
        let root = self.root(cpu, text, &mut values, is_sketched || self.needs.includes(Needs::MOVES))?;
        let found = Found { game: &text[..length], at, has_variations: movetext.has_variations, is_sketched, root };
        let Decoded { number, sketch, language } = loop {
            if at == 0 && self.tokens.detail.numbers && untagged::may_restart(self.tokens.words()) {
                return None;
            }
            match self.reader.read(cpu, &mut self.tokens, &mut self.decoder, &found) {
                // It may have signs between its moves, or unusual numbers.
                None if !self.tokens.detail.numbers => {
                    self.find_again(cpu, rest, Detail { numbers: true, ..self.tokens.detail }, spelling.map(start_of))?
                }
                decoded => break decoded?,
            }
        };
        let lines = &self.decoder.waves[0].lines;
        let plies = lines.last()?.length;
        // Without moves, a sign may be the result of a forfeit.
        if spelling.is_none() && plies == 0 {
            return None;
        }
        values.compare_length(&self.tags, text, plies);
        Some(Scanned {
            movetext: Span::new(at..length),
            extent: extent as u32,
            line_ends: line_ends + movetext.line_ends,
            marker,
            values,
            number,
            language,
            plies,
            line: lines.len() as u32 - 1,
            sketch,
        })
    }

    /// Finds the tokens again, without the result, if one starts at some place.
    #[inline(never)]
    fn find_again<K: Kernel>(&mut self, cpu: K, movetext: &[u8], detail: Detail, result: Option<usize>) -> Option<()> {
        self.tokens.find(cpu, movetext, detail)?;
        result.is_none_or(|place| self.tokens.drop_last(place)).then_some(())
    }

    /// Gives the place where movetext starts, and the line feeds before it.
    #[inline(always)]
    pub fn read_tags<K: Kernel>(&mut self, cpu: K, text: &[u8], tags: Option<&mut Vec<Tag>>) -> Option<(usize, u32)> {
        match tags {
            _ if !text.starts_with(b"[") => {
                self.tags.forget();
                Some((0, 0))
            }
            Some(tags) => cpu.run(
                #[inline(always)]
                || self.tags.read::<K::Block>(cpu, text, Some(tags)),
            ),
            None => cpu.run(
                #[inline(always)]
                || self.tags.read::<K::Block>(cpu, text, None),
            ),
        }
    }

    #[inline(always)]
    fn root<K: Kernel>(&mut self, cpu: K, text: &[u8], values: &mut Values, is_recorded: bool) -> Option<Root> {
        let rules = self.rules.or_tagged(self.tags.text(Key::Variant, text))?;
        let mut root = Root { start: 0, half_moves: 2, is_recorded };
        if let Some(fen) = self.tags.text(Key::Fen, text) {
            cpu.run(
                #[inline(always)]
                || self.set_up(fen, rules, values, &mut root),
            )?;
        } else if !rules.variant.is_chess() {
            self.start_from(&rules.variant.start(), &mut root);
        }
        Some(root)
    }

    /// Has a main line start from the position of a FEN tag, unless that is for the plain path.
    #[inline(always)]
    fn set_up(&mut self, fen: &[u8], rules: Ruleset, values: &mut Values, root: &mut Root) -> Option<()> {
        let parsed = fen::parse_as(fen, rules.variant, rules.is_chess960);
        let setup = match &parsed {
            Ok(parsed) if parsed.end == fen.len() && fen.is_ascii() && start::is_flawless(parsed) => &parsed.position,
            _ => &values.odd_setup(fen, rules)?,
        };
        if *setup != Position::START {
            self.start_from(setup, root);
        }
        (setup.fullmove < LAST_START).then_some(())
    }

    #[inline(always)]
    fn start_from(&mut self, setup: &Position, root: &mut Root) {
        let starts = &mut self.decoder.waves[0].starts;
        root.start = starts.len() as u32;
        root.half_moves = 2 * u64::from(setup.fullmove) + setup.turn as u64;
        starts.push(Start::Position(*setup));
    }
}
