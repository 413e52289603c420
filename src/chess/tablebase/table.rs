//! One file of a tablebase.

use std::io;
use std::path::{Path, PathBuf};

use super::file::{Reader, damaged};
use super::index::{Indexing, edge_file, pawn_room};
use super::material::Material;
use super::pairs::Values;
use crate::chess::rules::{Color, Piece, Position, Role, Square};

// The flags of a part of a table of distances.
const IS_FOR_BLACK: u8 = 1;
const IS_MAPPED: u8 = 2;
const HAS_WINS_IN_PLIES: u8 = 4;
const HAS_LOSSES_IN_PLIES: u8 = 8;
const HAS_WIDE_MAPS: u8 = 16;

/// Blocks start at a multiple of this, and a file has a checksum of 16 bytes after its last.
const ALIGNMENT: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Kind {
    /// Win, draw or loss.
    Results,
    /// The distance to the next capture, pawn move or mate.
    Distances,
}

impl Kind {
    pub fn of_ending(ending: &str) -> Option<Self> {
        [("rtbw", Self::Results), ("rtbz", Self::Distances)].into_iter().find(|it| it.0 == ending).map(|it| it.1)
    }

    fn magic(self) -> [u8; 4] {
        if self == Self::Results { [0x71, 0xE8, 0x23, 0x5D] } else { [0xD7, 0x66, 0x0C, 0xA5] }
    }
}

/// The positions with one side to move, and with pawns, the leading one on one file.
struct Part {
    indexing: Indexing,
    values: Values,
    /// The distances that the values stand for: of wins, losses, and those that the fifty moves spoil.
    maps: Vec<Vec<u16>>,
}

pub(super) struct Table {
    path: PathBuf,
    kind: Kind,
    material: Material,
    /// By the leading pawn's file, and then by the side to move.
    parts: Vec<Part>,
    sides: usize,
}

/// A piece is its kind from 1 to 6, with 8 more for Black.
fn piece(code: u8) -> Option<Piece> {
    Some(Role::ALL.get(usize::from(code & 7).checked_sub(1)?)?.of(if code & 8 == 0 {
        Color::White
    } else {
        Color::Black
    }))
}

/// Reads how the parts for one file of the leading pawn are ordered. Each byte has a half for each side to move.
fn read_indexings(reader: &mut Reader, material: Material, file: usize, sides: usize) -> io::Result<Vec<Indexing>> {
    let digits = [reader.u8()?, if material.sides_with_pawns() == 2 { reader.u8()? } else { 0 }];
    let mut codes = vec![0; material.pieces()];
    reader.fill(&mut codes)?;
    let indexing = |side: usize| {
        let half = |byte: u8| byte >> (4 * side) & 15;
        let pieces = codes.iter().map(|&code| piece(half(code))).collect::<Option<_>>()?;
        Indexing::new(material, pieces, digits.map(half), file)
    };
    (0..sides).map(|side| indexing(side).ok_or_else(damaged)).collect()
}

fn read_map(reader: &mut Reader, is_wide: bool) -> io::Result<Vec<u16>> {
    if is_wide {
        reader.skip_to_even()?;
    }
    let mut number = || if is_wide { reader.u16() } else { reader.u8().map(u16::from) };
    (0..number()?).map(|_| number()).collect()
}

