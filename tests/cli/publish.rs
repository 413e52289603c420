//! Bulletins: a round's results and games, and the standings after it.

use crate::support::{Folder, feed, fixture, run};

/// The cells of each row of the table under a heading.
fn table(markdown: &str, heading: &str) -> Vec<Vec<String>> {
    let below = markdown.split_once(&format!("## {heading}\n")).unwrap().1.lines();
    let rows = below.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|')).skip(2);
    rows.map(|row| row.trim_matches('|').split('|').map(|cell| cell.trim().into()).collect()).collect()
}

#[test]
fn a_bulletin_has_the_standings_after_its_round_whatever_games_are_printed() {
    let points =
        feed("standings --round 1-2 --system round-robin --columns player,points --format csv", fixture("club.pgn"))
            .ok();
    for selectors in ["", "--player Rook"] {
        let bulletin = feed(&format!("publish --round 2 --standings {selectors}"), fixture("club.pgn")).ok();
        assert!(
            bulletin.starts_with("# Club championship\n") && bulletin.contains("Round robin of 4 players in 2 rounds")
        );
        assert_eq!(table(&bulletin, "Round 2").len(), 2);
        assert_eq!(table(&bulletin, "Standings after round 2").len(), 4);
        for (row, expected) in table(&bulletin, "Cross-table").iter().zip(points.lines().skip(1)) {
            let (name, points) = expected.split_once(',').unwrap();
            assert_eq!((row[1].as_str(), row[6].parse::<f64>()), (name, points.parse()));
        }
    }
}

#[test]
fn an_event_without_a_printed_game_gets_no_table() {
    let games = fixture("club.pgn") + "\n" + &fixture("club.pgn").replace("Club championship", "Cup");
    let bulletin = feed("publish --standings --tag Event=Cup", games).ok();
    assert!(bulletin.starts_with("# Cup\n") && !bulletin.contains("Club"));
}

#[test]
fn every_format_has_the_tables_and_options_of_ranking_need_them() {
    let folder = Folder::new();
    folder.write("club.pgn", fixture("club.pgn"));
    for format in ["html", "latex", "markdown"] {
        assert!(
            folder
                .run(&format!("publish club.pgn --round 3 --standings --format {format}"))
                .ok()
                .contains("Standings after round 3")
        );
    }
    folder.run("standings club.pgn --crosstable -o wall.pdf").ok();
    assert!(std::fs::read(folder.path("wall.pdf")).unwrap().starts_with(b"%PDF"));
    folder.run("publish club.pgn --tiebreaks SB").fails_saying("--standings");
}

#[test]
fn a_guess_gets_the_command_or_the_option_that_does_the_job() {
    for (guess, advice) in [
        ("merge a.pgn b.pgn", "arbiter filter a.pgn b.pgn"),
        ("dedupe a.pgn", "--unique"),
        ("convert a.cbh", "arbiter filter"),
        ("search a.pgn", "--where"),
        ("diagram startpos --flip", "--orientation black"),
    ] {
        run(guess).fails_saying(advice);
    }
}
