//! The placement of a FEN that is written as the standard asks, read without a branch for each sign.

use crate::chess::rules::{Bitboard, Position};

const PIECES: &[u8; 12] = b"PNBRQKpnbrqk";

// The sets that signs other than pieces leave their squares in.
const EMPTY: u8 = 12;
const SLASH: u8 = 13;
const FOREIGN: u8 = 14;

/// A slash takes no square, and is counted above them.
const SLASH_WIDTH: u16 = 1 << 12;
const LONGEST: usize = 64 + 7;

#[derive(Clone, Copy)]
struct Sign {
    set: u8,
    width: u16,
}

static SIGNS: [Sign; 256] = {
    let (mut signs, mut index) = ([Sign { set: FOREIGN, width: 0 }; 256], 0);
    while index < PIECES.len() {
        signs[PIECES[index] as usize] = Sign { set: index as u8, width: 1 };
        signs[b'1' as usize + index % 8] = Sign { set: EMPTY, width: 1 + index as u16 % 8 };
        index += 1;
    }
    signs[b'/' as usize] = Sign { set: SLASH, width: SLASH_WIDTH };
    signs
};

/// Eight whole ranks before a space or the end of the text, and what follows them.
#[inline(always)]
pub(super) fn standard(text: &[u8]) -> Option<(&[u8], Position)> {
    let (placement, rest) = text.split_at(memchr::memchr(b' ', text).unwrap_or(text.len()));
    if placement.len() > LONGEST {
        return None;
    }
    let (mut sets, mut passed) = ([0u64; 16], 0u32);
    for &byte in placement {
        let sign = SIGNS[usize::from(byte)];
        sets[usize::from(sign.set % 16)] |= 1 << (passed % 64);
        passed += u32::from(sign.width);
    }
    let is_whole = passed == 64 + 7 * u32::from(SLASH_WIDTH) && sets[usize::from(SLASH)] == 0x0101_0101_0101_0100;
    // The text starts with the eighth rank.
    let board = |set: u64| Bitboard(set.swap_bytes());
    let roles = std::array::from_fn(|role| board(sets[role] | sets[6 + role]));
    let colors = [&sets[..6], &sets[6..12]].map(|side| board(side.iter().fold(0, |all, set| all | set)));
    (is_whole && sets[usize::from(FOREIGN)] == 0).then_some((rest, Position { roles, colors, ..Position::EMPTY }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_eight_whole_ranks_pass() {
        let (rest, start) = standard(b"rnbqkbnr/pppppppp/8/44/8/8/PPPPPPPP/RNBQKBNR w").unwrap();
        assert_eq!((rest, start), (&b" w"[..], Position { castling: Bitboard::EMPTY, ..Position::START }));
        for odd in [
            "8/8/8/8/8/8/8",
            "8/8/8/8/8/8/8/8/",
            "8//8/8/8/8/8/8/8",
            "7/81/8/8/8/8/8/8",
            "8/8/8/8/8/8/8/8;",
            "08/8/8/8/8/8/8/8",
        ] {
            assert!(standard(odd.as_bytes()).is_none(), "{odd}");
        }
    }
}
