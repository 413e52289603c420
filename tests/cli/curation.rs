//! Keeping an archive in order. `fixtures/tryouts/curation.toml` has more.

use crate::support::{Folder, feed, game, run};

fn column(games: &str, name: &str) -> String {
    feed(&format!("games --format jsonl --columns {name}"), games).field(name)
}

#[test]
fn unknown_values_sort_last_either_way_and_the_window_follows_the_sort() {
    let games =
        ["WhiteElo=1800", "WhiteElo=?", "WhiteElo=2100", "WhiteElo=900"].map(|tag| game(tag, "1. e4 *")).concat();
    let sorted = |options: &str| column(&feed(&format!("filter {options}"), &games).ok(), "white_elo");
    assert_eq!(sorted("--sort white_elo"), "900 1800 2100 null");
    assert_eq!(sorted("--sort -white_elo"), "2100 1800 900 null");
    assert_eq!(sorted("--sort 'result,-white_elo / 1000' --skip 1 --limit 2"), "1800 900");
    feed("filter --sort whiet_elo", &games).fails_saying("white_elo");
}

#[test]
fn sorted_games_are_split_and_sorted_rows_keep_their_heading() {
    let folder = Folder::new();
    folder.run("filter games.pgn --sort -plies --split-every 4 -o parts/").ok();
    let whole = folder.run("filter games.pgn --sort -plies").ok();
    assert_eq!(folder.read("parts/0001.pgn") + &folder.read("parts/0002.pgn"), whole);
    let (rows, sorted) = (folder.read("puzzles.csv"), folder.run("filter puzzles.csv --sort -game").ok());
    assert!(sorted.lines().eq(rows.lines().take(1).chain(rows.lines().skip(1).collect::<Vec<_>>().into_iter().rev())));
}

#[cfg(unix)]
#[test]
fn a_sort_that_cannot_finish_leaves_the_old_output_and_no_other_file() {
    let folder = Folder::new();
    folder.write("out/year.pgn", "old");
    let sort = "arbiter filter --sort white -o out/year.pgn";
    folder.shell(&format!("ulimit -f 1; {sort} games.pgn"), b"").fails_saying("cannot write a temporary file in out");
    let endless = format!("while cat games.pgn; do :; done | timeout -s INT 1 {sort}");
    assert_eq!(folder.shell(&endless, b"").status, 124);
    assert_eq!((folder.list("out"), folder.read("out/year.pgn")), (vec!["year.pgn".into()], "old".into()));
}

#[test]
fn each_copy_is_kept_or_set_aside_as_it_was_and_the_table_says_why() {
    let folder = Folder::new();
    let cut = folder.run("filter games.pgn --min-plies 30 --cut 24").ok();
    folder.write("cut.pgn", &cut);
    let options =
        "--unique=similar --keep best --duplicates d.pgn --duplicates-table d.jsonl --set-tag Note=x --log log.csv";
    let kept = folder.run(&format!("filter cut.pgn games.pgn {options}")).ok();
    assert_eq!(kept, folder.run("filter games.pgn --set-tag Note=x").ok());
    assert_eq!(folder.read("d.pgn"), cut);
    assert_eq!(folder.read("log.csv").lines().filter(|row| row.starts_with("games.pgn,")).count(), 7);
    assert!(!folder.read("log.csv").contains("cut.pgn"));
    let first = r#"{"file":"cut.pgn","game":1,"kept_file":"games.pgn","kept_game":1,"why":"same players, and one is cut short","kept_for":"more moves","dropped":true}"#;
    assert_eq!(folder.read("d.jsonl").lines().next(), Some(first));
    assert_eq!(folder.run("filter -c cut.pgn games.pgn --unique=similar --keep best --skip 2").ok(), "5\n");
}

#[test]
fn a_likely_copy_that_is_kept_is_listed_with_why() {
    let folder = Folder::empty();
    let games =
        ["Site=https://a.org/1", "Site=https://a.org/2"].map(|site| game(&format!("White=Xu|{site}"), "1. e4 *"));
    for sameness in ["players", "similar"] {
        let count =
            folder.feed(&format!("filter -c --unique={sameness} --duplicates-table d.csv"), games.concat()).ok();
        let row = "<stdin>,2,<stdin>,1,same players and moves,another address,false";
        assert_eq!((count.as_str(), folder.read("d.csv").lines().nth(1)), ("2\n", Some(row)));
    }
}

#[test]
fn a_later_whole_game_takes_the_place_of_its_stump_in_every_form_of_filter() {
    let folder = Folder::new();
    let stump = folder.run("filter games.pgn --game 1 --cut 24").ok();
    folder.write("stump.pgn", &stump);
    let filter = |options: &str| folder.run(&format!("filter stump.pgn games.pgn --unique=similar {options}")).ok();
    assert_eq!(filter(""), folder.run("filter games.pgn").ok());
    assert_eq!([filter("--invert"), filter("-c"), filter("-c --invert")], [&stump, "7\n", "1\n"]);
}

