//! The unified diff of `fix --diff`.

use std::io::{self, Write};
use std::ops::Range;

use imara_diff::{Algorithm, InternedInput, Token};

use crate::pipeline::Record;
use crate::text::printable;

/// Unchanged lines on either side of a change.
const CONTEXT: u32 = 2;

/// A piece of a unified diff.
pub(crate) struct Hunk {
    file: String,
    game: u64,
    line: u64,
    old_lines: i64,
    growth: i64,
    body: String,
}

/// What turns a game's text into `new`, which ends in a blank line.
pub(super) fn hunks(record: &Record, new: &str) -> Vec<Hunk> {
    let old = String::from_utf8_lossy(record.text).replace("\r\n", "\n") + "\n";
    let lines = InternedInput::new(old.as_str(), &new[..new.len() - 1]);
    let changes: Vec<_> = imara_diff::Diff::compute(Algorithm::Myers, &lines).hunks().collect();
    let marked = |mark: char, side: &[Token], range: Range<u32>| -> String {
        side[range.start as usize..range.end as usize]
            .iter()
            .map(|&line| format!("{mark}{}", lines.interner[line]))
            .collect()
    };
    let hunk = |changes: &[imara_diff::Hunk]| {
        let start = changes[0].before.start.saturating_sub(CONTEXT);
        let (mut at, mut body, mut growth) = (start, String::new(), 0);
        for imara_diff::Hunk { before, after } in changes {
            body += &marked(' ', &lines.before, at..before.start);
            body += &marked('-', &lines.before, before.clone());
            body += &marked('+', &lines.after, after.clone());
            (at, growth) = (before.end, growth + after.len() as i64 - before.len() as i64);
        }
        let end = (at + CONTEXT).min(lines.before.len() as u32);
        Hunk {
            file: record.source.name.clone(),
            game: record.place.game,
            line: record.place.line + u64::from(start),
            old_lines: (end - start).into(),
            growth,
            body: body + &marked(' ', &lines.before, at..end),
        }
    };
    changes.chunk_by(|one, next| next.before.start - one.before.end <= 2 * CONTEXT).map(hunk).collect()
}

/// Writes hunks in order, under the names of their files.
#[derive(Default)]
pub(crate) struct Diff {
    file: Option<String>,
    /// The lines that the file has gained so far.
    growth: i64,
}

impl Diff {
    pub fn write(&mut self, hunk: Hunk, out: &mut dyn Write) -> io::Result<()> {
        let Hunk { file, game, line, old_lines, growth, body } = hunk;
        let new_lines = old_lines + growth;
        if self.file.as_ref() != Some(&file) {
            writeln!(out, "--- {0}\n+++ {0}", printable(&file))?;
            *self = Self { file: Some(file), growth: 0 };
        }
        write!(out, "@@ -{line},{old_lines} +{},{new_lines} @@ game {game}\n{body}", line as i64 + self.growth)?;
        self.growth += growth;
        Ok(())
    }
}
