//! `position`.

use serde_json::json;

use crate::support::{feed, run};

#[test]
fn a_fen_is_read_however_it_is_given() {
    let fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    let address = format!("'https://lichess.org/analysis/{}'", fen.replace(' ', "_"));
    for given in [fen, &format!("'{fen}'"), "6k1/5ppp/8/8/8/8/8/R3K3", &address] {
        assert_eq!(run(&format!("position --format json {given}")).json()["fen"], fen);
    }
    assert_eq!(feed("position --format json", fen).json()["fen"], fen);
}

#[test]
fn a_short_fen_is_told_from_a_missing_file() {
    assert!(run("position 'rnbqkbnr/pppppppp w'").with(1).contains("the placement has 2 of its 8 ranks"));
    run("position past/2024").fails_saying("past/2024");
}

#[test]
fn moves_are_played_first_and_count_towards_a_repetition() {
    let mate = run("position --format json --play '1. f3 e5 2. g4 Qh4'").json();
    assert_eq!(
        [&mate["end"], &mate["check"], &mate["checkers"], &mate["moves"]],
        [&json!("checkmate"), &json!(true), &json!(["h4"]), &json!([])]
    );
    assert_eq!(
        run("position startpos --format json --play 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8'").json()["end"],
        "threefold-repetition"
    );
    assert!(
        run("position startpos --play 'e4 e5 Bb6'")
            .with(1)
            .contains("2. Bb6 is illegal: neither bishop (c1, f1) can move to b6")
    );
}

#[test]
fn an_impossible_position_is_invalid_and_a_locked_one_is_dead() {
    assert!(run("position 8/8/8/8/8/8/8/K7 w").with(1).contains("Black has no king"));
    let locked = run("position --format json '4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K3 w'").json();
    assert_eq!([&locked["end"], &locked["cannot_mate"]], ["dead-position", "both"]);
}

#[test]
fn perft_divides_by_the_first_move() {
    let counted = run("position startpos --perft 3 --divide --format json").json();
    assert_eq!([&counted["perft"], &counted["divide"]["e2e4"]], [8902, 600]);
    assert_eq!(run("position '8/8/8/4B2b/6nN/8/5P2/2R1K2k w Q' --perft 1 --format json").json()["perft"], 34);
    assert_eq!(run("position startpos --perft 0 --format json").json()["perft"], 1);
}
