//! A block in a prefix code: its length, the code of each byte, and then the codes of its bytes.

/// The length of a code is given in four bits.
const LONGEST: u32 = 15;
/// The bits that are looked up at once. Longer codes are rare, and are searched for.
const TABLE_BITS: u32 = 11;

/// Reads bits from the highest of each byte. Past the end they are zeros.
struct Bits<'a> {
    bytes: &'a [u8],
    used: usize,
}

impl Bits<'_> {
    /// The next bits, of which there may be up to 16.
    #[inline]
    fn peek(&self, count: u32) -> u32 {
        let rest = self.bytes.get(self.used / 8..).unwrap_or_default();
        let word = rest.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|at| *rest.get(at).unwrap_or(&0)));
        u32::from_be_bytes(word) << (self.used % 8) >> 1 >> (31 - count)
    }

    fn take(&mut self, count: u32) -> u32 {
        let bits = self.peek(count);
        self.used += count as usize;
        bits
    }
}

#[derive(Clone, Copy, Default)]
struct Symbol {
    byte: u8,
    /// The length of its code. Zero in the table stands for a longer one.
    length: u8,
}

/// Appends a block's bytes. `None` if it is damaged.
pub(super) fn decode(block: &[u8], out: &mut Vec<u8>) -> Option<()> {
    let mut bits = Bits { bytes: block, used: 0 };
    let count = bits.take(16) as usize;
    let mut table = [Symbol::default(); 1 << TABLE_BITS];
    let mut long_codes = Vec::new();
    for byte in 0..=u8::MAX {
        let length = bits.take(4);
        let code = bits.take(length);
        let symbol = Symbol { byte, length: length as u8 };
        if length > TABLE_BITS {
            long_codes.push((code, symbol));
        } else if length > 0 {
            let spare = TABLE_BITS - length;
            table[(code << spare) as usize..][..1 << spare].fill(symbol);
        }
    }
    out.reserve(count);
    for _ in 0..count {
        let next = bits.peek(LONGEST);
        let mut symbol = table[(next >> (LONGEST - TABLE_BITS)) as usize];
        if symbol.length == 0 {
            symbol = long_codes.iter().find(|(code, it)| next >> (LONGEST - u32::from(it.length)) == *code)?.1;
        }
        bits.used += usize::from(symbol.length);
        out.push(symbol.byte);
    }
    (bits.used <= 8 * block.len()).then_some(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn short_and_long_codes_are_read_and_a_block_that_is_cut_off_is_refused() {
        let long = "1".repeat(13);
        let mut bits = format!("{:016b}", 3);
        for byte in 0..=255u8 {
            let code = match byte {
                b'a' => "0",
                b'b' => "10",
                b'c' => &long,
                _ => "",
            };
            bits += &format!("{:04b}{code}", code.len());
        }
        bits += &format!("10{long}0");
        let byte = |bits: &[u8]| u8::from_str_radix(&format!("{:0<8}", str::from_utf8(bits).unwrap()), 2).unwrap();
        let block: Vec<u8> = bits.as_bytes().chunks(8).map(byte).collect();
        let mut out = Vec::new();
        assert_eq!((super::decode(&block, &mut out), &out[..]), (Some(()), &b"bca"[..]));
        assert_eq!(super::decode(&block[..block.len() - 2], &mut out), None);
    }
}
