//! `tree`. `fixtures/tryouts/books.toml` has more.

use crate::support::{Folder, feed, game};

const TRANSPOSING: &str =
    "1. d4 Nf6 2. c4 e6 3. Nc3 1-0\n\n1. d4 Nf6 2. c4 e6 3. Nc3 0-1\n\n1. c4 e6 2. d4 Nf6 3. Nf3 1/2-1/2\n";

#[test]
fn a_position_has_the_same_moves_wherever_the_tree_starts_and_is_followed_up_once() {
    let last_moves = |options: &str| {
        let rows = feed(&format!("tree --format jsonl {options}"), TRANSPOSING).records();
        let last = rows.iter().filter(|row| row["move"] == "Nc3" || row["move"] == "Nf3");
        last.map(|row| format!("{} {}", row["move"].as_str().unwrap(), row["games"])).collect::<Vec<_>>()
    };
    for options in [
        "--depth 5",
        "--play 'd4 Nf6' --depth 3",
        "--play 'c4 e6 d4 Nf6'",
        "--from 'rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3'",
    ] {
        assert_eq!(last_moves(options), ["Nc3 2", "Nf3 1"], "{options}");
    }
    assert!(
        feed("tree --format pgn --min-games 1", TRANSPOSING)
            .ok()
            .replace('\n', " ")
            .contains("2... Nf6 {1 game: +0 =1 -0, transposes})")
    );
}

#[test]
fn the_score_is_the_movers_or_the_named_players() {
    let games = game("White=Xu|Black=Li|WhiteElo=2000|BlackElo=1800|Date=2021.01.01", "1. e4 e5 1-0");
    let figures = |options: &str| {
        ["score", "rating", "last_year"]
            .map(|name| feed(&format!("tree --format jsonl --play e4 {options}"), &games).field(name))
    };
    assert_eq!(figures(""), ["0.0", "1800", "2021"]);
    assert_eq!(figures("--player Xu"), ["100.0", "2000", "2021"]);
}

#[test]
fn what_cannot_be_shown_gets_a_plain_message() {
    let folder = Folder::new();
    folder.run("tree games.pgn --play 'e4 e4'").fails_saying("--play: 1... e4 is illegal");
    folder.run("tree games.pgn --from 8/8/8").fails_saying("--from: ");
    assert_eq!(folder.run("tree games.pgn --play h4").err, "no game reaches this position\n");
    folder.run("tree games.pgn --depth 1 -o book.bin").ok();
    let book = std::fs::read(folder.path("book.bin")).unwrap();
    let illegal = [&book[..8], &[0x0F, 0xFF], &book[10..]].concat();
    for (bytes, cause) in [
        (&book[..book.len() - 3], "ends inside entry"),
        (&illegal, "an illegal move"),
        (TRANSPOSING.as_bytes(), "no Polyglot book"),
    ] {
        folder.write("bad.bin", bytes);
        folder.run("tree bad.bin").fails_saying(cause);
    }
}

#[test]
fn variations_count_in_a_game_without_a_result_and_else_on_request() {
    let replies = |options: &str, result: &str| {
        let text = format!("1. e4 e5 (1... c5 2. Nf3) (1... c5 2. c3) (1... e5) {result}");
        let done = feed(&format!("tree --play e4 --format jsonl {options}"), text);
        [done.field("move"), done.field("games"), done.field("white_wins")].join(", ")
    };
    assert_eq!([replies("", "*"), replies("--main-line", "*")], ["c5 e5, 1 1, 0 0", "e5, 1, 0"]);
    assert_eq!([replies("", "1-0"), replies("--variations", "1-0")], ["e5, 1, 1", "c5 e5, 1 1, 0 1"]);
}

#[test]
fn a_book_is_never_empty_and_loses_no_entry_in_a_copy() {
    let folder = Folder::empty();
    folder.feed("tree --depth 1 -o none.bin", "1. e4 0-1").fails_saying("the book would have no move");
    folder.feed("tree -o lines.bin", "1. d4 *").ok();
    folder.feed("tree -o white.bin", "1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0").ok();
    let bytes = |name: &str| std::fs::read(folder.path(name)).unwrap();
    let entries = |arguments: &str| {
        folder.run(&format!("tree {arguments} -o copy.bin")).ok();
        bytes("copy.bin").len() / 16
    };
    assert_eq!(["white.bin", "white.bin --depth 3", "white.bin --play e4"].map(entries), [3, 2, 2]);
    folder.write("pasted.bin", [bytes("white.bin"), bytes("lines.bin"), bytes("white.bin")].concat());
    assert_eq!(entries("pasted.bin"), 4);
    assert!(!folder.path("none.bin").exists());
}
