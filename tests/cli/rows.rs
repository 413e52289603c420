//! `games` and `moves`.

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::{Row, RowAccessor};

use crate::support::{Folder, corpus, feed, fixture, game, run};

#[test]
fn a_formula_is_neutralised_but_results_and_numbers_are_not() {
    let input = game("White==cmd()|Black=a, \\\"b\\\"|Diff=-12|Result=1-0", "1. e4 1-0");
    let csv = |flags: &str| feed(&format!("games --format csv --columns white,black,Diff,result {flags}"), &input).ok();
    assert_eq!(csv(""), "white,black,Diff,result\n'=cmd(),\"a, \"\"b\"\"\",-12,1-0\n");
    assert!(csv("--exact").contains("\n=cmd(),"));
}

#[test]
fn tags_are_normalised() {
    let row = |tags: &str, column: &str| feed("games --format jsonl", game(tags, "1. e4 *")).field(column);
    assert_eq!(row("Date=????.??.??|UTCDate=2024.03.09", "date"), "2024-03-09");
    assert_eq!(row("Termination=time_lord won by resignation", "termination"), "resignation");
    let speeds =
        ["40/7200:3600", "10+0.05", "180+2", "-", "?"].map(|control| row(&format!("TimeControl={control}"), "speed"));
    assert_eq!(speeds, ["classical", "ultrabullet", "blitz", "correspondence", "unknown"]);
}

#[test]
fn openings_are_named_by_position() {
    assert_eq!(feed("games --format jsonl", "1. Nf3 Nc6 2. e4 e5 3. Bb5 *").field("opening"), "Ruy Lopez");
}

#[test]
fn each_dialect_of_evaluation_is_turned_to_whites_side() {
    let evals = |movetext: &str| feed("moves --format jsonl", game("Event=?", movetext)).field("eval");
    assert_eq!(evals("1. e4 {[%eval 0.17]} e5 {[%eval -0.4]} *"), "17 -40");
    assert_eq!(evals("1. e4 {+0.13/12 0.29s} e5 {-0.20/11 0.3s} *"), "13 20");
    assert_eq!(evals("1. e4 {[%eval 87,20]} e5 {[%eval 90,19]} *"), "87 90");
    assert_eq!(evals("1. e4 {[%eval 87,20]} e5 {[%eval -90,19]} *"), "87 90");
}

#[test]
fn time_spent_counts_the_increment_and_is_never_negative() {
    let rows = run("moves games.pgn --game 7 --format jsonl");
    assert_eq!(rows.field("time_spent"), "null null 3.0 7.0 11.0 1.0 1.0");
    assert_eq!(rows.field("mate_in"), "null null null null null 1 null");
    let given_time = game("TimeControl=60+0", "1. e4 {[%clk 0:01:00]} e5 2. d4 {[%clk 0:01:15]} *");
    assert_eq!(feed("moves --format jsonl", given_time).field("time_spent"), "null null 0.0");
}

#[test]
fn moves_leaves_out_invalid_games_and_says_so() {
    let done = run("moves scoresheets.pgn --format jsonl");
    assert!(done.records().iter().all(|row| row["game"] == 2) && done.err.contains("left out 2 games"));
}

#[test]
fn parquet_is_typed() {
    let folder = Folder::new();
    folder.run("moves games.pgn --game 7 --columns ply,san,check,clock,eval -o moves.parquet").ok();
    let rows: Vec<_> = SerializedFileReader::try_from(folder.path("moves.parquet").as_path())
        .unwrap()
        .get_row_iter(None)
        .unwrap()
        .map(|row| row.unwrap().to_string())
        .collect();
    assert_eq!((rows.len(), rows[6].as_str()), (7, "{ply: 7, san: \"Qxf7#\", check: true, clock: 171.0, eval: null}"));
}

#[test]
fn the_boards_of_parquet_are_those_of_text() {
    let folder = Folder::new();
    folder.write("variants.pgn", fixture("variants.pgn"));
    for selection in ["games.pgn variants.pgn", "games.pgn variants.pgn --where capture"] {
        folder.run(&format!("moves {selection} --columns ply,board -o boards.parquet")).ok();
        let reader = SerializedFileReader::new(std::fs::File::open(folder.path("boards.parquet")).unwrap()).unwrap();
        let digits = |row: Row| row.get_bytes(1).unwrap().data().iter().map(|number| format!("{number:x}")).collect();
        let boards: Vec<String> = reader.get_row_iter(None).unwrap().map(|row| digits(row.unwrap())).collect();
        assert!(boards.len() > 10);
        assert_eq!(
            boards.join(" "),
            folder.run(&format!("moves {selection} --columns board --format jsonl")).field("board")
        );
    }
}

