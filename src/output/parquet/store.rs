//! The values of one column: a dictionary while that pays, and else all of them.

use foldhash::HashMap;

use super::plain::Plain;
use crate::text::Short;
use crate::value::Type;

pub(super) const NULL: u16 = 0;
/// The code of every value that is in no dictionary. That of a dictionary's entry is one more than its index.
pub(super) const PRESENT: u16 = 1;
const MOST_ENTRIES: usize = u16::MAX as usize - 1;
/// A longer value has to be repeated more often for a dictionary to pay.
const BRIEF: usize = 16;

pub(super) struct Store {
    pub dictionary: Plain,
    /// The values of the rows at hand, once the dictionary has been given up.
    pub plain: Plain,
    pub is_dictionary: bool,
    /// Those that the dictionary has served before the rows at hand.
    pub earlier_rows: usize,
    /// The codes of numbers and short texts by their bits, and those of other texts.
    short: HashMap<u64, u16>,
    long: HashMap<Box<[u8]>, u16>,
}

/// The rows that have a value.
pub(super) fn present(codes: &[u16]) -> usize {
    // Narrow sums are taken many at a time.
    let count = |codes: &[u16]| usize::from(codes.iter().map(|&code| u16::from(code != NULL)).sum::<u16>());
    codes.chunks(u16::MAX.into()).map(count).sum()
}

impl Store {
    pub fn new(kind: Type) -> Self {
        Self {
            dictionary: Plain::new(kind),
            plain: Plain::new(kind),
            is_dictionary: true,
            earlier_rows: 0,
            short: HashMap::default(),
            long: HashMap::default(),
        }
    }

    /// The code of a number or a short text that is in the dictionary.
    #[inline(always)]
    pub fn known(&self, bits: u64) -> Option<u16> {
        self.short.get(&bits).copied()
    }

    /// Keeps a value for the row after those that have the `earlier` codes, which change if the dictionary is given up.
    #[inline(always)]
    pub fn keep(&mut self, value: &[u8], earlier: &mut [u16], rows_to_come: usize) -> u16 {
        if self.is_dictionary {
            if let Some(code) = self.enter(value, self.pays(value, self.earlier_rows + earlier.len())) {
                return code;
            }
            self.drop_dictionary(earlier, rows_to_come);
        }
        self.plain.push(value);
        PRESENT
    }

    /// It does not where nine rows in ten are new, or half of them for long values. That shows only after a trial, which
    /// for short values outlasts the plies of a long game.
    #[inline(always)]
    fn pays(&self, new: &[u8], rows: usize) -> bool {
        let (trial, most_tenths) = if new.len() > BRIEF { (256, 5) } else { (1024, 9) };
        let entries = self.dictionary.len();
        entries < trial || self.has_room() && 10 * entries <= most_tenths * rows
    }

    pub fn has_room(&self) -> bool {
        self.dictionary.len() < MOST_ENTRIES
    }

    /// The bits by which a number or a short text is known.
    #[inline(always)]
    fn bits(&self, value: &[u8]) -> Option<u64> {
        match self.dictionary.kind {
            Type::Text => Short::of_bytes(value).map(Short::bits),
            _ => value.try_into().ok().map(u64::from_le_bytes),
        }
    }

    #[inline(always)]
    pub fn code_of(&self, value: &[u8]) -> Option<u16> {
        match self.bits(value) {
            Some(bits) => self.known(bits),
            None => self.long.get(value).copied(),
        }
    }

    /// A value's code in the dictionary. It is `None` for a new one, unless that `may_grow`.
    #[inline(never)]
    pub fn enter(&mut self, value: &[u8], may_grow: bool) -> Option<u16> {
        let known = self.code_of(value);
        if known.is_some() || !may_grow {
            return known;
        }
        self.dictionary.push(value);
        let code = self.dictionary.len() as u16;
        match self.bits(value) {
            Some(bits) => self.short.insert(bits, code),
            None => self.long.insert(value.into(), code),
        };
        Some(code)
    }

    #[cold]
    fn drop_dictionary(&mut self, codes: &mut [u16], rows_to_come: usize) {
        for code in codes.iter_mut().filter(|code| **code != NULL) {
            self.plain.push(self.dictionary.get(usize::from(*code) - 1));
            *code = PRESENT;
        }
        self.plain.reserve(rows_to_come);
        self.is_dictionary = false;
        self.short = HashMap::default();
        self.long = HashMap::default();
    }
}
