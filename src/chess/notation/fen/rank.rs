//! Spells one rank of a placement in a number of eight bytes, without a branch.

use crate::chess::rules::{Bitboard, Color, Position, Rank, Role};

/// For each set of files, a number with a one in the byte of each file.
static ONES: [u64; 256] = {
    let (mut table, mut files) = ([0; 256], 1);
    while files < 256 {
        table[files] = table[files / 2] << 8 | files as u64 & 1;
        files += 1;
    }
    table
};

/// How a letter for each file becomes a rank's text.
#[derive(Clone, Copy)]
struct Pattern {
    /// The counts of the empty squares, in their places.
    digits: u64,
    /// The letters that move up together, and by how many bits. Only two long gaps can have a piece after them.
    groups: [u64; 3],
    shifts: [u8; 3],
    length: u8,
}

impl Pattern {
    const fn new(occupied: usize) -> Self {
        let mut pattern = Self { digits: 0, groups: [0; 3], shifts: [0; 3], length: 0 };
        let (mut file, mut group) = (0, 0);
        while file < 8 {
            if occupied >> file & 1 == 1 {
                let shift = 8 * (file - pattern.length);
                group += (shift != pattern.shifts[group]) as usize;
                pattern.shifts[group] = shift;
                pattern.groups[group] |= 0xFF << (8 * file);
                pattern.length += 1;
            } else if file > 0 && occupied >> (file - 1) & 1 == 0 {
                pattern.digits += 1 << (8 * (pattern.length - 1));
            } else {
                pattern.digits |= (b'1' as u64) << (8 * pattern.length);
                pattern.length += 1;
            }
            file += 1;
        }
        pattern
    }
}

/// The pattern of a rank, by the occupied files.
static PATTERNS: [Pattern; 256] = {
    let (mut table, mut occupied) = ([Pattern::new(0); 256], 0);
    while occupied < 256 {
        table[occupied] = Pattern::new(occupied);
        occupied += 1;
    }
    table
};

/// The text, and its length.
#[inline(always)]
pub(super) fn formatted(position: &Position, rank: Rank) -> ([u8; 8], usize) {
    let files = |squares: Bitboard| usize::from((squares.0 >> (8 * rank as u32)) as u8);
    let mut letters = ONES[files(position.side(Color::Black))] * u64::from(b'a' - b'A');
    for role in Role::ALL {
        letters += ONES[files(position.role(role))] * role.letter() as u64;
    }
    let Pattern { digits, groups, shifts, length } = &PATTERNS[files(position.occupied())];
    let text = digits | letters & groups[0] | (letters & groups[1]) >> shifts[1] | (letters & groups[2]) >> shifts[2];
    (text.to_le_bytes(), usize::from(*length))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::rules::Square;

    #[test]
    fn each_set_of_files_is_spelt_with_its_gaps_counted() {
        for occupied in 0..256 {
            let (mut position, mut expected) = (Position::EMPTY, *b"11111111");
            for file in (0..8).filter(|file| occupied >> file & 1 == 1) {
                let piece = Role::ALL[file % 6].of(Color::BOTH[file / 3 % 2]);
                position.toggle(piece, Square::new(16 + file as u32));
                expected[file] = piece.letter() as u8;
            }
            let counted = |run: &[u8]| run[0] + run.len() as u8 - 1;
            let expected: Vec<u8> = expected.chunk_by(|&one, &next| one == b'1' && next == b'1').map(counted).collect();
            let (text, length) = formatted(&position, Rank::Third);
            assert_eq!(text[..length], expected);
        }
    }
}