#[test]
fn the_best_copy_is_sorted_and_logged_with_the_tags_that_it_gains() {
    let folder = Folder::empty();
    let games = [
        game("Event=Gems|White=Xu|Black=Lee", "1. e4 {Best by test.} e5 1-0"),
        game("Event=Cup|Round=2|White=Ash|Black=Elm", "1. d4 d5 1-0"),
        game("Event=Cup|Round=1|White=Xu, Yi|Black=Li|WhiteElo=2100", "1. e4 e5 1-0"),
    ];
    folder.write("names.csv", "Lee,Li\n");
    let options = "--rename names.csv --unique --keep best --sort round --set-tag 'Title={white}' --log log.csv";
    let kept = folder.feed(&format!("filter {options}"), games.concat()).ok();
    let first =
        game("Event=Cup|White=Xu, Yi|Black=Li|Round=1|WhiteElo=2100|Title=Xu, Yi", "1. e4 {Best by test.} e5 1-0");
    assert!(kept.starts_with(&first) && kept.matches("[Event ").count() == 2, "{kept}");
    let log = folder.read("log.csv");
    for change in ["Event,,Gems,Cup", "White,,Xu,\"Xu, Yi\"", "Black,,Lee,Li", "Round,,,1", "WhiteElo,,,2100"] {
        assert_eq!(log.matches(&format!("<stdin>,1,tag,{change}\n")).count(), 1, "{change} in {log}");
    }
}

#[test]
fn the_table_of_names_may_be_edited_in_a_spreadsheet() {
    let folder = Folder::empty();
    folder.write("a.pgn", ["White==Tal, M", "White==Tal,M", "White==Tal,M"].map(|tag| game(tag, "*")).concat());
    folder.run("names a.pgn -o names.csv").ok();
    assert_eq!(
        folder.read("names.csv"),
        "old,new,old_games,new_games,reason,old_years,new_years\n\"'=Tal, M\",\"'=Tal,M\",1,2,spacing,,\n"
    );
    assert_eq!(column(&folder.run("filter a.pgn --rename names.csv").ok(), "white"), "=Tal,M =Tal,M =Tal,M");
    folder.write("names.csv", "\u{FEFF}sep=;\r\nreason;Old;New\r\nx;=Tal, M;\r\n;=Tal,M;Tal, Mikhail\r\n");
    assert_eq!(
        column(&folder.run("filter a.pgn --rename names.csv").ok(), "white"),
        "=Tal, M Tal, Mikhail Tal, Mikhail"
    );
    folder.run("filter a.pgn --rename names.csv --log names.csv").fails_saying("both an input and the output");
}

#[test]
fn a_table_without_rows_renames_nobody() {
    let folder = Folder::new();
    folder.run("names games.pgn -o names.csv").ok();
    assert_eq!(folder.run("filter games.pgn --rename names.csv").ok(), folder.run("filter games.pgn").ok());
}

#[test]
fn fix_logs_repairs_tags_and_spellings() {
    let folder = Folder::empty();
    let tags = "Event=?|Site=?|Date=2024-3-9|Round=?|White=?|Black=?|Result=*";
    folder.feed("fix --log log.csv", game(tags, "1. e4 e5 2. Nf3 Nc6 3. Be4 Bc5 4. 0-0 Nf6 5. Bxf7+ *")).ok();
    let rows = ["repair,,5,Be4,Bc4", "tag,Date,,2024-3-9,2024.03.09", "spelling,,7,0-0,O-O"];
    assert_eq!(
        folder.read("log.csv"),
        format!("file,game,change,tag,ply,old,new\n{}", rows.map(|row| format!("<stdin>,1,{row}\n")).concat())
    );
}

#[test]
fn a_baseline_survives_sorting_and_rewrapping_and_counts_what_is_gone() {
    let folder = Folder::new();
    folder.run("check scoresheets.pgn -o known.jsonl").with(1);
    let against = |options: &str| {
        let done = folder.feed(
            "check --baseline known.jsonl --format jsonl",
            folder.run(&format!("filter scoresheets.pgn {options}")).ok(),
        );
        (done.records().last().unwrap()["baseline"].to_string(), done.records().len(), done.status)
    };
    assert_eq!(against("--sort -white --width 30"), (r#"{"new":0,"known":2,"gone":0}"#.into(), 1, 0));
    assert_eq!(against("--game 1"), (r#"{"new":0,"known":1,"gone":1}"#.into(), 1, 0));
    assert_eq!(against("scoresheets.pgn --game 1"), (r#"{"new":1,"known":1,"gone":1}"#.into(), 2, 1));
    folder.run("check games.pgn --baseline games.pgn").fails_saying("games.pgn: line 1 is no finding");
}

#[test]
fn games_are_selected_by_a_finding_and_written_as_bare_moves() {
    assert_eq!(
        run("filter scoresheets.pgn --finding piece-pinned --format uci").ok(),
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 b2b4 c5b4\n"
    );
    let study = game("FEN=4k3/8/8/8/8/8/8/4K2R w K - 0 1", "1. O-O *");
    assert_eq!(feed("filter --format uci", study).ok(), "fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1\n");
}
