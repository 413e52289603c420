//! Bar charts for a terminal, set side by side as its width allows.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::support::text::{printable, thousands};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
const BAR: Style = AnsiColor::Cyan.on_default();
const NARROWEST: usize = 38;
const GAP: usize = 3;

pub(crate) struct Panel {
    pub title: String,
    pub note: String,
    pub bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub label: String,
    pub size: f64,
    /// What the size is, and something lesser beside that.
    pub figure: String,
    pub aside: String,
}

/// Text in a style, if there is colour.
pub(crate) fn styled(text: &str, style: Style, color: bool) -> String {
    if color && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.into() }
}

/// Text cut to so many columns of a terminal.
pub(crate) fn fitted(text: &str, columns: usize) -> Cow<'_, str> {
    if text.width() <= columns {
        return text.into();
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= columns
    });
    kept.chain(['…']).collect()
}

/// Text broken at spaces into lines of at most `columns`, each with its line end.
pub(crate) fn wrapped(text: &str, columns: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.width() + 1 + word.width() <= columns) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}

impl Panel {
    /// Counts, each with its share of a whole.
    pub fn of_counts(title: &str, note: String, counts: Vec<(String, u64)>, whole: u64) -> Self {
        let bar = |(label, count)| Bar {
            label,
            size: count as f64,
            figure: thousands(count),
            aside: format!("{:.0}%", 100.0 * count as f64 / whole.max(1) as f64),
        };
        Self { title: title.into(), note, bars: counts.into_iter().map(bar).collect() }
    }

    /// A bar's length, in per cent of the longest.
    pub fn length(&self, bar: &Bar) -> f64 {
        (1000.0 * self.share(bar)).round() / 10.0
    }

    fn share(&self, bar: &Bar) -> f64 {
        bar.size.abs() / self.bars.iter().map(|bar| bar.size.abs()).fold(f64::MIN_POSITIVE, f64::max)
    }

    fn widest(&self, text: fn(&Bar) -> &str) -> usize {
        self.bars.iter().map(|bar| text(bar).width()).max().unwrap_or(0)
    }

    /// Lines of exactly `width` columns.
    fn lines(&self, width: usize, color: bool) -> Vec<String> {
        let pad = |used: usize, wanted: usize| " ".repeat(wanted.saturating_sub(used));
        let note = fitted(&self.note, width - self.title.len() - 2);
        let title = format!(
            "{}  {}{}",
            styled(&self.title, BOLD, color),
            styled(&note, DIM, color),
            pad(self.title.len() + 2 + note.width(), width)
        );
        let (digits, asides) = (self.widest(|bar| &bar.figure), self.widest(|bar| &bar.aside).max(4));
        let labels = self.widest(|bar| &bar.label).min(width.saturating_sub(digits + asides + 9));
        let room = width.saturating_sub(labels + digits + asides + 3);
        let row = |bar: &Bar| {
            let label = printable(&bar.label);
            let label = fitted(&label, labels);
            let eighths = (self.share(bar) * 8.0 * room as f64).ceil() as usize;
            let blocks = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            let aside = styled(&format!("{:>asides$}", bar.aside), DIM, color);
            format!(
                "{label}{} {:>digits$} {aside} {}{}",
                pad(label.width(), labels),
                bar.figure,
                styled(&blocks, BAR, color),
                pad(blocks.width(), room)
            )
        };
        [title].into_iter().chain(self.bars.iter().map(row)).collect()
    }
}

/// The panels in as many columns as fit, each put under the shortest so far.
pub(crate) fn arrange(panels: &[Panel], screen: usize, color: bool) -> String {
    let count = ((screen + GAP) / (NARROWEST + GAP)).clamp(1, 4);
    let width = ((screen + GAP) / count - GAP).clamp(NARROWEST, 56);
    let mut columns = vec![Vec::new(); count];
    for panel in panels {
        if let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) {
            column.extend(panel.lines(width, color).into_iter().chain([" ".repeat(width)]));
        }
    }
    let blank = " ".repeat(width);
    let line = |row: usize| {
        columns
            .iter()
            .map(|column| column.get(row).unwrap_or(&blank).as_str())
            .collect::<Vec<_>>()
            .join(&" ".repeat(GAP))
            .trim_end()
            .to_string()
            + "\n"
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
