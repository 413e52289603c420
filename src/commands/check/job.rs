//! What `check` says of each game.

use std::cell::LazyCell;
use std::io;

use super::baseline::{self, Baseline};
use super::budget::Budget;
use super::cells::{COLUMNS, Cells};
use super::news::Reported;
use super::summary::Summary;
use crate::commands::diagnostic::Diagnostic;
use crate::game::{Code, Finding, Game, Needs};
use crate::output::{Column, RowFormat, Rows, Shape, TableStyle};
use crate::pipeline::Job;
use crate::repair::{self, Advice, Effort};

/// How a finding is written.
pub(crate) enum Spelling {
    Human { color: bool },
    Short,
    Github,
    Jsonl,
    Csv(Shape),
}

pub(crate) struct Check {
    pub format: Spelling,
    pub budget: Budget,
    pub ignored: Vec<Code>,
    pub baseline: Option<Baseline>,
}

#[derive(Default)]
pub(crate) struct Part {
    pub rows: Rows,
    pub summary: Summary,
    /// Only where there is a baseline.
    pub findings: Vec<Reported>,
}

impl Spelling {
    pub fn csv(exact: bool) -> Self {
        Self::Csv(Shape::new(
            COLUMNS.map(|(name, kind)| Column::new(name, kind)).into(),
            TableStyle { format: RowFormat::Csv, exact },
        ))
    }
}

impl Job for Check {
    /// Only scratch.
    type State = Vec<u8>;
    type Part = Part;

    fn needs(&self) -> Needs {
        Needs::VERDICT | Needs::STRAYS
    }

    fn work(&self, scratch: &mut Vec<u8>, games: &mut [Game]) -> io::Result<Part> {
        /// About those of a finding, in any format but that for people.
        const FINDING_BYTES: usize = 320;
        let mut part = Part::default();
        part.rows.text.reserve(FINDING_BYTES * games.iter().map(|game| game.findings.len()).sum::<usize>());
        for game in games {
            part.summary.add(game);
            if !game.findings.is_empty() {
                self.report(game, &mut part, scratch);
            }
        }
        Ok(part)
    }

    fn is_heavy(&self, game: &Game) -> bool {
        matches!(self.budget, Budget::Unlimited) && game.bad_move().is_some()
    }

    fn waits_for_earlier(&self, games: &[Game]) -> bool {
        self.budget.is_running_down() && games.iter().any(|game| game.bad_move().is_some())
    }

    fn prints(part: &Part) -> bool {
        !part.rows.text.is_empty()
    }
}

impl Check {
    fn advice<'a>(
        &self,
        game: &'a Game,
        summary: &mut Summary,
        scratch: &mut Vec<u8>,
    ) -> Option<(&'a Finding, Advice<'a>)> {
        let is_known = |finding: &Finding| {
            self.baseline.as_ref().is_some_and(|known| known.has(baseline::id(game, finding, scratch)))
        };
        if matches!(self.budget, Budget::Nothing) || game.bad_move().is_none() || game.findings.iter().all(is_known) {
            return None;
        }
        if self.budget.spend() {
            return repair::advise(game, Effort::Brief);
        }
        summary.unsearched += 1;
        repair::advise_at_a_glance(game)
    }

    fn report(&self, game: &Game, Part { rows, summary, findings: reported }: &mut Part, scratch: &mut Vec<u8>) {
        let advice = self.advice(game, summary, scratch);
        let findings = game.findings.iter().filter(|finding| !self.ignored.contains(&finding.code));
        for finding in findings {
            summary.count(finding.code);
            let advice = advice.as_ref().filter(|(error, _)| std::ptr::eq(*error, finding)).map(|(_, advice)| advice);
            let mut diagnostic = Diagnostic::new(game, finding);
            diagnostic.help = advice.and_then(Advice::help).or(diagnostic.help);
            let suggestion = advice.and_then(Advice::suggestion);
            let id = LazyCell::new(|| baseline::id(game, finding, scratch));
            let cells = || Cells { game, diagnostic: &diagnostic, suggestion: suggestion.as_ref(), id: *id };
            let start = rows.text.len();
            match &self.format {
                Spelling::Human { color } => rows.text += &diagnostic.human(*color),
                Spelling::Short => rows.text += &diagnostic.short(),
                Spelling::Github => rows.text += &diagnostic.github(),
                Spelling::Jsonl => cells().push_json(&mut rows.text),
                Spelling::Csv(shape) => cells().push_csv(shape, rows),
            }
            if self.baseline.is_some() {
                reported.push(Reported { id: *id, is_error: finding.is_error(), text: start..rows.text.len() });
            }
        }
    }
}
