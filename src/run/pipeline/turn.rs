//! Lets numbered tasks take a step one after the other.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A turn is short, so the next in line first gives way this many times before it sleeps.
const PATIENCE: usize = 200;

/// A panic halts the whole run, so a poisoned lock guards nothing worth refusing.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Turns<T> {
    next: AtomicU64,
    state: Mutex<T>,
    moved: Condvar,
}

impl<T> Turns<T> {
    pub fn new(state: T) -> Self {
        Self { next: AtomicU64::new(0), state: Mutex::new(state), moved: Condvar::new() }
    }

    /// Waits until all lower numbers are done, and takes a step. With `is_last`, this number is then done too.
    pub fn take<R>(&self, number: u64, is_last: bool, step: impl FnOnce(&mut T) -> R) -> R {
        let waiting = || self.next.load(Ordering::Acquire) < number;
        for _ in (0..PATIENCE).take_while(|_| waiting()) {
            std::thread::yield_now();
        }
        let mut state = self.moved.wait_while(lock(&self.state), |_| waiting()).unwrap_or_else(PoisonError::into_inner);
        let result = step(&mut state);
        if is_last {
            self.next.fetch_max(number + 1, Ordering::Release);
            self.moved.notify_all();
        }
        result
    }
}
