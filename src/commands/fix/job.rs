//! What `fix` does with each game.

use std::io;

use super::part::Part;
use crate::analysis::repair::RepairMode;
use crate::chess::game::{Code, Game, Kind, Layout, Needs, Verdict};
use crate::chess::pgn::write;
use crate::chess::replay;
use crate::commands::copy::{Table, loss, within_limits};
use crate::commands::diagnostic::Diagnostic;
use crate::commands::diff::Change;
use crate::commands::log::{self, Log};
use crate::query::select::Marks;
use crate::run::pipeline::Job;
use crate::support::text::counted;

pub(crate) struct Fix {
    pub mode: RepairMode,
    pub layout: Layout,
    /// Games that cannot be mended go to `Part::rejects`.
    pub rejects: bool,
    pub diff: bool,
    /// No game is left out, so what stands between them is kept too.
    pub is_whole: bool,
    pub log: Option<Log>,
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

    fn is_heavy(&self, game: &Game) -> bool {
        game.bad_move().is_some()
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Part> {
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
                self.write_standard(game, note_gaps, part);
            }
            (_, Verdict::Invalid) => self.mend(game, part),
            _ => {
                part.counts.copied += u64::from(game.is_chess());
                game.write_original(&mut part.text);
            }
        }
    }

    /// Writes a game as standard PGN after an edit, and logs all that has changed.
    pub(super) fn write_standard(&self, game: &mut Game, edit: impl FnOnce(&mut Game), part: &mut Part) {
        let unedited = self.log.as_ref().map(|_| game.snapshot());
        edit(game);
        game.standardise();
        game.write_pgn(Some(self.layout), &mut part.text);
        let Some((log, unedited)) = self.log.as_ref().zip(unedited) else { return };
        log.write_edits(game, &unedited, &mut part.log);
        for (index, (written, &ply)) in replay::written_moves(game).iter().zip(&game.line).enumerate() {
            let (old, new) = (written.span.text(&game.text), self.layout.notation.format_ply(ply));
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
