//! A move of a tree, wherever the tree comes from.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::figures::Figures;
use crate::chess::rules::{Ply, Position};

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
    /// Adds the moves of a position with this [`key`], in any order. The error says how a book is damaged.
    fn add_branches(&self, position: &Position, key: u64, branches: &mut Vec<Branch>) -> Result<(), String>;

    /// Tells that the moves of the position with this [`key`] will soon be asked for.
    fn prefetch(&self, _key: u64) {}

    fn of(&self, position: &Position) -> Result<Vec<Branch>, String> {
        let mut branches = Vec::new();
        self.add_branches(position, key(position), &mut branches)?;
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
    let Position { roles, colors, castling, en_passant, turn, variant, checks, pockets, promoted, .. } =
        position.identity();
    let rest = en_passant.map_or(0, |square| square.index()) << 1 | turn as usize;
    let key = FixedState::default().hash_one((roles.map(|set| set.0), colors[0].0, castling.0, rest));
    1 | if variant.is_chess() { key } else { FixedState::default().hash_one((key, variant, checks, pockets, promoted)) }
}
