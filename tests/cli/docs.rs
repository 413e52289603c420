//! Runs every command that the manual and the help show.

use std::path::PathBuf;

use snapbox::{assert_data_eq, file};

use crate::support::{Folder, fixture, project, run};

/// The files that the examples speak of.
fn furnished() -> Folder {
    let folder = Folder::new();
    for name in folder.list(".") {
        folder.write(&format!("fixtures/{name}"), fixture(&name));
    }
    for name in ["white.pgn", "black.pgn"] {
        folder.write(name, fixture(&format!("copies/{name}")));
    }
    for name in ["club.pgn", "repertoire.pgn", "variants.pgn"] {
        folder.write(name, fixture(name));
    }
    folder.write("archive/a.pgn", fixture("games.pgn"));
    folder.write("archive/b.pgn", fixture("games.pgn"));
    folder.run("filter games.pgn -o month.pgn.zst").ok();
    folder
}

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(project().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([project().join("README.md")])
        .collect()
}

fn needs_peers(block: &str) -> bool {
    ["parallel ", "python3 ", "arbiter analyse ", "arbiter puzzles "].iter().any(|program| block.contains(program))
}

/// In a `console` block, each `$` line is run and must print what follows it; `...` stands for any lines. An `sh` block
/// must succeed; `.ci/run` runs those of Cargo.
fn run_blocks(page: &str, is_wanted: impl Fn(&str) -> bool) {
    let folder = furnished();
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    for (kind, block) in blocks.filter(|(_, block)| is_wanted(block)) {
        match kind {
            "sh" if !block.contains("cargo ") => drop(folder.shell(&format!("set -e\n{block}"), b"").ok()),
            "console" => {
                for step in format!("\n{block}").split("\n$ ").skip(1) {
                    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                    let printed = folder.shell(&format!("{command} 2>&1"), b"").out;
                    assert_data_eq!(printed.trim_end().to_string() + "\n", shown.trim_end().to_string() + "\n");
                }
            }
            _ => {}
        }
    }
}

#[test]
fn the_manual_tells_the_truth() {
    for page in pages() {
        run_blocks(&std::fs::read_to_string(page).unwrap(), |block| !needs_peers(block));
    }
}

#[test]
#[ignore = "needs GNU parallel, Python and Stockfish"]
fn the_pages_that_use_other_programs_tell_the_truth() {
    for page in pages().into_iter().map(|page| std::fs::read_to_string(page).unwrap()) {
        if page.split("```").skip(1).step_by(2).any(needs_peers) {
            run_blocks(&page, |_| true);
        }
    }
}

fn run_examples(command: &str) {
    let (help, folder) = (run(&format!("{command} --help")).ok(), furnished());
    let examples: Vec<&str> = help.lines().skip(3).map_while(|line| line.strip_prefix("  arbiter ")).collect();
    assert!((2..=3).contains(&examples.len()), "{help}");
    examples.into_iter().for_each(|example| drop(folder.run(example).ok()));
}

#[test]
#[ignore = "needs Stockfish"]
fn the_help_of_each_command_with_an_engine_starts_with_examples_that_work() {
    run_examples("analyse");
    run_examples("puzzles");
}

#[test]
fn each_help_starts_with_examples_that_work() {
    for command in [
        "",
        "check",
        "stats",
        "games",
        "moves",
        "position",
        "diagram",
        "filter",
        "fix",
        "names",
        "publish",
        "tree",
        "standings",
        "elo",
        "explain",
        "fields",
        "completions",
        "man",
    ] {
        run_examples(command);
        assert!(run(&format!("{command} -h")).ok().lines().count() <= 64, "{command}");
    }
}

#[test]
fn the_generated_pages_are_current() {
    let stored = |name: &str| std::fs::read_to_string(project().join("docs").join(name)).unwrap();
    assert_data_eq!(run("explain --markdown").ok(), file!["../../docs/findings.md": Text].raw());
    assert_data_eq!(run("fields --markdown").ok(), file!["../../docs/fields.md": Text].raw());
    assert_eq!(run("diagram games.pgn --game 1 --marked --size 320 --format svg").ok(), stored("images/opera.svg"));
}

#[test]
fn completions_and_man_pages_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}")).ok().contains("split-variations"), "{shell}");
    }
    let folder = Folder::new();
    folder.run("man -o man1").ok();
    assert!(
        folder.read("man1/arbiter-check.1").contains("pedantic") && folder.read("man1/arbiter.1").contains("diagram")
    );
}
