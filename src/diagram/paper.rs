//! The pages of a worksheet on paper, as SVG.

use super::lettering::wrap;
use super::sheet::{Exercise, Sheet, Solution};
use super::svg::{document, text_line};
use crate::rules::Piece;

/// A4, in points.
const WIDTH: u32 = 595;
const HEIGHT: u32 = 842;
const MARGIN: u32 = 40;
const TOP: u32 = 60;
const LEADING: u32 = 15;
const CAPTION_LINES: usize = 2;

impl Sheet {
    /// `number` counts the pages from 1.
    pub fn paper_page(&self, exercises: &[Exercise], number: usize) -> String {
        page(&self.title, &self.grid(exercises), number)
    }

    pub fn paper_solutions(solutions: &[Solution], first_number: usize) -> Vec<String> {
        let lines: Vec<_> = solutions.iter().flat_map(solution_lines).collect();
        let pages = lines.chunks(((HEIGHT - TOP - 2 * MARGIN) / LEADING) as usize);
        pages.zip(first_number..).map(|(lines, number)| page("Solutions", &list(lines), number)).collect()
    }

    fn grid(&self, page: &[Exercise]) -> String {
        let svg = &self.svg;
        let columns = self.columns();
        let width = (WIDTH - 2 * MARGIN) as f32 / columns as f32;
        let height = (HEIGHT - TOP - MARGIN) as f32 / (self.per_page / columns) as f32;
        let side = height * 0.87;
        let cell = |(index, exercise): (usize, &Exercise)| {
            let x = MARGIN as f32 + (index % columns) as f32 * width + (width - side) / 2.0;
            let y = TOP as f32 + (index / columns) as f32 * height;
            let (text, _) = svg.caption_within(&exercise.caption(), CAPTION_LINES);
            let (scale, board) = (side / svg.style.size as f32, svg.placed(&(svg.board(&exercise.figure) + &text)));
            format!(r#"<g transform="translate({x} {y}) scale({scale})">{board}</g>"#)
        };
        svg.definitions(Piece::all()) + &page.iter().enumerate().map(cell).collect::<String>()
    }
}

fn page(title: &str, body: &str, number: usize) -> String {
    let title = text_line(&wrap(title, (WIDTH - 2 * MARGIN) as f32 / 15.0, 1).concat(), WIDTH / 2, 46, 15.0, "middle");
    let folio = text_line(&number.to_string(), WIDTH / 2, HEIGHT - 24, 8.0, "middle");
    document(WIDTH, HEIGHT, &[&title, body, &folio].concat())
}

/// The first has the number of its exercise.
fn solution_lines(solution: &Solution) -> impl Iterator<Item = (Option<u64>, String)> {
    let lines = wrap(&solution.text, (WIDTH - 4 * MARGIN) as f32 / 10.0, usize::MAX).into_iter().enumerate();
    lines.map(|(index, line)| ((index == 0).then_some(solution.number), line))
}

fn list(lines: &[(Option<u64>, String)]) -> String {
    let line = |((number, text), row): (&(Option<u64>, String), u32)| {
        let y = TOP + row * LEADING;
        let number = number.map(|number| text_line(&format!("({number})"), 2 * MARGIN, y, 10.0, "end"));
        number.unwrap_or_default() + &text_line(text, 2 * MARGIN + 10, y, 10.0, "start")
    };
    lines.iter().zip(1..).map(line).collect()
}
