//! The pages of a worksheet on paper, as SVG.

use super::Phrase;
use super::lettering::wrap;
use super::sheet::{Exercise, Sheet, Solution};
use super::svg::{document, text_line};
use crate::chess::rules::Piece;

/// The page's margin, in points.
const MARGIN: u32 = 40;
const TOP: u32 = 60;
const LEADING: u32 = 15;
/// The pupil's name, with its line.
const NAME: u32 = 190;
const CAPTION_LINES: usize = 2;

impl Sheet {
    /// `number` counts the pages from 1.
    pub fn paper_page(&self, exercises: &[Exercise], number: usize) -> String {
        self.page(&self.title, true, &self.grid(exercises), number)
    }

    pub fn paper_solutions(&self, solutions: &[Solution], first_number: usize) -> Vec<String> {
        let [width, height] = self.paper.points();
        let lines: Vec<_> = solutions.iter().flat_map(|solution| solution_lines(solution, width)).collect();
        let pages = lines.chunks(((height - TOP - 2 * MARGIN) / LEADING) as usize);
        pages
            .zip(first_number..)
            .map(|(lines, number)| self.page(Phrase::Solutions.of(self.language), false, &list(lines), number))
            .collect()
    }

    fn grid(&self, page: &[Exercise]) -> String {
        let svg = &self.svg;
        let columns = self.columns();
        let [page_width, page_height] = self.paper.points();
        let width = (page_width - 2 * MARGIN) as f32 / columns as f32;
        let height = (page_height - TOP - MARGIN) as f32 / (self.per_page / columns) as f32;
        let side = height * 0.87;
        let cell = |(index, exercise): (usize, &Exercise)| {
            let x = MARGIN as f32 + (index % columns) as f32 * width + (width - side) / 2.0;
            let y = TOP as f32 + (index / columns) as f32 * height;
            let (text, _) = svg.caption_within(&exercise.caption(self.language), CAPTION_LINES);
            let (scale, board) = (side / svg.style.size as f32, svg.placed(&(svg.board(&exercise.figure) + &text)));
            format!(r#"<g transform="translate({x} {y}) scale({scale})">{board}</g>"#)
        };
        svg.definitions(Piece::all()) + &page.iter().enumerate().map(cell).collect::<String>()
    }

    fn page(&self, title: &str, has_name: bool, body: &str, number: usize) -> String {
        let [width, height] = self.paper.points();
        let room = width - 2 * MARGIN - if has_name { NAME + 10 } else { 0 };
        let size = if wrap(title, room as f32 / 15.0, 2).len() < 2 { 15.0 } else { 11.0 };
        let lines = wrap(title, room as f32 / size, 2);
        let mut svg: String = lines
            .iter()
            .zip((0..lines.len() as u32).rev())
            .map(|(line, above)| text_line(line, MARGIN, 46 - 13 * above, size, "start"))
            .collect();
        if has_name {
            let start = width - MARGIN - NAME + 45;
            svg += &text_line(Phrase::Name.of(self.language), start - 5, 46, 10.0, "end");
            svg += &format!(r##"<path d="M{start} 47H{}" stroke="#111" stroke-width=".6"/>"##, width - MARGIN);
        }
        document(
            width,
            height,
            &[&svg, body, &text_line(&number.to_string(), width / 2, height - 24, 8.0, "middle")].concat(),
        )
    }
}

/// The first has the number of its exercise.
fn solution_lines(solution: &Solution, width: u32) -> impl Iterator<Item = (Option<u64>, String)> {
    let lines = wrap(&solution.text, (width - 4 * MARGIN) as f32 / 10.0, usize::MAX).into_iter().enumerate();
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
