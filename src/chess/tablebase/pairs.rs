//! The compression of a table's values.
//!
//! A symbol stands for one value or for a pair of symbols, and so for a run of values. Blocks of a fixed size hold the
//! symbols in a canonical Huffman code. A list gives the number of values in each block, and a sparse index gives the
//! block of the middle value of each span of indices.

use std::io;

use super::file::{Reader, damaged};

/// The flag of a table in which all positions have one value.
const IS_CONSTANT: u8 = 0x80;
/// Stands for the right half of a symbol that is one value.
const NO_SYMBOL: u16 = 0xFFF;
const SPARSE_ENTRY_BYTES: u64 = 6;
const LARGEST_BLOCK: u8 = 16;

#[derive(Clone, Copy)]
struct Symbol {
    /// The value itself, if `right` is [`NO_SYMBOL`].
    left: u16,
    right: u16,
    /// The values that it stands for.
    count: u32,
}

/// The codes of one length.
struct CodeLength {
    bits: u32,
    /// The lowest of them, at the top of 64 bits. Longer codes are lower.
    lowest: u64,
    first_symbol: u16,
}

#[derive(Default)]
pub(super) struct Values {
    pub flags: u8,
    constant: Option<u16>,
    block_bytes: u64,
    span: u64,
    sparse_entries: u64,
    blocks: u64,
    /// The list of the blocks' sizes has some entries more than there are blocks.
    listed_blocks: u64,
    lengths: Vec<CodeLength>,
    symbols: Vec<Symbol>,
    /// Where the sparse index, the list of sizes and the blocks start in the file.
    pub starts: [u64; 3],
}

impl Values {
    /// Reads the header of so many values.
    pub fn read(reader: &mut Reader, count: u64) -> io::Result<Self> {
        let flags = reader.u8()?;
        if flags & IS_CONSTANT != 0 {
            return Ok(Self { flags, constant: Some(reader.u8()?.into()), ..Self::default() });
        }
        let [block_bits, span_bits, padding] = reader.bytes()?;
        let blocks = u64::from(reader.u32()?);
        let [longest, shortest] = reader.bytes()?;
        if block_bits > LARGEST_BLOCK || span_bits > 40 || !(1..=longest).contains(&shortest) || longest > 32 {
            return Err(damaged());
        }
        Ok(Self {
            flags,
            constant: None,
            block_bytes: 1 << block_bits,
            span: 1 << span_bits,
            sparse_entries: count.div_ceil(1 << span_bits),
            blocks,
            listed_blocks: blocks + u64::from(padding),
            lengths: read_lengths(reader, shortest.into(), longest.into())?,
            symbols: read_symbols(reader)?,
            starts: [0; 3],
        })
    }

    /// The sizes in bytes of the three parts whose places are [`Self::starts`].
    pub fn sizes(&self) -> [u64; 3] {
        [SPARSE_ENTRY_BYTES * self.sparse_entries, 2 * self.listed_blocks, self.block_bytes * self.blocks]
    }

    pub fn get(&self, reader: &mut Reader, index: u64) -> io::Result<u16> {
        if let Some(value) = self.constant {
            return Ok(value);
        }
        let (block, place) = self.find_block(reader, index)?;
        // With room for a look at eight bytes from any place.
        let mut bytes = vec![0; self.block_bytes as usize + 8];
        reader.go_to(self.starts[2] + block * self.block_bytes)?.fill(&mut bytes[..self.block_bytes as usize])?;
        self.value_in(&bytes, place).ok_or_else(damaged)
    }

    /// The block of an index, and the value's place in it.
    fn find_block(&self, reader: &mut Reader, index: u64) -> io::Result<(u64, u32)> {
        let entry = Some(index / self.span).filter(|&entry| entry < self.sparse_entries).ok_or_else(damaged)?;
        let mut block = u64::from(reader.go_to(self.starts[0] + SPARSE_ENTRY_BYTES * entry)?.u32()?);
        let mut place = i64::from(reader.u16()?) + (index % self.span) as i64 - (self.span / 2) as i64;
        let mut size_of = |block: u64| match block < self.listed_blocks {
            true => Ok(i64::from(reader.go_to(self.starts[1] + 2 * block)?.u16()?) + 1),
            false => Err(damaged()),
        };
        while place < 0 {
            block = block.wrapping_sub(1);
            place += size_of(block)?;
        }
        loop {
            let size = size_of(block)?;
            if place < size {
                return if block < self.blocks { Ok((block, place as u32)) } else { Err(damaged()) };
            }
            place -= size;
            block += 1;
        }
    }

