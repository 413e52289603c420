//! The one stack of variations.

/// Follows some state, such as the position, along a game's lines.
#[derive(Clone, Debug)]
pub(crate) struct Branches<S> {
    /// Before the last move of the line at hand, which is where a variation starts.
    pub before: S,
    pub now: S,
    /// The `before` and `now` of each line around it.
    outer: Vec<[S; 2]>,
}

impl<S: Copy> Branches<S> {
    pub fn new(start: S) -> Self {
        Self { before: start, now: start, outer: Vec::new() }
    }

    /// Begins a move, and gives the state for the caller to change.
    #[inline(always)]
    pub fn advance(&mut self) -> &mut S {
        self.before = self.now;
        &mut self.now
    }

    /// Enters a variation, which replaces the last move.
    pub fn open(&mut self) {
        self.outer.push([self.before, self.now]);
        self.now = self.before;
    }

    /// Returns to the line around a variation.
    pub fn close(&mut self) {
        if let Some([before, now]) = self.outer.pop() {
            self.before = before;
            self.now = now;
        }
    }

    /// The variations that the line at hand lies in.
    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    #[inline(always)]
    pub fn is_main(&self) -> bool {
        self.outer.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::Branches;

    #[test]
    fn a_variation_starts_before_the_last_move_and_leaves_its_line_as_it_was() {
        let mut plies = Branches::new(0);
        *plies.advance() += 1;
        *plies.advance() += 1;
        plies.open();
        assert_eq!((plies.now, plies.depth()), (1, 1));
        *plies.advance() += 10;
        plies.close();
        assert_eq!((plies.before, plies.now, plies.is_main()), (1, 2, true));
    }
}
