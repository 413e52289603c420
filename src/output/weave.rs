//! Turns columns into lines of text. Most cells are short, and are copied as one number without a branch.

use super::rows::Shape;
use crate::text::Short;
use crate::value::{Type, small_whole};
use crate::value_list::{Stored, ValueList};

/// The text of one strand in one line: the bits of a [`Short`], or this and a place in [`Weave::long`].
const LONG: u64 = 1 << 63;
/// A lead, and a short text with its padding.
const ROOM: usize = 1 + size_of::<u64>();

/// A line is a few strands, each of which starts with the same byte in all lines. The first is the line feed before.
#[derive(Default)]
pub(super) struct Weave {
    /// What all lines have since the last varying column.
    pub common: String,
    lines: usize,

    leads: Vec<u8>,
    /// Strand by strand.
    pieces: Vec<u64>,
    /// Where the long pieces are in the text of `cells`, and their bytes in all lines.
    long: Vec<[usize; 2]>,
    long_bytes: usize,
    cells: ValueList,
    woven: Vec<u8>,
}

impl Weave {
    pub fn begin(&mut self, lines: usize) {
        self.lines = lines;
        self.pieces.clear();
        self.leads.clear();
        self.long.clear();
        self.long_bytes = 0;
        self.cells.clear();
        self.common.clear();
        self.common.push('\n');
    }

    /// `read` adds a cell for each line. What is common before it must start and end in ASCII.
    pub fn push_varying(&mut self, shape: &Shape, kind: Type, read: impl FnOnce(&mut ValueList)) {
        let lead = self.common.pop().map_or(0, |last| last as u8);
        self.end_common();
        self.cells.all.clear();
        read(&mut self.cells);
        // The usual cells of each type get a loop of their own, which spares a jump for each.
        match kind {
            Type::Text if !shape.keeps_words() => self.spell(shape, |_| None),
            Type::Text => self.spell(shape, |cell| if let Stored::Short(word) = *cell { Some(word) } else { None }),
            Type::Integer => self.spell(shape, short_integer),
            Type::Float => self.spell(shape, short_float),
            Type::Boolean => self.spell(shape, short_truth),
        }
        self.leads.push(lead);
    }

    fn end_common(&mut self) {
        let Some(&lead) = self.common.as_bytes().first() else { return };
        let (start, text) = (self.cells.text.len(), &self.common[1..]);
        let piece = Short::new(text).map_or(LONG | self.long.len() as u64, Short::bits);
        self.cells.text.push_str(text);
        self.long.push([start, self.cells.text.len()]);
        self.long_bytes += self.lines * text.len();
        self.pieces.resize(self.pieces.len() + self.lines, piece);
        self.leads.push(lead);
        self.common.clear();
    }

    /// Makes the cells the next strand. `usual` gives what [`Shape::spell`] does for some of them.
    #[inline(never)]
    fn spell(&mut self, shape: &Shape, usual: impl Fn(&Stored) -> Option<Short>) {
        let (all, mut pieces) = (std::mem::take(&mut self.cells.all), std::mem::take(&mut self.pieces));
        let (first, null) = (pieces.len(), Short::new(shape.null()).map_or(0, Short::bits));
        pieces.resize(first + all.len(), null);
        for (piece, cell) in pieces[first..].iter_mut().zip(&all) {
            match usual(cell) {
                Some(short) => *piece = short.bits(),
                None if matches!(cell, Stored::Null) => {}
                None => *piece = self.spell_long(shape, cell),
            }
        }
        self.cells.all = all;
        self.pieces = pieces;
    }

    #[inline(never)]
    fn spell_long(&mut self, shape: &Shape, cell: &Stored) -> u64 {
        let [start, end] = match *cell {
            Stored::Word(start, length) if shape.keeps_words() => [start, start + length as usize],
            _ => {
                shape.spell(&cell.value(&self.cells.text), &mut self.common);
                let start = self.cells.text.len();
                self.cells.text.push_str(&self.common);
                self.common.clear();
                [start, self.cells.text.len()]
            }
        };
        self.long_bytes += end - start;
        self.long.push([start, end]);
        LONG | (self.long.len() - 1) as u64
    }

    /// Appends the lines.
    #[inline(never)]
    pub fn finish(&mut self, out: &mut String) {
        self.end_common();
        let most = self.long_bytes + (self.lines * self.leads.len() + 1) * ROOM;
        self.woven.resize(self.woven.len().max(most), 0);
        let (mut woven, mut length) = (std::mem::take(&mut self.woven), 0);
        for line in 0..self.lines {
            length = self.write_line(line, &mut woven, length);
        }
        woven[length] = b'\n';
        let text = simdutf8::basic::from_utf8(&woven[1..length + 1]);
        out.push_str(text.unwrap_or_else(|_| unreachable!("each piece is text")));
        self.woven = woven;
    }

    /// Goes on after so many bytes, and counts all.
    #[inline(never)]
    fn write_line(&self, line: usize, woven: &mut [u8], mut length: usize) -> usize {
        let mut place = line;
        for &lead in &self.leads {
            let (piece, room) = (self.pieces[place], &mut woven[length..length + ROOM]);
            place += self.lines;
            room[0] = lead;
            room[1..].copy_from_slice(&piece.to_le_bytes());
            length += 1 + if piece < LONG {
                Short::length_in(piece)
            } else {
                self.write_long(piece, &mut woven[length + 1..])
            };
        }
        length
    }

    #[inline(never)]
    fn write_long(&self, piece: u64, out: &mut [u8]) -> usize {
        let [start, end] = self.long[(piece - LONG) as usize];
        out[..end - start].copy_from_slice(&self.cells.text.as_bytes()[start..end]);
        end - start
    }
}

#[inline(always)]
fn short_integer(cell: &Stored) -> Option<Short> {
    let &Stored::Integer(number) = cell else { return None };
    Short::counting(number as u64, "")
}

#[inline(always)]
fn short_float(cell: &Stored) -> Option<Short> {
    let &Stored::Float(number) = cell else { return None };
    Short::counting(small_whole(number)?.into(), ".0")
}

#[inline(always)]
fn short_truth(cell: &Stored) -> Option<Short> {
    let &Stored::Boolean(truth) = cell else { return None };
    Some(std::hint::select_unpredictable(truth, Short::new("true")?, Short::new("false")?))
}
