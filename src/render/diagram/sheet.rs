//! Worksheets: numbered diagrams in a grid, and their solutions on the last page.

use askama::Template;

use super::{Figure, Paper, Phrase, Style, Svg, words};
use crate::chess::notation::Language;
use crate::chess::rules::Piece;
use crate::support::text::printable;

pub(crate) struct Exercise {
    pub number: u64,
    pub figure: Figure,
    pub solution: Option<String>,
}

impl Exercise {
    pub(super) fn caption(&self, language: &Language) -> String {
        let caption = self.figure.caption.as_deref().map(|caption| printable(caption).into_owned());
        format!("{}. {}", self.number, caption.unwrap_or_else(|| Phrase::state(&self.figure, language).into()))
    }
}

pub(crate) struct Solution {
    pub number: u64,
    pub text: String,
}

/// What all pages share. The HTML is made a page at a time, so that a long sheet need not be held.
pub(crate) struct Sheet {
    pub title: String,
    /// 6 or 12.
    pub per_page: usize,
    pub paper: Paper,
    pub language: &'static Language,
    pub(super) svg: Svg,
}

impl Sheet {
    pub fn new(title: String, per_page: usize, style: &Style) -> Self {
        Self {
            title,
            per_page,
            paper: Paper::A4,
            language: Language::ENGLISH,
            svg: Svg::new(Style { turn_marker: true, size: 400, ..style.clone() }),
        }
    }

    pub(super) fn columns(&self) -> usize {
        if self.per_page > 6 { 3 } else { 2 }
    }

    /// A diagram's width on paper, in millimetres.
    fn printed_width(&self) -> usize {
        (if self.paper == Paper::A4 { 108 } else { 104 }) - 20 * self.columns()
    }

    pub fn html_opening(&self) -> askama::Result<String> {
        Opening { sheet: self, definitions: self.svg.definitions(Piece::all()) }.render()
    }

    pub fn html_page(&self, exercises: &[Exercise]) -> askama::Result<String> {
        Grid { svg: &self.svg, language: self.language, exercises }.render()
    }

    pub fn html_closing(&self, solutions: &[Solution]) -> askama::Result<String> {
        Closing { heading: Phrase::Solutions.of(self.language), solutions }.render()
    }
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!doctype html>
<html lang="{{ sheet.language.code }}">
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
.pupil { float: right; margin: .3rem 0 0 1rem }
.pupil::after { content: ""; display: inline-block; width: 11rem; margin-left: .5em; border-bottom: 1px solid }
section { clear: both }
@page { size: {{ sheet.paper.name() }}; margin: 12mm }
@media print { body { padding: 0; font-size: 9pt } figure svg { width: {{ sheet.printed_width() }}mm } }
</style>
<svg width="0" height="0" style="position: absolute" aria-hidden="true">{{ definitions|safe }}</svg>
<p class="pupil">{{ Phrase::Name.of(sheet.language) }}</p>
<h1>{{ sheet.title }}</h1>

"#
)]
struct Opening<'a> {
    sheet: &'a Sheet,
    definitions: String,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<section class="grid">
{% for exercise in exercises %}<figure>
<svg viewBox="0 0 {{ svg.style.size }} {{ svg.style.size }}" role="img" aria-label="{{ words::describe(exercise.figure) }}">
{{- svg.placed(svg.board(exercise.figure).as_str())|safe }}</svg>
<figcaption>{{ exercise.caption(language) }}</figcaption>
</figure>
{% endfor %}</section>

"#
)]
struct Grid<'a> {
    svg: &'a Svg,
    language: &'a Language,
    exercises: &'a [Exercise],
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% if !solutions.is_empty() %}<section>
<h1>{{ heading }}</h1>
<ol>
{% for solution in solutions %}<li value="{{ solution.number }}">{{ solution.text }}</li>
{% endfor %}</ol>
</section>
{% endif %}</html>
"#
)]
struct Closing<'a> {
    heading: &'a str,
    solutions: &'a [Solution],
}
