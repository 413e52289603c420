//! `stats`.

use serde_json::json;

use crate::support::{Folder, corpus, feed, fixture, game, run};

#[test]
fn the_totals_of_the_bundled_games() {
    let stats = run("stats games.pgn --format json").json();
    let figures =
        ["games", "plies", "white_wins", "draws", "black_wins", "checkmates"].map(|name| stats[name].as_u64().unwrap());
    assert_eq!(figures, [7, 239, 5, 1, 1, 5]);
    assert_eq!([&stats["length"]["median"], &stats["white_score"]], [36.0, 0.7857]);
    assert_eq!(
        stats["castling"],
        json!({"white": {"kingside": 2, "queenside": 2}, "black": {"kingside": 1, "queenside": 0}})
    );
    assert_eq!([&stats["records"]["longest_game"]["game"], &stats["records"]["biggest_upset"]["rating_gap"]], [5, 140]);
}

#[test]
fn forfeits_score_but_stay_out_of_lengths_performance_and_records() {
    let played = |result: &str| {
        game(&format!("White=A|Black=B|WhiteElo=2000|BlackElo=1800|Result={result}"), &format!("1. e4 e5 {result}"))
    };
    let input =
        played("1-0") + &played("1/2-1/2") + &game("White=A|Black=C|WhiteElo=2000|BlackElo=2800|Result=1-0", "1-0");
    let stats = feed("stats --by player --format json", input).json();
    let player =
        ["games", "points", "average_opponent", "performance"].map(|name| stats["groups"][0][name].as_f64().unwrap());
    assert_eq!(player, [3.0, 2.5, 1800.0, 1993.0]);
    assert_eq!([&stats["length"]["count"], &stats["records"]["biggest_upset"]], [&json!(2), &json!(null)]);
}

#[test]
fn an_engine_match_gets_its_elo_difference() {
    let games = |result: &str, count| game("White=new|Black=old", &format!("1. e4 {result}")).repeat(count);
    let row =
        feed("stats --by player --top 1 --format jsonl", games("1-0", 40) + &games("1/2-1/2", 40) + &games("0-1", 20));
    assert_eq!(["player", "elo", "elo_low", "elo_high"].map(|name| row.field(name)), ["new", "70.4", "18.5", "125.7"]);
}

#[test]
fn groups_can_be_chosen_sorted_and_cut() {
    assert_eq!(
        run("stats games.pgn --by line:2 --min-games 2 --format csv").ok().lines().nth(1),
        Some("1. e4 e5,5,4,1,0,0,0.9,33.6")
    );
    assert_eq!(run("stats games.pgn --by year,tag:Site --top 2 --format jsonl").field("Site"), "London Berlin");
    assert_eq!(run("stats games.pgn --by white --sort losses --top 1 --format jsonl").field("white"), "Rotlewi, Gersz");
    assert_eq!(run("stats games.pgn --profile reti --format jsonl").field("color"), "white");
    let games = |flag: &str| run(&format!("stats scoresheets.pgn --format jsonl {flag}")).field("games");
    assert_eq!([games(""), games("--include-invalid")], ["1", "3"]);
}

const PER_MOVE: &str = "--per move --by 'piece,late=(ply > 20)' \
    --columns 'mean(cp_loss / 7),min(clock),max(material),percentile(ply, 90),distinct(to)'";

fn assert_parts_merge_into_the_whole(folder: &Folder, inputs: &[String]) {
    assert_parts_merge(folder, inputs, "--by player,opening --format json");
    assert_parts_merge(folder, inputs, &format!("{PER_MOVE} --format json"));
}

fn assert_parts_merge(folder: &Folder, inputs: &[String], options: &str) {
    let whole = folder.run(&format!("stats {options} {}", inputs.join(" "))).ok();
    folder.command("mkdir -p parts").output().unwrap();
    for (number, input) in inputs.iter().enumerate() {
        folder.run(&format!("stats {options} {input} --save parts/{number}.json")).ok();
    }
    let mut parts: Vec<String> = (0..inputs.len()).map(|number| format!("parts/{number}.json")).collect();
    for seed in 0..3 {
        fastrand::Rng::with_seed(seed).shuffle(&mut parts);
        assert!(folder.run(&format!("stats --merge {} --format json", parts.join(" "))).ok() == whole);
    }
}

