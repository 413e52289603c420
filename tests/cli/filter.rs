//! `filter`, and the selectors of every command.

use snapbox::{assert_data_eq, file};

use crate::support::{Folder, feed, fixture, game, run};

const SELECTIONS: [(&str, &str); 25] = [
    ("--player RETI", "4"),
    ("--player 'A Anderssen'", "2 3"),
    ("--white anderssen --black dufresne", "3"),
    ("--result 0-1,draw", "5 6"),
    ("--min-elo 1400 --max-elo 1700", "7"),
    ("--since 1852 --until 1907-12", "1 3 5 6"),
    ("--eco B10-B19", "4"),
    ("--opening evans", "3"),
    ("--speed blitz", "7"),
    ("--tag 'Site ~ ^(V|P)' --tag 'Result = 1-0'", "1 4"),
    ("--tag 'BlackElo > 999'", "7"),
    ("--min-plies 33 --max-plies 45", "1 2 6"),
    ("--end none", "5 6"),
    ("--mate scholars", "7"),
    ("--moves '1. e4 e5 2. Nf3'", "1 3"),
    ("--position 'r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b'", "3"),
    ("--position '????????/????????/????????/????????/k???????/????????/????????/????????'", ""),
    ("--position '????????/????????/????????/????????/K???????/????????/????????/????????'", "6"),
    ("--material KQRBNPPPPPvKRBPPPPPPP", "1"),
    ("--has variations,comments", "1"),
    ("--has evals", "7"),
    ("--verdict invalid", ""),
    ("--game 2,6-", "2 6 7"),
    ("--result 1-0 --skip 1 --limit 2", "2 3"),
    ("--sample 0", ""),
];

#[test]
fn each_selector_and_its_inverse_hold_every_game_once() {
    let folder = Folder::new();
    for (flags, games) in SELECTIONS {
        assert_eq!(folder.run(&format!("games games.pgn --format jsonl {flags}")).field("game"), games, "{flags}");
        let others: Vec<&str> =
            ["1", "2", "3", "4", "5", "6", "7"].into_iter().filter(|game| !games.contains(game)).collect();
        assert_eq!(
            folder.run(&format!("filter games.pgn --format jsonl --invert {flags}")).field("game"),
            others.join(" "),
            "{flags}"
        );
    }
}

#[test]
fn a_sample_repeats_for_its_seed() {
    let (folder, input) = (Folder::new(), fixture("games.pgn").repeat(300));
    let sample = |flags: &str| folder.feed(&format!("games --format jsonl --sample 10% {flags}"), &input).field("game");
    assert!((150..270).contains(&sample("").split(' ').count()));
    assert!(sample("--seed 1 -j 1") == sample("--seed 1 -j 4") && sample("--seed 1") != sample("--seed 2"));
}

#[test]
fn a_limit_stops_reading() {
    assert_eq!(Folder::new().shell("yes '[Event \"?\"] 1. e4 *' | arbiter filter --limit 3 --count", b"").ok(), "3\n");
}

#[test]
fn games_and_rows_are_copied_unchanged() {
    for text in [
        fixture("games.pgn"),
        fixture("games.pgn").replace('\n', "\r\n"),
        fixture("puzzles.csv"),
        fixture("positions.epd"),
    ] {
        assert_eq!(feed("filter", &text).ok(), text);
    }
}

#[test]
fn rows_keep_their_operations_and_become_games_only_when_asked() {
    assert_eq!(run("filter positions.epd --format epd").ok(), fixture("positions.epd"));
    let games = run("filter puzzles.csv --game 3 --format pgn").ok();
    assert!(games.contains("[SetUp \"1\"]\n[FEN ") && games.ends_with("\n2. g4 Qh4# *\n\n"), "{games}");
}

