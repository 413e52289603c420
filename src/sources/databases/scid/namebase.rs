//! The file of names.

use std::io::{self, BufRead, Read};

use crate::sources::databases::bytes::big_endian;
use crate::sources::databases::names::Names;

const MAGIC: &[u8] = b"Scid.sn\0";

/// The players, events, sites and rounds, in this order.
pub(super) type Namebase = [Names; 4];

/// A number of up to three bytes.
fn number(reader: &mut impl Read, bytes: usize) -> io::Result<usize> {
    let number = &mut [0; 3][..bytes];
    reader.read_exact(number)?;
    Ok(big_endian(number) as usize)
}

/// Version 4 has each kind's names in sorted order. A name says how much it shares with the one before it.
pub(super) fn read_four(mut reader: impl Read, file_bytes: u64) -> io::Result<Namebase> {
    let mut header = [0; 36];
    reader.read_exact(&mut header)?;
    if !header.starts_with(MAGIC) {
        return Err(io::Error::other("it does not start as Scid's names do"));
    }
    let mut namebase = Namebase::default();
    for (kind, names) in namebase.iter_mut().enumerate() {
        let count = big_endian(&header[12 + 3 * kind..][..3]) as usize;
        let most_frequent = big_endian(&header[24 + 3 * kind..][..3]);
        if 4 * count as u64 > file_bytes {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let id_bytes = if count < 1 << 16 { 2 } else { 3 };
        let frequency_bytes = 1 + usize::from(most_frequent >= 1 << 8) + usize::from(most_frequent >= 1 << 16);
        let mut name = Vec::new();
        for place in 0..count {
            let id = number(&mut reader, id_bytes)?;
            number(&mut reader, frequency_bytes)?;
            let length = number(&mut reader, 1)?;
            let shared = if place == 0 { 0 } else { number(&mut reader, 1)? };
            if id >= count || shared > length.min(name.len()) {
                return Err(io::Error::other("a name has an impossible id or length"));
            }
            name.resize(length, 0);
            reader.read_exact(&mut name[shared..])?;
            names.insert(id, &name);
        }
    }
    Ok(namebase)
}

/// Version 5 has all names in the order in which they were added. Each has a number before it, which is eight times its
/// length plus its kind.
pub(super) fn read_five(mut reader: impl BufRead) -> io::Result<Namebase> {
    let mut namebase = Namebase::default();
    let mut name = Vec::new();
    while !reader.fill_buf()?.is_empty() {
        let head = variable_number(&mut reader)?;
        let length = head >> 3;
        name.clear();
        if reader.by_ref().take(length).read_to_end(&mut name)? as u64 != length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // The fifth kind is for the database's own description.
        if let Some(names) = namebase.get_mut(head as usize & 7) {
            names.push(&name);
        }
    }
    Ok(namebase)
}

/// A number with seven bits in each byte, the lowest first. The top bit says that another byte follows.
fn variable_number(reader: &mut impl Read) -> io::Result<u64> {
    let mut value = 0;
    for shift in [0, 7, 14] {
        let byte = number(reader, 1)? as u64;
        value |= (byte & 0x7F) << shift;
        if byte < 0x80 {
            return Ok(value);
        }
    }
    Err(io::Error::other("a name has an impossible length"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_of_version_4_goes_on_from_the_one_before_it() {
        let mut file = [MAGIC, &[0; 28]].concat();
        file[14] = 2;
        file[25] = 1;
        file.extend(b"\0\x01\x01\x00\x07Carlsen\0\0\0\x01\x07\x03uana");
        let [players, ..] = read_four(&file[..], file.len() as u64).unwrap();
        assert_eq!([0, 1].map(|id| players.get(id, None).unwrap()), ["Caruana", "Carlsen"]);
        assert!(read_four(&file[..file.len() - 1], file.len() as u64).is_err());
    }
}
