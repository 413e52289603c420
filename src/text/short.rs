//! Short texts in one number each, which is copied, hashed and compared in a step.

/// Up to seven bytes of text, zeros, and the length.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(8))]
pub(crate) struct Short([u8; 8]);

impl Short {
    #[inline(always)]
    fn of(bytes: u64, length: usize) -> Self {
        Self((bytes | (length as u64) << 56).to_le_bytes())
    }

    #[inline(always)]
    pub fn new(text: &str) -> Option<Self> {
        let (text, length) = (text.as_bytes(), text.len());
        let in_place = |at: usize| u64::from(text[at]) << (8 * at);
        let bytes = match (text.first_chunk(), text.last_chunk()) {
            _ if length > 7 => return None,
            (Some(&first), Some(&last)) => {
                u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << (8 * (length - 4))
            }
            _ if length == 0 => 0,
            _ => in_place(0) | in_place(length / 2) | in_place(length - 1),
        };
        Some(Self::of(bytes, length))
    }

    /// The digits of a number below a thousand, and an ending of up to four bytes.
    #[inline(always)]
    pub fn counting(number: u64, ending: &str) -> Option<Self> {
        static DIGITS: [(u32, u8); 1000] = {
            let (mut table, mut number) = ([(0, 0); 1000], 0);
            while number < 1000 {
                let (earlier, length) = if number < 10 { (0, 0) } else { table[number / 10] };
                table[number] = (earlier | (b'0' as u32 + number as u32 % 10) << (8 * length), length + 1);
                number += 1;
            }
            table
        };
        let &(digits, length) = DIGITS.get(usize::try_from(number).ok()?)?;
        let after = u64::from(Self::new(ending)?.bits() as u32) << (8 * length);
        Some(Self::of(u64::from(digits) | after, usize::from(length) + ending.len()))
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    /// That of the text that has these [`Short::bits`].
    #[inline(always)]
    pub fn length_in(bits: u64) -> usize {
        (bits >> 56) as usize
    }

    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..usize::from(self.0[7] % 8)]
    }

    #[cfg(feature = "cli")]
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

/// A number's place in a cache whose places have so many bits.
#[cfg(feature = "cli")]
#[inline(always)]
pub(crate) fn slot_of(number: u64, bits: u32) -> usize {
    (number.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - bits)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_of_up_to_seven_bytes_comes_back_whole() {
        for text in ["", "a", "e4", "Nf3", "pawn", "white", "knight", "Qa1xb2#", "♘f3", "\0"] {
            assert_eq!(Short::new(text).unwrap().as_str(), text);
        }
        assert_eq!(Short::new("castling"), None);
    }

    #[test]
    fn small_numbers_have_their_digits() {
        for number in 0..1000 {
            assert_eq!(Short::counting(number, ".0"), Short::new(&format!("{number}.0")));
        }
        assert_eq!(Short::counting(1000, ""), None);
    }
}
