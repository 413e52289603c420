//! What every command runs on: a session, its pool of threads, engines, and its tables and files.

pub(crate) mod engine;
pub(crate) mod output;
pub(crate) mod pipeline;
pub(crate) mod session;
