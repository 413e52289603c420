//! What commands run in: a pool of threads, a way to stop them, and someone who hears their notes. Nothing here belongs
//! to the process, so one program can have many sessions.

mod error;
mod interrupt;
mod listener;
mod terminal;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use error::Error;
pub(crate) use interrupt::Interrupt;
pub(crate) use listener::{Listener, Note, Progress};
pub(crate) use terminal::{Coloring, Terminal};

/// The stack of each thread: as much as a program's main thread has, since a whole command runs on one thread of the
/// pool.
const STACK_BYTES: usize = 8 << 20;

pub(crate) struct Session {
    pool: rayon::ThreadPool,
    listener: Box<dyn Listener>,
    pub terminal: Terminal,
    pub interrupt: Interrupt,
}

impl Session {
    pub fn new(threads: usize, listener: impl Listener + 'static) -> io::Result<Self> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        // Without a handler, rayon aborts the process. Whoever waits for such a task learns of its end by itself.
        let pool = builder.panic_handler(drop).build().map_err(io::Error::other)?;
        Ok(Self { pool, listener: Box::new(listener), terminal: Terminal::default(), interrupt: Interrupt::default() })
    }

    /// Runs a command on the pool. A panic in any of its tasks ends the command with an error, and the session lives on.
    pub fn run<T: Send>(&self, command: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.pool.install(command)));
        self.listener.end_progress();
        outcome.unwrap_or_else(|panic| Err(Error::of_panic(&*panic)))
    }

    pub fn listener(&self) -> &dyn Listener {
        &*self.listener
    }

    pub fn note(&self, note: Note) {
        self.listener.note(note);
    }

    pub fn remark(&self, sentence: &str) {
        self.note(Note::Remark(sentence));
    }

    pub fn warn(&self, sentence: &str) {
        self.remark(&format!("warning: {sentence}"));
    }
}
