//! How a tally is shown.

use std::io::Write;

use serde_json::{Map, Value as Json};

use crate::cli::common::{Common, screen};
use crate::cli::format;
use crate::commands::stats::groups::GroupRows;
use crate::commands::stats::{overview, profile, report};
use crate::output::{Column, Output, RowFormat, Shape, panel};
use crate::stats::{Grouping, Tally};
use crate::text::json;
use crate::value::Type;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum ReportFormat {
    #[value(alias = "table")]
    Human,
    Json,
    Jsonl,
    Csv,
    Tsv,
    #[cfg(feature = "parquet")]
    Parquet,
    #[value(alias = "htm")]
    Html,
}

pub(super) struct View {
    pub format: ReportFormat,
    pub exact: bool,
    /// A profile on a screen has its groups in place of its charts.
    pub wants_table: bool,
    pub min_games: u64,
    pub top: usize,
    pub title: String,
}

impl View {
    pub fn write(
        &self,
        tally: &mut Tally,
        grouping: &Grouping,
        mut out: Output,
        common: &Common,
    ) -> anyhow::Result<Output> {
        let (size, color) = (screen(&out).unwrap_or((80, 0)), common.colors(&out));
        let is_profile = grouping.plan.profile.is_some() && !grouping.is_custom();
        let results = if is_profile { profile::results(grouping, &tally.groups) } else { Vec::new() };
        if is_profile && self.format == ReportFormat::Human {
            out.write_all(profile::heading(grouping, &tally.groups, color).as_bytes())?;
            let panels = profile::panels(tally);
            if !self.wants_table && !panels.is_empty() {
                writeln!(out, "{}", panel::arrange(&panels, size.0, color).trim_end())?;
                return Ok(out);
            }
        }
        let has_groups = grouping.is_custom() || !grouping.keys.is_empty();
        if has_groups && grouping.keys.is_empty() && tally.groups.is_empty() {
            tally.groups.insert("".into(), grouping.empty_group());
        }
        tally.groups.retain(|_, group| group.games >= self.min_games);
        tally.groups.truncate(self.top);
        let groups = GroupRows::new(grouping, &tally.groups, self.format == ReportFormat::Human);
        match (self.format, has_groups) {
            (ReportFormat::Html, _) => {
                out.write_all(report::page(&self.title, tally, grouping, results)?.as_bytes())?
            }
            (ReportFormat::Human, false) => out.write_all(overview::screen(&tally.totals, size, color).as_bytes())?,
            (ReportFormat::Json, false) => json::write_indented(&tally.totals.json(), &mut out)?,
            (ReportFormat::Jsonl, false) => json::write_line(&tally.totals.json(), &mut out)?,
            (ReportFormat::Json, true) => groups.write_json(totals(tally, grouping), &mut out)?,
            (_, false) => return self.write_totals(tally, out),
            (_, true) => {
                let shape = self.shape(groups.columns());
                let mut table = format::table(&shape, out)?;
                groups.write(&shape, &mut table)?;
                return Ok(table.finish()?);
            }
        }
        Ok(out)
    }

    fn shape(&self, columns: Vec<Column>) -> Shape {
        let format = match self.format {
            ReportFormat::Human => RowFormat::Table,
            ReportFormat::Csv => RowFormat::Csv,
            ReportFormat::Tsv => RowFormat::Tsv,
            #[cfg(feature = "parquet")]
            ReportFormat::Parquet => RowFormat::Parquet,
            ReportFormat::Jsonl | ReportFormat::Json | ReportFormat::Html => RowFormat::Jsonl,
        };
        Shape::new(columns, format, self.exact)
    }

    /// As one row.
    fn write_totals(&self, tally: &Tally, out: Output) -> anyhow::Result<Output> {
        let pairs = overview::flattened(tally.totals.json());
        let shape = self
            .shape(pairs.iter().map(|(name, cell)| Column::new(name, cell.kind().unwrap_or(Type::Float))).collect());
        let (mut table, mut row) = (format::table(&shape, out)?, shape.rows());
        shape.push_all(&mut row, pairs.into_iter().map(|(_, cell)| cell));
        table.write(row)?;
        Ok(table.finish()?)
    }
}

/// Beside columns of one's own, only the games are counted.
fn totals(tally: &Tally, grouping: &Grouping) -> Map<String, Json> {
    let mut totals = tally.totals.json();
    totals.retain(|name, _| !grouping.is_custom() || matches!(name.as_str(), "games" | "skipped"));
    totals
}
