//! Worksheets: numbered diagrams in a grid, and their solutions on the last page.

use askama::Template;

use super::{Figure, Svg, words};
use crate::rules::Piece;
use crate::text::printable;

pub(crate) struct Exercise {
    pub figure: Figure,
    pub solution: Option<String>,
}

pub(crate) struct Sheet {
    pub title: String,
    /// 6 or 12.
    pub per_page: usize,
    pub exercises: Vec<Exercise>,
}

impl Sheet {
    fn columns(&self) -> usize {
        if self.per_page > 6 { 3 } else { 2 }
    }

    fn numbered(&self) -> Vec<(usize, &Exercise)> {
        (1..).zip(&self.exercises).collect()
    }

    fn solutions(&self) -> Vec<(usize, &str)> {
        self.numbered()
            .into_iter()
            .filter_map(|(number, exercise)| Some((number, exercise.solution.as_deref()?)))
            .collect()
    }

    pub fn html(&self, svg: &Svg) -> askama::Result<String> {
        let cell = |&(number, exercise): &(usize, &Exercise)| Cell {
            board: svg.placed(&svg.board(&exercise.figure)),
            description: words::describe(&exercise.figure),
            caption: caption(number, &exercise.figure),
        };
        let pages = self.numbered().chunks(self.per_page).map(|page| page.iter().map(cell).collect()).collect();
        Page { sheet: self, size: svg.style.size, definitions: svg.definitions(Piece::all()), pages }.render()
    }
}

fn caption(number: usize, figure: &Figure) -> String {
    let turn = || format!("{} to move", figure.position.turn);
    format!("{number}. {}", figure.caption.as_deref().map_or_else(turn, |caption| printable(caption).into()))
}

struct Cell {
    board: String,
    description: String,
    caption: String,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ sheet.title }}</title>
<style>
body { font: 15px/1.3 system-ui, sans-serif; color: #111; background: #fff; max-width: 50rem; margin: auto; padding: 1rem }
h1 { font-size: 1.3rem; margin: 0 0 .5rem }
section + section { break-before: page }
.grid { display: grid; grid-template-columns: repeat({{ sheet.columns() }}, minmax(0, 1fr)); gap: .5rem 1rem }
figure { margin: 0; text-align: center; break-inside: avoid; overflow-wrap: anywhere }
figure svg { display: block; width: 100%; margin: auto }
@media screen and (max-width: 30rem) { .grid { grid-template-columns: minmax(0, 1fr) } }
@page { margin: 12mm }
@media print { body { padding: 0; font-size: 9pt } figure svg { width: {{ 108 - 20 * sheet.columns() }}mm } }
</style>
<svg width="0" height="0" style="position: absolute" aria-hidden="true">{{ definitions|safe }}</svg>
<h1>{{ sheet.title }}</h1>
{% for page in pages %}<section class="grid">
{% for cell in page %}<figure>
<svg viewBox="0 0 {{ size }} {{ size }}" role="img" aria-label="{{ cell.description }}">{{ cell.board|safe }}</svg>
<figcaption>{{ cell.caption }}</figcaption>
</figure>
{% endfor %}</section>
{% endfor %}{% if !sheet.solutions().is_empty() %}<section>
<h1>Solutions</h1>
<ol>
{% for (number, solution) in sheet.solutions() %}<li value="{{ number }}">{{ solution }}</li>
{% endfor %}</ol>
</section>
{% endif %}</html>
"#
)]
struct Page<'a> {
    sheet: &'a Sheet,
    size: u32,
    definitions: String,
    pages: Vec<Vec<Cell>>,
}

#[cfg(feature = "pdf")]
mod paper {
    use super::super::lettering::wrap;
    use super::super::svg::{document, text_line};
    use super::{Exercise, Piece, Sheet, Svg, caption};

    /// A4, in points.
    const WIDTH: u32 = 595;
    const HEIGHT: u32 = 842;
    const MARGIN: u32 = 40;
    const TOP: u32 = 60;
    const LEADING: u32 = 15;
    const CAPTION_LINES: usize = 2;

    impl Sheet {
        /// The pages as SVG.
        pub fn pages(&self, svg: &Svg) -> impl Iterator<Item = String> {
            let (numbered, lines) = (self.numbered(), self.solution_lines());
            let boards: Vec<_> = numbered.chunks(self.per_page).map(<[_]>::to_vec).collect();
            let solutions: Vec<String> =
                lines.chunks(((HEIGHT - TOP - 2 * MARGIN) / LEADING) as usize).map(list).collect();
            let boards = boards.into_iter().map(move |page| (self.title.as_str(), self.grid(svg, &page)));
            let pages = boards.chain(solutions.into_iter().map(|page| ("Solutions", page)));
            pages.zip(1u32..).map(|((title, body), number)| {
                let title = text_line(
                    &wrap(title, (WIDTH - 2 * MARGIN) as f32 / 15.0, 1).concat(),
                    WIDTH / 2,
                    46,
                    15.0,
                    "middle",
                );
                let folio = text_line(&number.to_string(), WIDTH / 2, HEIGHT - 24, 8.0, "middle");
                document(WIDTH, HEIGHT, &[title, body, folio].concat())
            })
        }

        fn grid(&self, svg: &Svg, page: &[(usize, &Exercise)]) -> String {
            let columns = self.columns();
            let width = (WIDTH - 2 * MARGIN) as f32 / columns as f32;
            let height = (HEIGHT - TOP - MARGIN) as f32 / (self.per_page / columns) as f32;
            let side = height * 0.87;
            let cell = |(index, &(number, exercise)): (usize, &(usize, &Exercise))| {
                let x = MARGIN as f32 + (index % columns) as f32 * width + (width - side) / 2.0;
                let y = TOP as f32 + (index / columns) as f32 * height;
                let (text, _) = svg.caption_within(&caption(number, &exercise.figure), CAPTION_LINES);
                let (scale, board) = (side / svg.style.size as f32, svg.placed(&(svg.board(&exercise.figure) + &text)));
                format!(r#"<g transform="translate({x} {y}) scale({scale})">{board}</g>"#)
            };
            svg.definitions(Piece::all()) + &page.iter().enumerate().map(cell).collect::<String>()
        }

        /// Each line of the solutions, with the number of the exercise that starts on it.
        fn solution_lines(&self) -> Vec<(Option<usize>, String)> {
            let lines = |(number, solution)| {
                let lines = wrap(solution, (WIDTH - 4 * MARGIN) as f32 / 10.0, usize::MAX).into_iter().enumerate();
                lines.map(move |(index, line)| ((index == 0).then_some(number), line))
            };
            self.solutions().into_iter().flat_map(lines).collect()
        }
    }

    fn list(lines: &[(Option<usize>, String)]) -> String {
        let line = |((number, text), row): (&(Option<usize>, String), u32)| {
            let y = TOP + row * LEADING;
            let number = number.map(|number| text_line(&format!("({number})"), 2 * MARGIN, y, 10.0, "end"));
            number.unwrap_or_default() + &text_line(text, 2 * MARGIN + 10, y, 10.0, "start")
        };
        lines.iter().zip(1..).map(line).collect()
    }
}
