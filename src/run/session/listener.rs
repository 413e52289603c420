//! What a command tells beside its output.

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Note<'a> {
    /// A sentence on what was done, left out or assumed. It may hold any text from an input.
    Remark(&'a str),
    /// A sentence on something that has failed, while the run goes on. It may hold any text from an input.
    Error(&'a str),
    /// A sentence on how the run was made.
    Detail(&'a str),
    /// Whole lines about games, which are safe for a terminal.
    Findings(&'a str),
    /// Whole lines about games that the output lacks, which are safe for a terminal.
    Refusals(&'a str),
}

/// How far a run has come.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// The bytes of input that have been read, and all of them, as far as those are known.
    pub bytes: Option<u64>,
    pub all_bytes: Option<u64>,
    pub count: u64,
    /// What is counted, such as `games`.
    pub noun: &'static str,
}

/// Hears a session's notes and progress. It is called from any thread, but never from two at once.
pub(crate) trait Listener: Send + Sync {
    fn note(&self, note: Note);

    fn progress(&self, _: Progress) {}

    fn end_progress(&self) {}

    /// Calls `print`, which may write to the terminal, while no progress is shown there.
    fn aside(&self, print: &mut dyn FnMut()) {
        print();
    }
}
