//! A panic ends the run at once, since other threads would wait for ever. Only a decoder's may become an error.

use std::cell::Cell;
use std::panic;

thread_local! {
    static IS_CAUGHT: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn end_the_run() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_CAUGHT.get() {
            report(panic);
            std::process::abort();
        }
    }));
}

/// The error is the panic's message.
#[cfg(feature = "parquet")]
pub(super) fn caught<T>(decode: impl FnOnce() -> T) -> Result<T, String> {
    IS_CAUGHT.set(true);
    let result = panic::catch_unwind(panic::AssertUnwindSafe(decode));
    IS_CAUGHT.set(false);
    result.map_err(|panic| panic.downcast().map_or_else(|_| "it cannot be decoded".into(), |message| *message))
}
