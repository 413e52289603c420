//! Commands on databases that the tests' own writers have made.

use super::{Bench, csv_of};
use crate::chess::game::{Game, Layout};
use crate::chess::notation::Language;
use crate::chess::replay::game;
use crate::commands::{Report, filter, games};
use crate::run::output::Sink;
use crate::sources::databases::testing::{GAMES, Sample};
use crate::sources::databases::{chessbase_writer, scid_writer};
use crate::sources::input::Input;

/// The same games in each format.
fn samples(games: &[&str]) -> Vec<Sample> {
    let games: Vec<Game> = games.iter().map(|text| game(text)).collect();
    let mut samples = Vec::from([0, 4, 5].map(|mode| chessbase_writer::write(&games, mode)));
    samples.push(scid_writer::write(&games));
    samples.push(vec![("cbv", chessbase_writer::archive(&samples[0]))]);
    samples
}

/// A bench whose input is every file of a database, as `club.*` would name them.
fn bench_with(sample: &Sample) -> Bench {
    let mut bench = Bench::new("");
    let paths: Vec<_> = sample.iter().map(|(ending, _)| bench.path(&format!("club.{ending}"))).collect();
    for (path, (_, bytes)) in paths.iter().zip(sample) {
        std::fs::write(path, bytes).unwrap();
    }
    bench.selection.inputs = Input::expand(&paths);
    bench
}

fn numbers(bench: &Bench) -> (String, Report) {
    let (table, report) = bench.output(games, csv_of("game")).unwrap();
    (table.lines().skip(1).collect::<Vec<_>>().join(" "), report)
}

/// The lines of some games in the standard's layout. Their order is lost, since that of the tags differs.
fn sorted_lines(bench: &Bench) -> Vec<String> {
    let options = filter::Options { layout: Some(Layout::STANDARD), ..filter::Options::default() };
    let mut lines: Vec<String> = bench.output(filter, options).unwrap().0.lines().map(String::from).collect();
    lines.sort();
    lines
}

#[test]
fn each_format_gives_its_games_once_and_whole_but_for_the_deleted_one() {
    let kept: Vec<&str> = GAMES.into_iter().filter(|text| !text.contains("Deleted")).collect();
    let expected = sorted_lines(&Bench::new(&kept.join("\n\n")));
    for sample in samples(&GAMES) {
        let bench = bench_with(&sample);
        assert_eq!(sorted_lines(&bench), expected, "{}", sample[0].0);
        assert_eq!(bench.notes.take(), "Remark(\"left out 1 deleted game\")\n");
        assert_eq!(numbers(&bench), ("1 3 4 5 6".into(), Report::default()));
    }
}

#[test]
fn a_run_that_asks_only_for_verdicts_has_the_figures_of_one_that_reads_all() {
    for sample in samples(&GAMES) {
        let bench = bench_with(&sample);
        let columns = "game,verdict,warnings,plies,start,fen,result,checkmate";
        let brief = bench.output(games, csv_of(columns)).unwrap().0;
        let whole = bench.output(games, csv_of(&format!("{columns},has_fen"))).unwrap().0;
        assert!(brief.lines().eq(whole.lines().map(|line| line.rsplit_once(',').unwrap().0)), "{brief}{whole}");
        assert!(brief.contains("3,valid,1,9,"), "{brief}");
    }
}

#[test]
fn a_database_is_read_whatever_language_is_given_for_other_inputs() {
    for sample in samples(&GAMES) {
        let mut bench = bench_with(&sample);
        bench.selection.reading.options.language = Language::named("fr");
        assert!(!bench.output(games, csv_of("verdict")).unwrap().0.contains("invalid"));
    }
}

#[test]
fn a_missing_file_is_named() {
    for (mut sample, name) in samples(&GAMES).into_iter().skip(2).zip(["club.cbg", "club.sg5"]) {
        sample.remove(1);
        let bench = bench_with(&sample);
        assert_eq!(numbers(&bench).1.failed_inputs, 1);
        assert!(bench.notes.take().contains(&format!("the database lacks {name}, which holds its moves")));
    }
}

/// The formats that are not archives, with the moves of their first game damaged.
fn damaged_samples() -> Vec<Sample> {
    let mut samples = samples(&GAMES);
    samples.pop();
    for sample in &mut samples {
        sample[1].1[22..28].fill(0x5A);
    }
    samples
}

#[test]
fn a_damaged_record_is_an_error_with_its_number_and_the_others_are_read() {
    for sample in damaged_samples() {
        let bench = bench_with(&sample);
        assert_eq!(numbers(&bench), ("3 4 5 6".into(), Report { failed_inputs: 1, found_fault: false }));
        assert!(bench.notes.take().contains("record 1 is lost: its moves are damaged at move"));
    }
}

#[test]
fn a_test_of_tags_decodes_no_move_of_the_games_that_fail_it() {
    for sample in damaged_samples() {
        let mut bench = bench_with(&sample);
        bench.selection.criteria.query = Some("Event = \"Queens\"".parse().unwrap());
        assert_eq!(numbers(&bench), ("4".into(), Report::default()));
    }
}

#[test]
fn no_file_of_a_database_can_be_the_output() {
    let bench = bench_with(&samples(&GAMES)[0]);
    let sink = Sink::File(bench.path("club.cba"));
    let error = filter(&bench.session, &bench.selection, &filter::Options::default(), sink).unwrap_err();
    assert!(error.to_string().contains("both an input and the output"), "{error}");
}

#[test]
fn many_long_records_come_in_order() {
    let long = format!("[White \"a\"][Result \"*\"] 1. e4 {{{}}} *", "word ".repeat(4000));
    let bench = bench_with(&scid_writer::write(&vec![game(&long); 1100]));
    assert!(numbers(&bench).0.split(' ').eq((1..=1100).map(|number| number.to_string())));
}

#[test]
fn a_file_that_is_cut_off_anywhere_loses_no_game_in_silence() {
    for sample in samples(&GAMES) {
        // Nothing tells that an index of Scid 5 had more entries.
        let files = (0..sample.len()).filter(|&file| sample[file].0 != "si5");
        for (file, tenths) in files.flat_map(|file| (0..10).map(move |tenths| (file, tenths))) {
            let mut sample = sample.clone();
            let (ending, bytes) = &mut sample[file];
            let ending = *ending;
            bytes.truncate((bytes.len() * tenths / 10).max(1));
            let (numbers, report) = numbers(&bench_with(&sample));
            assert!(report.failed_inputs > 0 || numbers == "1 3 4 5 6", "{tenths} tenths of {ending}: {numbers}");
        }
    }
}
