//! The tokens of the game at hand, from their bytes to their meanings.
//!
//! Making the keys, looking them up and decoding are three loops, so that no step waits for the one before it.

use super::comments::{Comment, Comments};
use super::copy::{self, Words};
use super::index::{self, Failure, Marks, Movetext};
use super::kernel::{Kernel, Numbers};
use super::meaning::{self, Alphabet, QUESTION_MARKS, UNKNOWN};
use super::memory::Aligned;
use super::table::{self, Table};
use crate::chess::pgn::{Kind, Span, Token, reader};

/// What is read of movetext beside its moves and signs.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    /// The move numbers are tokens too, as they always are in a game with variations.
    pub numbers: bool,
    pub comments: bool,
}

#[derive(Default)]
pub(super) struct Tokens {
    pub detail: Detail,
    /// The first bytes of each, and where the numbers are no tokens, those before it.
    words: Aligned<u64>,
    before: Aligned<u64>,
    meanings: Aligned<u64>,
    marks: Aligned<Marks>,
    blocks: usize,
    comments: Comments,
    /// The tokens that are read, and where the numbers are no tokens, how many they would be with them.
    count: usize,
    with_numbers: u32,
}

/// The meanings, filled up to a whole vector with tokens that mean nothing, and the comments, which
/// mean nothing unless they are read.
#[derive(Clone, Copy)]
pub(super) struct Read<'a> {
    pub meanings: &'a [u64],
    pub comments: &'a [Comment],
    pub bare: Option<Bare<'a>>,
}

/// Tokens without the numbers among them.
#[derive(Clone, Copy)]
pub(super) struct Bare<'a> {
    /// The eight bytes before each token.
    pub before: &'a [u64],
    pub count: usize,
    pub with_numbers: u32,
}

/// What some token of a game has.
struct Rarities {
    /// A byte beyond ASCII.
    is_wide: bool,
    /// More bytes than a key holds.
    has_long: bool,
    has_question_marks: bool,
}

impl Detail {
    /// The marks of the tokens that are read.
    #[inline(always)]
    fn tokens(self, marks: &Marks) -> u64 {
        if self.numbers { marks.tokens } else { marks.others }
    }
}

impl Tokens {
    /// Finds those of the movetext at the start of `text`.
    #[inline(always)]
    pub fn find<K: Kernel>(&mut self, cpu: K, text: &[u8], detail: Detail) -> Option<Movetext> {
        match self.find_with_margin(cpu, text, detail) {
            Err(Failure::NoMargin) => self.find_at_end(cpu, text, detail),
            found => found.ok(),
        }
    }

    #[cold]
    #[inline(never)]
    fn find_at_end<K: Kernel>(&mut self, cpu: K, text: &[u8], detail: Detail) -> Option<Movetext> {
        self.find_with_margin(cpu, &[text, index::MARGIN_OF_BRACKETS.as_bytes()].concat(), detail).ok()
    }

    #[inline(always)]
    fn find_with_margin<K: Kernel>(&mut self, cpu: K, text: &[u8], detail: Detail) -> Result<Movetext, Failure> {
        let (marks, brace_marks) = (self.marks.array(), self.comments.marks());
        let movetext = match detail.comments {
            true => cpu.run(
                #[inline(always)]
                || index::mark::<K::Block, true>(cpu, text, marks, brace_marks),
            ),
            false => cpu.run(
                #[inline(always)]
                || index::mark::<K::Block, false>(cpu, text, marks, brace_marks),
            ),
        }?;
        let detail = Detail { numbers: detail.numbers || movetext.has_variations, ..detail };
        self.detail = detail;
        self.blocks = movetext.length.div_ceil(64);
        let (marks, words) = (&marks[..self.blocks], self.words.array());
        if detail.numbers {
            self.count = cpu.run(
                #[inline(always)]
                || copy::words(text, marks, words),
            );
        } else {
            let before = self.before.array();
            (self.count, self.with_numbers) = cpu.run(
                #[inline(always)]
                || copy::words_and_before(text, marks, words, before),
            );
        }
        if detail.comments {
            cpu.run(
                #[inline(always)]
                || self.comments.note(marks.iter().map(|marks| detail.tokens(marks))),
            );
        }
        Ok(movetext)
    }

    /// Takes the last token off, if it starts at this place.
    #[inline(always)]
    pub fn drop_last(&mut self, place: usize) -> bool {
        let bit = 1 << (place % 64);
        let Some(marks) = self.marks.items(self.blocks).get(place / 64).filter(|marks| marks.tokens & bit != 0) else {
            return false;
        };
        let is_number = self.detail.tokens(marks) & bit == 0;
        self.with_numbers = self.with_numbers.saturating_sub(1);
        self.count -= usize::from(!is_number);
        true
    }

