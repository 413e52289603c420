//! CommonMark, with variations as quotations and boards as text.

use std::io::{self, Write};

use super::article::{Article, Block, Kind, Span};
use super::{Design, Heading};
use crate::render::diagram::Phrase;
use crate::render::diagram::text::{self, Look};

/// A backslash before all that could start markup.
fn escaped(text: &str) -> String {
    text.chars().flat_map(|c| r"\`*_[]<>#|&~$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Escapes text at a line's start, where numbers and dashes make lists and rules.
fn line(text: &str) -> String {
    let mut text = escaped(text);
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
            Block::Paragraph(Kind::Variation(depth), spans) => "> ".repeat(*depth) + &line(&words(spans)),
            Block::Graph(graph) => format!("`{}`", graph.sparkline()),
            Block::Diagram(figure) => format!("```\n{}```", text::board(figure, &design.svg.style, Look::Unicode)),
        });
    }
    paragraphs.iter().map(|paragraph| format!("\n{paragraph}\n")).collect()
}

pub(crate) fn write(articles: &[(Heading, String)], design: &Design, out: &mut impl Write) -> io::Result<()> {
    let is_collection = articles.len() > 1;
    if let Some(title) = design.title(articles.len()) {
        writeln!(out, "# {}\n", escaped(title))?;
    }
    if is_collection {
        writeln!(out, "## {}\n", Phrase::Contents.of(design.language))?;
        for ((heading, _), number) in articles.iter().zip(1..) {
            writeln!(out, "{number}. [{}](#game-{number})", escaped(&heading.entry()))?;
        }
    }
    for ((heading, text), number) in articles.iter().zip(1..) {
        let label = if is_collection { format!("\n## <a id=\"game-{number}\"></a>{number}. ") } else { "## ".into() };
        write!(out, "{label}{}\n{text}", escaped(&heading.players))?;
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
}
