//! LaTeX for the `chessboard` package.

use super::{Figure, Style, words};
use crate::chess::notation::fen;
use crate::chess::rules::{Color, Position, Variant};
use crate::support::text::printable;

/// What [`escaped`] and [`board`] need. Under pdfLaTeX, Cyrillic needs its own font encoding where that is installed, and
/// a character that no font has becomes a question mark and a warning.
macro_rules! packages {
    () => {
        r"\usepackage{iftex}
\ifPDFTeX
  \IfFileExists{t2aenc.def}{\usepackage[T2A,T1]{fontenc}}{\usepackage[T1]{fontenc}}
  \makeatletter
  \def\UTFviii@undefined@err#1{\PackageWarning{arbiter}{A character is missing; try LuaLaTeX}[?]}
  \makeatother
\else
  \usepackage{fontspec}
  \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{}
\fi
\usepackage{amssymb}
\usepackage{chessboard}
"
    };
}

pub(crate) const PACKAGES: &str = packages!();
/// What makes a document of some diagrams.
pub(crate) const OPENING: &str = concat!("\\documentclass{article}\n", packages!(), "\\begin{document}\n");
pub(crate) const CLOSING: &str = "\\end{document}\n";

pub(crate) fn board(figure: &Figure, style: &Style) -> String {
    let mut keys = vec![
        format!("setfen={}", fen::to_string(&Position { variant: Variant::Chess, ..figure.position })),
        format!("showmover={}", style.turn_marker),
    ];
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
    let lines = words::beside(&figure.position).into_iter().chain(figure.caption.clone());
    let caption: String = lines.map(|line| format!("\\par\\nopagebreak\n{}\n", escaped(&line))).collect();
    format!("\\begin{{center}}\n\\chessboard[\n  {}]\n{}\\end{{center}}\n", keys.join(",\n  "), caption)
}

/// Figurines and annotators' signs, which text fonts lack.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 24] = [
    ("♔♚", r"\symking{}"), ("♕♛", r"\symqueen{}"), ("♖♜", r"\symrook{}"), ("♗♝", r"\symbishop{}"), ("♘♞", r"\symknight{}"),
    ("♙♟", r"\sympawn{}"), ("⩲", r"$\stackrel{+}{=}$"), ("⩱", r"$\stackrel{=}{+}$"), ("±", r"$\pm$"), ("∓", r"$\mp$"),
    ("−", "$-$"), ("∞", r"$\infty$"), ("□", r"$\square$"), ("⊙", r"$\odot$"), ("○", r"$\bigcirc$"),
    ("⟳", r"$\circlearrowright$"), ("↑", r"$\uparrow$"), ("→", r"$\rightarrow$"), ("⇆", r"$\leftrightarrows$"),
    ("⊕", r"$\oplus$"), ("∆", r"$\Delta$"), ("∇", r"$\nabla$"), ("⌓", r"$\frown$"), ("≤", r"$\leq$"),
];

pub(crate) fn escaped(text: &str) -> String {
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
        c => SIGNS.iter().find(|(signs, _)| signs.contains(c)).map_or(c.into(), |&(_, command)| command.into()),
    };
    characters.chunk_by(|a, b| is_cyrillic(a) && is_cyrillic(b)).map(run).collect()
}
