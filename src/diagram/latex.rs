//! LaTeX for the `chessboard` package.

use super::{Figure, Style};
use crate::notation::fen;
use crate::rules::Color;
use crate::text::printable;

/// What makes a document of some diagrams. Under pdfLaTeX, Cyrillic needs its own font encoding where that is
/// installed.
pub(crate) const OPENING: &str = r"\documentclass{article}
\usepackage{iftex}
\ifPDFTeX
  \IfFileExists{t2aenc.def}{\usepackage[T2A,T1]{fontenc}}{\usepackage[T1]{fontenc}}
\else
  \usepackage{fontspec}
  \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{}
\fi
\usepackage{chessboard}
\begin{document}
";
pub(crate) const CLOSING: &str = "\\end{document}\n";

pub(crate) fn board(figure: &Figure, style: &Style) -> String {
    let mut keys =
        vec![format!("setfen={}", fen::to_string(&figure.position)), format!("showmover={}", style.turn_marker)];
    keys.extend((figure.bottom == Color::Black).then(|| "inverse".into()));
    keys.extend((!style.coordinates).then(|| "label=false".into()));
    if let Some([from, to]) = figure.last_squares().filter(|_| style.highlights) {
        keys.push(format!("pgfstyle=border, linewidth=0.04em, markfields={{{from},{to}}}"));
    }
    for mark in &figure.marks {
        let color = if style.theme.hatched { "black" } else { mark.ink.name() };
        keys.push(match mark.is_arrow() {
            true => format!(
                "pgfstyle=straightmove, linewidth=0.1em, color={color}, markmoves={{{}-{}}}",
                mark.from, mark.to
            ),
            false => format!("pgfstyle=circle, linewidth=0.06em, color={color}, markfields={{{}}}", mark.from),
        });
    }
    let caption = figure.caption.as_deref().map(|caption| format!("\\par\\nopagebreak\n{}\n", escaped(caption)));
    format!(
        "\\begin{{center}}\n\\chessboard[\n  {}]\n{}\\end{{center}}\n",
        keys.join(",\n  "),
        caption.unwrap_or_default()
    )
}

fn escaped(text: &str) -> String {
    let is_cyrillic = |c: &char| ('\u{400}'..='\u{4FF}').contains(c);
    let characters: Vec<char> = printable(text).chars().collect();
    let run = |run: &[char]| match run[0] {
        c if is_cyrillic(&c) => {
            format!("{{\\ifdefined\\Umathcode\\else\\fontencoding{{T2A}}\\selectfont\\fi {}}}", String::from_iter(run))
        }
        c @ ('#' | '$' | '%' | '&' | '_' | '{' | '}') => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        // After `\nopagebreak`, it would start an argument.
        '[' => "{[}".into(),
        '|' => r"\textbar{}".into(),
        // These would join their neighbours into dashes and inverted marks.
        c @ ('-' | '`') => format!("{{}}{c}"),
        c => c.into(),
    };
    characters.chunk_by(|a, b| is_cyrillic(a) && is_cyrillic(b)).map(run).collect()
}
