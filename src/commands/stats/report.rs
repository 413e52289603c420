//! The report: one page that needs no script, font or network.

use askama::Template;

use super::advice::{self, Topic};
use super::groups::GroupRows;
use super::heat::HeatMap;
use super::{overview, profile};
use crate::analysis::stats::{Grouping, Tally};
use crate::query::value::Value;
use crate::render::diagram::{Style, Svg, live};
use crate::run::output::Column;
use crate::run::output::panel::Panel;
use crate::support::text::{printable, thousands};

/// Groups that the page lists.
const GROUPS: usize = 1000;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    title: String,
    style: &'static str,
    headline: Vec<(String, String)>,
    skipped: u64,
    /// What a profile says to work on, and what draws its diagrams.
    topics: Vec<Topic<'a>>,
    svg: Svg,
    /// The groups as heat maps, which stand in place of their charts.
    group_maps: Vec<HeatMap>,
    /// The charts above the table of groups, and those below it.
    leading: Vec<Panel>,
    panels: Vec<Panel>,
    maps: Vec<HeatMap>,
    records: Vec<(&'static str, String, String)>,
    /// The first `keys` columns of the groups are text.
    columns: Vec<String>,
    keys: usize,
    rows: Vec<Vec<String>>,
    groups_note: String,
}

/// A page is passed around, and its readers have no business with the folders that the files lay in.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The totals lead, unless the games are one player's.
pub(super) fn headline(tally: &Tally, grouping: &Grouping) -> Vec<(String, String)> {
    if grouping.is_profile() {
        return profile::headline(grouping, &tally.groups);
    }
    let figures = overview::headline(&tally.totals).into_iter().map(|(figure, words)| (figure, words.into()));
    figures.take(if grouping.is_custom() { 1 } else { usize::MAX }).collect()
}

/// `headline` stands above the page. It is of all groups, of which the tally may have only some left.
pub(super) fn page(
    title: &str,
    headline: Vec<(String, String)>,
    tally: &Tally,
    grouping: &Grouping,
) -> askama::Result<String> {
    let (totals, groups) = (&tally.totals, GroupRows::new(grouping, &tally.groups, true));
    let maps = [
        ("Where pieces move", &totals.destinations),
        ("Where they capture", &totals.capture_squares),
        ("Where they mate", &totals.mate_squares),
    ];
    let (columns, count) = (groups.columns(), tally.groups.len());
    let text = |(cell, column): (Value, &Column)| {
        let text = cell.to_text();
        printable(if column.name == "file" { file_name(&text) } else { &text }).into_owned()
    };
    let page = Page {
        title: printable(title).into(),
        style: include_str!("report.css"),
        headline,
        topics: advice::topics(&tally.lessons),
        svg: Svg::new(Style::default()),
        group_maps: HeatMap::of_groups(grouping, &tally.groups),
        leading: if grouping.is_custom() { groups.charts() } else { profile::panels(tally) },
        skipped: totals.skipped,
        panels: if grouping.is_custom() { Vec::new() } else { overview::panels(totals, 10) },
        maps: maps.into_iter().filter_map(|(title, counts)| HeatMap::of_counts(title, counts)).collect(),
        records: overview::records(totals, file_name),
        columns: columns.iter().map(|column| column.name.replace('_', " ")).collect(),
        keys: groups.keys(),
        rows: groups
            .first_rows(GROUPS)
            .into_iter()
            .map(|cells| cells.into_iter().zip(&columns).map(text).collect())
            .collect(),
        groups_note: if count > GROUPS { format!("the first {GROUPS} of {count}") } else { String::new() },
    };
    page.render()
}
