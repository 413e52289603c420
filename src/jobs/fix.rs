//! `fix`: games as standard PGN, repaired where that is certain.

use super::diff::{Hunk, hunks};
use super::{copy, loss};
use crate::output::diagnostic::Diagnostic;
use crate::pgn::{Header, reader};
use crate::pipeline::{Job, Needs, Record};
use crate::repair::{self, Advice, Repair};
use crate::replay::{Judgement, Options, Verdict, judge};
use crate::rewrite::{Draft, Layout, standardise};
use crate::text::counted;

pub(crate) struct Fix {
    /// Uncertain repairs are made too.
    pub guess: bool,
    /// Games that cannot be mended go to `Part::rejects`.
    pub rejects: bool,
    pub diff: bool,
    pub layout: Layout,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub games: u64,
    pub repaired: u64,
    /// Invalid games that stay so, and those of them for which there is a guess.
    pub left: u64,
    pub guessable: u64,
    /// Variants and rows of positions.
    pub copied: u64,
    pub positions: u64,
}

#[derive(Default)]
pub(crate) struct Part {
    pub text: Vec<u8>,
    pub hunks: Vec<Hunk>,
    pub rejects: Vec<u8>,
    /// Lines for standard error.
    pub notes: String,
    pub counts: Counts,
    pub losses: Vec<(String, String)>,
}

impl Job for Fix {
    type Part = Part;
    const WANTS_STRAYS: bool = true;

    fn needs(&self) -> Needs {
        Needs::ALL
    }

    fn work(&self, records: &[Record]) -> Part {
        let mut part = Part::default();
        for record in records {
            part.counts.games += u64::from(!record.is_stray);
            part.counts.positions += u64::from(record.is_position());
            part.losses.extend(loss(record));
            match self.mend(record, &mut part) {
                Some(text) if self.diff => part.hunks.extend(hunks(record, &text)),
                Some(text) => part.text.extend_from_slice(text.as_bytes()),
                None if record.is_partial() => {}
                None if self.rejects && record.judged.verdict == Verdict::Invalid => copy(record, &mut part.rejects),
                None if self.diff => {}
                None => copy(record, &mut part.text),
            }
        }
        part
    }
}

impl Fix {
    /// The game in standard form, unless it has to stay as it is.
    fn mend(&self, record: &Record, part: &mut Part) -> Option<String> {
        let judged = &record.judged;
        let Some(error) = judged.first_error() else {
            let is_chess = judged.verdict == Verdict::Valid && !record.is_position() && !record.is_stray;
            part.counts.copied += u64::from(!is_chess && !record.is_stray);
            return is_chess.then(|| self.standard(Draft::of(record)));
        };
        let advice = repair::advise(record);
        let mut diagnostic = Diagnostic::new(record, advice.as_ref().map_or(error, |(error, _)| error));
        diagnostic.help = advice.as_ref().map(|(_, advice)| advice.help()).or(diagnostic.help);
        if let Some((_, Advice::Repair(repair))) = &advice {
            match self.apply(repair, judged) {
                Some(text) if repair.suggestion.certain || self.guess => {
                    part.counts.repaired += 1;
                    part.notes += &diagnostic.remark(
                        if repair.suggestion.certain { "repaired" } else { "guessed" },
                        &repair.changes.join(", and "),
                    );
                    return Some(text);
                }
                Some(_) => part.counts.guessable += 1,
                // Another error, in a variation, is what keeps the game from being mended.
                None => {
                    diagnostic = Diagnostic::new(
                        record,
                        judged.findings.iter().find(|it| it.in_variation && it.code.is_bad_move()).unwrap_or(error),
                    )
                }
            }
        }
        part.counts.left += 1;
        part.notes += &diagnostic.short();
        None
    }

    /// The judge has the last word on every repair.
    fn apply(&self, repair: &Repair, old: &Judgement) -> Option<String> {
        let text = repair.text.as_bytes();
        let game = reader::reparse(text, old.nested);
        let judged = judge(
            text,
            &game,
            &Options { language: Some(old.language), chess960: !old.start.castles_classically(), ..Options::default() },
        );
        let game = if judged.nested { reader::reparse(text, true) } else { game };
        let mut draft = Draft::tagged(Header { text, tags: &game.tags }, &judged);
        draft.take_movetext(text, &game, &judged);
        (judged.verdict == Verdict::Valid).then(|| self.standard(draft))
    }

    fn standard(&self, mut draft: Draft) -> String {
        let mut text = String::new();
        standardise(&mut draft);
        draft.write_pgn(self.layout, &mut text);
        text
    }
}

impl Counts {
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.repaired += other.repaired;
        self.left += other.left;
        self.guessable += other.guessable;
        self.copied += other.copied;
        self.positions += other.positions;
    }

    pub fn text(self) -> String {
        let mut text =
            format!("{}: {} repaired, {} left invalid", counted(self.games, "game"), self.repaired, self.left);
        text.extend((self.guessable > 0).then(|| format!(" (--guess would repair {})", self.guessable)));
        text.extend((self.copied > 0).then(|| format!(", {} copied as variants or positions", self.copied)));
        text
    }
}
