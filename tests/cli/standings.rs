//! `standings` and `elo`.

use crate::support::{Folder, corpus, feed, fixture, game};

const EVERYTHING: &str =
    "--format csv --crosstable --columns rank,player,rating,points,BH-C1,FB,SB,KS,DE,WON,BPG,PS,rating_change";

/// Each game is `round white black result`, and has a move unless `!` follows.
fn games(event: &str, games: &[&str]) -> String {
    let one = |written: &&str| {
        let words: Vec<&str> = written.split(' ').collect();
        let tags = format!("{event}|Round={}|White={}|Black={}|Result={}", words[0], words[1], words[2], words[3]);
        game(&tags.replace('_', " "), &format!("{} {}", if words.len() > 4 { "" } else { "1. e4" }, words[3]))
    };
    games.iter().map(one).collect()
}

#[test]
fn each_fault_of_an_event_is_named_with_its_line() {
    let round_robin = ["1 A B 1-0", "1 C D 1-0", "2 A C 1-0", "2 B D 1-0", "3 A D 1-0"];
    for (last, words) in [
        ("2 B C 1-0", ":41: warning: B plays twice in round 2, also at <stdin>:25; this game counts in round 3"),
        ("3 B C *", ":41: warning: B – C: the game is not finished"),
        ("3 A D 1-0", ":41: warning: A – D: the game is a copy of that at <stdin>:33"),
        ("3 A D 1-0", ":1: warning: a round robin would have 1 game more between B and C"),
        ("3 b C 1-0", ":41: warning: `b` looks like `B` of <stdin>:1"),
    ] {
        let done = feed("standings --strict", games("Event=Cup", &round_robin) + &games("Event=Cup", &[last]));
        assert!(done.err.contains(words), "{}", done.err);
        done.with(1);
    }
    let done = feed("standings", game("White=A|Black=B|Round=1", "1. f3 e5 2. g4 Qh4# 1-0"));
    assert!(done.err.contains(":1: warning: A – B: ") && done.err.contains("counts as written"), "{}", done.err);
}

#[test]
fn a_report_that_was_written_gives_the_same_standings() {
    let swiss = [
        "1 A B 1-0",
        "1 C D 0-1 !",
        "1 E bye 1-0 !",
        "2 D A 1/2-1/2",
        "2 E C 0-0",
        "2 ? B 1/2-1/2 !",
        "3 A E 1-0",
        "3 B D 1/2-1/2 !",
    ];
    let folder = Folder::empty();
    folder.write("swiss.pgn", games("Event=Open|Date=2026.02.27", &swiss));
    folder.write("club.pgn", fixture("club.pgn"));
    for name in ["swiss", "club"] {
        folder.run(&format!("standings {name}.pgn -o {name}.trf.gz")).ok();
        let [games, report] =
            ["pgn", "trf.gz"].map(|kind| folder.run(&format!("standings {name}.{kind} {EVERYTHING}")).ok());
        assert_eq!(games, report);
    }
    assert_eq!(folder.run("elo club.trf.gz").ok(), folder.run("elo club.pgn").ok());
    folder.run("check club.trf.gz").fails_saying("`arbiter standings`");
}

#[test]
fn a_report_in_a_code_page_reads_the_same_and_a_bad_one_ranks_nothing() {
    let report = feed("standings --format trf", fixture("club.pgn").replace("Bishop", "Läufer, Jörg")).ok();
    let legacy: Vec<u8> = report.replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    assert_eq!(feed("standings", legacy).ok(), feed("standings", &report).ok());
    feed("standings", report.replacen(" w 1", " w 2", 1)).fails_saying("<stdin>: line 5, column 99");
}

