//! What each byte of a game's moves means, once it is translated.

use crate::chess::rules::{File, Rank, Role, Square, Wing};

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Code {
    Pass,
    /// The piece with this number among those of its kind goes so many files and ranks, round the board's edges. A
    /// pawn's step is as White sees it.
    Step {
        role: Role,
        number: u8,
        by: (i8, i8),
    },
    Castle(Wing),
    /// The next two bytes hold a move's squares.
    Squares,
    Padding,
    /// The next move has an alternative, which follows the end of its line.
    Fork,
    End,
    Unused,
}

const KING: &[(i8, i8)] = &[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const KNIGHT: &[(i8, i8)] = &[(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];
const PAWN: &[(i8, i8)] = &[(0, 1), (0, 2), (1, 1), (-1, 1)];
// These three have a code for each distance from one to seven.
const QUEEN: &[(i8, i8)] = &[(0, 1), (1, 0), (1, 1), (1, -1)];
const ROOK: &[(i8, i8)] = &[(0, 1), (1, 0)];
const BISHOP: &[(i8, i8)] = &[(1, 1), (1, -1)];

/// The codes in their order, from 0 to 255.
pub(super) fn all() -> [Code; 256] {
    let steps = |role, numbers: std::ops::Range<u8>| {
        let (directions, farthest) = match role {
            Role::King => (KING, 1),
            Role::Knight => (KNIGHT, 1),
            Role::Pawn => (PAWN, 1),
            Role::Queen => (QUEEN, 7),
            Role::Rook => (ROOK, 7),
            Role::Bishop => (BISHOP, 7),
        };
        let mut codes = Vec::new();
        for number in numbers {
            for &(files, ranks) in directions {
                codes.extend((1..=farthest).map(|far| Code::Step { role, number, by: (far * files, far * ranks) }));
            }
        }
        codes
    };
    let codes = [
        vec![Code::Pass],
        steps(Role::King, 0..1),
        vec![Code::Castle(Wing::King), Code::Castle(Wing::Queen)],
        steps(Role::Queen, 0..1),
        steps(Role::Rook, 0..2),
        steps(Role::Bishop, 0..2),
        steps(Role::Knight, 0..2),
        steps(Role::Pawn, 0..8),
        steps(Role::Queen, 1..3),
        steps(Role::Rook, 2..3),
        steps(Role::Bishop, 2..3),
        steps(Role::Knight, 2..3),
        vec![Code::Squares, Code::Padding],
        vec![Code::Unused; 17],
        vec![Code::Fork, Code::End],
    ]
    .concat();
    std::array::from_fn(|index| codes[index])
}

/// ChessBase numbers the squares file by file: a1, a2 and so on. The low six bits count.
pub(super) fn square(number: u32) -> Square {
    Square::at(File::new((number >> 3) as u8), Rank::new(number as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_piece_starts_at_its_code() {
        let codes = all();
        let step = |role, number, by| Code::Step { role, number, by };
        assert_eq!(codes[38], step(Role::Queen, 0, (7, -7)));
        assert_eq!(codes[53], step(Role::Rook, 1, (0, 1)));
        assert_eq!(codes[111 + 4 * 4 + 1], step(Role::Pawn, 4, (0, 2)));
        assert_eq!(codes[227], step(Role::Knight, 2, (2, 1)));
        assert_eq!([codes[235], codes[254], codes[255]], [Code::Squares, Code::Fork, Code::End]);
        assert_eq!(square(10).text(), "b3");
    }
}
