//! A tree as one page with a board, which needs no network.

use std::io::{self, Write};

use askama::Template;
use foldhash::HashMap;
use serde_json::json;

use super::rows::{Row, add_figures, san};
use crate::analysis::tree::{Branch, Evidence, Outline, key};
use crate::chess::notation::write::number;
use crate::chess::rules::Position;
use crate::query::classify::opening;
use crate::render::diagram::{Figure, Style, Svg, live};
use crate::run::output::Columns;
use crate::support::text::printable;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ title }}</title>
<style>{{ live::STYLE|safe }}{{ style|safe }}</style>
<h1>{{ title }}</h1>
<noscript><p>This page needs scripts to show its tree.</p></noscript>
<main>{{ board|safe }}
<div><p id="line" aria-live="polite"></p>
<table><thead><tr><th scope="col">Move{% for heading in headings %}<th scope="col">{{ heading }}{% endfor %}<tbody id="moves"><tfoot id="total"></table>
<p id="end"></p></div></main>
<script type="application/json" id="tree" data-depth="{{ depth }}">["#
)]
struct Opening<'a> {
    title: &'a str,
    style: &'a str,
    board: String,
    headings: &'a [&'a str],
    depth: usize,
}

/// Writes the page. Its data has no text from any file: only moves, numbers and the names of our own list.
pub(crate) fn write(title: &str, outline: &Outline, is_book: bool, out: &mut impl Write) -> io::Result<()> {
    let headings: &[&str] = if is_book {
        &["Weight", "Share"]
    } else {
        &["Games", "White, draw, Black", "Score", "Rating", "Perf.", "Last"]
    };
    let opening = Opening {
        title: &printable(title),
        style: include_str!("page.css"),
        board: live::markup(&Svg::new(Style::default()), "↑ ↓ choose a move, → plays it, ← takes it back"),
        headings,
        depth: outline.depth,
    };
    out.write_all(opening.render().map_err(io::Error::other)?.as_bytes())?;
    let mut positions = vec![outline.root];
    outline.walk(|step, _| {
        positions.extend(step.goes_on.then_some(step.after));
        io::Result::Ok(())
    })?;
    let places: HashMap<u64, usize> = positions.iter().map(key).zip(0..).collect();
    let name = |position: &Position| opening::named(position).map(|opening| opening.name);
    let root = json!({ "board": live::state(&Figure::new(outline.root)), "opening": name(&outline.root), "next": 1 });
    write!(out, "{}", json!({ "steps": [root] }))?;
    let mut figures = Columns::new();
    add_figures(&mut figures, is_book);
    for position in &positions {
        let steps = outline.steps(position).into_iter().map(|step| {
            let row = Row { step: step.clone(), line: Vec::new(), expected: None };
            let figure = Figure { last_move: Some(step.branch.ply.played()), ..Figure::new(step.after) };
            json!({
                "move": number(position) + &san(step.branch.ply), "figures": figures.cells(&row).collect::<Vec<_>>(), "board": live::state(&figure),
                "opening": name(&step.after), "next": places.get(&key(&step.after)).map(|place| place + 1),
            })
        });
        write!(
            out,
            ",\n{}",
            json!({ "total": total(&outline.all_branches(position)), "steps": Vec::from_iter(steps) })
        )?;
    }
    writeln!(out, "]</script>\n<script>{}{}</script>\n</html>", live::SCRIPT, include_str!("page.js"))
}

/// The games in which any move was made, and how many of them White won, drew and lost. For a book, the sum of weights.
fn total(branches: &[Branch]) -> Vec<u64> {
    let of_result = |result: usize| {
        let count = |branch: &Branch| match branch.evidence {
            Evidence::Games { figures, .. } => Some(u64::from(figures.results[result])),
            Evidence::Book { .. } => None,
        };
        branches.iter().map(count).sum::<Option<u64>>()
    };
    [branches.iter().map(Branch::size).sum()].into_iter().chain((0..3).filter_map(of_result)).collect()
}
