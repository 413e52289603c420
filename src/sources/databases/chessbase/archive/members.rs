//! The table of an archive's members.

use std::io;

use crate::sources::databases::bytes::{before_zero, little_endian};
use crate::sources::storage::{Storage, Window};
use crate::support::text::decode;

const HEADER_BYTES: usize = 8;
const NAME_BYTES: usize = 128;
/// An entry has a name, and then the member's place and its two sizes.
const SHORT_ENTRY: usize = NAME_BYTES + 12;
/// A newer entry has the three again at its end, in eight bytes each.
const LONG_ENTRY: usize = 173;

/// Whether these are the first bytes of an archive that is not encrypted.
pub(crate) fn starts_archive(head: &[u8]) -> bool {
    matches!(head, &[8, 0, _, _, entry, 0, _, 0, ..] if usize::from(entry) >= SHORT_ENTRY)
}

pub(super) struct Member {
    pub name: String,
    pub offset: u64,
    pub packed: u64,
    pub size: u64,
}

pub(super) fn read(archive: &Storage) -> io::Result<Vec<Member>> {
    let mut window = Window::new(archive);
    let header = window.get(0, HEADER_BYTES)?;
    if !starts_archive(header) {
        return Err(io::Error::other("it does not start as an archive does"));
    }
    let count = little_endian(&header[2..4]) as usize;
    let entry_bytes = usize::from(header[4]);
    let table = window.get(HEADER_BYTES as u64, count * entry_bytes)?;
    let member = |entry: &[u8]| {
        let [offset, packed, size] = [0, 1, 2].map(|field| {
            let short = little_endian(&entry[NAME_BYTES + 4 * field..][..4]);
            let long = entry.get(LONG_ENTRY - 24 + 8 * field..).and_then(<[u8]>::first_chunk);
            long.map(|&bytes| u64::from_le_bytes(bytes)).filter(|&long| long as u32 == short).unwrap_or(short.into())
        });
        Member { name: decode(before_zero(&entry[..NAME_BYTES]), None).into(), offset, packed, size }
    };
    Ok(table.chunks_exact(entry_bytes).map(member).collect())
}