/// Each pattern's mate, and a mate that just misses it.
const PATTERNS: [(&str, &str, &str); 10] = [
    ("back-rank", "R5k1/5ppp/8/8/8/8/8/4K3 b", "R5k1/5pp1/8/8/8/3B4/8/4K3 b"),
    ("smothered", "6rk/5Npp/8/8/8/8/8/4K3 b", "6rk/5Np1/8/8/8/3B4/8/4K3 b"),
    ("arabian", "7k/7R/5N2/8/8/8/8/4K3 b", "7k/7Q/5N2/8/8/8/8/4K3 b"),
    ("anastasia", "8/4N1pk/8/8/8/8/8/4K2R b", "8/5Kpk/8/8/8/8/8/7R b"),
    ("boden", "2kr4/3p4/B7/8/5B2/8/8/4K3 b", "2kr4/3p4/B7/8/5Q2/8/8/4K3 b"),
    ("epaulette", "3rkr2/8/4Q3/8/8/8/8/4K3 b", "3rk3/8/4Q3/8/8/8/8/4KR2 b"),
    ("dovetail", "8/8/3q4/2pk4/4Q3/5K2/8/8 b", "8/8/3q4/3k4/4Q3/5K2/8/2R5 b"),
    ("hook", "4R3/4kp2/5N2/4P3/8/8/8/4K3 b", "4R3/4kp2/5N2/4K3/8/8/8/8 b"),
    ("scholars", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#", "1. e4 e5 2. Nf3 Nc6 3. Ng5 a6 4. Qh5 Nf6 5. Qxf7#"),
    ("fools", "1. f3 e5 2. g4 Qh4#", "1. f4 e6 2. g4 Be7 3. a3 Bh4#"),
];

#[test]
fn each_mate_pattern_has_a_near_miss() {
    let folder = Folder::new();
    for (name, mate, near_miss) in PATTERNS {
        for (input, fits) in [(mate, true), (near_miss, false)] {
            let row = folder.feed("games --format jsonl", input);
            assert_eq!(
                (row.field("end"), row.field("mate_pattern").contains(name)),
                ("checkmate".into(), fits),
                "{input}"
            );
        }
    }
}

#[test]
fn unusual_mates_are_told_apart() {
    let mate = |fen: &str, san: &str| {
        let row = feed("games --format jsonl", game(&format!("FEN={fen}"), &format!("{san} *")));
        ["mate_piece", "mate_square", "mate_check", "mate_by"].map(|column| row.field(column)).join(" ")
    };
    assert_eq!(mate("4rkr1/4p1p1/8/8/8/8/8/4K2R w K", "O-O"), "rook f1 direct castling");
    assert_eq!(mate("6k1/P4ppp/8/8/8/8/8/4K3 w", "a8=R"), "rook a8 direct promotion");
    assert_eq!(mate("RN4k1/5ppp/8/8/8/8/8/4K3 w", "Nc6"), "rook a8 discovered null");
    assert_eq!(mate("R1N3k1/5ppp/8/8/8/8/8/4K3 w", "Ne7"), "knight e7 double null");
    assert_eq!(mate("8/8/R7/R2Pp2k/R7/8/8/4K3 w - e6", "dxe6"), "null null null null");
    assert_eq!(mate("8/8/7p/R2Pp2k/7p/5K2/8/6R1 w - e6", "dxe6"), "rook a5 discovered en-passant");
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn mate_patterns_agree_with_the_themes_of_the_puzzles_in_the_corpus() {
    let path = corpus().join("positions/lichess-puzzles.csv");
    let rows = run(&format!("games --format jsonl --columns mate_pattern,Themes '{}'", path.display())).records();
    let has = |row: &serde_json::Value, column: &str, word: &str| {
        row[column].as_str().is_some_and(|words| words.contains(word))
    };
    // A few puzzles end in mate without any theme that says so.
    let mates = || rows.iter().filter(|row| has(row, "Themes", "mateIn"));
    for (name, theme) in [
        ("back-rank", "backRankMate"),
        ("smothered", "smotheredMate"),
        ("anastasia", "anastasiaMate"),
        ("hook", "hookMate"),
    ] {
        assert!(mates().any(|row| has(row, "Themes", theme)));
        assert_eq!(mates().find(|row| has(row, "mate_pattern", name) != has(row, "Themes", theme)), None);
    }
}

#[test]
fn a_question_about_evaluations_or_clocks_that_no_game_has_says_so() {
    let warning = |arguments: &str| feed(arguments, "1. e4 {[%clk 0:01:00]} e5 *").err;
    for arguments in ["moves --where blunder", "games --columns white_accuracy", "filter --has evals"] {
        assert!(warning(arguments).starts_with("warning: no game has evaluations"), "{arguments}");
    }
    assert!(feed("stats --per move --columns 'mean(clock)'", "1. e4 *").err.contains("no game has clocks"));
    assert_eq!([warning("moves"), warning("moves --columns clock")], ["", ""]);
}
