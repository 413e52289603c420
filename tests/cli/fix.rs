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
#[ignore = "needs ARBITER_CORPUS"]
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

const OPERA: &str = "filter games.pgn --white Morphy";

fn copies() -> Folder {
    let folder = Folder::new();
    for name in ["white.pgn", "black.pgn"] {
        folder.write(name, fixture(&format!("copies/{name}")));
    }
    folder
}

#[test]
fn two_copies_make_one_game_with_a_comment_wherever_they_differ() {
    let folder = copies();
    for order in ["white.pgn black.pgn", "black.pgn white.pgn"] {
        let joined = folder.run(&format!("fix --copies {order}")).ok();
        assert_eq!(folder.feed(MOVES, &joined).ok(), folder.feed(MOVES, folder.run(OPERA).ok()).ok());
        for word in ["Be4}", "Qb5}", "N5}", "Nd7}", "Kd8}", "stops"] {
            assert!(joined.contains(word), "{word} in {joined}");
        }
    }
}

#[test]
fn copies_that_cannot_be_paired_are_named_and_nothing_is_lost() {
    let folder = copies();
    folder.run("fix --copies white.pgn games.pgn").fails_saying("white.pgn has 1 game and games.pgn has 7");
    let other = folder.run("filter games.pgn --game 5").ok();
    folder.write("other.pgn", &other);
    let done = folder.run("fix --copies white.pgn other.pgn");
    assert!(done.err.contains("white.pgn:1") && done.err.contains("other.pgn:1"), "{}", done.err);
    let kept = done.with(1);
    assert!(kept.contains(folder.read("white.pgn").trim()) && kept.contains(other.trim()));
}

#[test]
fn copies_that_differ_in_two_legal_moves_stay_in_doubt() {
    let folder = Folder::empty();
    folder.write("a.pgn", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. d3 Be7 5. O-O O-O 6. a3 d6 *");
    folder.write("b.pgn", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. d3 Be7 5. O-O O-O 6. h3 d6 *");
    let done = folder.run("fix --copies a.pgn b.pgn");
    assert!(done.err.contains("1 in doubt"), "{}", done.err);
    let joined = done.with(1);
    assert!(joined.contains("a3") && joined.contains("h3"));
}

#[test]
fn copies_are_one_game_only_with_the_same_players_and_sure_only_with_the_same_result() {
    let folder = Folder::empty();
    let record =
        |tags: &str, result: &str| crate::support::game(tags, &format!("1. a4 h5 2. Ra3 Rh6 3. Rh3 Ra6 {result}"));
    folder.write("a.pgn", record("White=Xu, Yi|Black=Polgar, Judit", "1-0"));
    for (tags, result, games, status) in [
        ("White=Yi Xu|Black=Polgr, J", "1-0", 1, 0),
        ("White=Xu, Yi|Black=Polgar, Susan", "1-0", 2, 1),
        ("White=Xu, Yi|Black=?", "0-1", 1, 1),
    ] {
        folder.write("b.pgn", record(tags, result));
        let written = folder.run("fix --guess --copies a.pgn b.pgn").with(status);
        assert_eq!(written.matches("[White ").count(), games, "{tags}");
    }
}

#[test]
fn what_both_copies_legally_agree_on_stays_however_senseless() {
    let (folder, moves) =
        (Folder::empty(), "1. d4 Nc6 2. e3 f5 3. b3 Nxd4 4. Bd2 c5 5. Qe2 c4 6. exd4 h6 7. Qh5+ g6 8. Bc1 b6");
    folder.write("a.pgn", format!("{moves} 9. Bxc4 Nf6 10. Qd1 *"));
    folder.write("b.pgn", format!("{moves} 9. Bxc5 Nf6 10. Qd1 *"));
    for other in ["a.pgn", "b.pgn"] {
        let done = folder.run(&format!("fix --copies a.pgn {other}"));
        assert!(!done.err.contains("doubt"), "{}", done.err);
        assert_eq!(folder.feed(MOVES, done.ok()).ok(), folder.feed(MOVES, folder.read("a.pgn")).ok());
    }
}

#[test]
fn a_slip_that_both_copies_share_is_mended_without_new_moves() {
    let (folder, moves) =
        (Folder::empty(), "1. d4 g6 2. c4 Bg7 3. Nc3 a5 4. Nf3 cxd4 5. Nxd4 Nc6 6. e3 Nf6 7. Be2 O-O *");
    folder.write("a.pgn", moves);
    folder.write("b.pgn", moves);
    let mended = folder.run("fix --guess --copies a.pgn b.pgn").ok();
    assert_eq!(folder.feed(MOVES, mended).ok(), folder.feed(MOVES, moves.replace("a5", "c5")).ok());
}

#[test]
fn certain_repairs_are_made_in_a_game_that_still_fails() {
    let (folder, text) =
        (Folder::empty(), "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. e3 Bd6 5. Bd4 O-O 6. O-O c5 7. c4 Nc6 *\n\n");
    let done = folder.feed("fix", text);
    assert!(done.err.contains(":1:44: repaired: 5. Bd4 was probably Bd3"), "{}", done.err);
    assert!(done.err.contains("error[ambiguous-move]") && done.err.contains("3. Nd2 may be Nbd2 ("));
    assert_eq!(done.with(1), text.replace("Bd4", "Bd3 {arbiter: the record had Bd4}"));
    folder.feed("fix --rejects bad.pgn", text).with(1);
    assert_eq!(folder.read("bad.pgn"), text);
}

#[test]
fn garbled_words_are_evidence_for_moves() {
    let (folder, sound) = (Folder::new(), run(&format!("{OPERA} --strip comments,nags,variations --width 0")).ok());
    let slips = [("Nf3", "N3"), ("Qb3", "Qb33"), ("Bxf3", "BxN"), ("Rd1", "Kd7"), ("Bg5", "8g5"), ("Qe7", "Qc7")];
    let damaged = slips.iter().fold(sound.clone(), |text, (right, wrong)| text.replacen(right, wrong, 1));
    let fixed = folder.feed("fix --guess", damaged).ok();
    assert_eq!(folder.feed(MOVES, fixed).ok(), folder.feed(MOVES, &sound).ok());
}

#[test]
fn the_search_says_where_it_gave_up() {
    let text = format!("1. e4 e5 2. Nf3 Nc6 3. {}*\n\n", "Kh8 Ka1 Qh1 Ra8 ".repeat(15));
    let done = feed("fix --guess", &text);
    assert!(done.err.contains("gave up at move 3"), "{}", done.err);
    assert_eq!(done.with(1), text);
}

#[test]
fn descriptive_notation_under_a_heading_is_written_in_any_language() {
    let book =
        "Müller - Schäfer, Runde 3\n\n1. P-K4 P-K4 2. Kt-KB3 Kt - QB3 3. B-Kt5 P-QR3 4. B x Kt QPxB 5. Castles *";
    let fixed = feed("fix --to-language de", book).ok().replace('\n', " ");
    assert!(fixed.contains(r#"[Round "3"] [White "Müller"] [Black "Schäfer"]"#), "{fixed}");
    assert!(fixed.contains("{Müller - Schäfer, Runde 3} 1. e4 e5 2. Sf3 Sc6 3. Lb5 a6 4. Lxc6 dxc6 5. O-O *"));
}
