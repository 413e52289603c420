//! A LaTeX document.

use std::io::{self, Write};

use super::article::{Article, Block, Kind, Span};
use super::table::{self, PrintedTable};
use super::{Design, Publication};
use crate::render::diagram::Phrase;
use crate::render::diagram::latex::{CLOSING, PACKAGES, board, escaped};

const COMMANDS: &str = r"\usepackage{tikz}
\usepackage{longtable}
\usepackage{multicol}
\setlength{\columnsep}{7mm}
\setlength{\tabcolsep}{3pt}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.4em plus 0.1em}
\setchessboard{boardfontsize=18pt}
\newcommand{\gameheading}[2]{\section*{\large #1}\addcontentsline{toc}{subsection}{#2}}
\newcommand{\gamedetails}[1]{{\small\itshape #1\par}\nopagebreak}
\newenvironment{gameline}{\bfseries\boldmath}{\par}
\newenvironment{gamevariation}[1]{\setlength{\leftskip}{#1em}\small}{\par}
";

/// The characters of a table's small type that fit across a page, and those that the space between two columns takes.
const TABLE_WIDTH: f32 = 105.0;
const COLUMN_GAP: f32 = 1.5;

pub(crate) fn article(article: &Article, design: &Design) -> String {
    let details = article.heading.details.iter().filter(|it| !it.is_empty());
    let mut text: String = details.map(|it| format!("\\gamedetails{{{}}}\n", escaped(it))).collect();
    for block in &article.blocks {
        let span = |span: &Span| match span {
            Span::Move(text, _) => format!("\\mbox{{{}}}", escaped(text)),
            Span::BadMove(text) => format!("\\underline{{{}}}", escaped(text)),
            Span::Words(text) => escaped(text),
        };
        let words = |spans: &[Span]| spans.iter().map(span).collect::<Vec<_>>().join("\n");
        text += &match block {
            Block::Paragraph(Kind::MainLine, spans) => {
                format!("\n\\begin{{gameline}}\n{}\n\\end{{gameline}}\n", words(spans))
            }
            Block::Paragraph(Kind::Note, spans) => format!("\n{}\n", words(spans)),
            Block::Paragraph(Kind::Error, spans) => format!("\n\\emph{{{}}}\n", words(spans)),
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

fn write_table(table: &PrintedTable, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "\\section*{{\\large {}}}\n{{\\footnotesize {}\\par",
        escaped(&table.title),
        escaped(&table.summary)
    )?;
    let widths: Vec<f32> = (0..table.columns.len()).map(|column| table.length(column) as f32 + COLUMN_GAP).collect();
    let alignment = |&column: &usize| match table.columns[column].kind {
        table::Kind::Name | table::Kind::Text => 'l',
        table::Kind::Results => 'c',
        table::Kind::Number | table::Kind::Points => 'r',
    };
    for part in table.parts(&widths, TABLE_WIDTH) {
        // Without the braces, a `*` would belong to the end of the row before.
        let row = |cell: &dyn Fn(usize) -> String| {
            format!("{{}}{} \\\\", Vec::from_iter(part.iter().map(|&it| cell(it))).join(" & "))
        };
        let headings = row(&|column| format!("\\textbf{{{}}}", escaped(&table.columns[column].heading.text)));
        let alignments: String = part.iter().map(alignment).collect();
        writeln!(out, "\\begin{{longtable}}[l]{{{alignments}}}\n{headings} \\hline \\endhead")?;
        table.rows.iter().try_for_each(|cells| writeln!(out, "{}", row(&|column| escaped(&cells[column].text))))?;
        writeln!(out, "\\hline\n\\end{{longtable}}")?;
    }
    table.footnotes.iter().try_for_each(|note| writeln!(out, "{}\\par", escaped(note)))?;
    writeln!(out, "}}")
}

pub(crate) fn write(publication: &Publication<String>, design: &Design, out: &mut impl Write) -> io::Result<()> {
    let has_columns = design.columns > 1;
    let margin = if has_columns { 18 } else { 28 };
    let contents = publication.contents();
    writeln!(out, "\\documentclass[{}paper]{{article}}", design.paper.name())?;
    writeln!(out, "\\usepackage[margin={margin}mm,includehead]{{geometry}}\n{PACKAGES}{COMMANDS}")?;
    writeln!(out, "\\renewcommand{{\\contentsname}}{{{}}}", escaped(Phrase::Contents.of(design.language)))?;
    writeln!(out, "\\pagestyle{{myheadings}}\n\\begin{{document}}\n\\sloppy\\raggedcolumns")?;
    if let Some(title) = &publication.title {
        writeln!(out, "\\title{{{}}}\\author{{}}\\date{{}}\\maketitle", escaped(title))?;
    }
    let running_head = format!("\\markright{{{}}}", escaped(publication.name()));
    writeln!(out, "{running_head}")?;
    publication.tables.iter().try_for_each(|table| write_table(table, out))?;
    if !contents.is_empty() {
        writeln!(out, "\\tableofcontents{running_head}")?;
    }
    if has_columns {
        writeln!(out, "\\begin{{multicols}}{{2}}")?;
    }
    for (index, (_, text)) in publication.articles.iter().enumerate() {
        let entry = contents.get(index).map(|entry| format!("{}. {} {}", index + 1, entry.text, entry.result));
        let [headline, entry] = [publication.headline(index), entry.unwrap_or_default()].map(|it| escaped(&it));
        write!(out, "\n\\gameheading{{{headline}}}{{{entry}}}\n{text}")?;
    }
    if has_columns {
        writeln!(out, "\\end{{multicols}}")?;
    }
    out.write_all(CLOSING.as_bytes())
}
