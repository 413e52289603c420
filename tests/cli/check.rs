//! `check`: its formats, statuses and warnings.

use snapbox::{assert_data_eq, file};

use crate::support::{Folder, feed, fixture, game, run};

const PINNED: &str = "[White \"Ünal\"]\n[Black \"=1+1\"]\n[Site \"https://example.org/1\"]\n\n{é} 1. d4 e6 2. c4 Bb4+ 3. Nc3 a6 4. Ne4 *\n";

#[test]
fn a_finding_has_its_place_in_characters_and_all_its_fields() {
    assert_data_eq!(
        feed("check --no-suggest --format jsonl", PINNED).with(1),
        file!["snapshots/check-finding.txt"].raw()
    );
}

#[test]
fn each_format_spells_the_finding() {
    let spelt = ["human", "short", "github", "csv"]
        .map(|format| feed(&format!("check --no-suggest --format {format}"), PINNED).with(1));
    assert_data_eq!(spelt.join("\n"), file!["snapshots/check-formats.txt"].raw());
}

#[test]
fn warnings_fail_only_a_strict_run_and_can_be_ignored() {
    let status = |flags: &str| feed(&format!("check {flags}"), "1. e4+ e5 *").status;
    assert_eq!([status(""), status("--strict"), status("--strict --ignore false-check")], [0, 1, 0]);
    run("check --ignore piece-pinned games.pgn").fails_saying("only warnings can be ignored");
}

#[test]
fn kings_put_in_the_centre_after_a_draw_are_no_play() {
    let warnings = |last: &str| {
        feed("check --format jsonl", game("FEN=8/8/3k4/8/8/8/4r3/4K3 w - - 0 60", &format!("60. Kxe2 {last} 1/2-1/2")))
            .field("code")
    };
    assert_eq!([warnings("Ke5"), warnings("Ke7")], ["", "play-after-end"]);
}

#[test]
fn output_is_the_same_at_any_thread_count_and_on_any_instruction_set() {
    let folder = Folder::new();
    folder.write("big.pgn", (fixture("games.pgn") + &fixture("scoresheets.pgn")).repeat(150));
    (0..80).for_each(|number| folder.write(&format!("many/{number}.pgn"), fixture("scoresheets.pgn")));
    for command in
        ["check --no-suggest", "games --format csv", "stats --format json --by player", "filter --skip 700 --limit 900"]
    {
        let output = |isa: &str, threads: u32| {
            folder.shell(&format!("ARBITER_ISA={isa} arbiter {command} -j {threads} big.pgn many"), b"").out
        };
        let expected = output("plain", 1);
        assert!(expected.len() > 1000);
        assert!(output("portable", 2) == expected && output("", 7) == expected, "{command}");
    }
}

#[test]
fn control_characters_never_reach_the_output_raw() {
    let input = game("White=\x1b[2J\u{9b}evil\x07", "1. e4 {\x1b]0;x\x07} \u{202e}K\x1b[31m *");
    for command in [
        "check",
        "check --format short",
        "check --format jsonl",
        "games",
        "games --format csv",
        "stats --include-invalid --by player",
    ] {
        let done = feed(command, &input);
        assert!(
            done.out.contains("evil") && !(done.out + &done.err).contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']),
            "{command}"
        );
    }
}

#[test]
fn a_file_alone_suggests_check() {
    run("games.pgn").fails_saying("arbiter check games.pgn");
}

#[test]
fn the_first_bad_games_get_a_search_on_any_number_of_threads() {
    let padding = crate::support::fixture("games.pgn");
    let folder = crate::support::Folder::empty();
    folder.write("a.pgn", format!("{padding}\n[Event \"?\"]\n1. e4 e5 2. Bf3 Nc6 3. Nxe5 Nxe5 *\n\n").repeat(503));
    let [alone, together] = [1, 4].map(|threads| folder.run(&format!("check a.pgn --format jsonl -j{threads}")));
    assert_eq!(alone.out, together.out);
    assert_eq!(alone.field("suggestion_certain"), "true ".repeat(500) + "false false false");
    assert_eq!((alone.field("suggestion").matches("Nf3").count(), alone.field("unsearched")), (503, "3".into()));
    assert!(folder.run("check a.pgn --format short").out.contains("--suggest-all also searches the 3 later ones"));
    assert_eq!(folder.run("check a.pgn --format jsonl --suggest-all").field("unsearched"), "0");
}
