//! The cells of one column: a code for each row, and the values that the codes stand for.

use std::ops::Range;

use super::page::Content;
use super::store::{NULL, PRESENT, Store, present};
use crate::value::{Type, Value};
use crate::value_list::{Stored, ValueList};

/// No entry has this code.
const UNKNOWN: u16 = u16::MAX;

/// The form that those of a row group take depends on the values and their order alone.
pub(in crate::output) struct Values {
    codes: Vec<u16>,
    store: Store,
    /// The entries that the pages taken so far refer to, if they refer to the dictionary.
    paged_entries: Option<usize>,
}

/// By the codes of a part, those of the row group that it is added to, as far as they are known.
#[derive(Clone, Default)]
pub(super) struct Translation(Vec<u16>);

/// The code of a cell: its own, or the one that `code_of` gives for the bytes of its value.
#[inline(always)]
fn code(cell: &Value, code_of: impl FnOnce(&[u8]) -> u16) -> u16 {
    let number;
    code_of(match *cell {
        Value::Null => return NULL,
        Value::Boolean(truth) => return PRESENT + u16::from(truth),
        Value::Integer(integer) => {
            number = integer.to_le_bytes();
            &number
        }
        Value::Float(float) => {
            number = float.to_le_bytes();
            &number
        }
        Value::Text(ref text) => text.as_bytes(),
        Value::Word(word) => word.as_bytes(),
    })
}

impl Values {
    pub fn with_capacity(kind: Type, rows: usize) -> Self {
        Self { codes: Vec::with_capacity(rows), store: Store::new(kind), paged_entries: None }
    }

    fn kind(&self) -> Type {
        self.store.plain.kind
    }

    #[inline(always)]
    pub fn push(&mut self, cell: &Value) {
        let expected = self.codes.capacity() - self.codes.len();
        let code = code(cell, |value| self.store.keep(value, &mut self.codes, expected));
        self.codes.push(code);
    }

    #[inline(never)]
    pub fn extend(&mut self, cells: &ValueList) {
        let (first, expected) = (self.codes.len(), self.codes.capacity() - self.codes.len());
        self.codes.resize(first + cells.all.len(), NULL);
        let codes = &mut self.codes[..];
        for (row, cell) in (first..).zip(&cells.all) {
            codes[row] = match *cell {
                Stored::Null => continue,
                Stored::Word(start, length) => {
                    self.store.keep(&cells.text.as_bytes()[start..][..length as usize], &mut codes[..row], expected)
                }
                _ => cell.bits().and_then(|bits| self.store.known(bits)).unwrap_or_else(|| {
                    code(&cell.value(&cells.text), |value| self.store.keep(value, &mut codes[..row], expected))
                }),
            };
        }
    }

    /// Keeps the dictionary whether or not it pays. The column must not have more different values than that holds.
    pub fn push_coded(&mut self, cell: &Value) {
        let may_grow = self.store.has_room();
        let code = code(cell, |value| self.store.enter(value, may_grow).expect("the dictionary has room"));
        self.codes.push(code);
    }

    /// Some rows of those that were pushed so. Nothing can be added to them.
    pub fn picked(&self, rows: &[u32]) -> Self {
        let mut picked = Self::with_capacity(self.kind(), rows.len());
        picked.store.dictionary.clone_from(&self.store.dictionary);
        picked.codes.extend(rows.iter().map(|&row| self.codes[row as usize]));
        picked
    }

    #[inline(always)]
    pub fn repeat(&mut self, cell: &Value, times: usize) {
        for done in 0..times {
            self.push(cell);
            if self.store.is_dictionary && times > 1 {
                let last = self.codes[self.codes.len() - 1];
                return self.codes.extend(std::iter::repeat_n(last, times - done - 1));
            }
        }
    }

    /// Gives up the rows so far. The dictionary stays for those that follow.
    pub(super) fn take_page(&mut self) -> Content {
        let room = Vec::with_capacity(self.codes.len());
        let codes = std::mem::replace(&mut self.codes, room);
        self.store.earlier_rows += codes.len();
        if self.kind() == Type::Boolean {
            Content::Truths(codes)
        } else if self.store.is_dictionary {
            self.paged_entries = Some(self.store.dictionary.len());
            Content::Coded(codes, self.store.dictionary.len())
        } else {
            Content::Plain(codes, self.store.plain.take())
        }
    }

    pub(super) fn dictionary_size(&self) -> usize {
        self.store.dictionary.encoded().len()
    }

    /// What the pages that were taken need of it.
    pub(super) fn into_dictionary(mut self) -> Option<Content> {
        self.store.dictionary.truncate(self.paged_entries?);
        Some(Content::Dictionary(self.store.dictionary))
    }

