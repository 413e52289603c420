//! A move of a tree, wherever the tree comes from.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::figures::Figures;
use crate::chess::rules::{Ply, Position, Square};

#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub ply: Ply,
    pub evidence: Evidence,
}

#[derive(Clone, Copy)]
pub(crate) enum Evidence {
    Games {
        figures: Figures,
        last_year: Option<u16>,
    },
    /// A book's move, with its share of the position's weights.
    Book {
        weight: u16,
        share: f64,
    },
}

pub(crate) trait Moves: Sync {
    /// All places are below this number.
    fn places(&self) -> usize;

    /// A number that only the position with this [`key`] has, if it has moves.
    fn place_of(&self, position: &Position, key: u64) -> Option<usize>;

    /// Adds the moves of a position with its place, in any order. The error says how a book is damaged.
    fn add_branches(&self, position: &Position, place: usize, branches: &mut Vec<Branch>) -> Result<(), String>;

    /// Tells that the moves of the position with this [`key`] will soon be asked for.
    fn prefetch(&self, _key: u64) {}

    fn of(&self, position: &Position) -> Result<Vec<Branch>, String> {
        let mut branches = Vec::new();
        if let Some(place) = self.place_of(position, key(position)) {
            self.add_branches(position, place, &mut branches)?;
        }
        Ok(branches)
    }
}

impl Branch {
    /// The branch's games, or its weight.
    pub fn size(&self) -> u64 {
        match self.evidence {
            Evidence::Games { figures, .. } => figures.games(),
            Evidence::Book { weight, .. } => weight.into(),
        }
    }
}

/// Equal for positions that count as the same, and never zero.
#[inline]
pub(crate) fn key(position: &Position) -> u64 {
    let Position { castling, turn, variant, checks, pockets, promoted, .. } = *position;
    let rest = position.legal_en_passant().map_or(0, Square::index) << 1 | turn as usize;
    let key = FixedState::default().hash_one((position, castling.0, rest));
    1 | if variant.is_chess() { key } else { FixedState::default().hash_one((key, variant, checks, pockets, promoted)) }
}
