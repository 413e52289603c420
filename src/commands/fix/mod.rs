//! `fix`: games as standard PGN, repaired where that is certain.

mod copies;
mod mend;

use std::io;

pub(crate) use copies::{Gather, Scoresheet};

use super::copy::{Table, loss, within_limits};
use super::diagnostic::Diagnostic;
use super::diff::Change;
use super::log::{self, Log};
use crate::game::{Code, Game, Kind, Layout, Needs, Verdict};
use crate::pgn::write;
use crate::pipeline::{Job, Problem};
use crate::repair::Daring;
use crate::replay;
use crate::text::counted;

pub(crate) struct Fix {
    pub daring: Daring,
    pub layout: Layout,
    /// Games that cannot be mended go to `Part::rejects`.
    pub rejects: bool,
    pub diff: bool,
    /// No game is left out, so what stands between them is kept too.
    pub is_whole: bool,
    pub log: Option<Log>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub games: u64,
    pub repaired: u64,
    /// Invalid games that stay so, and those of them for which there is a guess.
    pub left: u64,
    pub guessable: u64,
    /// Pairs of copies that are made one legal game, but differ where nothing tells which is right.
    pub doubtful: u64,
    /// Variants and rows of positions.
    pub copied: u64,
    pub positions: u64,
    /// Games from the rows of tables.
    pub converted: u64,
}

#[derive(Default)]
pub(crate) struct Part {
    pub text: String,
    pub changes: Vec<Change>,
    pub rejects: String,
    pub log: String,
    /// The table whose rows these are.
    pub table: Option<Table>,
    /// Lines for standard error.
    pub notes: String,
    pub counts: Counts,
    pub losses: Vec<Problem>,
}

impl Job for Fix {
    type State = ();
    type Part = Part;

    fn needs(&self) -> Needs {
        match (self.is_whole, self.diff) {
            (true, true) => Needs::MOVETEXT | Needs::SPACES,
            (true, false) => Needs::MOVETEXT | Needs::GAPS,
            (false, _) => Needs::MOVETEXT,
        }
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<Part> {
        let mut part = Part { table: games.first().and_then(Table::of), ..Part::default() };
        part.text.reserve(games.iter().map(|game| game.length + 4).sum());
        for game in games {
            part.counts.games += u64::from(game.is_chess());
            part.counts.positions += u64::from(game.kind == Kind::Row);
            part.counts.converted += u64::from(game.origin.is_converted);
            let start = part.text.len();
            match loss(game) {
                Some(loss) => part.losses.push(loss),
                None => self.write(game, &mut part),
            }
            within_limits(game, &part.text[start..])?;
            if self.diff {
                part.changes.extend(Change::new(game, &part.text, self.is_whole));
                part.text.clear();
            }
        }
        Ok(part)
    }
}

impl Fix {
    fn write(&self, game: &mut Game, part: &mut Part) {
        match (game.kind, game.verdict) {
            (Kind::Gap, _) => write::aside(game.original(), &mut part.text),
            (Kind::Game, Verdict::Valid) => {
                for finding in game.findings.iter().filter(|finding| finding.code == Code::MovesInComment) {
                    part.notes += &Diagnostic::new(game, finding).short();
                }
                if self.log.is_some() {
                    game.remember();
                }
                note_gaps(game);
                self.write_standard(game, part);
            }
            (_, Verdict::Invalid) => self.mend(game, part),
            _ => {
                part.counts.copied += u64::from(game.is_chess());
                game.write_original(&mut part.text);
            }
        }
    }

    fn write_standard(&self, game: &mut Game, part: &mut Part) {
        game.standardise();
        game.write_pgn(Some(self.layout), &mut part.text);
        let Some(log) = &self.log else { return };
        log.write_edits(game, &mut part.log);
        for (index, (written, &ply)) in replay::written_moves(game).iter().zip(&game.line).enumerate() {
            let (old, new) = (written.span.text(&game.text), self.layout.notation.spell_ply(ply));
            if old != new {
                let change =
                    log::Change { kind: "spelling", tag: None, ply: Some(index + 1), old: Some(old), new: Some(&new) };
                log.write(game, change, &mut part.log);
            }
        }
    }
}

/// True numbers would hide that moves are missing from the record. A number that the next one takes back is a slip.
fn note_gaps(game: &mut Game) {
    let jumps: Vec<(usize, i64)> =
        game.written.iter().map(|written| written.skipped).enumerate().filter(|&(_, skipped)| skipped != 0).collect();
    for (index, &(plies, skipped)) in jumps.iter().enumerate() {
        let mut neighbours = jumps[index.saturating_sub(1)..].iter().take(3);
        if plies > 0 && skipped >= 2 && neighbours.all(|&(_, other)| other != -skipped) {
            game.comment_before(
                plies,
                &format!("arbiter: the record's numbers skip {} here", counted(skipped as u64 / 2, "move")),
            );
        }
    }
}

impl Counts {
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.repaired += other.repaired;
        self.left += other.left;
        self.guessable += other.guessable;
        self.doubtful += other.doubtful;
        self.copied += other.copied;
        self.positions += other.positions;
        self.converted += other.converted;
    }

    pub fn text(self) -> String {
        let mut text =
            format!("{}: {} repaired, {} left invalid", counted(self.games, "game"), self.repaired, self.left);
        text.extend((self.guessable > 0).then(|| format!(" (--guess would repair {})", self.guessable)));
        text.extend((self.doubtful > 0).then(|| format!(", {} in doubt", self.doubtful)));
        text.extend((self.copied > 0).then(|| format!(", {} copied as variants or positions", self.copied)));
        text
    }
}
