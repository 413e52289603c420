//! The members of zip and tar archives.

use std::io::{self, Read, Seek};

use encoding_rs::Encoding;
use zip::ZipArchive;

use super::compression::Explained;
use super::foreign;
use super::open::{Body, Opener};
use super::paths::promises_chess;
use crate::sources::databases::{self, Family};
use crate::sources::records::Batches;
use crate::sources::storage::Storage;

impl Opener<'_> {
    /// Reads the members that have the names of chess files, in the order in which they stand.
    pub(super) fn tar(&mut self, name: &str, reader: impl Read, depth: usize) -> io::Result<()> {
        let mut has_chess = false;
        for member in tar::Archive::new(reader).entries()? {
            let mut member = member?;
            let path = member.path()?.display().to_string();
            if member.header().entry_type().is_file() && promises_chess(&path) == Some(true) {
                has_chess = true;
                let name = format!("{name}/{path}");
                let result = self.stream(&name, &mut member, depth + 1);
                self.report(name, result);
            }
        }
        if has_chess { Ok(()) } else { Err(io::Error::other("the tar archive has no .pgn, .fen or .epd file")) }
    }

    /// Reads the members that have the names of chess files, or all members if none has.
    pub(super) fn zip(&mut self, name: &str, reader: impl Read + Seek, depth: usize) -> io::Result<()> {
        let corrupt = |error| io::Error::other(format!("the zip archive is truncated or corrupt ({error})"));
        let mut archive = ZipArchive::new(reader).map_err(corrupt)?;
        let names =
            archive.file_names().map(|name| name.map(String::from)).collect::<Result<Vec<_>, _>>().map_err(corrupt)?;
        let hidden = |member: &str| {
            member.ends_with('/')
                || member.split('/').any(|part| part.starts_with('.') && part.len() > 2 || part == "__MACOSX")
        };
        let mut members: Vec<(&str, usize)> =
            names.iter().map(String::as_str).zip(0..).filter(|(member, _)| !hidden(member)).collect();
        let best = members
            .iter()
            .map(|(member, _)| promises_chess(member))
            .max()
            .ok_or_else(|| io::Error::other("the zip archive is empty"))?;
        let office = members
            .iter()
            .any(|(member, _)| matches!(*member, "[Content_Types].xml" | "content.xml"))
            .then_some(foreign::WORD);
        if let Some(advice) = office
            .or_else(|| members.iter().find_map(|(member, _)| foreign::by_extension(member)))
            .filter(|_| best.is_none())
        {
            return Err(io::Error::other(advice));
        }
        members.retain(|(member, _)| promises_chess(member) == best || member.to_ascii_lowercase().ends_with(".zip"));
        members.sort_unstable();
        for (member, index) in members {
            let name = format!("{name}/{member}");
            if let Some(family) = Family::of_index(member) {
                let batches = open_database(&mut archive, &names, family, member, self.encoding);
                (self.visit)(&name, batches.map(|batches| Body::Records(batches, 0)));
                continue;
            }
            let decoder = archive.by_index(index).map_err(io::Error::other);
            let result =
                decoder.and_then(|decoder| self.stream(&name, &mut Explained { decoder, format: "zip" }, depth + 1));
            self.report(name, result);
        }
        let (distinct, start) = (archive.len(), archive.central_directory_start());
        if count_members(archive.into_inner(), start)? > distinct {
            return Err(io::Error::other(
                "the zip archive has several members of one name, of which only the last was read",
            ));
        }
        Ok(())
    }
}

/// Opens the database whose index is a member of a zip archive with members of these names.
fn open_database(
    archive: &mut ZipArchive<impl Read + Seek>,
    names: &[String],
    family: Family,
    index: &str,
    encoding: Option<&'static Encoding>,
) -> io::Result<Batches> {
    let stem = index.rsplit_once('.').map_or(index, |(stem, _)| stem);
    let mut unpack = |ending: &str| {
        let wanted = format!("{stem}.{ending}");
        let member = names.iter().position(|name| name.eq_ignore_ascii_case(&wanted));
        member.map(|member| Storage::of_stream(archive.by_index(member).map_err(io::Error::other)?)).transpose()
    };
    databases::open(family, stem, &mut unpack, encoding)
}

/// The entries of a zip's directory, of which the library keeps only one for each name.
fn count_members(reader: impl Read + Seek, start: u64) -> io::Result<usize> {
    let (mut reader, mut entry, mut count) = (io::BufReader::new(reader), [0; 46], 0);
    reader.seek(io::SeekFrom::Start(start))?;
    while reader.read_exact(&mut entry).is_ok() && entry.starts_with(b"PK\x01\x02") {
        // The lengths of the name, the extra field and the comment.
        let lengths = entry[28..34].as_chunks().0.iter().map(|&length| i64::from(u16::from_le_bytes(length)));
        reader.seek_relative(lengths.sum())?;
        count += 1;
    }
    Ok(count)
}
