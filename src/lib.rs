//! Reads and replays chess games (PGN), answers questions about positions (FEN), and draws diagrams.
//!
//! This is the engine of the `arbiter` program. For the library alone, turn off the default features; the feature
//! `raster` adds PNG.
//!
//! ```
//! use pgn_arbiter::{Diagram, Reader, Verdict};
//!
//! let pgn = "1. f3 e5 2. g4 Qh4# 0-1\n\n1. d4 e6 2. c4 Bb4+ 3. Nc3 a6 4. Ne4 *";
//! let games = Reader::new(pgn.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//!
//! assert!(games[0].last_position().is_some_and(|last| last.is_checkmate()));
//! assert_eq!(games[1].verdict(), Verdict::Invalid);
//! assert_eq!(
//!     games[1].findings()[0].message(),
//!     "4. Ne4 is illegal: the bishop on b4 pins the knight on c3 to the king"
//! );
//!
//! let svg = Diagram::new(&games[0].last_position().unwrap()).caption("Fool's mate").svg();
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), std::io::Error>(())
//! ```

// A feature gates whole modules, so a build without some has items that only those would use.
#![cfg_attr(not(feature = "parquet"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod analysis;
mod api;
mod chess;
/// The program's entry point, which is no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod commands;
/// What the fuzz targets call, which is no part of the library's interface.
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod query;
mod render;
#[cfg(feature = "cli")]
mod run;
mod sources;
mod support;

pub use api::{Diagram, Error, Finding, Game, Position, Reader};
pub use chess::game::Verdict;
