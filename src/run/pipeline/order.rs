//! Folds the results of numbered tasks in order, on whichever thread finishes the one that is due.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::turn::lock;

struct Queue<T> {
    /// The task whose results are folded next, or right now.
    due: u64,
    finished: BTreeMap<u64, Vec<T>>,
}

pub(super) struct Order<'a, T> {
    queue: Mutex<Queue<T>>,
    advanced: Condvar,
    fold: Mutex<&'a mut (dyn FnMut(Vec<T>) + Send)>,
}

impl<'a, T> Order<'a, T> {
    pub fn new(fold: &'a mut (dyn FnMut(Vec<T>) + Send)) -> Self {
        Self {
            queue: Mutex::new(Queue { due: 0, finished: BTreeMap::new() }),
            advanced: Condvar::new(),
            fold: Mutex::new(fold),
        }
    }

    fn fold(&self, results: Vec<T>) {
        lock(&self.fold)(results);
    }

    pub fn due(&self) -> u64 {
        lock(&self.queue).due
    }

    /// Sleeps until all tasks before this one have been folded.
    pub fn wait_for(&self, task: u64) {
        drop(
            self.advanced
                .wait_while(lock(&self.queue), |queue| queue.due < task)
                .unwrap_or_else(PoisonError::into_inner),
        );
    }

    /// Folds the results of a task that has more to come, so that they do not pile up.
    pub fn flush(&self, task: u64, results: &mut Vec<T>) {
        self.wait_for(task);
        self.fold(std::mem::take(results));
    }

    pub fn finish(&self, task: u64, mut results: Vec<T>) {
        let mut queue = lock(&self.queue);
        if queue.due != task {
            queue.finished.insert(task, results);
            return;
        }
        loop {
            drop(queue);
            self.fold(results);
            queue = lock(&self.queue);
            queue.due += 1;
            self.advanced.notify_all();
            let due = queue.due;
            let Some(next) = queue.finished.remove(&due) else { return };
            results = next;
        }
    }
}
