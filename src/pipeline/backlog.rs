//! Work that can only be handed out in order, such as compressing the next piece of a file, on the one pool.
//!
//! Whoever needs a result does the work if no thread has begun it. Waiting thus never takes on a task of the
//! pipeline, whose tasks must not run inside one another.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::turn::lock;

enum Stage<T> {
    Waiting(Box<dyn FnOnce() -> T + Send>),
    Done(T),
    Taken,
}

impl<T> Stage<T> {
    fn advance(&mut self) {
        *self = match std::mem::replace(self, Self::Taken) {
            Self::Waiting(work) => Self::Done(work()),
            other => other,
        };
    }
}

/// A stage is locked while its work runs.
type Slot<T> = Arc<Mutex<Stage<T>>>;

pub(crate) struct Backlog<T> {
    slots: VecDeque<Slot<T>>,
    /// The results that may be outstanding.
    room: usize,
}

impl<T: Send + 'static> Backlog<T> {
    /// Holds about so many pieces of work for each thread that could help.
    pub fn new(for_each_helper: usize) -> Self {
        Self { slots: VecDeque::new(), room: for_each_helper * (rayon::current_num_threads() - 1) }
    }

    /// Adds work, and gives the oldest result if too many are outstanding.
    #[must_use]
    pub fn push(&mut self, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let slot = Arc::new(Mutex::new(Stage::Waiting(Box::new(work))));
        if self.room > 0 {
            let slot = Arc::clone(&slot);
            rayon::spawn_fifo(move || help(&slot));
        }
        self.slots.push_back(slot);
        if self.slots.len() > self.room { self.pop() } else { None }
    }

    /// The oldest result.
    pub fn pop(&mut self) -> Option<T> {
        let oldest = self.slots.pop_front()?;
        let mut later = self.slots.iter();
        let mut stage = loop {
            match oldest.try_lock().ok().ok_or_else(|| later.next()) {
                Ok(stage) => break stage,
                Err(Some(other)) => help(other),
                Err(None) => break lock(&oldest),
            }
        };
        stage.advance();
        match std::mem::replace(&mut *stage, Stage::Taken) {
            Stage::Done(result) => Some(result),
            _ => unreachable!("a result is taken once"),
        }
    }
}

/// Does the work unless another thread is at it.
fn help<T>(slot: &Slot<T>) {
    if let Ok(mut stage) = slot.try_lock() {
        stage.advance();
    }
}

#[cfg(test)]
mod tests {
    use super::Backlog;

    #[test]
    fn results_come_in_order_and_few_are_outstanding() {
        for threads in [1, 3] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut backlog = Backlog::new(2);
                let mut results: Vec<u64> = (0..500).filter_map(|number| backlog.push(move || number * 2)).collect();
                assert_eq!(results.len(), 500 - 2 * (threads - 1));
                results.extend(std::iter::from_fn(|| backlog.pop()));
                assert!(results.into_iter().eq((0..1000).step_by(2)));
            });
        }
    }
}
