//! The cells of one column: as codes of a dictionary while that pays, and else one after the other.

use std::ops::Range;

use indexmap::IndexSet;
use smallvec::SmallVec;

use crate::text::{Short, slot_of};
use crate::value::{Type, Value};
use crate::value_list::{Stored, ValueList};

pub(super) const NULL: u16 = 0;
/// The code of every value that is in no dictionary.
const PRESENT: u16 = 1;
const MOST_ENTRIES: usize = u16::MAX as usize - 1;
/// The entries from which it shows whether a dictionary pays.
const TRIAL: usize = 256;
/// A guess at the size of plain values goes no further.
const MOST_RESERVED: usize = 4 << 20;
/// The bytes of an entry that needs no allocation.
const INLINE: usize = 16;
const SLOT_BITS: u32 = 13;

/// Which form they take depends on the values and their order alone.
pub(in crate::output) struct Values {
    pub(super) kind: Type,
    /// For each row. The code of a dictionary's entry is one more than its index.
    pub(super) codes: Vec<u16>,
    pub(super) dictionary: IndexSet<SmallVec<[u8; INLINE]>, foldhash::fast::RandomState>,
    /// In place of the dictionary: all values, as Parquet's plain encoding has them.
    pub(super) plain: Option<Vec<u8>>,
    /// A cache in front of the dictionary for values that fit a number: a code by its hash, and that number by the code.
    slots: Vec<u16>,
    keys: Vec<u64>,
}

#[inline(always)]
fn cached(slots: &[u16], keys: &[u64], key: u64) -> Option<u16> {
    slots.get(slot_of(key, SLOT_BITS)).copied().filter(|&code| code != NULL && keys[usize::from(code)] == key)
}

pub(super) fn push_plain(kind: Type, value: &[u8], out: &mut Vec<u8>) {
    if kind == Type::Text {
        out.extend_from_slice(&(value.len() as u32).to_le_bytes());
    }
    out.extend_from_slice(value);
}

/// Takes the first value off some in the plain encoding.
#[inline(always)]
pub(super) fn take_plain<'a>(kind: Type, plain: &mut &'a [u8]) -> &'a [u8] {
    let (length, rest) = match plain.split_first_chunk() {
        Some((&length, rest)) if kind == Type::Text => (u32::from_le_bytes(length) as usize, rest),
        _ => (size_of::<u64>(), *plain),
    };
    *plain = &rest[length..];
    &rest[..length]
}

/// Takes the values of some rows off plain ones, and gives them as they are.
pub(super) fn take_rows<'a>(kind: Type, codes: &[u16], plain: &mut &'a [u8]) -> &'a [u8] {
    let all = *plain;
    for _ in codes.iter().filter(|&&code| code != NULL) {
        take_plain(kind, plain);
    }
    &all[..all.len() - plain.len()]
}

impl Values {
    pub fn new(kind: Type) -> Self {
        Self { kind, codes: Vec::new(), dictionary: IndexSet::default(), plain: None, slots: Vec::new(), keys: vec![0] }
    }

    pub fn reserve(&mut self, rows: usize) {
        self.codes.reserve(rows);
    }

    #[inline(always)]
    pub fn push(&mut self, cell: &Value) {
        let code = match *cell {
            Value::Null => NULL,
            Value::Boolean(truth) => PRESENT + u16::from(truth),
            Value::Integer(number) => self.code_by_key(number as u64, &number.to_le_bytes()),
            Value::Float(number) => self.code_by_key(number.to_bits(), &number.to_le_bytes()),
            Value::Text(ref text) => self.code_of_text(text),
            Value::Word(word) => self.code_of_text(word),
        };
        self.codes.push(code);
    }

    #[inline(never)]
    pub fn extend(&mut self, cells: &ValueList) {
        // A chunk bounds what is prepared in vain.
        for mut rest in cells.all.chunks(64) {
            while let Some((unknown, later)) = rest[self.push_known(rest)..].split_first() {
                self.push(&unknown.value(&cells.text));
                rest = later;
            }
        }
    }

    /// Adds cells as long as their codes are at hand, and counts them.
    #[inline(always)]
    fn push_known(&mut self, cells: &[Stored]) -> usize {
        if self.plain.is_some() {
            return 0;
        }
        let (slots, keys) = (&self.slots[..], &self.keys[..]);
        let code_of = |cell: &Stored| match (cell.bits(), *cell) {
            (Some(key), _) => cached(slots, keys, key),
            (_, Stored::Null) => Some(NULL),
            (_, Stored::Boolean(truth)) => Some(PRESENT + u16::from(truth)),
            _ => None,
        };
        let first = self.codes.len();
        self.codes.resize(first + cells.len(), NULL);
        for (count, (code, cell)) in self.codes[first..].iter_mut().zip(cells).enumerate() {
            let Some(known) = code_of(cell) else {
                self.codes.truncate(first + count);
                return count;
            };
            *code = known;
        }
        cells.len()
    }

    #[inline(always)]
    pub fn repeat(&mut self, cell: &Value, times: usize) {
        for done in 0..times {
            self.push(cell);
            if self.plain.is_none() && times > 1 {
                let last = self.codes[self.codes.len() - 1];
                return self.codes.extend(std::iter::repeat_n(last, times - done - 1));
            }
        }
    }

    #[inline(always)]
    fn code_of_text(&mut self, text: &str) -> u16 {
        match Short::new(text) {
            Some(short) => self.code_by_key(short.bits(), text.as_bytes()),
            None => self.code_of(text.as_bytes()),
        }
    }

