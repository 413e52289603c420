//! From the squares of some pieces to their index in a table.
//!
//! The pieces come in groups, and the index is a number with a digit for each group. The leading group is first brought
//! into a normal form by mirroring the board. Each other group is a choice among the squares that are still free.

use std::sync::LazyLock;

use super::material::Material;
use crate::chess::rules::{Bitboard, Color, File, Piece, Rank, Role, Square};

/// The squares of the triangle a1–d1–d4, with those on its diagonal last.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
/// The squares below the diagonal a1–h8.
const BELOW: u64 = 28;
/// The placements of three different pieces, and of two kings, that no mirror makes equal.
const THREE_PIECES: u64 = 31_332;
const TWO_KINGS: u64 = 462;

/// The placements of two kings in the order of their indices.
static KINGS: LazyLock<Vec<[Square; 2]>> = LazyLock::new(|| {
    let all = TRIANGLE.into_iter().flat_map(|first| (0..64).map(move |second| [first as u32, second].map(Square::new)));
    let is_normal =
        |&[first, second]: &[Square; 2]| first.distance(second) > 1 && (height(first) != 0 || height(second) <= 0);
    let mut pairs: Vec<[Square; 2]> = all.filter(is_normal).collect();
    pairs.sort_by_key(|pair| pair.map(height) == [0, 0]);
    pairs
});

/// How far a square is above the diagonal a1–h8.
fn height(square: Square) -> i8 {
    square.rank() as i8 - square.file() as i8
}

/// The ways to choose `count` of some things.
fn choose(things: u64, count: u64) -> u64 {
    (0..count).fold(1, |ways, taken| ways * things.saturating_sub(taken) / (taken + 1))
}

/// A pawn's file, counted from the nearer edge.
pub(super) fn edge_file(square: Square) -> usize {
    square.file().min(square.file().mirrored()) as usize
}

/// The squares that are left to other pawns if this one leads. Of a side's pawns, that with the most leads: the nearest
/// to an edge, and of those the least advanced.
pub(super) fn pawn_room(square: Square) -> u64 {
    47 - 12 * edge_file(square) as u64 - 2 * (square.rank() as u64 - 1) - u64::from(square.file() > File::D)
}

/// The placements of so many leading pawns whose first is on a file, and below a rank.
fn pawn_placements(count: usize, file: usize, below: Rank) -> u64 {
    let squares = (1..below as u8).map(|rank| Square::at(File::new(file as u8), Rank::new(rank)));
    squares.map(|square| choose(pawn_room(square), count as u64 - 1)).sum()
}

struct Group {
    pieces: usize,
    /// What its digit is worth in the index.
    factor: u64,
}

/// How one part of a table orders its positions.
pub(super) struct Indexing {
    pub pieces: Vec<Piece>,
    groups: Vec<Group>,
    sides_with_pawns: usize,
    /// The number of indices.
    pub size: u64,
}

impl Indexing {
    /// `digits` are the places in the index of the leading group and of the other side's pawns. With pawns, this is the
    /// part for a leading pawn on `file`. `None` unless the pieces are those of the material, in a possible order.
    pub fn new(material: Material, pieces: Vec<Piece>, digits: [u8; 2], file: usize) -> Option<Self> {
        let count = |piece: Piece| pieces.iter().filter(|&&other| other == piece).count();
        Piece::all().all(|piece| count(piece) == material.count(piece.color, piece.role)).then_some(())?;
        let sides_with_pawns = material.sides_with_pawns();
        let leading = match sides_with_pawns {
            0 if material.has_lone_piece() => 3,
            0 => 2,
            _ => count(pieces[0]),
        };
        let sizes = [leading].into_iter().chain(pieces[leading..].chunk_by(PartialEq::eq).map(<[Piece]>::len));
        let mut groups: Vec<Group> = sizes.map(|pieces| Group { pieces, factor: 0 }).collect();
        let pawns: usize = Color::BOTH.map(|color| material.count(color, Role::Pawn)).iter().sum();
        pieces[..pawns].iter().all(|piece| piece.role == Role::Pawn).then_some(())?;

        let special = sides_with_pawns.max(1);
        let mut order: Vec<usize> = (special..groups.len()).collect();
        let mut placed: Vec<(u8, usize)> = digits.into_iter().zip(0..special).collect();
        placed.sort_unstable();
        for (digit, group) in placed {
            order.insert(Some(digit.into()).filter(|&digit| digit <= order.len())?, group);
        }
        let mut size = 1;
        for group in order {
            let taken: usize = groups[..group].iter().map(|group| group.pieces).sum();
            groups[group].factor = size;
            size *= match group {
                0 if sides_with_pawns > 0 => pawn_placements(leading, file, Rank::Eighth),
                0 if leading == 3 => THREE_PIECES,
                0 => TWO_KINGS,
                _ if group < special => choose(48 - taken as u64, groups[group].pieces as u64),
                _ => choose(64 - taken as u64, groups[group].pieces as u64),
            };
        }
        Some(Self { pieces, groups, sides_with_pawns, size })
    }

    /// The index of the pieces on these squares, which are in the order of [`Self::pieces`].
    pub fn index(&self, squares: &mut [Square]) -> Option<u64> {
        let leading = self.groups[0].pieces;
        let digit =
            if self.sides_with_pawns > 0 { leading_pawns(squares, leading) } else { leading_pieces(squares, leading)? };
        let mut index = digit * self.groups[0].factor;
        let mut taken: Bitboard = squares[..leading].iter().copied().collect();
        let mut start = leading;
        for (number, group) in self.groups.iter().enumerate().skip(1) {
            let own: Bitboard = squares[start..][..group.pieces].iter().copied().collect();
            // No pawn stands on the first rank.
            let barred = if number < self.sides_with_pawns { 8 } else { 0 };
            for (square, count) in own.into_iter().zip(1..) {
                let taken_below = (taken & Bitboard(square.bit().0 - 1)).len();
                index +=
                    group.factor * choose((square.index() as u64).checked_sub(u64::from(taken_below) + barred)?, count);
            }
            taken |= own;
            start += group.pieces;
        }
        Some(index)
    }
}

