//! The totals as people read them: headline figures, bar charts and records.

use serde_json::{Map, Value as Json};

use crate::analysis::stats::summary::{Distribution, LENGTH_BIN, RATING_BIN};
use crate::analysis::stats::{Best, Counts, Totals};
use crate::query::value::Value;
use crate::run::output::panel::{self, BOLD, DIM, Panel, fitted, styled};
use crate::support::text::{counted, printable, thousands};

/// `4,321 games`, `55.2% for White` and the like, each as its figure and its words.
pub(super) fn headline(totals: &Totals) -> Vec<(String, &'static str)> {
    let count = |count: u64, one, many| Some((thousands(count), if count == 1 { one } else { many }));
    let figures = [
        count(totals.games, "game", "games"),
        count(totals.plies, "half-move", "half-moves"),
        totals.white_score().map(|score| (format!("{:.1}%", 100.0 * score), "for White")),
        count(totals.captures(), "capture", "captures"),
        count(totals.checks, "check", "checks"),
        count(totals.en_passants, "en passant", "en passant"),
    ];
    figures.into_iter().flatten().collect()
}

/// The charts that have anything to show, with at most `most` bars for names and about as many for numbers.
pub(super) fn panels(totals: &Totals, most: usize) -> Vec<Panel> {
    let ranked = |title, counts: &Counts, whole| {
        let mut rows: Vec<_> =
            counts.ranked().into_iter().filter(|(name, _)| !matches!(*name, "none" | "unknown")).collect();
        let most = if rows.len() == most + 1 { rows.len() } else { most };
        let note = if rows.len() > most { format!("top {most} of {}", rows.len()) } else { String::new() };
        rows.truncate(most);
        Panel::of_counts(title, note, rows.into_iter().map(|(name, count)| (name.into(), count)).collect(), whole)
    };
    let named = |title, rows: &[(&str, u64)], whole| {
        let counts = rows.iter().filter(|(_, count)| *count > 0).map(|&(name, count)| (name.into(), count));
        Panel::of_counts(title, String::new(), counts.collect(), whole)
    };
    let (games, mates, [[white_short, white_long], [black_short, black_long]]) =
        (totals.games, totals.ends.get("checkmate"), totals.castles);
    let unusual =
        totals.mate_checks.ranked().into_iter().filter(|(name, _)| *name != "direct").chain(totals.mate_moves.ranked());
    let variants = if totals.variants.total() > 0 { totals.games_by_variant() } else { Counts::default() };
    let panels = [
        named(
            "Results",
            &[
                ("White wins", totals.white_wins),
                ("draws", totals.draws),
                ("Black wins", totals.black_wins),
                ("unfinished", totals.unfinished),
            ],
            games,
        ),
        ranked("Variants", &variants, games),
        histogram("Half-moves", Distribution(&totals.lengths.sorted()), LENGTH_BIN, most),
        ranked("First moves", &totals.first_moves, games),
        ranked("Openings", &totals.opening_families(), games),
        ranked("Final positions", &totals.ends, games),
        ranked("Terminations", &totals.terminations, games),
        histogram("Ratings", Distribution(&totals.ratings.sorted()), RATING_BIN, most),
        ranked("Time controls", &totals.speeds, games),
        named(
            "Castling",
            &[
                ("White O-O", white_short),
                ("White O-O-O", white_long),
                ("Black O-O", black_short),
                ("Black O-O-O", black_long),
            ],
            games,
        ),
        ranked("Promotions", &totals.promotions, totals.promotions.total()),
        ranked("Mating pieces", &totals.mate_pieces, mates),
        ranked("Mate patterns", &totals.mate_patterns, mates),
        named("Unusual mates", &unusual.collect::<Vec<_>>(), mates),
    ];
    panels.into_iter().filter(|panel| !panel.bars.is_empty()).collect()
}

