//! The values of one column: a dictionary while that pays, and else all of them.

use foldhash::HashMap;

use super::plain::Plain;
use crate::text::Short;
use crate::value::Type;

pub(super) const NULL: u16 = 0;
/// The code of every value that is in no dictionary. That of a dictionary's entry is one more than its index.
pub(super) const PRESENT: u16 = 1;
const MOST_ENTRIES: usize = u16::MAX as usize - 1;
/// The entries from which it shows whether a dictionary pays.
const TRIAL: usize = 256;
/// A longer value has to be repeated more often for that.
const BRIEF: usize = 16;

pub(super) struct Store {
    pub list: Plain,
    pub is_dictionary: bool,
    /// The codes of numbers and short texts by their bits, and those of other texts.
    short: HashMap<u64, u16>,
    long: HashMap<Box<[u8]>, u16>,
}

impl Store {
    pub fn new(kind: Type) -> Self {
        Self { list: Plain::new(kind), is_dictionary: true, short: HashMap::default(), long: HashMap::default() }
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
            if let Some(code) = self.enter(value, self.pays(value, earlier.len())) {
                return code;
            }
            self.drop_dictionary(earlier, rows_to_come);
        }
        self.list.push(value);
        PRESENT
    }

    /// It does not where nine rows in ten are new, or half of them for long values.
    #[inline(always)]
    fn pays(&self, new: &[u8], rows: usize) -> bool {
        let (entries, most_tenths) = (self.list.len(), if new.len() > BRIEF { 5 } else { 9 });
        entries < TRIAL || self.has_room() && 10 * entries <= most_tenths * rows
    }

    pub fn has_room(&self) -> bool {
        self.list.len() < MOST_ENTRIES
    }

    /// A value's code in the dictionary. It is `None` for a new one, unless that `may_grow`.
    #[inline(never)]
    pub fn enter(&mut self, value: &[u8], may_grow: bool) -> Option<u16> {
        let bits = match self.list.kind {
            Type::Text => Short::of_bytes(value).map(Short::bits),
            _ => value.try_into().ok().map(u64::from_le_bytes),
        };
        let known = bits.map_or_else(|| self.long.get(value).copied(), |bits| self.known(bits));
        if known.is_some() || !may_grow {
            return known;
        }
        self.list.push(value);
        let code = self.list.len() as u16;
        match bits {
            Some(bits) => self.short.insert(bits, code),
            None => self.long.insert(value.into(), code),
        };
        Some(code)
    }

    /// Spares a dictionary that will have about so many entries its growing.
    pub fn reserve(&mut self, entries: usize) {
        if self.is_dictionary {
            self.short.reserve(entries.saturating_sub(self.short.len()));
        }
    }

    #[cold]
    fn drop_dictionary(&mut self, codes: &mut [u16], rows_to_come: usize) {
        let mut list = Plain::new(self.list.kind);
        for code in codes.iter_mut().filter(|code| **code != NULL) {
            list.push(self.list.get(usize::from(*code) - 1));
            *code = PRESENT;
        }
        list.reserve(rows_to_come);
        *self = Self { is_dictionary: false, ..Self::new(list.kind) };
        self.list = list;
    }

    /// Frees what only keeping more values needs.
    pub fn seal(&mut self) {
        self.short = HashMap::default();
        self.long = HashMap::default();
        self.list.shrink_to_fit();
    }
}