    #[inline(always)]
    fn code_by_key(&mut self, key: u64, value: &[u8]) -> u16 {
        cached(&self.slots, &self.keys, key).unwrap_or_else(|| self.remember(key, value))
    }

    #[inline(never)]
    fn remember(&mut self, key: u64, value: &[u8]) -> u16 {
        let code = self.code_of(value);
        if self.plain.is_none() {
            self.slots.resize(1 << SLOT_BITS, NULL);
            self.slots[slot_of(key, SLOT_BITS)] = code;
            self.keys.resize(self.dictionary.len() + 1, 0);
            self.keys[usize::from(code)] = key;
        }
        code
    }

    /// Keeps a value for the next row.
    #[inline(never)]
    fn code_of(&mut self, value: &[u8]) -> u16 {
        if self.plain.is_none() {
            if let Some(index) = self.dictionary.get_index_of(value) {
                return index as u16 + 1;
            }
            if self.dictionary_pays(value) {
                return self.dictionary.insert_full(SmallVec::from_slice(value)).0 as u16 + 1;
            }
            self.drop_dictionary();
        }
        push_plain(self.kind, value, self.plain.get_or_insert_default());
        PRESENT
    }

    /// It does not where nine rows in ten are new, or half of them for long values.
    fn dictionary_pays(&self, new: &[u8]) -> bool {
        let (entries, most_tenths) = (self.dictionary.len(), if new.len() > INLINE { 5 } else { 9 });
        entries < TRIAL || entries < MOST_ENTRIES && 10 * entries <= most_tenths * self.codes.len()
    }

    fn drop_dictionary(&mut self) {
        let mut plain = Vec::new();
        for code in self.codes.iter_mut().filter(|code| **code != NULL) {
            push_plain(self.kind, &self.dictionary[usize::from(*code) - 1], &mut plain);
            *code = PRESENT;
        }
        // The rows to come are probably like those so far.
        plain.reserve((plain.len() / self.codes.len().max(1) * self.codes.capacity()).min(MOST_RESERVED));
        *self = Self { codes: std::mem::take(&mut self.codes), plain: Some(plain), ..Self::new(self.kind) };
    }

    /// Frees what only pushing needs. Hundreds of parts may wait for one row group.
    pub(super) fn seal(&mut self) {
        self.slots = Vec::new();
        self.keys = vec![0];
        self.codes.shrink_to_fit();
        self.dictionary.shrink_to_fit();
        self.plain.iter_mut().for_each(Vec::shrink_to_fit);
    }

    /// Adds some rows of others, just as if each were pushed.
    pub(super) fn append(&mut self, other: &Self, rows: Range<usize>) {
        let codes = &other.codes[rows.clone()];
        match other.plain.as_deref() {
            _ if self.kind == Type::Boolean => self.codes.extend_from_slice(codes),
            Some(mut plain) => {
                take_rows(self.kind, &other.codes[..rows.start], &mut plain);
                self.append_plain(codes, plain);
            }
            None => self.append_coded(codes, other),
        }
    }

    fn append_plain(&mut self, mut codes: &[u16], mut values: &[u8]) {
        while let (None, Some((&code, later))) = (&self.plain, codes.split_first()) {
            let code = if code == NULL { NULL } else { self.code_of(take_plain(self.kind, &mut values)) };
            self.codes.push(code);
            codes = later;
        }
        if let Some(plain) = &mut self.plain {
            plain.extend_from_slice(take_rows(self.kind, codes, &mut values));
            self.codes.extend_from_slice(codes);
        }
    }

    fn append_coded(&mut self, codes: &[u16], other: &Self) {
        const UNKNOWN: u16 = u16::MAX;
        self.dictionary.reserve(other.dictionary.len().saturating_sub(self.dictionary.len()));
        let mut ours = vec![UNKNOWN; other.dictionary.len() + 1];
        ours[usize::from(NULL)] = NULL;
        for &theirs in codes {
            let mut code = ours[usize::from(theirs)];
            if code == UNKNOWN {
                let had_dictionary = self.plain.is_none();
                code = self.code_of(&other.dictionary[usize::from(theirs) - 1]);
                match self.plain {
                    None => ours[usize::from(theirs)] = code,
                    Some(_) if had_dictionary => ours[1..].fill(UNKNOWN),
                    Some(_) => {}
                }
            }
            self.codes.push(code);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(cells: &[Value]) -> Values {
        let mut values = Values::new(Type::Text);
        cells.iter().for_each(|cell| values.push(cell));
        values
    }

    #[test]
    fn the_form_does_not_depend_on_where_the_parts_were_cut() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (different, is_plain) in [(40, false), (1 << 30, true)] {
            let mut cell =
                |_| Value::text((rng.u8(..30) > 0).then(|| rng.u32(..different).to_string().repeat(rng.usize(1..4))));
            let cells: Vec<Value> = (0..2000).map(&mut cell).collect();
            let whole = of(&cells);
            assert_eq!(whole.plain.is_some(), is_plain);
            for length in [7, 200, 900] {
                let mut joined = Values::new(Type::Text);
                for part in cells.chunks(length).map(of) {
                    joined.append(&part, 0..3);
                    joined.append(&part, 3..part.codes.len());
                }
                assert_eq!((&joined.codes, &joined.plain), (&whole.codes, &whole.plain));
                assert!(joined.dictionary.iter().eq(&whole.dictionary));
            }
        }
    }
}