#[test]
fn saved_parts_merge_in_any_order_ties_included() {
    let folder = Folder::new();
    folder.write("parts/twin.pgn", fixture("games.pgn"));
    assert_parts_merge_into_the_whole(&folder, &["parts/twin.pgn", "games.pgn", "scoresheets.pgn"].map(String::from));
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn saved_parts_of_the_corpus_merge_into_the_whole() {
    let folders = ["online", "tournament", "annotated", "engine", "studies", "peers"];
    let inputs = folders.map(|folder| format!("'{}'", corpus().join(folder).display()));
    assert_parts_merge_into_the_whole(&Folder::new(), &inputs);
}

#[test]
fn version_1_of_the_saved_format_opens_whole() {
    let (folder, saved) = (Folder::new(), fixture("stats/v1.json"));
    folder.write("old.json", &saved);
    assert_eq!(
        folder.run("stats --merge old.json --format json").ok(),
        folder.run("stats games.pgn --by player --format json").ok()
    );
    folder.write("new.json", saved.replace("\"version\":1", "\"version\":4"));
    folder.run("stats --merge new.json").fails_saying("from a newer arbiter");
    folder.run("stats --merge games.pgn").fails_saying("games.pgn: this is not a file written by");
    folder.run("stats games.pgn --save other.json").ok();
    folder.run("stats --merge old.json other.json").fails_saying("other.json: it was saved with other");
}

#[test]
fn only_the_newest_version_is_written() {
    let folder = Folder::new();
    folder.run("stats games.pgn --save all.json").ok();
    assert!(folder.read("all.json").starts_with(r#"{"format":"arbiter-stats","version":3,"#));
}

#[test]
fn version_2_of_the_saved_format_opens_whole() {
    let folder = Folder::new();
    for (name, options) in [("v2.json", PER_MOVE), ("v2-profile.json", "--profile Anderssen")] {
        folder.write("old.json", fixture(&format!("stats/{name}")));
        assert_eq!(folder.run("stats --merge old.json").ok(), folder.run(&format!("stats games.pgn {options}")).ok());
    }
}

#[test]
fn a_profile_of_version_1_merges_with_one_of_version_2() {
    let folder = Folder::new();
    folder.write("1.json", fixture("stats/v1-profile.json"));
    folder.write("2.json", fixture("stats/v2-profile.json"));
    folder.write("twin.pgn", fixture("games.pgn"));
    let whole = folder.run("stats games.pgn twin.pgn --profile Anderssen --sort games").ok();
    for parts in ["1.json 2.json", "2.json 1.json"] {
        assert_eq!(folder.run(&format!("stats --merge {parts}")).ok(), whole);
    }
}

#[test]
fn a_profile_has_the_same_figures_on_a_screen_and_on_a_page() {
    let pgn = game(
        "White=A|Black=B|Date=2024.03.09",
        "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Ba6 {[%eval -4.0] [%clk 0:00:07]} 0-1",
    );
    for format in ["human", "html"] {
        let profile = feed(&format!("stats --profile A --format {format}"), pgn.clone()).ok();
        for figure in ["+0 =0 -1", "As White", "2024-03", "50.0%", "0-9", "100.0%"] {
            assert!(profile.contains(figure), "{format} lacks {figure}: {profile}");
        }
    }
}

#[test]
fn the_report_keeps_names_as_text_and_needs_nothing_else() {
    let page =
        feed("stats --by player --format html", game("White=<script>alert(1)</script>|Black=B", "1. e4 1-0")).ok();
    assert!(page.contains("&#60;script&#62;alert(1)") && !page.contains("<script") && !page.contains("http"));
}

#[test]
fn a_named_player_has_the_figures_of_a_side_unless_players_are_listed() {
    let games = game("White=Xu|Black=Li|WhiteElo=2000|BlackElo=1000", "1. e4 e5 2. Nf3 1-0");
    let field = |options: &str, name| feed(&format!("stats --format jsonl --player Li {options}"), &games).field(name);
    assert_eq!(field("--by eco --columns 'e=mean(elo)'", "e"), "1000.0");
    assert_eq!([field("--by eco", "score"), field("--by eco --per game", "score")], ["0.0", "1.0"]);
    assert_eq!(field("--per move --by color", "color"), "black");
    assert_eq!(field("--by player", "player"), "Li Xu");
}

const ANALYSED: &str = "1. e4 e5 2. Nf3 {[%eval 0.2]} Qg5 {[%eval 9]} 3. d3 {[%eval 0] [%clk 0:00:12]} (3. Nxg5) 1-0";

#[test]
fn a_profile_says_what_to_work_on_and_keeps_it_when_it_is_saved() {
    let folder = Folder::empty();
    folder.write("a.pgn", game("White=A|Black=B", ANALYSED));
    folder.write("r.pgn", "1. e4 e5 (1... c5 2. c3) 2. Bc4 *");
    let screen = folder.run("stats a.pgn --profile A --repertoire r.pgn").ok();
    let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("motif times opening 10-29 hanging piece 1 1 1"), "{screen}");
    assert!(words.contains("line times expected 1. e4 e5 2. Nf3 1 Bc4"), "{screen}");
    folder.write("old.json", fixture("stats/v3-profile.json"));
    assert_eq!(folder.run("stats --merge old.json").ok(), screen);
    let page = folder.run("stats --merge old.json --format html").ok();
    assert!(page.contains("3. d3 missed 3. Nxg5") && page.contains("<li><b>100.0%</b> in 1 game"), "{page}");
}

#[test]
fn a_key_that_is_a_square_is_drawn_on_a_board() {
    let folder = Folder::empty();
    folder.write("a.pgn", "1. e4 d5 2. exd5 Qxd5 *");
    let screen = folder.run("stats a.pgn --per move --by to").ok();
    assert!(screen.contains(&format!("\n5 {:21}    3██\n4 {:28}    1▒▒\n", "", "")), "{screen}");
    let page = folder.run("stats a.pgn --per move --by color,to --format html").ok();
    assert!(page.contains("moves by to, black") && page.contains(r#"title="d5: 2">2<"#), "{page}");
}
