//! Short texts in one number each, which is copied, hashed and compared in a step.

/// Up to seven bytes of text, zeros, and the length.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(8))]
pub(crate) struct Short([u8; 8]);

impl Short {
    #[inline(always)]
    pub fn new(text: &str) -> Option<Self> {
        Self::of_bytes(text.as_bytes())
    }

    #[inline(always)]
    pub fn of_bytes(text: &[u8]) -> Option<Self> {
        let length = text.len();
        let in_place = |at: usize| u64::from(text[at]) << (8 * at);
        let bytes = match (text.first_chunk(), text.last_chunk()) {
            _ if length > 7 => return None,
            (Some(&first), Some(&last)) => {
                u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << (8 * (length - 4))
            }
            _ if length == 0 => 0,
            _ => in_place(0) | in_place(length / 2) | in_place(length - 1),
        };
        Some(Self((bytes | (length as u64) << 56).to_le_bytes()))
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..usize::from(self.0[7] % 8)]
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

/// A number's place in a cache whose places have so many bits.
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
}
