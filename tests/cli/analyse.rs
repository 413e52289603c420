//! `analyse` with the scripted engine of `fixtures/engine.sh`. `fixtures/tryouts/engines.toml` has the tests with Stockfish.

use crate::support::{Done, Folder, fixture};

const FOOLS_MATE: &str = "1. f3 e5 2. g4 Qh4# 0-1\n\n";

fn with_games(text: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("engine.sh", fixture("engine.sh"));
    folder.write("a.pgn", text);
    folder
}

fn analyse(folder: &Folder, variables: &str, arguments: &str) -> Done {
    folder.shell(&format!("{variables} arbiter analyse -j1 --engine sh --engine-arg engine.sh {arguments}"), b"")
}

#[test]
fn a_blunder_is_explained_and_the_fields_read_it_back() {
    let folder = with_games(FOOLS_MATE);
    analyse(&folder, "", "a.pgn -o b.pgn").ok();
    let written = folder.read("b.pgn").replace('\n', " ");
    assert!(written.contains("[Analysis \"Script 1, 300000 nodes\"]"), "{written}");
    assert!(written.contains("Allows Qh4 mate; Nc3 was better."), "{written}");
    let errors = folder.run("moves b.pgn --where blunder --columns san,nags,best,allowed --format csv").ok();
    assert_eq!(errors, "san,nags,best,allowed\ng4,$4,Nc3,mate mateIn1\n");
}

#[test]
fn a_second_run_asks_nothing_about_the_games_and_changes_nothing() {
    let folder = with_games(FOOLS_MATE);
    analyse(&folder, "", "a.pgn -o b.pgn").ok();
    assert_eq!(analyse(&folder, "DIE_AT='*moves*'", "b.pgn").ok(), folder.read("b.pgn"));
}

#[test]
fn an_engine_that_keeps_dying_ends_the_run_and_the_next_goes_on_from_there() {
    let folder = with_games(&format!("{FOOLS_MATE}1. d4 d5 *\n"));
    let whole = analyse(&folder, "", "a.pgn").ok();
    analyse(&folder, "DIE_AT='*d2d4*'", "a.pgn -o b.pgn").fails_saying("out of memory");
    assert!(!folder.path("b.pgn").exists());
    assert_eq!(folder.run("filter --count b.pgn.partial").ok(), "1\n");
    analyse(&folder, "DIE_AT='*f2f3*'", "a.pgn -o b.pgn").ok();
    assert_eq!(folder.read("b.pgn"), whole);
    assert!(!folder.path("b.pgn.partial").exists());
}

#[test]
fn games_that_were_finished_with_other_options_are_analysed_again() {
    let folder = with_games(&format!("{FOOLS_MATE}1. d4 d5 *\n"));
    analyse(&folder, "DIE_AT='*d2d4*'", "a.pgn -o b.pgn").fails_saying("out of memory");
    analyse(&folder, "", "a.pgn -o b.pgn --nodes 5").ok();
    assert_eq!(folder.read("b.pgn").matches("Script 1, 5 nodes").count(), 2);
}

#[test]
fn an_invalid_game_is_passed_on_as_it_was() {
    let invalid = "1. e4 e5 2. Ke3 *\n";
    assert!(analyse(&with_games(&format!("{FOOLS_MATE}{invalid}")), "", "a.pgn").with(1).contains(invalid));
}

#[test]
fn a_suite_gets_a_row_for_each_position() {
    let folder = with_games("");
    folder.write(
        "a.epd",
        "4k3/8/8/8/8/8/P7/4K3 w - - bm a4; id \"one\";\n4k3/8/8/8/8/8/P7/4K3 w - - am a4; id \"two\";\n",
    );
    assert_eq!(analyse(&folder, "", "a.epd --format jsonl").field("solved"), "true false");
}

#[test]
fn a_wrong_engine_or_option_is_named() {
    let folder = with_games(FOOLS_MATE);
    folder.run("analyse a.pgn --engine no-such-engine").fails_saying("there is no engine `no-such-engine`");
    analyse(&folder, "", "a.pgn --engine-option Hahs=1").fails_saying("has no option `Hahs`");
    analyse(&folder, "", "a.pgn --engine-option \"$(printf 'Hash=1\\nquit')\"").fails_saying("must be one line");
}

#[test]
fn a_puzzle_reads_back_from_each_format_with_its_solution_and_its_source() {
    let folder = with_games(&format!("[White \"Ash\"]\n[Black \"Birch\"]\n\n{FOOLS_MATE}"));
    for file in ["p.csv", "p.pgn", "p.epd"] {
        folder.run(&format!("puzzles a.pgn --engine sh --engine-arg engine.sh -o {file}")).ok();
        folder.run(&format!("diagram {file} -o sheet.html")).ok();
        let sheet = folder.read("sheet.html");
        assert!(sheet.contains("1. Black to move") && sheet.contains("Qh4# (Ash – Birch)"), "{file}: {sheet}");
    }
    assert!(folder.read("p.csv").contains(",g2g4 d8h4,mate mateIn1 oneMove opening,"));
    let of_white = folder.run("puzzles a.pgn --engine sh --engine-arg engine.sh --player Ash").ok();
    assert_eq!(of_white.lines().count(), 1);
}
