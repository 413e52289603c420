//! How a tally is shown.

use std::io::{self, Write};

use serde_json::{Map, Value as Json};

use super::groups::GroupRows;
use super::heat::HeatMap;
use super::{advice, overview, profile, report};
use crate::analysis::stats::{Grouping, Tally};
use crate::query::value::Type;
use crate::run::output::{Column, Output, RowFormat, Schema, Table, TableStyle, panel};
use crate::support::text::json;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    /// Rows in some format. For an aligned table, the totals are shown as a screen of bars.
    Rows(RowFormat),
    Json,
    Html,
}

impl Format {
    pub const HUMAN: Self = Self::Rows(RowFormat::Table);
}

pub(crate) struct View {
    pub format: Format,
    /// Cells of CSV and TSV are written as they are, even if a spreadsheet would run them.
    pub exact: bool,
    /// The column that orders the groups, or `key`.
    pub sort: Option<String>,
    pub reverse: bool,
    pub min_games: Option<u64>,
    pub top: Option<usize>,
    /// What a page's title says that the games are, unless they are a profile's.
    pub subject: Option<String>,
}

impl View {
    /// Whether the groups are asked about, so that a profile on a screen has them in place of its charts.
    fn wants_table(&self) -> bool {
        self.sort.is_some() || self.top.is_some() || self.min_games.is_some()
    }

    /// A table of groups has no totals.
    pub(super) fn shows_totals(&self, grouping: &Grouping) -> bool {
        !matches!(self.format, Format::Rows(_)) || grouping.keys.is_empty() || grouping.is_profile()
    }

    fn title(&self, grouping: &Grouping) -> String {
        let subject = grouping.plan.profile.as_ref().or(self.subject.as_ref());
        subject.map_or("Chess statistics".into(), |subject| format!("Chess statistics: {subject}"))
    }

    /// `has_own_keys` says that the user has named the keys of the groups.
    pub(super) fn write(
        &self,
        tally: &mut Tally,
        grouping: &Grouping,
        has_own_keys: bool,
        mut out: Output,
    ) -> io::Result<Output> {
        let (size, color) = (out.screen().unwrap_or((80, 0)), out.is_colored());
        let headline = report::headline(tally, grouping);
        if grouping.is_profile() && self.format == Format::HUMAN {
            out.write_all(profile::heading(grouping, &tally.groups, color).as_bytes())?;
            let panels = profile::panels(tally);
            if !has_own_keys && !self.wants_table() && !panels.is_empty() {
                for topic in advice::topics(&tally.lessons) {
                    out = topic.write(out)?;
                }
                writeln!(out, "{}", panel::arrange(&panels, size.0, color).trim_end())?;
                return Ok(out);
            }
        }
        let has_groups = grouping.is_custom() || !grouping.keys.is_empty();
        if has_groups && grouping.keys.is_empty() && tally.groups.is_empty() {
            tally.groups.insert("".into(), grouping.empty_group());
        }
        tally.groups.retain(|_, group| group.games >= self.min_games.unwrap_or(0));
        tally.groups.truncate(self.top.unwrap_or(usize::MAX));
        let groups = GroupRows::new(grouping, &tally.groups, self.format == Format::HUMAN);
        match (self.format, has_groups) {
            (Format::Html, _) => out.write_all(
                report::page(&self.title(grouping), headline, tally, grouping).map_err(io::Error::other)?.as_bytes(),
            )?,
            (Format::HUMAN, false) => out.write_all(overview::screen(&tally.totals, size, color).as_bytes())?,
            (Format::Json, false) => json::write_indented(&tally.totals.json(), &mut out)?,
            (Format::Rows(RowFormat::Jsonl), false) => json::write_line(&tally.totals.json(), &mut out)?,
            (Format::Json, true) => groups.write_json(totals(tally, grouping), &mut out)?,
            (Format::Rows(format), false) => return write_totals(tally, TableStyle { format, exact: self.exact }, out),
            (Format::HUMAN, true) if self.top.is_none() => {
                out = groups.write(TableStyle { format: RowFormat::Table, exact: self.exact }, out)?;
                for map in HeatMap::of_groups(grouping, &tally.groups) {
                    write!(out, "\n{}", map.text(color))?;
                }
            }
            (Format::Rows(format), true) => return groups.write(TableStyle { format, exact: self.exact }, out),
        }
        Ok(out)
    }
}

/// Writes the totals as one row.
fn write_totals(tally: &Tally, style: TableStyle, out: Output) -> io::Result<Output> {
    let pairs = overview::flattened(tally.totals.json());
    let columns = pairs.iter().map(|(name, cell)| Column::new(name, cell.kind().unwrap_or(Type::Float)));
    let schema = Schema::new(columns.collect(), style);
    let mut table = Table::new(&schema, out)?;
    table.push(pairs.into_iter().map(|(_, cell)| cell))?;
    table.finish()
}

/// Beside columns of one's own, only the games are counted.
fn totals(tally: &Tally, grouping: &Grouping) -> Map<String, Json> {
    let mut totals = tally.totals.json();
    totals.retain(|name, _| !grouping.is_custom() || matches!(name.as_str(), "games" | "skipped"));
    let lessons = serde_json::to_value(&tally.lessons).ok().filter(|_| !tally.lessons.is_empty());
    totals.extend(lessons.map(|lessons| ("lessons".into(), lessons)));
    totals
}