#[test]
fn duplicates_are_known_however_the_names_are_spelt() {
    let input = [
        ("White=Xu, Yi|Black=B", "1. e4 e5 *"),
        ("White=XU,Y|Black=B", "1.e4 {again} e7e5 *"),
        ("White=Xu,Yang|Black=B", "1. e4 e5 *"),
        ("White=Jussupow|WhiteFideId=7|Black=B", "1. d4 *"),
        ("White=Yusupov|WhiteFideId=7|Black=B", "1. d4 *"),
        ("White=Yusupov|WhiteFideId=8|Black=B", "1. d4 *"),
        ("White=A|Black=B", "1-0"),
        ("White=A|Black=B", "1-0"),
    ];
    let (folder, input) = (Folder::new(), input.map(|(tags, moves)| game(tags, moves)).concat());
    assert_eq!(
        folder.feed("filter --format jsonl --unique --duplicates again.pgn", &input).field("game"),
        "1 3 4 6 7 8"
    );
    assert_eq!(folder.run("games again.pgn --format jsonl").field("white"), "XU,Y Yusupov");
    assert_eq!(folder.feed("filter --format jsonl --unique=moves", &input).field("game"), "1 4 7 8");
}

const ANNOTATED: &str = "[White \"A\"]\n[PlyCount \"3\"]\n\n{Start} 1. e4! {[%clk 0:01:00] good [%eval 0.3]} (1. d4 d5 (1... Nf6)) 1... e5 2. Nf3 1-0\n";

#[test]
fn edits_and_conversions() {
    let folder = Folder::new();
    folder.write("names.csv", "old;new\nA;Doe, A\n");
    let edits = [
        "--strip clocks,nags",
        "--strip evals,variations,tags",
        "--strip comments --cut 1",
        "--keep-tags White --rename names.csv --set-tag Round=2 --add-opening",
        "--strip comments,tags --split-variations",
        "--strip comments,tags --notation long --width 20",
        "--strip comments,tags --notation uci",
        "--strip comments,tags --notation figurine",
        "--strip comments,tags --to-language de",
        "--format epd",
        "--format fen",
        "--cut 1 --format jsonl",
    ];
    let outputs = edits
        .map(|flags| format!("$ {flags}\n{}\n", folder.feed(&format!("filter {flags}"), ANNOTATED).ok().trim_end()));
    assert_data_eq!(outputs.concat(), file!["snapshots/filter-edits.txt"].raw());
}

#[test]
fn merging_undoes_splitting() {
    let merged = feed("filter --merge", feed("filter --split-variations", ANNOTATED).ok()).ok();
    assert!(
        merged
            .replace('\n', " ")
            .contains("{Start} 1. e4 $1 {[%clk 0:01:00] good [%eval 0.3]} (1. d4 d5 (1... Nf6)) 1... e5 2. Nf3 *"),
        "{merged}"
    );
}

#[test]
fn every_notation_reads_back_as_the_same_games() {
    let (folder, rows) = (Folder::new(), "games --format csv --columns uci,result");
    for (written, read) in [
        ("--notation long", ""),
        ("--notation uci", ""),
        ("--notation figurine", ""),
        ("--to-language ru", "--language ru"),
    ] {
        let text = folder.run(&format!("filter games.pgn {written}")).ok();
        assert_eq!(folder.feed(&format!("{rows} {read}"), text).ok(), run(&format!("{rows} games.pgn")).ok());
    }
}

#[test]
fn a_split_has_safe_names_and_few_open_files() {
    let folder = Folder::new();
    folder
        .feed(
            "filter --split-by Event -o odd",
            ["../../up", "a/b", "A/B", ""].map(|event| game(&format!("Event={event}"), "1. e4 *")).concat(),
        )
        .ok();
    assert_eq!(folder.list("odd"), ["A_B-2.pgn", "a_b.pgn", "unknown.pgn", "up.pgn"]);
    folder.write("big.pgn", fixture("games.pgn").repeat(100));
    folder.shell("ulimit -n 32; arbiter filter big.pgn --split-every 3 -o 'parts/{}.pgn.gz'", b"").ok();
    assert_eq!((folder.list("parts").len(), folder.run("filter parts").ok()), (234, folder.read("big.pgn")));
}

#[test]
fn a_new_start_may_mend_a_game_but_not_break_one() {
    feed("filter --compute-tag FEN=fen", "1. e4 e5 *")
        .fails_saying("game 1 at line 1 would be invalid with these tags");
    let mended = feed("filter --set-tag 'FEN=4k3/8/8/8/8/8/8/R3K3 w - - 0 1'", "1. Ra8+ *").ok();
    feed("check", mended).ok();
}