fn mirror_if(is_wanted: bool, squares: &mut [Square], mirror: fn(u32) -> u32) {
    for square in squares.iter_mut().filter(|_| is_wanted) {
        *square = Square::new(mirror(square.index() as u32));
    }
}

/// Mirrors the leading pawn onto the queen's side, and gives the digit of its group.
fn leading_pawns(squares: &mut [Square], count: usize) -> u64 {
    squares[..count].sort_by_key(|&square| std::cmp::Reverse(pawn_room(square)));
    mirror_if(squares[0].file() > File::D, squares, |square| square ^ 7);
    squares[1..count].sort_by_key(|&square| pawn_room(square));
    let others: u64 = squares[1..count].iter().zip(1..).map(|(&square, count)| choose(pawn_room(square), count)).sum();
    pawn_placements(count, edge_file(squares[0]), squares[0].rank()) + others
}

/// Mirrors the first piece into the triangle, and the first one that is off the diagonal below it. Gives the digit of
/// the leading group, which is three pieces or the two kings.
fn leading_pieces(squares: &mut [Square], count: usize) -> Option<u64> {
    mirror_if(squares[0].file() > File::D, squares, |square| square ^ 7);
    mirror_if(squares[0].rank() > Rank::Fourth, squares, |square| square ^ 56);
    let is_above = squares[..count].iter().map(|&square| height(square)).find(|&height| height != 0) > Some(0);
    mirror_if(is_above, squares, |square| square >> 3 | square << 3);
    match squares[..count] {
        [first, second, third] => three_pieces(first, second, third),
        _ => KINGS.iter().position(|pair| pair[..] == squares[..2]).map(|index| index as u64),
    }
}

/// The placements come in four runs, by how many of the pieces stand on the diagonal before one does not.
fn three_pieces(first: Square, second: Square, third: Square) -> Option<u64> {
    let number = |square: Square| square.index() as u64;
    let rank = |square: Square| square.rank() as u64;
    let among_lower =
        |square: Square| (0..square.index() as u32).filter(|&other| height(Square::new(other)) < 0).count() as u64;
    // A square that an earlier piece has is not counted.
    let second_skips = u64::from(second > first);
    let third_skips = u64::from(third > first) + u64::from(third > second);
    let runs = [6 * 63 * 62, 4 * BELOW * 62, 4 * 7 * BELOW];
    let on_diagonal = [first, second, third].into_iter().take_while(|&square| height(square) == 0).count();
    let within = match on_diagonal {
        0 => {
            let first = TRIANGLE.iter().position(|&square| square == first.index())? as u64;
            (first * 63 + number(second) - second_skips) * 62 + number(third) - third_skips
        }
        1 => (rank(first) * BELOW + among_lower(second)) * 62 + number(third) - third_skips,
        2 => (rank(first) * 7 + rank(second) - second_skips) * BELOW + among_lower(third),
        _ => (rank(first) * 7 + rank(second) - second_skips) * 6 + rank(third) - third_skips,
    };
    Some(runs[..on_diagonal].iter().sum::<u64>() + within)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn indexing(name: &str, letters: &str, file: usize) -> Indexing {
        let pieces = letters.chars().map(|letter| Piece::from_letter(letter).unwrap()).collect();
        Indexing::new(Material::named(name).unwrap(), pieces, [0, 1], file).unwrap()
    }

    fn triples() -> impl Iterator<Item = [Square; 3]> {
        let all = (0..64 * 64 * 64).map(|bits| [bits, bits >> 6, bits >> 12].map(Square::new));
        all.filter(|[first, second, third]| first != second && second != third && first != third)
    }

    #[test]
    fn the_placements_of_three_pieces_fill_their_indices() {
        let indexing = indexing("KQvK", "KQk", 0);
        let indices: BTreeSet<u64> = triples().map(|mut squares| indexing.index(&mut squares).unwrap()).collect();
        assert!(indices.into_iter().eq(0..indexing.size));
        assert_eq!((indexing.size, KINGS.len() as u64), (THREE_PIECES, TWO_KINGS));
    }

    #[test]
    fn those_with_a_pawn_on_one_file_or_its_mirror_fill_theirs() {
        let indexing = indexing("KPvK", "PKk", 2);
        let with_pawn = triples().filter(|[pawn, ..]| edge_file(*pawn) == 2 && !Bitboard::BACK_RANKS.has(*pawn));
        let indices: BTreeSet<u64> = with_pawn.map(|mut squares| indexing.index(&mut squares).unwrap()).collect();
        assert!(indices.into_iter().eq(0..6 * 63 * 62));
    }

    #[test]
    fn seven_pieces_have_the_sizes_of_their_groups() {
        assert_eq!(indexing("KRRvKNNN", "KkRRnnn", 0).size, 462 * (62 * 61 / 2) * (60 * 59 * 58 / 6));
        assert_eq!(indexing("KPPPvKPP", "ppPPPKk", 3).size, (11 + 9 + 7 + 5 + 3 + 1) * (46 * 45 * 44 / 6) * 59 * 58);
    }
}