#[test]
fn events_of_other_names_or_other_years_get_a_table_each() {
    let events = ["Event=Cup|Date=2023.12.30", "Event=Open|Date=2024.01.02", "Event=Cup|Date=2024.12.30"];
    let text = events.map(|event| games(event, &["1 A B 1-0"])).concat();
    let done = feed("standings --format jsonl", &text);
    assert_eq!(done.field("event"), "Cup (2023-12) Cup (2023-12) Cup (2024-12) Cup (2024-12) Open Open");
    feed("standings --format trf", &text).fails_saying("one event");
}

#[test]
fn teams_are_ranked_by_their_matches() {
    let boards = |round: u32, [home, away]: [&str; 2], results: [&str; 2]| {
        games(&format!("WhiteTeam={home}|BlackTeam={away}"), &[&format!("{round} {home}1 {away}1 {}", results[0])])
            + &games(
                &format!("WhiteTeam={away}|BlackTeam={home}"),
                &[&format!("{round} {away}2 {home}2 {}", results[1])],
            )
    };
    let text = boards(1, ["X", "Y"], ["1-0", "1/2-1/2"])
        + &boards(2, ["Y", "Z"], ["1-0", "0-1"])
        + &boards(3, ["Z", "X"], ["1-0", "1-0"]);
    let options = "standings --teams --crosstable --format csv --columns team,MP,GP";
    assert_eq!(feed(options, &text).ok(), "team,1,2,3,MP,GP\nX,×,1½,1,3.0,2.5\nY,½,×,2,2.0,2.5\nZ,1,0,×,1.0,1.0\n");
    assert_eq!(feed(options, feed("standings --format trf", &text).ok()).ok(), feed(options, &text).ok());
    feed(options, fixture("club.pgn")).fails_saying("no teams");
}

/// A report of four teams of two, whose players have these rounds, and then further lines.
fn team_report(rounds: [&str; 8], lines: &str) -> String {
    let player = |(rounds, number): (&str, usize)| {
        let round = |round: &str| format!("{:>6} {} {}", &round[..1], &round[1..2], &round[2..]);
        format!("001 {number:4}      P{number:<74}{}\n", rounds.split(' ').map(round).collect::<String>())
    };
    let team = |(name, first): (&str, usize)| format!("013 {name:32}{first:4} {:4}\n", first + 1);
    let players: String = rounds.into_iter().zip(1..).map(player).collect();
    let teams: String = ["A", "B", "C", "D"].into_iter().zip((1..).step_by(2)).map(team).collect();
    format!("012 Cup\n092 Team Swiss\n{players}{teams}{lines}")
}

#[test]
fn a_report_gives_teams_their_empty_chairs_byes_forfeits_and_own_points() {
    // In round 1, A and B draw with a board by default, and neither C nor D comes. In round 2, A beats C.
    let rounds = ["3w0 5w1", "0-+ 6b=", "1b1 0--", "0-- 0--", "7w- 1b0", "8b- 2w=", "5b- 0--", "6w- 0--"];
    let table = |lines: &str| {
        let rows = feed("standings --teams --format csv --columns team,MP,GP", team_report(rounds, lines)).ok();
        rows.lines().skip(1).collect::<Vec<_>>().join(" ").replace(".0", "")
    };
    assert_eq!(table(""), "A,3,2.5 B,1,1 C,0,0.5 D,0,0");
    assert_eq!(table("330 -+   2   2   4\n362 TW 3.0   TD 1.0\n"), "A,4,2.5 D,3,2 B,1,1 C,0,0.5");
    assert_eq!(table("320  1.0  1.5       2\n240 H   2    4\n"), "A,3,2.5 B,2,2.5 D,1,1 C,0,0.5");
    assert_eq!(table("802   4 D        1    1.0    3 b  0.0   HPB    1.0\n"), "A,3,2.5 B,1,1 D,1,1 C,0,0.5");
    assert_eq!(table("299    -3.0  -2.0    0    1\n212 GPTS,MPvGP,BH\n"), "B,1,1 C,0,0.5 A,0,0.5 D,0,0");
    feed("standings --teams", team_report(rounds, "330 +-   2   1   4\n"))
        .fails_saying(":15: by other lines, A has played");
    feed("standings --teams", team_report(rounds, "202 SSSC\n")).fails_saying(":15: the tie-break `SSSC` is not known");
}

