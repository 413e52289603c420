//! A tree for a terminal: indented, with the results as a bar and the best-rated games below.

use std::io::{self, Write};

use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use super::gaps::Gap;
use super::job::Example;
use super::rows::san;
use crate::analysis::tree::{Evidence, Outline, Step};
use crate::chess::game::Game;
use crate::chess::notation::write::{self, number};
use crate::query::classify::opening;
use crate::run::output::panel::{BOLD, DIM, fitted, styled};
use crate::support::text::{printable, thousands};

const BAR: usize = 20;
/// The marks of White's wins, the draws and Black's wins, and their colours where there is colour.
const SHADES: [(&str, AnsiColor, AnsiColor); 3] = [
    ("█", AnsiColor::Black, AnsiColor::BrightWhite),
    ("▒", AnsiColor::BrightWhite, AnsiColor::BrightBlack),
    ("░", AnsiColor::BrightWhite, AnsiColor::Black),
];

pub(crate) struct Screen {
    pub color: bool,
    pub width: Option<usize>,
    pub is_book: bool,
}

impl Screen {
    pub fn write(&self, title: &str, outline: &Outline, best: &[Example], out: &mut impl Write) -> io::Result<()> {
        let (mut moves, mut digits) = ("move".len(), "weight".len());
        outline.walk(|step, depth| {
            moves = moves.max(label(step, depth).width());
            digits = digits.max(thousands(step.branch.size()).len());
            io::Result::Ok(())
        })?;
        let figures = self.headings(digits);
        let room = self.width.map_or(usize::MAX, |width| width.saturating_sub(moves + figures.len() + 4).max(12));
        writeln!(out, "{}\n", styled(&printable(title), BOLD, self.color))?;
        writeln!(out, "{}", styled(&format!("{:moves$}  {figures}  opening", "move"), DIM, self.color))?;
        outline.walk(|step, depth| {
            let name = opening::named(&step.after).map_or("", |opening| opening.name);
            let name = fitted(if step.transposes { "(transposes)" } else { name }, room);
            let line = format!(
                "{:moves$}  {:>digits$}  {}  {name}",
                label(step, depth),
                thousands(step.branch.size()),
                self.figures(step)
            );
            writeln!(out, "{}", line.trim_end())
        })?;
        self.write_examples(best, out)
    }

    /// Writes the moves that a repertoire does not answer, each with the moves that lead to it from the end of `root`.
    pub(super) fn write_gaps(&self, title: &str, gaps: &[Gap], root: &Game, out: &mut impl Write) -> io::Result<()> {
        let moves = gaps.iter().map(|gap| label(&gap.step, 0).width()).fold("move".len(), usize::max);
        let digits = gaps.iter().map(|gap| thousands(gap.step.branch.size()).len()).fold("games".len(), usize::max);
        writeln!(out, "{}\n", styled(&printable(title), BOLD, self.color))?;
        writeln!(out, "{}", styled(&format!("{:moves$}  {}  after", "move", self.headings(digits)), DIM, self.color))?;
        for Gap { step, path, .. } in gaps {
            let after = write::line(&root.start, root.line.iter().chain(path).map(|ply| ply.played()));
            let games = thousands(step.branch.size());
            let line = format!("{:moves$}  {games:>digits$}  {}  {after}", label(step, 0), self.figures(step));
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    /// The headings of the figures, whose first column is `digits` wide.
    fn headings(&self, digits: usize) -> String {
        match self.is_book {
            true => format!("{:>digits$}  {:BAR$}  share", "weight", ""),
            false => format!("{:>digits$}  {:BAR$}  score  rating  perf  last", "games", "white / draw / black"),
        }
    }

    fn figures(&self, step: &Step) -> String {
        let known = |number: Option<i64>| number.map(|number| number.to_string()).unwrap_or_default();
        match step.branch.evidence {
            Evidence::Book { share, .. } => {
                format!("{:BAR$}  {:4.0}%", "█".repeat((share * BAR as f64).ceil() as usize), 100.0 * share)
            }
            Evidence::Games { figures, last_year } => {
                let score = figures.score().map(|score| format!("{:.0}%", 100.0 * score)).unwrap_or_default();
                let [rating, performance, year] =
                    [figures.rating(), figures.performance(), last_year.map(i64::from)].map(known);
                format!("{}  {score:>5}  {rating:>6}  {performance:>4}  {year:>4}", self.bar(&figures.results[..3]))
            }
        }
    }

    fn bar(&self, results: &[u32]) -> String {
        let total: f64 = results.iter().map(|&count| f64::from(count)).sum();
        let (mut bar, mut sum, mut drawn) = (String::new(), 0.0, 0);
        for (&count, (mark, ink, ground)) in results.iter().zip(SHADES).filter(|_| total > 0.0) {
            sum += f64::from(count);
            let width = (sum / total * BAR as f64).round() as usize - drawn;
            let share = Some(format!("{:.0}%", 100.0 * f64::from(count) / total)).filter(|text| text.len() <= width);
            bar += &if self.color {
                styled(&format!("{:^width$}", share.unwrap_or_default()), ink.on(ground), true)
            } else {
                mark.repeat(width)
            };
            drawn += width;
        }
        bar + &" ".repeat(BAR - drawn)
    }

    fn write_examples(&self, best: &[Example], out: &mut impl Write) -> io::Result<()> {
        if let Some(first) = best.first() {
            writeln!(
                out,
                "\n{}",
                styled(if first.rating > 0 { "Best-rated games" } else { "First games" }, BOLD, self.color)
            )?;
        }
        let widest =
            |column: usize| best.iter().map(|example| printable(&example.cells[column]).width()).max().unwrap_or(0);
        for example in best {
            let cells = example.cells.iter().map(|cell| printable(cell)).enumerate();
            let line: String = cells
                .map(|(column, cell)| format!("{cell}{}", " ".repeat(widest(column) - cell.width() + 2)))
                .collect();
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn label(step: &Step, depth: usize) -> String {
    format!("{}{}{}", "  ".repeat(depth), number(&step.before), san(step.branch.ply))
}
