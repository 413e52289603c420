//! What the pipeline asks of a command.

use std::io;

use crate::chess::game::{Game, Needs};
use crate::query::classify::annotation::Annotation;
use crate::query::fields::Field;
use crate::query::select::{Mark, Marks};
use crate::sources::read::CleanGames;

/// Reads a tournament report from its name and its text.
pub(crate) type ReadReport<Part> = fn(&str, &str) -> Result<Part, String>;

pub(crate) trait Job: Sync {
    /// What each worker keeps from block to block, such as sums and buffers. The run hands all of them back.
    type State: Default + Send;
    /// What a block gives. Parts are folded in input order.
    type Part: Send + 'static;

    /// What the job wants of a game beside its fields.
    fn needs(&self) -> Needs;

    /// The fields that it reads. What they cost is added to its needs.
    fn fields(&self) -> Vec<&Field> {
        Vec::new()
    }

    /// The clocks or evaluations that the user has asked about.
    fn annotations(&self) -> Vec<Annotation> {
        self.fields().into_iter().filter_map(Field::annotation).collect()
    }

    /// Changes a game that the selectors have passed, before it is compared with others.
    fn edit(&self, _: &mut Game, _: &mut Mark) {}

    /// Whether [`Job::edit`] is to be called at all.
    fn edits(&self) -> bool {
        false
    }

    /// Runs on any thread, on games that follow each other in one source. An error ends the run.
    fn work(&self, state: &mut Self::State, games: &mut [Game], marks: Marks) -> io::Result<Self::Part>;

    /// Whether the work on a game takes milliseconds. Such a game is a piece of work by itself, which any thread may
    /// take. The others go a block at a time.
    fn is_heavy(&self, _: &Game) -> bool {
        false
    }

    /// Whether the work on these games may start only when that on all earlier ones is done.
    fn waits_for_earlier(&self, _: &[Game]) -> bool {
        false
    }

    /// The games that a block should have. The usual number fills the lanes many times.
    const BLOCK_GAMES: usize = 512;

    /// For a job that needs only verdicts, and only counts the games without a finding: the part that such games give.
    /// Unless games are selected, most of them then never reach [`Job::work`].
    const COUNT_CLEAN: Option<fn(CleanGames) -> Self::Part> = None;

    /// For a job that also reads tournament reports (TRF): the part that the text of a named one gives.
    const READ_REPORT: Option<ReadReport<Self::Part>> = None;

    /// Whether folding this part may write to the terminal.
    fn prints(_: &Self::Part) -> bool {
        true
    }
}
