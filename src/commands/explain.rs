//! `explain`: a finding's rule and example, for a terminal and for the manual.

use crate::chess::game::{Code, Severity};
use crate::chess::replay::{self, Options};
use crate::commands::diagnostic::Diagnostic;
use crate::run::output::panel::{BOLD, styled, wrapped};

fn kind(code: Code) -> &'static str {
    ["error", "warning", "warning of --pedantic"][code.severity() as usize]
}

/// What `check` says of the code's example.
fn example(code: Code, color: bool) -> Option<String> {
    let text = code.entry().example;
    let options = Options { pedantic: code.severity() == Severity::Form, ..Options::default() };
    let finding = replay::read(text, &options).findings.into_iter().find(|finding| finding.code == code)?;
    Some(Diagnostic::in_text("example.pgn", text.as_bytes(), &finding).human(color))
}

pub(crate) fn list() -> String {
    Code::ALL
        .iter()
        .map(|&code| {
            format!("{:24}{:23}{}", code.name(), kind(code), code.entry().article).trim_end().to_string() + "\n"
        })
        .collect()
}

pub(crate) fn one(code: Code, color: bool) -> String {
    let entry = code.entry();
    let mut text = format!("{} ({})\n\n{}\n", styled(entry.name, BOLD, color), kind(code), wrapped(entry.rule, 78));
    for (title, game) in [("Example", entry.example), ("Nearly the same, and fine", entry.near_miss)] {
        if !game.is_empty() {
            text +=
                &format!("{title}:\n\n    {}\n\n", game.trim_end().replace('\n', "\n    ").replace("\n    \n", "\n\n"));
        }
        text.extend((game == entry.example).then(|| example(code, color)).flatten());
    }
    text.trim_end().to_string() + "\n"
}

/// The page `docs/findings.md`.
pub(crate) fn markdown() -> String {
    let mut page = String::from(
        "# Findings\n\nEvery finding of `arbiter check`. Articles are those of the FIDE Laws of Chess in force since 2023.\n\
         `arbiter explain CODE` shows one with its board, and `arbiter explain --markdown` writes this page.\n",
    );
    let sections = [
        (Severity::Error, "Errors", "An error makes its game invalid, and ends the line that it stands in."),
        (
            Severity::Warning,
            "Warnings",
            "A contradiction in a legal game. `--strict` fails on it, and `--ignore CODE` silences it.",
        ),
        (
            Severity::Form,
            "Faults of form",
            "Departures from the PGN standard's export format. They are warnings that only `--pedantic` raises.",
        ),
    ];
    for (severity, title, lead) in sections {
        page += &format!("\n## {title}\n\n{lead}\n\n| Code | Article | Rule | Example |\n|---|---|---|---|\n");
        for entry in Code::ALL.iter().map(|code| code.entry()).filter(|entry| entry.severity == severity) {
            let example = entry
                .example
                .lines()
                .filter(|line| !line.is_empty())
                .map(|line| format!("`{line}`"))
                .collect::<Vec<_>>()
                .join(" ");
            page += &format!("| `{}` | {} | {} | {example} |\n", entry.name, entry.article, entry.rule);
        }
    }
    page
}
