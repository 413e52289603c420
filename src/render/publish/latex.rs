//! A LaTeX document.

use std::io::{self, Write};

use super::article::{Article, Block, Kind, Span};
use super::{Design, Heading};
use crate::render::diagram::Phrase;
use crate::render::diagram::latex::{CLOSING, PACKAGES, board, escaped};

const COMMANDS: &str = r"\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.4em plus 0.1em}
\setchessboard{boardfontsize=18pt}
\newcommand{\gameheading}[2]{\section*{\large #1}\addcontentsline{toc}{subsection}{#2}}
\newcommand{\gamedetails}[1]{{\small\itshape #1\par}\nopagebreak}
\newenvironment{gameline}{\bfseries\boldmath}{\par}
\newenvironment{gamevariation}[1]{\setlength{\leftskip}{#1em}\small}{\par}
";

pub(crate) fn article(article: &Article, design: &Design) -> String {
    let details = article.heading.details.iter().filter(|it| !it.is_empty());
    let mut text: String = details.map(|it| format!("\\gamedetails{{{}}}\n", escaped(it))).collect();
    for block in &article.blocks {
        let span = |span: &Span| match span {
            Span::Move(text, _) => format!("\\mbox{{{}}}", escaped(text)),
            Span::Words(text) => escaped(text),
        };
        let words = |spans: &[Span]| spans.iter().map(span).collect::<Vec<_>>().join("\n");
        text += &match block {
            Block::Paragraph(Kind::MainLine, spans) => {
                format!("\n\\begin{{gameline}}\n{}\n\\end{{gameline}}\n", words(spans))
            }
            Block::Paragraph(Kind::Note, spans) => format!("\n{}\n", words(spans)),
            Block::Paragraph(Kind::Variation(depth), spans) => {
                format!("\n\\begin{{gamevariation}}{{{depth}}}\n{}\n\\end{{gamevariation}}\n", words(spans))
            }
            Block::Graph(graph) => format!("\n{}", graph.latex()),
            Block::Diagram(figure) => {
                format!("\n\\begin{{minipage}}{{\\linewidth}}\n{}\\end{{minipage}}\n", board(figure, &design.svg.style))
            }
        };
    }
    text
}

pub(crate) fn write(articles: &[(Heading, String)], design: &Design, out: &mut impl Write) -> io::Result<()> {
    let (paper, columns) = (design.paper.name(), if design.columns > 1 { "twocolumn" } else { "onecolumn" });
    let margin = if design.columns > 1 { 18 } else { 28 };
    writeln!(
        out,
        "\\documentclass[{paper}paper,{columns}]{{article}}\n\\usepackage[margin={margin}mm]{{geometry}}\n{PACKAGES}{COMMANDS}"
    )?;
    writeln!(
        out,
        "\\renewcommand{{\\contentsname}}{{{}}}\n\\begin{{document}}",
        escaped(Phrase::Contents.of(design.language))
    )?;
    if let Some(title) = design.title(articles.len()) {
        writeln!(out, "\\title{{{}}}\\author{{}}\\date{{}}\\maketitle", escaped(title))?;
    }
    writeln!(out, "\\raggedright\\raggedbottom{}", if articles.len() > 1 { "\n\\tableofcontents" } else { "" })?;
    for ((heading, text), number) in articles.iter().zip(1..) {
        let number = if articles.len() > 1 { format!("{number}. ") } else { String::new() };
        write!(
            out,
            "\n\\gameheading{{{number}{}}}{{{number}{}}}\n{text}",
            escaped(&heading.players),
            escaped(&heading.entry())
        )?;
    }
    out.write_all(CLOSING.as_bytes())
}
