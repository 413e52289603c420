//! What the pipeline asks of a command.

use std::io;

use crate::game::{Game, Needs};

pub(crate) trait Job: Sync {
    /// What each worker keeps from block to block, such as sums and buffers. The run hands all of them back.
    type State: Default + Send;
    /// What a block gives. Parts are folded in input order.
    type Part: Send + 'static;

    fn needs(&self) -> Needs;

    /// Changes a game that the selectors have passed, before it is compared with others.
    fn edit(&self, _: &mut Game) {}

    /// Runs on any thread, on games that follow each other in one source. An error ends the run.
    fn work(&self, state: &mut Self::State, games: &mut [Game]) -> io::Result<Self::Part>;

    /// Whether folding this part may write to the terminal.
    fn prints(_: &Self::Part) -> bool {
        true
    }
}
