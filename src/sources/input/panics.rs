//! A decoder from a library may panic on a damaged file, which is then an error like any other.

use std::cell::Cell;

thread_local! {
    static IS_CAUGHT: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread would only mean a damaged file, so that a panic hook need not report it.
pub(crate) fn is_expected() -> bool {
    IS_CAUGHT.get()
}

/// The error is the panic's message.
#[cfg(feature = "parquet")]
pub(super) fn caught<T>(decode: impl FnOnce() -> T) -> Result<T, String> {
    IS_CAUGHT.set(true);
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    IS_CAUGHT.set(false);
    result.map_err(|panic| panic.downcast().map_or_else(|_| "it cannot be decoded".into(), |message| *message))
}