/// Bins of equal width over all but the outliers, who join the first or the last.
fn histogram(title: &'static str, values: Distribution, narrowest: u32, most: usize) -> Panel {
    let [low, high] = [2, 98].map(|percent| values.percentile(percent).unwrap_or(0));
    let width = narrowest * ((high - low) / narrowest / (most as u32 + 1) + 1);
    let (bins, first, last) = (values.bins(width), low / width * width, high / width * width);
    let row = |start: u32| {
        let (below, above) = (
            start == first && bins.range(..first).next().is_some(),
            start == last && bins.range(last + 1..).next().is_some(),
        );
        let count = bins
            .range(if below { 0 } else { start }..=if above { u32::MAX } else { start })
            .map(|(_, count)| count)
            .sum();
        let label = match (below, above) {
            (true, true) => "all".into(),
            (true, false) => format!("under {}", start + width),
            (false, true) => format!("{start}+"),
            (false, false) => format!("{start}-{}", start + width - 1),
        };
        (label, count)
    };
    let note = values.mean().zip(values.median()).map(|(mean, median)| format!("mean {mean:.0}, median {median}"));
    let rows = note.iter().flat_map(|_| (first..=last).step_by(width as usize).map(row)).collect();
    Panel::of_counts(title, note.unwrap_or_default(), rows, values.count())
}

/// Each record's name, what it is, and where its game stands, with `shown` of the path.
pub(super) fn records(totals: &Totals, shown: fn(&str) -> &str) -> Vec<(&'static str, String, String)> {
    let all = [
        ("Longest game", &totals.longest_game, "half-move"),
        ("Quickest mate", &totals.quickest_mate, "half-move"),
        ("Biggest upset", &totals.biggest_upset, "point"),
    ];
    let describe = |(name, best, unit): (_, &Option<Best>, _)| {
        let Best { rank, file, game, line, white, black, result } = best.as_ref()?;
        let what = format!("{}, {white} – {black} {result}", counted(rank.unsigned_abs(), unit));
        Some((name, printable(&what).into(), printable(&format!("{}:{line} (game {game})", shown(file))).into()))
    };
    all.into_iter().filter_map(describe).collect()
}

/// The screen of totals, with as many bars as the terminal has lines for.
pub(crate) fn screen(totals: &Totals, (width, height): (usize, usize), color: bool) -> String {
    let mut screens = (5..=10).rev().map(|bars| screen_with(totals, bars, width, color));
    screens.find(|text| text.lines().count() + 2 <= height).unwrap_or_else(|| screen_with(totals, 4, width, color))
}

fn screen_with(totals: &Totals, bars: usize, width: usize, color: bool) -> String {
    let (mut text, mut used) = (String::new(), 0);
    for (figure, words) in headline(totals) {
        let length = figure.len() + 1 + words.len();
        let gap = if used == 0 {
            ""
        } else if used + 3 + length > width {
            "\n"
        } else {
            " · "
        };
        used = if gap == " · " { used + 3 + length } else { length };
        text += &format!("{gap}{} {words}", styled(&figure, BOLD, color));
    }
    text += &format!("\n\n{}", panel::arrange(&panels(totals, bars), width, color));
    for (name, what, place) in records(totals, |path| path) {
        let (room, inline) =
            (width.saturating_sub(15).max(20), 17 + what.chars().count() + place.chars().count() <= width);
        let gap = if inline { "  ".into() } else { format!("\n{:15}", "") };
        text += &format!(
            "{}{}{gap}{}\n",
            styled(&format!("{name:15}"), BOLD, color),
            fitted(&what, room),
            styled(&place, DIM, color)
        );
    }
    text.trim_end().to_string() + "\n"
}

/// Every figure of the JSON form under its dotted path, such as `length.mean`.
pub(crate) fn flattened(fields: Map<String, Json>) -> Vec<(String, Value<'static>)> {
    let cells = |(name, value): (String, Json)| match value {
        Json::Object(inner) => {
            flattened(inner).into_iter().map(|(path, cell)| (format!("{name}.{path}"), cell)).collect()
        }
        Json::String(text) => vec![(name, Value::Text(text.into()))],
        other => vec![(name, other.as_i64().map_or(Value::float(other.as_f64()), Value::Integer))],
    };
    fields.into_iter().flat_map(cells).collect()
}
