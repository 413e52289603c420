//! CommonMark, with variations as quotations and boards as text.

use std::io::{self, Write};

use super::article::{Article, Block, Kind, Span};
use super::table::{self, PrintedTable};
use super::{Design, Publication};
use crate::render::diagram::Phrase;
use crate::render::diagram::text::{self, Look};

/// A backslash before all that could start markup.
fn escaped(text: &str) -> String {
    text.chars().flat_map(|c| r"\`*_[]<>#|&~$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Escapes a word. An address becomes a link, since a backslash in a bare one would be taken for a part of it.
fn word(word: &str) -> String {
    let start = word.find("https://").or_else(|| word.find("http://")).unwrap_or(word.len());
    let (before, rest) = word.split_at(start);
    let address = rest.split(['<', '>', '"', '`']).next().unwrap_or(rest);
    let last_signs = if address.contains('(') { ".,;:!?" } else { ".,;:!?)]" };
    match address.trim_end_matches(|sign| last_signs.contains(sign)) {
        "" => escaped(word),
        address => format!("{}<{address}>{}", escaped(before), escaped(&rest[address.len()..])),
    }
}

/// Escapes text at a line's start, where numbers and dashes make lists and rules.
fn line(text: &str) -> String {
    let mut text = text.split(' ').map(word).collect::<Vec<_>>().join(" ");
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if text[digits..].starts_with(if digits > 0 { &['.', ')'][..] } else { &['-', '+', '='] }) {
        text.insert(digits, '\\');
    }
    text
}

pub(crate) fn article(article: &Article, design: &Design) -> String {
    let details: Vec<String> = article
        .heading
        .details
        .iter()
        .filter(|it| !it.is_empty())
        .map(|it| format!("*{}*", escaped(it.trim())))
        .collect();
    let mut paragraphs = Vec::from_iter((!details.is_empty()).then(|| details.join("\\\n")));
    for block in &article.blocks {
        let words = |spans: &[Span]| spans.iter().map(Span::text).collect::<Vec<_>>().join(" ");
        paragraphs.push(match block {
            Block::Paragraph(Kind::MainLine, spans) => format!("**{}**", escaped(&words(spans))),
            Block::Paragraph(Kind::Note, spans) => line(&words(spans)),
            Block::Paragraph(Kind::Error, spans) => format!("*{}*", escaped(&words(spans))),
            Block::Paragraph(Kind::Variation(depth), spans) => "> ".repeat(*depth) + &line(&words(spans)),
            Block::Graph(graph) => format!("`{}`", graph.sparkline()),
            Block::Diagram(figure) => format!("```\n{}```", text::board(figure, &design.svg.style, Look::Unicode)),
        });
    }
    paragraphs.iter().map(|paragraph| format!("\n{paragraph}\n")).collect()
}

fn write_table(table: &PrintedTable, out: &mut impl Write) -> io::Result<()> {
    let row = |cells: &mut dyn Iterator<Item = String>| format!("| {} |", cells.collect::<Vec<_>>().join(" | "));
    let alignment = |column: &table::Column| match column.kind {
        table::Kind::Name | table::Kind::Text => ":--",
        table::Kind::Results => ":-:",
        table::Kind::Number | table::Kind::Points => "--:",
    };
    writeln!(out, "## {}\n", escaped(&table.title))?;
    if !table.summary.is_empty() {
        writeln!(out, "{}\n", line(&table.summary))?;
    }
    writeln!(out, "{}", row(&mut table.columns.iter().map(|column| escaped(&column.heading.text))))?;
    writeln!(out, "{}", row(&mut table.columns.iter().map(|column| alignment(column).into())))?;
    for cells in &table.rows {
        writeln!(out, "{}", row(&mut cells.iter().map(|cell| escaped(&cell.text))))?;
    }
    table.footnotes.iter().try_for_each(|note| writeln!(out, "\n{}", line(note)))?;
    writeln!(out)
}

pub(crate) fn write(publication: &Publication<String>, design: &Design, out: &mut impl Write) -> io::Result<()> {
    if let Some(title) = &publication.title {
        writeln!(out, "# {}\n", escaped(title))?;
    }
    publication.tables.iter().try_for_each(|table| write_table(table, out))?;
    let contents = publication.contents();
    if !contents.is_empty() {
        writeln!(out, "## {}\n", Phrase::Contents.of(design.language))?;
    }
    for (entry, number) in contents.iter().zip(1..) {
        let line = format!("{number}. [{}](#game-{number}) {}", escaped(&entry.text), entry.result);
        writeln!(out, "{}", line.trim_end())?;
    }
    for (index, (_, text)) in publication.articles.iter().enumerate() {
        let start = if contents.is_empty() { "## ".into() } else { format!("\n## <a id=\"game-{}\"></a>", index + 1) };
        write!(out, "{start}{}\n{text}", escaped(&publication.headline(index)))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_starts_no_markup() {
        let lines = ["12. a4 *x* <b>", "- [a](b)", "1914 was # 1"].map(super::line);
        assert_eq!(lines, [r"12\. a4 \*x\* \<b\>", r"\- \[a\](b)", r"1914 was \# 1"]);
    }

    #[test]
    fn an_address_is_a_link_without_backslashes() {
        assert_eq!(
            super::line("See (https://a.org/b_c#d). http://a.org/<b>"),
            r"See (<https://a.org/b_c#d>). <http://a.org/>\<b\>"
        );
    }
}