#[test]
fn other_points_rank_and_stay_in_a_report_that_is_written() {
    let text = games("Event=Cup", &["1 A B 1-0", "2 C A 1-0", "3 B C 1/2-1/2"]);
    let report = feed("standings --points 3,1,0 --format trf", &text).ok();
    assert_eq!(feed("standings --strict --format jsonl", &report).field("points"), "4.0 3.0 1.0");
    let usual = feed("standings --points 1,0.5,0 --format trf", &report).ok();
    assert_eq!(feed("standings --strict --format jsonl", &usual).field("points"), "1.5 1.0 0.5");
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn each_team_of_fides_sample_beside_the_corpus_has_the_totals_of_its_own_line() {
    let report = std::fs::read_to_string(corpus().join("../events/teams-2026.trf")).unwrap();
    let totals = |line: &str| format!("{},{},{}", line[8..40].trim(), line[54..60].trim(), line[61..67].trim());
    let mut wanted: Vec<String> = report.lines().filter(|line| line.starts_with("310 ")).map(totals).collect();
    let table = feed("standings --teams --format csv --columns team,MP,GP", &report).ok();
    let mut rows: Vec<&str> = table.lines().skip(1).collect();
    wanted.sort();
    rows.sort_unstable();
    assert_eq!((rows.len(), rows), (50, wanted.iter().map(String::as_str).collect()));
}

#[test]
fn a_name_stays_text_on_the_page() {
    let page = feed("standings --crosstable --format html", games("Event=<b>", &["1 <i>A B 1-0"])).ok();
    assert!(page.contains("&#60;i&#62;A") && !page.contains("<b>") && !page.contains("<i>"));
}

#[test]
fn ratings_and_standings_know_the_same_players() {
    let with_id = |id: u32, written: &str| games(&format!("WhiteFideId={id}"), &[written]);
    let text = with_id(1, "1 Xu,_Yi B 1/2-1/2") + &with_id(2, "2 Xu,_Yi B 1/2-1/2") + &with_id(1, "3 Yi_Xu B 1/2-1/2");
    for command in ["elo", "standings --columns player,games,fide_id"] {
        let done = feed(&format!("{command} --format jsonl"), &text);
        assert_eq!([done.field("games"), done.field("fide_id")], ["3 2 1", "null 1 2"], "{command}");
    }
}

#[test]
fn forfeits_are_left_out_of_ratings_unless_the_file_is_a_list_of_results() {
    let done = feed("elo --format jsonl", games("Event=?", &["1 A B 1-0 !", "2 A B 1/2-1/2", "3 A B *"]));
    assert_eq!((done.field("games"), done.err.as_str()), ("1 1".into(), "left out 1 forfeit and 1 unfinished game\n"));
    let list = games("Event=?", &["1 A B 1-0 !", "2 A B 1/2-1/2 !"]);
    assert_eq!(feed("elo --format jsonl --anchor B=2000", &list).field("rating"), "2190.85 2000.0");
    assert_eq!(feed("elo --format jsonl --matches", &list).field("elo"), "190.85 -190.85");
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn each_players_points_in_the_corpus_are_those_that_the_ratings_expect() {
    let path = corpus().join("engine/redqueen.pgn");
    let rows = feed(&format!("elo --format jsonl '{}'", path.display()), "").records();
    let number = |row: &serde_json::Value, name: &str| row[name].as_f64().unwrap();
    let host = rows.iter().find(|row| row["games"] == 270).unwrap();
    for row in rows.iter().filter(|row| row["games"] == 10) {
        let expected = 10.0 / (1.0 + 10f64.powf((number(host, "rating") - number(row, "rating")) / 400.0));
        assert!((expected - number(row, "points")).abs() < 0.001, "{row}");
    }
}