    /// Adds some rows of others, just as if each were pushed.
    pub(super) fn append(&mut self, other: &Self, rows: Range<usize>, translation: &mut Translation) {
        let (first, expected) = (self.codes.len(), self.codes.capacity() - self.codes.len());
        self.codes.extend_from_slice(&other.codes[rows.clone()]);
        if !other.store.is_dictionary {
            self.adopt_plain(first, &other.store, present(&other.codes[..rows.start]), expected);
        } else if self.kind() != Type::Boolean {
            self.adopt_coded(first, &other.store, expected, &mut translation.0);
        }
    }

    /// Keeps the values of the rows from `first` on, which are those of `other` from the `next` on.
    fn adopt_plain(&mut self, first: usize, other: &Store, mut next: usize, expected: usize) {
        let mut row = first;
        while self.store.is_dictionary && row < self.codes.len() {
            if self.codes[row] != NULL {
                self.codes[row] = self.store.keep(other.plain.get(next), &mut self.codes[..row], expected);
                next += 1;
            }
            row += 1;
        }
        self.store.plain.extend(&other.plain, next..next + present(&self.codes[row..]));
    }

    /// The same where the rows have codes of the dictionary of `other`.
    fn adopt_coded(&mut self, first: usize, other: &Store, expected: usize, ours: &mut Vec<u16>) {
        let codes = &mut self.codes[..];
        if ours.is_empty() {
            ours.push(NULL);
            // Looking all up at once is quicker than stopping for each, unless most are not among the rows.
            let is_worth = self.store.is_dictionary && other.dictionary.len() < codes.len() - first;
            let known = |value| if is_worth { self.store.code_of(value) } else { None };
            ours.extend(other.dictionary.iter().map(|value| known(value).unwrap_or(UNKNOWN)));
        }
        let mut row = first;
        loop {
            row += translate(&mut codes[row..], ours);
            let Some(theirs) = codes.get(row).copied().map(usize::from) else { return };
            let had_dictionary = self.store.is_dictionary;
            codes[row] = self.store.keep(other.dictionary.get(theirs - 1), &mut codes[..row], expected);
            if self.store.is_dictionary {
                ours[theirs] = codes[row];
            } else if had_dictionary {
                ours[1..].fill(UNKNOWN);
            }
            row += 1;
        }
    }
}

/// Replaces codes by their entries in a table, up to the first that is [`UNKNOWN`], and counts them.
#[inline(always)]
fn translate(codes: &mut [u16], table: &[u16]) -> usize {
    const AT_ONCE: usize = 8;
    let entry = |code: u16| table.get(usize::from(code)).copied().unwrap_or(UNKNOWN);
    let mut done = 0;
    for some in codes.as_chunks_mut::<AT_ONCE>().0 {
        let entries = some.map(entry);
        if entries.contains(&UNKNOWN) {
            break;
        }
        *some = entries;
        done += AT_ONCE;
    }
    while let Some(code) = codes.get_mut(done).filter(|code| entry(**code) != UNKNOWN) {
        *code = entry(*code);
        done += 1;
    }
    done
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(cells: &[Value]) -> Values {
        let mut values = Values::with_capacity(Type::Text, 0);
        cells.iter().for_each(|cell| values.push(cell));
        values
    }

    #[test]
    fn a_dictionary_is_kept_while_it_pays() {
        let numbers = |different: u32| -> Vec<Value> {
            (0..3000).map(|row| Value::text(Some((row % different).to_string()))).collect()
        };
        assert!(matches!(of(&numbers(1000)).take_page(), Content::Coded(_, 1000)));
        let mut values = of(&numbers(3000));
        assert!(matches!(values.take_page(), Content::Plain(_, all) if all.len() == 3000));
        assert_eq!(values.into_dictionary(), None);
    }

    #[test]
    fn picked_cells_are_those_that_were_pushed() {
        let all: Vec<Value> =
            (0..900).map(|number| Value::text((number % 7 > 0).then(|| format!("{number:x}")))).collect();
        let (mut known, mut joined) = (Values::with_capacity(Type::Text, 0), Values::with_capacity(Type::Text, 0));
        all.iter().for_each(|cell| known.push_coded(cell));
        let rows: Vec<u32> = (0..2000).map(|row| row * row % 900).collect();
        joined.append(&known.picked(&rows), 0..rows.len(), &mut Translation::default());
        let mut whole = of(&rows.iter().map(|&row| all[row as usize].clone()).collect::<Vec<_>>());
        assert_eq!(joined.take_page(), whole.take_page());
        assert_eq!(joined.into_dictionary(), whole.into_dictionary());
    }
}
