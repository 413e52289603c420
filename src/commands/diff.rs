//! The unified diff of `fix --diff`.

use std::collections::VecDeque;
use std::io::{self, Write};

use imara_diff::{Algorithm, InternedInput};

use crate::chess::game::{Game, Kind};
use crate::support::text::printable;

/// Unchanged lines on either side of a change.
const CONTEXT: usize = 2;
/// A hunk is held until it ends. One of this many bytes is ended at its next unchanged line, without waiting for more.
const LONG_HUNK: usize = 1 << 20;

/// A stretch of a file, and what becomes of it.
pub(crate) struct Change {
    file: String,
    /// The number of the game that starts here, if one does at the start of a line.
    game: Option<u64>,
    line: u64,
    old: String,
    new: String,
}

impl Change {
    /// The change to a game. Unless the file comes `whole`, with all white space, each game is taken to end its line.
    pub(super) fn new(game: &Game, new: &str, whole: bool) -> Option<Self> {
        let (old, new) = match game.kind {
            _ if game.is_partial() || game.origin.heading.is_some() || game.origin.is_converted => return None,
            Kind::Row => return None,
            _ if whole => (game.original().into(), new.into()),
            _ => (format!("{}\n", game.original()), format!("{}\n", new.trim_end())),
        };
        let number = (game.kind == Kind::Game && (game.place.column == 1 || !whole)).then_some(game.place.game);
        Some(Self { file: game.origin.name.clone(), game: number, line: game.place.line, old, new })
    }
}

#[derive(Default)]
struct Hunk {
    game: u64,
    line: u64,
    old_lines: i64,
    new_lines: i64,
    body: String,
}

impl Hunk {
    fn push(&mut self, mark: char, line: &str) {
        self.old_lines += i64::from(mark != '+');
        self.new_lines += i64::from(mark != '-');
        self.body.push(mark);
        self.body.push_str(line);
        if !line.ends_with('\n') {
            self.body.push_str("\n\\ No newline at end of file\n");
        }
    }
}

/// Takes the changes of files in order, and writes their hunks.
#[derive(Default)]
pub(crate) struct Diff {
    /// A game and what follows it, up to the next that starts a line.
    gathered: Option<Change>,
    has_title: bool,
    /// The line of the file that comes next, and the lines that the file has gained so far.
    line: u64,
    growth: i64,
    /// The unchanged lines since the last change, as far as a hunk may want them.
    unchanged: VecDeque<String>,
    hunk: Option<Hunk>,
}

impl Diff {
    pub fn add(&mut self, change: Change, out: &mut dyn Write) -> io::Result<()> {
        match &mut self.gathered {
            Some(gathered) if gathered.file != change.file => self.finish(out)?,
            Some(gathered) if change.game.is_none() || gathered.game.is_none() => {
                gathered.game = gathered.game.or(change.game);
                gathered.old += &change.old;
                gathered.new += &change.new;
                return Ok(());
            }
            _ => {}
        }
        self.gathered.replace(change).map_or(Ok(()), |last| self.compare(&last, out))
    }

    /// Ends the file at hand.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(last) = self.gathered.take() {
            self.compare(&last, out)?;
            self.end_hunk(&last.file, out)?;
        }
        *self = Self::default();
        Ok(())
    }

    /// Line ends are no difference: new lines get the file's own.
    fn compare(&mut self, change: &Change, out: &mut dyn Write) -> io::Result<()> {
        if change.line != self.line {
            self.end_hunk(&change.file, out)?;
            self.unchanged.clear();
            self.line = change.line;
        }
        let mut new = change.new.replace("\r\n", "\n");
        if change.old.contains("\r\n") {
            new = new.replace('\n', "\r\n");
        }
        let lines = InternedInput::new(change.old.as_str(), new.as_str());
        let difference = imara_diff::Diff::compute(Algorithm::Myers, &lines);
        let mut added = (0..).zip(&lines.after).peekable();
        for (index, old) in (0..).zip(lines.before.iter().map(Some).chain([None])) {
            if let Some(&old) = old.filter(|_| difference.is_removed(index)) {
                self.open_hunk(change).push('-', lines.interner[old]);
                self.line += 1;
                continue;
            }
            while let Some((_, &new)) = added.next_if(|&(index, _)| difference.is_added(index)) {
                self.open_hunk(change).push('+', lines.interner[new]);
            }
            if let Some((_, &same)) = added.next() {
                self.keep(lines.interner[same], &change.file, out)?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, line: &str, file: &str, out: &mut dyn Write) -> io::Result<()> {
        self.unchanged.push_back(line.into());
        self.line += 1;
        if self.unchanged.len() > 2 * CONTEXT
            || self.hunk.as_ref().is_some_and(|hunk| hunk.body.len() > LONG_HUNK) && self.unchanged.len() > CONTEXT
        {
            self.end_hunk(file, out)?;
        }
        if self.hunk.is_none() {
            self.unchanged.drain(..self.unchanged.len().saturating_sub(CONTEXT));
        }
        Ok(())
    }

    fn open_hunk(&mut self, change: &Change) -> &mut Hunk {
        let line = self.line - self.unchanged.len() as u64;
        let hunk = self.hunk.get_or_insert(Hunk { game: change.game.unwrap_or(1), line, ..Hunk::default() });
        for line in self.unchanged.drain(..) {
            hunk.push(' ', &line);
        }
        hunk
    }

    fn end_hunk(&mut self, file: &str, out: &mut dyn Write) -> io::Result<()> {
        let Some(mut hunk) = self.hunk.take() else { return Ok(()) };
        for line in self.unchanged.drain(..self.unchanged.len().min(CONTEXT)) {
            hunk.push(' ', &line);
        }
        if !std::mem::replace(&mut self.has_title, true) {
            writeln!(out, "--- {0}\n+++ {0}", printable(file))?;
        }
        let Hunk { game, line, old_lines, new_lines, body } = hunk;
        write!(out, "@@ -{line},{old_lines} +{},{new_lines} @@ game {game}\n{body}", line as i64 + self.growth)?;
        self.growth += new_lines - old_lines;
        Ok(())
    }
}
