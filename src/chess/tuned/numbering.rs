//! The usual spellings of move numbers. Where a game has no others, its numbers need no reading: the bytes before each
//! move are compared with those that its number would have.

use super::kernel::{ByteSet, Numbers};

/// A number may be followed by fewer spaces and line ends than this.
const GAPS: usize = 4;
/// Twice the last move number that is spelt.
const HALF_MOVES: usize = 800;
/// A byte that stands for a space or a line end, and is in no move.
const SPACE: u8 = 0xFF;

/// The usual texts before a move, by twice the move number, and one more for Black: the last of eight bytes, and a mask
/// of those that count.
struct Spellings {
    bytes: [u64; HALF_MOVES],
    masks: [u64; HALF_MOVES],
}

/// The usual texts, by the length of the gap.
static SPELLINGS: [Spellings; GAPS] = [Spellings::new(0), Spellings::new(1), Spellings::new(2), Spellings::new(3)];

impl Spellings {
    const fn new(gap: usize) -> Self {
        // No bytes match a bit outside the mask.
        let mut all = Self { bytes: [1; _], masks: [0; _] };
        let mut half_moves = 2;
        while half_moves < HALF_MOVES {
            let (mut number, dots) = (half_moves / 2, 1 + 2 * (half_moves % 2));
            let length = 1 + (1 + number.ilog10() as usize) + dots + gap;
            if length <= 8 {
                let (mut bytes, mut at) = ([SPACE; 8], 8 - gap);
                while at > 8 - gap - dots {
                    at -= 1;
                    bytes[at] = b'.';
                }
                while number > 0 {
                    at -= 1;
                    bytes[at] = b'0' + (number % 10) as u8;
                    number /= 10;
                }
                all.masks[half_moves] = u64::MAX << (8 * (8 - length));
                all.bytes[half_moves] = u64::from_le_bytes(bytes) & all.masks[half_moves];
            }
            half_moves += 1;
        }
        all
    }
}

/// Whether so many half-moves from `first` on are spelt.
#[inline(always)]
pub(super) fn covers(first: usize, count: usize) -> bool {
    first <= HALF_MOVES && count <= HALF_MOVES - first
}

/// Whether the eight bytes `before` each of some moves end in its own number. The first is that of `half_moves`.
#[inline(always)]
pub(super) fn is_numbered<N: Numbers>(before: N, half_moves: usize) -> N {
    let before = before | before.bytes_among(const { ByteSet::of(b" \n\r") });
    let mut is_numbered = before.filled(0);
    for Spellings { bytes, masks } in &SPELLINGS {
        let (bytes, mask) = (N::load(before.cpu(), &bytes[half_moves..]), N::load(before.cpu(), &masks[half_moves..]));
        is_numbered = is_numbered | (before & mask ^ bytes).is_zero();
    }
    is_numbered
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tuned::portable::One;

    fn fits(before: &str, half_moves: usize) -> bool {
        let text = format!("e4 e5 Nf3{before}");
        is_numbered(One::new(u64::from_le_bytes(*text.as_bytes().last_chunk().unwrap())), half_moves).any()
    }

    #[test]
    fn a_number_has_the_dots_of_its_side_and_any_short_gap() {
        for (before, half_moves) in
            [(" 1.", 2), ("\n12. ", 24), (" 12. \r\n", 24), (" 12...\r\n", 25), (" 399... ", 799)]
        {
            assert!(fits(before, half_moves), "{before:?}");
        }
    }

    #[test]
    fn no_other_number_passes_for_it() {
        for (before, half_moves) in [
            (" ", 2),
            (" 11. ", 2),
            (" 12. ", 25),
            (" 12... ", 24),
            (" 12. ", 26),
            (" 12 ", 24),
            ("12. ", 24),
            (" 1100...\r\n", 201),
        ] {
            assert!(!fits(before, half_moves), "{before:?}");
        }
    }
}
