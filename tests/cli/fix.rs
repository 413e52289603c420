//! `fix`.

use snapbox::{assert_data_eq, file};

use crate::support::{Folder, corpus, feed, fixture, game, run};

const MOVES: &str = "games --format csv --columns uci";

#[test]
fn each_kind_of_slip_is_repaired() {
    let (folder, sound) = (Folder::new(), run("filter games.pgn --game 5 --width 0").ok());
    let slips = [
        ("Qe7", "Re7"),
        ("Bb7", "Bb6"),
        ("Bd6", "Bd3"),
        ("Rac8", "Rc8"),
        ("Rac8", "Rdc8"),
        ("15. O-O", "15. O-O-O"),
        ("Bc7", "8c7"),
        ("a6 8. b4", "b4 8. a6"),
        ("Qe7", "Qe7 Qe7"),
        ("13. Bd3 Rd8", "13. Bd3 Rd8 13. Bd3 Rd8"),
        ("Bxe5 17.", "17."),
        ("Rh3", "Rh3 26. Ke4 Ke5"),
        ("Bd6 9. Bb2 O-O 10. Qd2 Qe7 11. Bd3 dxc4 12. Bxc4", "Bd3 9. Bb2 O-O 10. Qd2 Qe7 11. Bd3 dxc4 12. Nxc4"),
    ];
    for (right, wrong) in slips {
        let damaged = sound.replace(right, wrong);
        assert_eq!(folder.feed("check", &damaged).status, 1, "{wrong}");
        let fixed = folder.feed("fix --guess", damaged).ok();
        assert!(fixed.contains("{arbiter:"));
        assert_eq!(folder.feed(MOVES, fixed).ok(), folder.feed(MOVES, &sound).ok(), "{wrong}");
    }
}

#[test]
fn a_doubtful_repair_waits_for_guess() {
    let text = game("Event=?", "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 *");
    assert_eq!(feed("fix", &text).with(1), text);
    assert!(feed("fix --guess", &text).ok().contains("{arbiter: the record had Nd2}"));
    let folder = Folder::new();
    assert_eq!(folder.feed("fix --rejects bad.pgn", &text).with(1), "");
    assert_eq!(folder.read("bad.pgn"), text);
}

#[test]
fn an_illegal_move_that_was_really_played_stays() {
    let through_check = game("FEN=4k3/8/b7/8/8/8/7P/4K2R w K - 0 1", "1. O-O Bxf1 2. Kxf1 Ke7 3. h4 *");
    for text in [game("Termination=illegal move", "1. e4 e5 2. Ke3 0-1"), through_check] {
        let done = feed("fix --guess", &text);
        assert!(done.err.contains("played"), "{}", done.err);
        assert_eq!(done.with(1), text);
    }
}

#[test]
fn a_loose_game_becomes_standard_and_keeps_its_result() {
    let loose =
        "[round \"1\"][Round \"2\"][Result \"1:0\"][Note \"a \"b\"\"]\n1.f2-f3?! e5+ (1…e6 ;solid\n) 5.g4 Dh4 1:0";
    let fixed = feed("fix --language de", loose).ok();
    assert_data_eq!(&fixed, file!["snapshots/fix-standard.txt"].raw());
    assert_eq!(feed("fix", &fixed).ok(), fixed);
    assert_eq!(feed("check --pedantic --format jsonl", &fixed).field("code"), "wrong-result");
}

#[test]
fn in_place_replaces_only_when_everything_was_read() {
    let folder = Folder::new();
    let expected = folder.run("fix scoresheets.pgn").ok();
    folder.run("fix --in-place scoresheets.pgn missing.pgn").fails_saying("no file was replaced");
    folder.run("fix --in-place scoresheets.pgn --game 1").fails_saying("takes no selectors");
    assert_eq!(folder.read("scoresheets.pgn"), fixture("scoresheets.pgn"));
    folder.run("fix --in-place .").ok();
    assert_eq!([folder.read("scoresheets.pgn"), folder.read("positions.epd")], [expected, fixture("positions.epd")]);
    assert_eq!(folder.list(".").len(), 4);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ARBITER_CORPUS")]
fn fixing_the_corpus_again_changes_nothing_and_leaves_no_fault_of_form() {
    let (corpus, folder) = (corpus(), Folder::new());
    let folders = ["annotated", "engine", "online", "peers", "studies", "tournament"]
        .map(|folder| format!("'{}'", corpus.join(folder).display()));
    folder.run(&format!("fix {} -o once.pgn --rejects bad.pgn", folders.join(" "))).with(1);
    assert!(folder.run("fix once.pgn").ok() == folder.read("once.pgn"));
    let codes = folder.run("check --pedantic --format jsonl once.pgn").field("code");
    for code in [
        "tag-roster",
        "non-canonical-move",
        "missing-check-mark",
        "non-standard-syntax",
        "long-line",
        "wrong-move-number",
        "false-check",
    ] {
        assert!(!codes.contains(code), "{code}");
    }
}

#[test]
fn a_move_of_black_is_numbered_after_any_annotation() {
    let fixed = feed("fix", "1. e4! e5 2. Nf3 {best} Nc6 3. Bb5 (3. Bc4) a6 4. Ba4 Nf6 *").ok();
    assert!(fixed.contains("1. e4 $1 1... e5 2. Nf3 {best} 2... Nc6 3. Bb5 (3. Bc4) 3... a6 4. Ba4 Nf6 *"), "{fixed}");
}

#[test]
fn the_diff_turns_the_input_into_the_output() {
    let (folder, sound) = (Folder::new(), run("fix games.pgn").ok());
    let untidy = sound.replace("O-O ", "0-0 ").replace("[Site ", "[Site  ").replace(" 12. ", "\n12. ");
    let (diff, mut old, mut new) =
        (folder.feed("fix --diff", &untidy).ok(), untidy.lines().zip(1..).peekable(), Vec::new());
    for line in diff.lines().skip(2) {
        match line.split_at(1) {
            ("@", heading) => {
                let numbers: Vec<usize> =
                    heading.split(['-', ',', '+', ' ']).filter_map(|it| it.parse().ok()).collect();
                new.extend(
                    std::iter::from_fn(|| old.next_if(|&(_, number)| number < numbers[0])).map(|(line, _)| line),
                );
                assert_eq!(new.len() + 1, numbers[2], "{line}");
            }
            ("+", added) => new.push(added),
            (mark, known) => {
                assert_eq!(old.next().unwrap().0, known);
                new.extend((mark == " ").then_some(known));
            }
        }
    }
    new.extend(old.map(|(line, _)| line));
    assert_eq!(new.join("\n") + "\n", sound);
}
