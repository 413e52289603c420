//! One piece of work that any thread may do, and whose result one thread takes.
//!
//! Whoever needs the result does the work if no thread has begun it. Waiting thus never takes on a task of the pipeline,
//! whose tasks must not run inside one another.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};

use super::turn::lock;

enum Stage<Input, Output> {
    Waiting(Input),
    Done(std::thread::Result<Output>),
    Taken,
}

impl<Input, Output> Stage<Input, Output> {
    fn advance(&mut self, work: impl FnOnce(Input) -> Output) {
        *self = match std::mem::replace(self, Self::Taken) {
            Self::Waiting(input) => Self::Done(catch_unwind(AssertUnwindSafe(|| work(input)))),
            other => other,
        };
    }
}

/// A piece of work and its result. Its clones are the same slot, which is locked while its work runs.
pub(super) struct Slot<Input, Output>(Arc<Mutex<Stage<Input, Output>>>);

impl<Input, Output> Clone for Slot<Input, Output> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<Input, Output> Slot<Input, Output> {
    pub fn new(input: Input) -> Self {
        Self(Arc::new(Mutex::new(Stage::Waiting(input))))
    }

    /// Does the work, unless another thread is at it or has done it.
    pub fn help(&self, work: impl FnOnce(Input) -> Output) {
        if let Ok(mut stage) = self.0.try_lock() {
            stage.advance(work);
        }
    }

    /// The result, or else the panic of its work. While another thread is at it, this one helps with `later` slots.
    pub fn take<'l>(self, mut later: impl Iterator<Item = &'l Self>, work: impl Fn(Input) -> Output) -> Output
    where
        Self: 'l,
    {
        let mut stage = loop {
            if let Ok(stage) = self.0.try_lock() {
                break stage;
            }
            match later.next() {
                Some(other) => other.help(&work),
                None => break lock(&self.0),
            }
        };
        stage.advance(&work);
        match std::mem::replace(&mut *stage, Stage::Taken) {
            Stage::Done(result) => result.unwrap_or_else(|panic| resume_unwind(panic)),
            _ => unreachable!("a result is taken once"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_of_a_helper_reaches_whoever_takes_the_result() {
        let slot = Slot::<u8, u8>::new(1);
        slot.help(|_| panic!("in the work"));
        let panic = catch_unwind(AssertUnwindSafe(|| slot.take([].iter(), |input| input))).unwrap_err();
        assert_eq!(panic.downcast_ref::<&str>(), Some(&"in the work"));
    }
}
