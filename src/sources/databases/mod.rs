//! ChessBase and Scid databases, which are only read.
//!
//! A database is an index with a record of fixed size for each game, and beside it files of names, moves and notes. The
//! names are held in memory. Everything else is read by the thread that works on a batch of records.

mod batches;
mod bytes;
mod chessbase;
mod family;
mod files;
mod moves;
mod names;
mod scid;
mod tags;

use std::io;

use batches::batches;
pub(crate) use chessbase::{open_archive, starts_archive};
use encoding_rs::Encoding;
pub(crate) use family::{Family, index_of, parts_of};
use files::{Files, Parts};

use crate::sources::records::Batches;

/// Opens a database whose files have the name `stem`. Without a code page, that of its texts is guessed.
pub(crate) fn open(
    family: Family,
    stem: &str,
    parts: &mut Parts,
    code_page: Option<&'static Encoding>,
) -> io::Result<Batches> {
    let mut files = Files { stem, parts };
    match family {
        Family::ChessBase => chessbase::open(&mut files, code_page).map(batches),
        Family::Scid4 => scid::open(scid::Version::Four, &mut files, code_page).map(batches),
        Family::Scid5 => scid::open(scid::Version::Five, &mut files, code_page).map(batches),
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
pub(crate) use {chessbase::writer as chessbase_writer, scid::writer as scid_writer};