    fn value_in(&self, block: &[u8], mut place: u32) -> Option<u16> {
        let mut used = 0;
        let mut symbol = loop {
            let bits = u64::from_be_bytes(*block.get(used / 8..)?.first_chunk()?) << (used % 8);
            let length = self.lengths.iter().find(|length| bits >= length.lowest)?;
            let number = ((bits - length.lowest) >> (64 - length.bits)) + u64::from(length.first_symbol);
            let symbol = *self.symbols.get(number as usize)?;
            if place < symbol.count {
                break symbol;
            }
            place -= symbol.count;
            used += length.bits as usize;
        };
        while symbol.right != NO_SYMBOL {
            let left = self.symbols[usize::from(symbol.left)];
            if place < left.count {
                symbol = left;
            } else {
                place -= left.count;
                symbol = self.symbols[usize::from(symbol.right)];
            }
        }
        Some(symbol.left)
    }
}

/// The file has the first symbol of each length of code. The codes follow from how many symbols each length has.
fn read_lengths(reader: &mut Reader, shortest: u32, longest: u32) -> io::Result<Vec<CodeLength>> {
    let mut lengths = Vec::new();
    for bits in shortest..=longest {
        lengths.push(CodeLength { bits, lowest: 0, first_symbol: reader.u16()? });
    }
    let mut lowest = 0;
    for place in (0..lengths.len() - 1).rev() {
        let longer_codes =
            lengths[place].first_symbol.checked_sub(lengths[place + 1].first_symbol).ok_or_else(damaged)?;
        lowest = (lowest + u64::from(longer_codes)) / 2;
        lengths[place].lowest = lowest << (64 - lengths[place].bits);
    }
    Ok(lengths)
}

/// Each symbol is two numbers of twelve bits.
fn read_symbols(reader: &mut Reader) -> io::Result<Vec<Symbol>> {
    let mut symbols = Vec::new();
    for _ in 0..reader.u16()? {
        let [low, middle, high] = reader.bytes()?.map(u16::from);
        symbols.push(Symbol { left: (middle & 15) << 8 | low, right: high << 4 | middle >> 4, count: 0 });
    }
    reader.go_to(reader.offset + symbols.len() as u64 % 2)?;
    for number in 0..symbols.len() {
        count_values(&mut symbols, number, 0).ok_or_else(damaged)?;
    }
    Ok(symbols)
}

/// `None` for a symbol that stands for more values than any sound one, as one that contains itself does.
fn count_values(symbols: &mut [Symbol], number: usize, depth: u32) -> Option<u32> {
    const MOST_VALUES: u32 = 256;
    let Symbol { left, right, count } = *symbols.get(number).filter(|_| depth <= MOST_VALUES)?;
    let count = match (count, right) {
        (0, NO_SYMBOL) => 1,
        (0, _) => count_values(symbols, left.into(), depth + 1)? + count_values(symbols, right.into(), depth + 1)?,
        _ => count,
    };
    symbols[number].count = count;
    (count <= MOST_VALUES).then_some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn symbols(pairs: &[(u16, u16)]) -> Vec<Symbol> {
        pairs.iter().map(|&(left, right)| Symbol { left, right, count: 0 }).collect()
    }

    #[test]
    fn a_block_is_read_by_codes_and_then_by_pairs() {
        let mut symbols = symbols(&[(7, NO_SYMBOL), (9, NO_SYMBOL), (1, 0)]);
        assert_eq!(count_values(&mut symbols, 2, 0), Some(2));
        // The pair has the code 1, and the two values have 00 and 01.
        let lengths =
            [(1, 1 << 63, 2), (2, 0, 0)].map(|(bits, lowest, first_symbol)| CodeLength { bits, lowest, first_symbol });
        let values = Values { lengths: lengths.into(), symbols, ..Values::default() };
        let block = [0b0010_1100, 0, 0, 0, 0, 0, 0, 0, 0];
        assert_eq!([0, 1, 2, 3, 4, 5].map(|place| values.value_in(&block, place).unwrap()), [7, 9, 7, 9, 9, 7]);
        assert_eq!(values.value_in(&block, 100), None);
    }

    #[test]
    fn a_symbol_that_contains_itself_is_damage() {
        assert_eq!(count_values(&mut symbols(&[(1, 1), (0, 0)]), 0, 0), None);
    }
}
