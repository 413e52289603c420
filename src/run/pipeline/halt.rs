//! What ends a run before its inputs do: a limit, an error, a panic, or the session's interrupt.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::turn::lock;
use crate::run::session::Interrupt;

pub(super) struct Halt {
    is_halted: AtomicBool,
    interrupt: Interrupt,
    first_panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Halt {
    pub fn new(interrupt: Interrupt) -> Self {
        Self { is_halted: AtomicBool::new(false), interrupt, first_panic: Mutex::new(None) }
    }

    pub fn halt(&self) {
        self.is_halted.store(true, Relaxed);
    }

    pub fn is_halted(&self) -> bool {
        self.is_halted.load(Relaxed) || self.interrupt.is_stopped()
    }

    /// Runs a step. If that panics, the run halts, and the caller can still pass on the turns that others wait for.
    pub fn guard<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        let keep = |panic| {
            self.halt();
            lock(&self.first_panic).get_or_insert(panic);
        };
        catch_unwind(AssertUnwindSafe(step)).map_err(keep).ok()
    }

    pub fn take_panic(&self) -> Option<Box<dyn Any + Send>> {
        lock(&self.first_panic).take()
    }
}
