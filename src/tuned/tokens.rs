//! The tokens of the game at hand, from their bytes to their meanings.

use super::index::{self, Movetext};
use super::kernel::{Kernel, Lane};
use super::memory::Aligned;
use super::table::{self, Table};

#[derive(Default)]
pub(super) struct Tokens {
    /// The first bytes of each.
    words: Aligned<u64>,
    meanings: Aligned<u64>,
    braces: Aligned<u64>,
    pub count: usize,
}

/// The meanings, filled up to a whole vector with tokens that mean nothing, and where each comment opens and closes.
pub(super) struct Read<'a> {
    pub meanings: &'a [u64],
    pub comments: &'a [[u64; 2]],
}

impl Tokens {
    /// Finds those of the movetext at the start of `text`.
    #[inline(always)]
    pub fn find<K: Kernel>(&mut self, cpu: K, text: &[u8], with_comments: bool) -> Option<Movetext> {
        let (words, braces) = (self.words.array(), self.braces.array());
        let movetext = match with_comments {
            true => cpu.run(
                #[inline(always)]
                || index::build::<K::Block>(cpu, text, index::word, words, Some(braces)),
            ),
            false => cpu.run(
                #[inline(always)]
                || index::build::<K::Block>(cpu, text, index::word, words, None),
            ),
        }?;
        self.count = movetext.tokens;
        Some(movetext)
    }

    /// The first eight bytes from each token's start. They last until the tokens are read.
    #[inline(always)]
    pub fn words(&mut self) -> &[u64] {
        self.words.items(self.count)
    }

    #[inline(always)]
    pub fn read<L: Lane>(&mut self, cpu: L::Cpu, table: &mut Table) -> Read<'_> {
        let (words, meanings): (&mut index::Words, &mut index::Words) = (self.words.array(), self.meanings.array());
        words[self.count..][..L::WIDTH].fill(0);
        let count = self.count.next_multiple_of(L::WIDTH);
        let (keys, meanings) = (&mut words[..count], &mut meanings[..count]);
        for (keys, homes) in keys.chunks_exact_mut(L::WIDTH).zip(meanings.chunks_exact_mut(L::WIDTH)) {
            let key = table::key(L::load(cpu, keys));
            key.store(keys);
            table::home(key).store(homes);
        }
        let mut slots = table.slots();
        for (keys, homes) in keys.chunks_exact(L::WIDTH).zip(meanings.chunks_exact_mut(L::WIDTH)) {
            slots.look_up::<L>(cpu, keys, homes).0.store(homes);
        }
        let braces: &index::Words = self.braces.array();
        Read { meanings, comments: braces.as_chunks().0 }
    }
}
