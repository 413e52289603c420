//! Reads a game's tokens in the language that its input is likely to have.

use super::decode::{Decoder, Root};
use super::dialect::{self, Dialect};
use super::kernel::Kernel;
use super::meaning::Alphabet;
use super::table::Table;
use super::tokens::{Read, Tokens};
use crate::chess::notation::Language;
use crate::chess::replay::Options;

/// Movetext whose tokens have been found.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub game: &'a [u8],
    /// Where it starts in the game.
    pub at: usize,
    pub has_variations: bool,
    pub is_sketched: bool,

    pub root: Root,
}

pub(super) struct Decoded {
    /// The number that the game's lines carry.
    pub number: u32,
    pub sketch: Option<u32>,
    pub language: &'static Language,
}

pub(super) struct MovetextReader {
    options: Options,
    table: Table,
    dialect: Option<Box<Dialect>>,
    /// The last game was in the dialect.
    expects_dialect: bool,
}

impl MovetextReader {
    pub fn new(options: &Options) -> Self {
        let alphabet = Alphabet { language: options.language.unwrap_or(Language::ENGLISH), is_strict: false };
        Self { options: *options, table: Table::new(alphabet), dialect: None, expects_dialect: false }
    }

    pub fn learn(&mut self, language: &'static Language) {
        if self.options.language.is_none() && !self.dialect.as_ref().is_some_and(|known| known.covers(language)) {
            self.dialect = Some(Box::new(Dialect::new(language)));
        }
    }

    #[inline(always)]
    pub fn read<K: Kernel>(
        &mut self,
        cpu: K,
        tokens: &mut Tokens,
        decoder: &mut Decoder,
        found: &Found,
    ) -> Option<Decoded> {
        let first = if self.expects_dialect { self.read_dialect(cpu, tokens, decoder, found) } else { None };
        if first.is_some() {
            return first;
        }
        let language = self.table.alphabet.language;
        let usual = tokens
            .read(cpu, &mut self.table, found.game, found.at)
            .and_then(|read| decode(cpu, decoder, read, found, language));
        if usual.is_some() || std::mem::take(&mut self.expects_dialect) {
            usual
        } else {
            self.read_dialect(cpu, tokens, decoder, found)
        }
    }

    #[inline(never)]
    fn read_dialect<K: Kernel>(
        &mut self,
        cpu: K,
        tokens: &mut Tokens,
        decoder: &mut Decoder,
        found: &Found,
    ) -> Option<Decoded> {
        // The letters of variations that are not checked count for nothing.
        let dialect = self.dialect.as_mut().filter(|_| !(self.options.main_line && found.has_variations))?;
        let read = tokens.read(cpu, &mut dialect.table, found.game, found.at)?;
        let decoded = decode(cpu, decoder, read, found, dialect.table.alphabet.language)?;
        let wave = &decoder.waves[0];
        let line = wave.lines.last()?;
        let main = dialect::lettered(wave.codes[line.codes()].iter().copied());
        let all = if found.has_variations {
            dialect::lettered(read.meanings.iter().map(|&meaning| meaning as u32))
        } else {
            main
        };
        let start = wave.starts[line.start as usize].position();
        let language = dialect.language(main, all, &found.game[found.at..], &start)?;
        self.expects_dialect = true;
        Some(Decoded { language, ..decoded })
    }
}

#[inline(always)]
fn decode<K: Kernel>(
    cpu: K,
    decoder: &mut Decoder,
    read: Read,
    found: &Found,
    language: &'static Language,
) -> Option<Decoded> {
    let (root, number) = (found.root, decoder.games);
    let sketch = found.is_sketched.then(|| decoder.sketches.keep(read, &decoder.waves));
    let decoded = match read.bare {
        Some(bare) => cpu.run(
            #[inline(always)]
            || decoder.line::<K::Numbers>(cpu, read.meanings, bare, root),
        ),
        None => cpu.run(
            #[inline(always)]
            || decoder.tree(read.meanings, root.numbered_as(read.meanings)),
        ),
    };
    decoder.games += 1;
    decoded.map(|()| Decoded { number, sketch, language })
}