    /// The first eight bytes from each token's start. They last until the tokens are read.
    #[inline(always)]
    pub fn words(&mut self) -> &[u64] {
        self.words.items(self.count)
    }

    /// `None` if `game`, in which the movetext starts at `at`, may be in a code page that changes some tokens.
    #[inline(always)]
    pub fn read<K: Kernel>(&mut self, cpu: K, table: &mut Table, game: &[u8], at: usize) -> Option<Read<'_>> {
        let Rarities { is_wide, has_long, has_question_marks } = cpu.run(
            #[inline(always)]
            || self.look_up::<K::Numbers>(cpu, table),
        );
        if has_long {
            self.read_long(&game[at..], table.alphabet)?;
        }
        if has_question_marks && self.detail.numbers {
            self.read_question_marks(&game[at..]);
        }
        if is_wide || has_long {
            simdutf8::basic::from_utf8(game).ok()?;
        }
        let filled = self.count.next_multiple_of(K::Numbers::WIDTH);
        let bare = (!self.detail.numbers).then(|| Bare {
            before: self.before.items(filled),
            count: self.count,
            with_numbers: self.with_numbers,
        });
        Some(Read { meanings: self.meanings.items(filled), comments: &self.comments.all, bare })
    }

    #[inline(always)]
    fn look_up<N: Numbers>(&mut self, cpu: N::Cpu, table: &mut Table) -> Rarities {
        let (words, meanings): (&mut Words, &mut Words) = (self.words.array(), self.meanings.array());
        words[self.count..][..N::WIDTH].fill(0);
        let (count, mut all) = (self.count.next_multiple_of(N::WIDTH), N::all(cpu, 0));
        let (keys, meanings) = (&mut words[..count], &mut meanings[..count]);
        for (keys, homes) in keys.chunks_exact_mut(N::WIDTH).zip(meanings.chunks_exact_mut(N::WIDTH)) {
            let key = table::key(N::load(cpu, keys));
            all = all | key;
            key.store(keys);
            table::home(key).store(homes);
        }
        let (mut slots, mut all_meanings) = (table.slots(), N::all(cpu, 0));
        for (keys, homes) in keys.chunks_exact(N::WIDTH).zip(meanings.chunks_exact_mut(N::WIDTH)) {
            let meanings = slots.look_up::<N>(cpu, keys, homes);
            all_meanings = all_meanings | meanings;
            meanings.store(homes);
        }
        Rarities {
            is_wide: (all & 0x8080_8080_8080_8080u64).any(),
            has_long: (all >> 56).any(),
            has_question_marks: (all_meanings & (QUESTION_MARKS ^ UNKNOWN)).any(),
        }
    }

    /// Where each token starts.
    fn places(&mut self) -> Vec<usize> {
        let mut places = Vec::with_capacity(self.count + 1);
        for (number, marks) in self.marks.items(self.blocks).iter().enumerate() {
            let mut tokens = self.detail.tokens(marks);
            while tokens != 0 {
                places.push(64 * number + tokens.trailing_zeros() as usize);
                tokens &= tokens - 1;
            }
        }
        places
    }

    /// Makes signs of the question marks that stand for no move. The grammar tells that from the two tokens before them
    /// and the one after.
    #[cold]
    fn read_question_marks(&mut self, movetext: &[u8]) {
        const BYTES_AFTER: usize = 64;
        let places = self.places();
        let meanings = self.meanings.items(self.count).iter_mut().enumerate();
        for (index, meaning) in meanings.filter(|(_, meaning)| **meaning == QUESTION_MARKS) {
            let near = Span::new(places[index.saturating_sub(2)]..movetext.len().min(places[index] + BYTES_AFTER));
            let tokens = reader::moves(movetext, near).tokens;
            if let Some(Token { kind: Kind::Nag(nag @ 1..=255), span }) =
                tokens.into_iter().find(|token| token.span.start as usize == places[index])
                && movetext.get(span.end as usize) != Some(&b'?')
            {
                *meaning = meaning::of_nag(nag as u8);
            }
        }
    }

    /// Reads the tokens that are too long for a key, such as `♖axd1+`, from the text itself.
    #[cold]
    fn read_long(&mut self, movetext: &[u8], alphabet: Alphabet) -> Option<()> {
        const LONGEST: usize = 32;
        let places = self.places();
        let tokens = self.words.items(self.count).iter().zip(self.meanings.items(self.count)).zip(places);
        for ((_, meaning), place) in tokens.filter(|((key, _), _)| **key >> 56 != 0) {
            let rest = &movetext[place..];
            let length = rest.iter().take(LONGEST).position(|&byte| byte <= b' ' || b".{()".contains(&byte));
            *meaning = alphabet.read(&rest[..length.or((rest.len() < LONGEST).then_some(rest.len()))?]);
        }
        Some(())
    }
}
