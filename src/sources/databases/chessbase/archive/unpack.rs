//! Unpacks the files of an archive's databases, so that they can be read at any place.

use std::io::{self, Write};

use encoding_rs::Encoding;
use rayon::prelude::*;

use super::members::{self, Member};
use super::{huffman, lz};
use crate::sources::databases::batches::batches;
use crate::sources::databases::bytes::little_endian;
use crate::sources::databases::chessbase::reader;
use crate::sources::databases::family::Family;
use crate::sources::databases::files::Files;
use crate::sources::records::Batches;
use crate::sources::storage::{Storage, Window, spool};

// The bits of a block's first byte. With both, the prefix code is undone first.
const HAS_COPIES: u8 = 1;
const HAS_PREFIX_CODE: u8 = 2;

/// Gives each database of an archive, with its name if there are several. With `is_parallel`, each of its files is
/// unpacked by a task of its own.
pub(crate) fn open_archive(
    archive: &Storage,
    code_page: Option<&'static Encoding>,
    is_parallel: bool,
    mut visit: impl FnMut(Option<&str>, io::Result<Batches>),
) -> io::Result<()> {
    let members = members::read(archive)
        .map_err(|error| io::Error::other(format!("the ChessBase archive is truncated or corrupt ({error})")))?;
    let indexes: Vec<&Member> =
        members.iter().filter(|it| Family::of_index(&it.name) == Some(Family::ChessBase)).collect();
    if indexes.is_empty() {
        return Err(io::Error::other(
            "the archive holds no .cbh database: in ChessBase, select the games and choose Output, Text File, PGN",
        ));
    }
    for index in &indexes {
        let stem = &index.name[..index.name.len() - ".cbh".len()];
        let unpack_part = |&ending: &&'static str| {
            let name = format!("{stem}.{ending}");
            Some((ending, unpack(archive, members.iter().find(|member| member.name.eq_ignore_ascii_case(&name))?)))
        };
        let endings = Family::ChessBase.endings();
        let mut unpacked: Vec<_> = match is_parallel {
            true => endings.par_iter().filter_map(unpack_part).collect(),
            false => endings.iter().filter_map(unpack_part).collect(),
        };
        let mut parts = |wanted: &str| {
            let place = unpacked.iter().position(|(ending, _)| *ending == wanted);
            place.map(|place| unpacked.swap_remove(place).1).transpose()
        };
        let database = reader::open(&mut Files { stem, parts: &mut parts }, code_page);
        visit((indexes.len() > 1).then_some(&index.name), database.map(batches));
    }
    Ok(())
}

/// A block is its length, two bytes without a known meaning, and its content.
fn unpack(archive: &Storage, member: &Member) -> io::Result<Storage> {
    let corrupt = || io::Error::other("it is truncated or corrupt in the archive");
    let mut window = Window::new(archive);
    let mut file = spool();
    let mut written = 0;
    // The end of the bytes so far, which copies may reach into, and then those of the block at hand.
    let mut recent = Vec::new();
    let mut offset = member.offset;
    let end = member.offset.saturating_add(member.packed);
    while offset < end {
        let length = little_endian(window.get(offset, 2).map_err(|_| corrupt())?) as usize;
        let block = window.get(offset + 4, length).map_err(|_| corrupt())?;
        offset += 4 + length as u64;
        recent.drain(..recent.len().saturating_sub(lz::REACH));
        let before = recent.len();
        decode(block, &mut recent).ok_or_else(corrupt)?;
        written += (recent.len() - before) as u64;
        if written > member.size {
            return Err(corrupt());
        }
        file.write_all(&recent[before..])?;
    }
    if written == member.size { Storage::new(file) } else { Err(corrupt()) }
}

fn decode(block: &[u8], out: &mut Vec<u8>) -> Option<()> {
    let (&mode, content) = block.split_first()?;
    match mode {
        0 => out.extend_from_slice(content),
        HAS_COPIES => lz::decode(content, out)?,
        HAS_PREFIX_CODE => huffman::decode(content, out)?,
        _ if mode == HAS_COPIES | HAS_PREFIX_CODE => {
            let mut tokens = Vec::new();
            huffman::decode(content, &mut tokens)?;
            lz::decode(&tokens, out)?;
        }
        _ => return None,
    }
    Some(())
}
