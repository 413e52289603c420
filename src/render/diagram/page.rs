//! One diagram as a page of its own.

use askama::Template;

use super::{Figure, Svg};
use crate::support::text::printable;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ self::printable(title) }}</title>
<style>body { margin: 1rem; background: #fff } body > svg { display: block; max-width: 100%; height: auto; margin: auto }</style>
{{ drawing|safe }}</html>
"#
)]
struct Page<'a> {
    title: &'a str,
    drawing: String,
}

pub(crate) fn of(svg: &Svg, figure: &Figure) -> String {
    Page { title: figure.caption.as_deref().unwrap_or("Diagram"), drawing: svg.draw(figure) }.to_string()
}
