//! Limits on one game. They stand far above real use, and keep time and memory linear on any input.

pub(crate) const GAME_BYTES: usize = 32 << 20;
pub(crate) const TOKENS: usize = 8_000_000;
pub(crate) const NESTING: usize = 10_000;
pub(crate) const TAGS: usize = 10_000;
/// A tag pair, a row of a file of positions, or the stretch searched for the partner of a nested brace.
pub(crate) const LINE_BYTES: usize = 64 << 10;
/// How far past a game's end the reader may look without asking whether more input follows.
pub(crate) const LOOKAHEAD: usize = 2 << 10;
