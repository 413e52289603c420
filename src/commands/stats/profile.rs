//! A player's profile as a coach reads it.

use crate::analysis::stats::{Group, Grouping, Groups, Merge, SEPARATOR, Section, Tally};
use crate::chess::rules::Color;
use crate::query::classify::phase;
use crate::query::value::Value;
use crate::run::output::panel::{BOLD, Bar, Panel, styled};
use crate::support::text::{counted, printable, thousands};

/// The bars in each chart, so that a profile fits a screen.
const BARS: usize = 6;

/// The person's results in all games, and then with each colour that the groups tell apart.
fn results(grouping: &Grouping, groups: &Groups) -> Vec<(Option<Color>, Group)> {
    let sum = |side: Option<Color>| {
        let mut sum = Group::default();
        for (_, group) in groups.iter().filter(|(key, _)| side.is_none_or(|side| key.starts_with(side.name()))) {
            sum.absorb(group.clone());
        }
        (side, sum)
    };
    let is_by_color = grouping.plan.by.first().is_some_and(|key| key == "color");
    [None].into_iter().chain(Color::BOTH.into_iter().filter(|_| is_by_color).map(Some)).map(sum).collect()
}

/// `12 games, +5 =4 -3`.
fn record(sum: &Group) -> String {
    format!("{}, +{} ={} -{}", counted(sum.games, "game"), sum.wins, sum.draws, sum.losses())
}

fn percentage(sum: &Group) -> Option<String> {
    sum.score().map(|score| format!("{:.1}%", 100.0 * score))
}

/// The results as the first lines of a screen.
pub(super) fn heading(grouping: &Grouping, groups: &Groups, color: bool) -> String {
    let name = printable(grouping.plan.profile.as_deref().unwrap_or_default());
    let line = |(side, sum): (Option<Color>, Group)| {
        let label = side.map_or(name.to_string(), |side| format!("  as {side}"));
        let performance = sum.performance().map(|rating| format!("performance {rating}"));
        let figures: Vec<String> = [Some(record(&sum)), percentage(&sum), performance].into_iter().flatten().collect();
        format!("{}: {}\n", styled(&label, BOLD, color), figures.join(", "))
    };
    results(grouping, groups).into_iter().map(line).chain(["\n".into()]).collect()
}

/// The results as the first figures of a page, each with its words.
pub(super) fn headline(grouping: &Grouping, groups: &Groups) -> Vec<(String, String)> {
    let results = results(grouping, groups);
    let score = |(side, sum): &(Option<Color>, Group)| {
        let side = side.map(|side| format!("as {side} ")).unwrap_or_default();
        (percentage(sum).unwrap_or("–".into()), format!("{side}in {}", record(sum)))
    };
    let performance = results[0].1.performance().map(|rating| (rating.to_string(), "performance".into()));
    results.iter().map(score).chain(performance).collect()
}

/// The charts that the games have figures for.
pub(crate) fn panels(tally: &Tally) -> Vec<Panel> {
    let [openings, form, phases, clocks] = &tally.sections[..] else { return Vec::new() };
    let mut months: Vec<Bar> =
        form.iter().filter(|(month, _)| &***month != "?").filter_map(|(month, group)| score(month, group)).collect();
    months.sort_by(|ours, theirs| ours.label.cmp(&theirs.label));
    months.drain(..months.len().saturating_sub(BARS));
    let panels = [
        weakest_first(openings, Color::White),
        weakest_first(openings, Color::Black),
        Panel { title: "Form".into(), note: "score, games".into(), bars: months },
        errors("By phase", Section::Phases, phases, &phase::PHASES),
        errors("By clock", Section::Clocks, clocks, &phase::CLOCK_BANDS.map(|(band, _)| band)),
    ];
    panels.into_iter().filter(|panel| !panel.bars.is_empty()).collect()
}

fn score(label: &str, group: &Group) -> Option<Bar> {
    let size = 100.0 * group.score()?;
    Some(Bar { label: label.into(), size, figure: format!("{size:.0}%"), aside: thousands(group.games) })
}

/// The results in the openings that were played most, from the worst to the best.
fn weakest_first(openings: &Groups, side: Color) -> Panel {
    let named = openings
        .iter()
        .filter_map(|(key, group)| Some((key.strip_prefix(side.name())?.strip_prefix(SEPARATOR)?, group)));
    let mut played: Vec<(&str, &Group)> = named.filter(|&(name, _)| name != "?").collect();
    played.sort_by_key(|&(name, group)| (std::cmp::Reverse(group.games), name));
    let mut bars: Vec<Bar> = played.into_iter().filter_map(|(name, group)| score(name, group)).take(BARS).collect();
    bars.sort_by(|ours, theirs| ours.size.total_cmp(&theirs.size));
    Panel { title: format!("As {side}"), note: "weakest first: score, games".into(), bars }
}

fn errors(title: &str, section: Section, groups: &Groups, labels: &[&str]) -> Panel {
    let grouping = section.grouping();
    let bar = |label: &&str| {
        let value = |column: usize| groups.get(*label).map(|group| grouping.value(&grouping.columns[column], group));
        let (Value::Integer(judged), Value::Float(size)) = value(0).zip(value(1))? else { return None };
        Some(Bar {
            label: label.to_string(),
            size,
            figure: format!("{size:.1}%"),
            aside: thousands(judged.unsigned_abs()),
        })
    };
    Panel {
        title: title.into(),
        note: "mistakes or worse, moves".into(),
        bars: labels.iter().filter_map(bar).collect(),
    }
}
