//! The pieces that a table is for, as its name gives them: `KRPvKR`.

use crate::chess::rules::{Color, Position, Role};

/// The most pieces that any table has.
pub(super) const MOST_PIECES: usize = 7;

/// The number of each side's pieces, by kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(position: &Position) -> Self {
        Self(Color::BOTH.map(|color| Role::ALL.map(|role| position.pieces(color, role).len() as u8)))
    }

    /// `None` unless each side has one king, and there are three to seven pieces in all.
    pub fn named(name: &str) -> Option<Self> {
        let (white, black) = name.split_once('v').filter(|_| (4..=MOST_PIECES + 1).contains(&name.len()))?;
        let material = Self([white, black].map(|side| Role::ALL.map(|role| side.matches(role.letter()).count() as u8)));
        let has_kings = Color::BOTH.into_iter().all(|color| material.count(color, Role::King) == 1);
        (has_kings && material.pieces() + 1 == name.len()).then_some(material)
    }

    pub fn count(self, color: Color, role: Role) -> usize {
        self.0[color as usize][role as usize].into()
    }

    pub fn pieces(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }

    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn is_symmetric(self) -> bool {
        self == self.swapped()
    }

    /// How many of the two sides have a pawn.
    pub fn sides_with_pawns(self) -> usize {
        Color::BOTH.into_iter().filter(|&color| self.count(color, Role::Pawn) > 0).count()
    }

    /// Whether a piece other than the kings is the only one of its kind and colour.
    pub fn has_lone_piece(self) -> bool {
        self.0.iter().any(|side| side[..Role::King as usize].contains(&1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen;

    #[test]
    fn a_name_is_the_material_of_its_positions() {
        let material = Material::named("KRPvKR").unwrap();
        assert_eq!(Material::of(&fen::position("4k2r/7p/8/8/8/8/8/R3K3 w - - 0 1")), material.swapped());
        assert_eq!(["KvK", "KQvQ", "KXvK", "KQQQQvKQQ", "notes"].map(Material::named), [None; 5]);
    }
}
