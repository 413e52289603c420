//! What a table of moves shows.

use crate::expression::{Expression, Plies, Query, Scene};
use crate::output::Shape;

pub(crate) struct Moves<'a> {
    pub columns: &'a [Expression],
    /// The user has chosen no columns.
    pub has_usual_columns: bool,
    pub shape: &'a Shape,
    /// Only the moves after which it holds are wanted.
    pub query: Option<Query>,
}

impl Moves<'_> {
    pub(super) fn plies(&self, scene: &mut Scene) -> Plies {
        Query::plies_of(self.query.as_ref(), scene)
    }
}
