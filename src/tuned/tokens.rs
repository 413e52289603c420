//! The tokens of the game at hand, from their bytes to their meanings.

use super::index::{self, Failure, Marks, Movetext};
use super::kernel::{Kernel, Numbers};
use super::meaning::Alphabet;
use super::memory::Aligned;
use super::table::{self, Table};

/// Tokens that are copied between two branches. A block with clocks has no more, and one of bare moves three times as
/// many.
const GROUP: usize = 6;
const GROUP_WITH_COMMENTS: usize = 8;

#[derive(Default)]
pub(super) struct Tokens {
    /// The first bytes of each.
    words: Aligned<u64>,
    meanings: Aligned<u64>,
    braces: Aligned<u64>,
    places: Aligned<u64>,
    /// Of the tokens, and of the braces.
    marks: Aligned<u64>,
    brace_marks: Aligned<u64>,
    blocks: usize,
    pub count: usize,
}

/// The meanings, filled up to a whole vector with tokens that mean nothing, and where each comment opens and closes.
#[derive(Clone, Copy)]
pub(super) struct Read<'a> {
    pub meanings: &'a [u64],
    pub comments: &'a [[u64; 2]],
}

impl Tokens {
    /// Finds those of the movetext at the start of `text`.
    #[inline(always)]
    pub fn find<K: Kernel>(&mut self, cpu: K, text: &[u8], with_comments: bool) -> Option<Movetext> {
        match self.find_with_margin(cpu, text, with_comments) {
            Err(Failure::NoMargin) => self.find_at_end(cpu, text, with_comments),
            found => found.ok(),
        }
    }

    #[cold]
    #[inline(never)]
    fn find_at_end<K: Kernel>(&mut self, cpu: K, text: &[u8], with_comments: bool) -> Option<Movetext> {
        self.find_with_margin(cpu, &[text, &[b'['; index::MARGIN]].concat(), with_comments).ok()
    }

    #[inline(always)]
    fn find_with_margin<K: Kernel>(&mut self, cpu: K, text: &[u8], with_comments: bool) -> Result<Movetext, Failure> {
        let (marks, words): (&mut Marks, _) = (self.marks.array(), self.words.array());
        if !with_comments {
            let movetext = cpu.run(
                #[inline(always)]
                || index::mark::<K::Block>(cpu, text, marks, None),
            )?;
            self.blocks = movetext.length.div_ceil(64);
            self.count = cpu.run(
                #[inline(always)]
                || index::copy_words::<GROUP>(text, &marks[..self.blocks], words),
            );
            return Ok(movetext);
        }
        let (brace_marks, braces): (&mut Marks, _) = (self.brace_marks.array(), self.braces.array());
        let movetext = cpu.run(
            #[inline(always)]
            || index::mark::<K::Block>(cpu, text, marks, Some(brace_marks)),
        )?;
        self.blocks = movetext.length.div_ceil(64);
        self.count = cpu.run(
            #[inline(always)]
            || {
                index::copy_places(&brace_marks[..self.blocks], braces);
                index::copy_words::<GROUP_WITH_COMMENTS>(text, &marks[..self.blocks], words)
            },
        );
        Ok(movetext)
    }

    /// The first eight bytes from each token's start. They last until the tokens are read.
    #[inline(always)]
    pub fn words(&mut self) -> &[u64] {
        self.words.items(self.count)
    }

    /// `None` if `game`, in which the movetext starts at `at`, may be in a code page that changes some tokens.
    #[inline(always)]
    pub fn read<K: Kernel>(&mut self, cpu: K, table: &mut Table, game: &[u8], at: usize) -> Option<Read<'_>> {
        let (is_wide, has_long) = cpu.run(
            #[inline(always)]
            || self.look_up::<K::Numbers>(cpu, table),
        );
        if has_long {
            self.read_long(cpu, &game[at..], table.alphabet)?;
        }
        if is_wide || has_long {
            simdutf8::basic::from_utf8(game).ok()?;
        }
        let braces: &index::Words = self.braces.array();
        Some(Read {
            meanings: self.meanings.items(self.count.next_multiple_of(K::Numbers::WIDTH)),
            comments: braces.as_chunks().0,
        })
    }

    /// Says whether some token has a byte beyond ASCII, and whether one is too long for a key.
    #[inline(always)]
    fn look_up<N: Numbers>(&mut self, cpu: N::Cpu, table: &mut Table) -> (bool, bool) {
        let (words, meanings): (&mut index::Words, &mut index::Words) = (self.words.array(), self.meanings.array());
        words[self.count..][..N::WIDTH].fill(0);
        let (count, mut all) = (self.count.next_multiple_of(N::WIDTH), N::all(cpu, 0));
        let (keys, meanings) = (&mut words[..count], &mut meanings[..count]);
        for (keys, homes) in keys.chunks_exact_mut(N::WIDTH).zip(meanings.chunks_exact_mut(N::WIDTH)) {
            let key = table::key(N::load(cpu, keys));
            all = all | key;
            key.store(keys);
            table::home(key).store(homes);
        }
        let mut slots = table.slots();
        for (keys, homes) in keys.chunks_exact(N::WIDTH).zip(meanings.chunks_exact_mut(N::WIDTH)) {
            slots.look_up::<N>(cpu, keys, homes).0.store(homes);
        }
        ((all & 0x8080_8080_8080_8080u64).any(), (all >> 56).any())
    }

    /// Reads the tokens that are too long for a key, such as `♖axd1+`, from the text itself.
    #[cold]
    fn read_long<K: Kernel>(&mut self, cpu: K, movetext: &[u8], alphabet: Alphabet) -> Option<()> {
        const LONGEST: usize = 32;
        let places = self.places.array();
        cpu.run(
            #[inline(always)]
            || index::copy_places(self.marks.items(self.blocks), places),
        );
        let tokens = self.words.items(self.count).iter().zip(self.meanings.items(self.count)).zip(places);
        for ((_, meaning), &mut place) in tokens.filter(|((key, _), _)| **key >> 56 != 0) {
            let rest = &movetext[place as usize..];
            let length = rest.iter().take(LONGEST).position(|&byte| byte <= b' ' || b".{()".contains(&byte));
            *meaning = alphabet.read(&rest[..length.or((rest.len() < LONGEST).then_some(rest.len()))?]);
        }
        Some(())
    }
}
