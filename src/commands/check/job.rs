//! What `check` says of each game.

use std::cell::LazyCell;
use std::io;

use super::baseline::{self, Baseline};
use super::budget::Budget;
use super::cells::{self, Row};
use super::news::Reported;
use super::summary::Summary;
use crate::analysis::repair::{self, Advice, Effort};
use crate::chess::game::{Code, Finding, Game, Needs};
use crate::commands::diagnostic::Diagnostic;
use crate::query::select::Marks;
use crate::query::value::Value;
use crate::run::output::{Columns, RowFormat, Schema, TableStyle};
use crate::run::pipeline::Job;
use crate::sources::read::CleanGames;

/// How a finding is written.
pub(crate) enum FindingFormat {
    Human {
        color: bool,
    },
    Short,
    Github,
    Jsonl(Schema),
    Csv(Schema),
    /// Cells for a table that is no text.
    Cells,
}

pub(crate) struct Check {
    pub format: FindingFormat,
    pub budget: Budget,
    pub ignored: Vec<Code>,
    pub baseline: Option<Baseline>,
}

#[derive(Default)]
pub(crate) struct Part {
    pub text: String,
    /// A row for each finding, where the format has no text.
    pub rows: Vec<Vec<Value<'static>>>,
    pub summary: Summary,
    /// The findings one by one, which are kept only where there is a baseline.
    pub findings: Vec<Reported>,
}

impl FindingFormat {
    pub fn csv(exact: bool) -> Self {
        Self::Csv(cells::columns().schema(TableStyle { format: RowFormat::Csv, exact }))
    }
}

impl Job for Check {
    /// A buffer for making the ids of findings.
    type State = Vec<u8>;
    type Part = Part;

    const COUNT_CLEAN: Option<fn(CleanGames) -> Part> =
        Some(|clean| Part { summary: Summary::of_clean(clean), ..Part::default() });

    fn needs(&self) -> Needs {
        Needs::VERDICT | Needs::STRAYS
    }

    fn work(&self, scratch: &mut Vec<u8>, games: &mut [Game], _: Marks) -> io::Result<Part> {
        /// About those of a finding, in any format but that for people.
        const FINDING_BYTES: usize = 320;
        let mut part = Part::default();
        part.text.reserve(FINDING_BYTES * games.iter().map(|game| game.findings.len()).sum::<usize>());
        let columns = LazyCell::new(cells::columns);
        for game in &*games {
            part.summary.add(game);
            if !game.findings.is_empty() {
                self.report(game, &columns, &mut part, scratch);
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
        !part.text.is_empty()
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

    fn report<'a>(&self, game: &'a Game<'a>, columns: &Columns<Row<'a>>, part: &mut Part, scratch: &mut Vec<u8>) {
        let advice = self.advice(game, &mut part.summary, scratch);
        let needs_id = self.baseline.is_some()
            || matches!(self.format, FindingFormat::Jsonl(_) | FindingFormat::Csv(_) | FindingFormat::Cells);
        for finding in game.findings.iter().filter(|finding| !self.ignored.contains(&finding.code)) {
            part.summary.count(finding.code);
            let advice = advice.as_ref().filter(|(error, _)| std::ptr::eq(*error, finding)).map(|(_, advice)| advice);
            let mut diagnostic = Diagnostic::new(game, finding);
            diagnostic.help = advice.and_then(Advice::help).or(diagnostic.help);
            let id = if needs_id { baseline::id(game, finding, scratch) } else { 0 };
            let row = Row {
                game,
                finding,
                diagnostic,
                suggestion: advice.and_then(Advice::suggestion),
                id: baseline::formatted(id),
            };
            let start = part.text.len();
            match &self.format {
                FindingFormat::Human { color } => part.text += &row.diagnostic.human(*color),
                FindingFormat::Short => part.text += &row.diagnostic.short(),
                FindingFormat::Github => part.text += &row.diagnostic.github(),
                FindingFormat::Jsonl(schema) => cells::push_json(schema, columns, &row, &mut part.text),
                FindingFormat::Csv(schema) => schema.write_row(columns.cells(&row), &mut part.text),
                FindingFormat::Cells => part.rows.push(columns.cells(&row).map(Value::into_owned).collect()),
            }
            if self.baseline.is_some() {
                part.findings.push(Reported { id, is_error: finding.is_error(), text: start..part.text.len() });
            }
        }
    }
}
