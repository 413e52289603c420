//! Heat maps: a figure for each square of a board.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use super::groups::GroupRows;
use crate::analysis::stats::{Grouping, Groups};
use crate::chess::rules::Square;
use crate::query::expression::Expression;
use crate::query::value::Value;
use crate::run::output::panel::{BOLD, styled};
use crate::support::text::printable;

/// Groups that would need more boards get none.
const MOST_MAPS: usize = 12;
/// The colours of a terminal from cold to hot, and what stands for them without colour.
const SHADES: [(u8, char); 5] = [(231, ' '), (195, '░'), (153, '▒'), (75, '▓'), (25, '█')];

pub(super) struct HeatMap {
    pub title: String,
    figures: [Option<f64>; 64],
    /// The figures of no heat and of full heat.
    range: [f64; 2],
}

pub(super) struct Cell {
    pub square: Square,
    /// The figure in at most five characters, and in full. Both are empty where there is none.
    pub label: String,
    pub figure: String,
    /// From 0 to 100.
    pub heat: usize,
}

/// A number in three digits or fewer, such as `0.25`, `37` or `1.2k`.
fn abbreviated(number: f64) -> String {
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units.into_iter().find(|&(size, _)| number.abs() >= 0.9995 * size).unwrap_or((1.0, ""));
    let scaled = number / size;
    let scale = match scaled.abs() {
        ..0.995 if unit.is_empty() => 100.0,
        ..9.95 => 10.0,
        _ => 1.0,
    };
    format!("{}{unit}", (scaled * scale).round() / scale + 0.0)
}

impl HeatMap {
    /// Counts have no heat at 0, and other figures at their lowest. `None` if there is no figure.
    fn new(title: String, figures: [Option<f64>; 64], is_count: bool) -> Option<Self> {
        let highest = figures.into_iter().flatten().reduce(f64::max)?;
        let lowest = figures.into_iter().flatten().fold(if is_count { 0.0 } else { highest }, f64::min);
        Some(Self { title, figures, range: [lowest, highest] })
    }

    /// `counts` go by rank, then file.
    pub fn of_counts(title: &str, counts: &[[u64; 8]; 8]) -> Option<Self> {
        let count = |index: usize| Some(counts.as_flattened()[index]).filter(|&count| count > 0);
        Self::new(title.into(), std::array::from_fn(|index| count(index).map(|count| count as f64)), true)
    }

    /// If a key is a square: a map of each column of one's own, or else of the count, for each value of the other keys.
    pub fn of_groups(grouping: &Grouping, groups: &Groups) -> Vec<Self> {
        let is_few = groups.len() <= 65 * MOST_MAPS;
        let Some(key) = grouping.keys.iter().position(Expression::is_square).filter(|_| is_few) else {
            return Vec::new();
        };
        let table = GroupRows::new(grouping, groups, true);
        let (keys, columns) = (table.keys(), table.columns());
        let shown = if grouping.columns.is_empty() { keys..keys + 1 } else { keys + 1..columns.len() };
        let mut boards = BTreeMap::new();
        for row in table.first_rows(groups.len()) {
            let Some(square) = Square::from_name(&row[key].to_text()) else { continue };
            let others = (0..keys).filter(|&other| other != key).map(|other| row[other].to_text());
            let others: Vec<String> = others.collect();
            for column in shown.clone() {
                boards.entry((column, others.clone())).or_insert([None; 64])[square.index()] = number(&row[column]);
            }
        }
        if boards.len() > MOST_MAPS {
            return Vec::new();
        }
        let map = |((column, others), figures): ((usize, Vec<String>), _)| {
            let title = [vec![format!("{} by {}", columns[column].name, columns[key].name)], others].concat();
            Self::new(printable(&title.join(", ")).into(), figures, column == keys)
        };
        boards.into_iter().filter_map(map).collect()
    }

    /// The figures at the two ends of the scale.
    pub fn key(&self) -> [String; 2] {
        self.range.map(abbreviated)
    }

    /// The ranks from the eighth down, each from the a-file.
    pub fn ranks(&self) -> Vec<Vec<Cell>> {
        let [lowest, highest] = self.range;
        let heat = |figure: f64| if highest > lowest { 100.0 * (figure - lowest) / (highest - lowest) } else { 100.0 };
        let cell = |square: Square| {
            let figure = self.figures[square.index()];
            Cell {
                square,
                label: figure.map(abbreviated).unwrap_or_default(),
                figure: figure.map(|figure| figure.to_string()).unwrap_or_default(),
                heat: figure.map_or(0.0, heat).round() as usize,
            }
        };
        (0..8).rev().map(|rank| (0..8).map(|file| cell(Square::new(8 * rank + file))).collect()).collect()
    }

    /// The map for a terminal.
    pub fn text(&self, color: bool) -> String {
        let shaded = |label: &str, heat: usize| {
            let (background, sign) = SHADES[(heat * (SHADES.len() - 1)).div_ceil(100)];
            let ink = Ansi256Color(if sign == '█' { 231 } else { 16 });
            let style = Style::new().bg_color(Some(Ansi256Color(background).into())).fg_color(Some(ink.into()));
            if color { styled(&format!("{label:>5}  "), style, true) } else { format!("{label:>5}{sign}{sign}") }
        };
        let mut text = format!("{}\n", styled(&self.title, BOLD, color));
        for rank in self.ranks() {
            let cells: String = rank.iter().map(|cell| shaded(&cell.label, cell.heat)).collect();
            let _ = writeln!(text, "{} {}", rank[0].square.rank().char(), cells.trim_end());
        }
        text.extend(('a'..='h').map(|file| format!("{file:>7}")));
        text + "\n"
    }
}

fn number(cell: &Value) -> Option<f64> {
    match *cell {
        Value::Integer(number) => Some(number as f64),
        Value::Float(number) => Some(number),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_has_at_most_three_digits() {
        let labels = [0.254, -0.001, 7.0, 7.26, 37.5, 999.4, 999.6, 12_345.0, -1.26e6].map(abbreviated);
        assert_eq!(labels, ["0.25", "0", "7", "7.3", "38", "999", "1k", "12k", "-1.3M"]);
    }

    #[test]
    fn the_heat_of_a_count_starts_at_zero_and_the_eighth_rank_is_on_top() {
        let mut counts = [[0; 8]; 8];
        counts[7][0] = 4;
        counts[0][7] = 1;
        let ranks = HeatMap::of_counts("", &counts).unwrap().ranks();
        assert_eq!([ranks[0][0].heat, ranks[7][7].heat, ranks[3][3].heat], [100, 25, 0]);
    }
}