impl Table {
    /// Reads a file's header. A file that is cut short is refused here.
    pub fn open(path: &Path, kind: Kind, material: Material) -> io::Result<Self> {
        let mut reader = Reader::open(path)?;
        if reader.bytes()? != kind.magic() {
            return Err(io::Error::other("this is no Syzygy table"));
        }
        reader.u8()?;
        let sides = if kind == Kind::Results && !material.is_symmetric() { 2 } else { 1 };
        let mut indexings = Vec::new();
        for file in 0..if material.sides_with_pawns() > 0 { 4 } else { 1 } {
            indexings.extend(read_indexings(&mut reader, material, file, sides)?);
        }
        reader.skip_to_even()?;
        let mut parts = Vec::new();
        for indexing in indexings {
            parts.push(Part { values: Values::read(&mut reader, indexing.size)?, indexing, maps: Vec::new() });
        }
        if kind == Kind::Distances {
            for part in parts.iter_mut().filter(|part| part.values.flags & IS_MAPPED != 0) {
                let is_wide = part.values.flags & HAS_WIDE_MAPS != 0;
                part.maps = (0..4).map(|_| read_map(&mut reader, is_wide)).collect::<io::Result<_>>()?;
            }
            reader.skip_to_even()?;
        }
        // The sparse indices of all parts come first, then all lists of sizes, and then all blocks.
        let mut offset = reader.offset;
        for (section, alignment) in [1, 1, ALIGNMENT].into_iter().enumerate() {
            for Part { values, .. } in &mut parts {
                values.starts[section] = offset.next_multiple_of(alignment);
                offset = values.starts[section] + values.sizes()[section];
            }
        }
        if offset > reader.file_bytes()? {
            return Err(io::Error::other("the table is cut short"));
        }
        Ok(Self { path: path.into(), kind, material, parts, sides })
    }

    /// A position's part and value. `None` if the table has only the positions with the other side to move.
    fn look_up(&self, position: &Position) -> io::Result<Option<(&Part, u16)>> {
        // A table has the stronger side as White, and with equal material White to move.
        let is_swapped =
            Material::of(position) != self.material || self.material.is_symmetric() && position.turn == Color::Black;
        let swap = |color: Color| if is_swapped { !color } else { color };
        let squares_of = |piece: Piece| {
            let squares = position.pieces(swap(piece.color), piece.role).into_iter();
            squares.map(move |square| Square::new(square.index() as u32 ^ if is_swapped { 56 } else { 0 }))
        };
        let leader = self.parts[0].indexing.pieces[0];
        let leading_pawn = squares_of(leader).filter(|_| leader.role == Role::Pawn).max_by_key(|&it| pawn_room(it));
        let turn = swap(position.turn);
        let part = &self.parts[leading_pawn.map_or(0, edge_file) * self.sides + turn as usize % self.sides];
        let has_both_sides = self.kind == Kind::Results || self.material.is_symmetric() && leading_pawn.is_none();
        if !has_both_sides && (part.values.flags & IS_FOR_BLACK != 0) != (turn == Color::Black) {
            return Ok(None);
        }
        let pieces = &part.indexing.pieces;
        let square = |(place, &piece): (usize, &Piece)| {
            squares_of(piece).nth(pieces[..place].iter().filter(|&&earlier| earlier == piece).count())
        };
        let squares: Option<Vec<Square>> = pieces.iter().enumerate().map(square).collect();
        let index = squares.and_then(|mut squares| part.indexing.index(&mut squares)).ok_or_else(damaged)?;
        // The file is opened anew each time, since a tablebase has more files than a process may hold open.
        Ok(Some((part, part.values.get(&mut Reader::open(&self.path)?, index)?)))
    }

    /// The stored result for the side to move, from -2 to 2. It may be too low where a capture is best.
    pub fn result(&self, position: &Position) -> io::Result<i8> {
        match self.look_up(position)? {
            Some((_, value @ ..=4)) => Ok(value as i8 - 2),
            _ => Err(damaged()),
        }
    }

    /// The stored distance in plies of a position with this result, not counting any fifty moves that spoil it.
    pub fn distance(&self, position: &Position, result: i8) -> io::Result<Option<i32>> {
        let Some((part, mut value)) = self.look_up(position)? else { return Ok(None) };
        let (map, flag_of_plies) = match result {
            2 => (0, HAS_WINS_IN_PLIES),
            -2 => (1, HAS_LOSSES_IN_PLIES),
            1 => (2, 0),
            _ => (3, 0),
        };
        if let Some(map) = part.maps.get(map) {
            value = *map.get(usize::from(value)).ok_or_else(damaged)?;
        }
        let plies_each = if part.values.flags & flag_of_plies == 0 { 2 } else { 1 };
        Ok(Some(plies_each * i32::from(value) + 1))
    }
}
