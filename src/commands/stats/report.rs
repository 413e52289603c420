//! The report: one page that needs no script, font or network.

use askama::Template;

use super::groups::GroupRows;
use super::{overview, profile};
use crate::analysis::stats::{Grouping, Tally};
use crate::chess::rules::Square;
use crate::query::value::Value;
use crate::run::output::Column;
use crate::run::output::panel::Panel;
use crate::support::text::{printable, thousands};

/// Groups that the page lists.
const GROUPS: usize = 1000;

struct HeatMap {
    title: &'static str,
    /// From a8 to h1: the square, its count, and its heat from 0 to 100.
    squares: Vec<(Square, u64, u64)>,
    most: u64,
}

impl HeatMap {
    fn new(title: &'static str, counts: &[[u64; 8]; 8]) -> Option<Self> {
        let most = counts.as_flattened().iter().copied().max().filter(|&most| most > 0)?;
        let entry = |square: Square| {
            let count = counts.as_flattened()[square.index()];
            (square, count, (100.0 * count as f64 / most as f64).round() as u64)
        };
        Some(Self { title, squares: (0..64).map(|place| entry(Square::new(place ^ 56))).collect(), most })
    }
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% macro charts(panels) %}<div class="charts">
{% for panel in panels %}<section><h2>{{ panel.title }} <small>{{ panel.note }}</small></h2>
<table class="bars">
{% for bar in panel.bars %}<tr><th scope="row">{{ bar.label }}</th><td>{{ bar.figure }}</td>
<td class="note">{{ bar.aside }}</td><td class="bar"><i style="width: {{ panel.length(bar) }}%"></i></td></tr>
{% endfor %}</table></section>
{% endfor %}</div>
{% endmacro %}<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ title }}</title>
<style>{{ style|safe }}</style>
<h1>{{ title }}</h1>
<ul class="headline">
{% for (figure, words) in headline %}<li><b>{{ figure }}</b> {{ words }}</li>
{% endfor %}</ul>
{% if skipped > 0 %}<p class="note">Left out as invalid or unsupported: {{ self::thousands(*skipped) }}.</p>
{% endif %}{% if !results.is_empty() %}<dl>{% for (label, figures) in results %}<dt>{{ label }}</dt><dd>{{ figures }}</dd>{% endfor %}</dl>
{% endif %}{% if !leading.is_empty() %}{% call charts(leading) %}{% endcall %}{% endif %}{% if !rows.is_empty() %}<section class="wide"><h2>Groups <small>{{ groups_note }}</small></h2>
<div class="scroll" tabindex="0"><table class="groups">
<tr>{% for name in columns %}<th scope="col"{% if loop.index0 < keys %} class="key"{% endif %}>{{ name }}</th>{% endfor %}</tr>
{% for row in rows %}<tr>{% for cell in row %}<td{% if loop.index0 < keys %} class="key"{% endif %}>{{ cell }}</td>{% endfor %}</tr>
{% endfor %}</table></div></section>
{% endif %}{% call charts(panels) %}{% endcall %}<div class="maps">
{% for map in maps %}<section><h2>{{ map.title }} <small>up to {{ self::thousands(*map.most) }}</small></h2>
<div class="board">
{% for (square, count, heat) in map.squares %}<span style="--heat: {{ heat }}%"{% if *heat > 60 %} class="hot"{% endif %} title="{{ square }}: {{ self::thousands(**count) }}">{{ square }}</span>{% endfor %}
</div></section>
{% endfor %}</div>
{% if !records.is_empty() %}<section class="wide"><h2>Records</h2><dl>
{% for (name, what, place) in records %}<dt>{{ name }}</dt><dd>{{ what }} <span class="note">{{ place }}</span></dd>
{% endfor %}</dl></section>
{% endif %}</html>
"#
)]
struct Page {
    title: String,
    style: &'static str,
    headline: Vec<(String, &'static str)>,
    skipped: u64,
    /// The results of a profile.
    results: Vec<(String, String)>,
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

pub(crate) fn page(
    title: &str,
    tally: &Tally,
    grouping: &Grouping,
    results: Vec<(String, String)>,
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
        headline: overview::headline(totals)
            .into_iter()
            .take(if grouping.is_custom() { 1 } else { usize::MAX })
            .collect(),
        results,
        leading: if grouping.is_custom() { groups.charts() } else { profile::panels(tally) },
        skipped: totals.skipped,
        panels: if grouping.is_custom() { Vec::new() } else { overview::panels(totals, 10) },
        maps: maps.into_iter().filter_map(|(title, counts)| HeatMap::new(title, counts)).collect(),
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
