//! The commands as functions, in one process and into memory.

mod databases;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::run::Run;
use super::*;
use crate::chess::game::{Game, Needs};
use crate::query::select::Marks;
use crate::run::output::{RowFormat, Sink, Stream};
use crate::run::pipeline::Job;
use crate::run::session::{Error, Listener, Note, Session};
use crate::sources::input::Input;

const GAMES: &str = "[White \"A\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[White \"B\"]\n\n1. e4 e5 2. Ke3 *\n\n";

/// Collects an output, or the notes of a session.
#[derive(Clone, Default)]
struct Memory(Arc<Mutex<Vec<u8>>>);

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Listener for Memory {
    fn note(&self, note: Note) {
        if !matches!(note, Note::Detail(_) | Note::Findings("")) {
            writeln!(self.clone(), "{note:?}").unwrap();
        }
    }
}

impl Memory {
    fn take(&self) -> String {
        String::from_utf8(std::mem::take(&mut self.0.lock().unwrap())).unwrap()
    }
}

/// A session with a file of games in a folder of its own.
struct Bench {
    session: Session,
    notes: Memory,
    selection: Selection,
    folder: tempfile::TempDir,
}

impl Bench {
    fn new(games: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        std::fs::write(&path, games).unwrap();
        let notes = Memory::default();
        let selection = Selection { inputs: Input::expand(&[path]), ..Selection::default() };
        Self { session: Session::new(3, notes.clone()).unwrap(), notes, selection, folder }
    }

    fn output<Options>(
        &self,
        command: impl FnOnce(&Session, &Selection, &Options, Sink) -> Result<Report, Error>,
        options: Options,
    ) -> Result<(String, Report), Error> {
        let memory = Memory::default();
        let sink = Sink::Stream(Stream::new("memory", memory.clone()));
        let report = command(&self.session, &self.selection, &options, sink)?;
        Ok((memory.take(), report))
    }

    fn files(&self) -> usize {
        self.folder.path().read_dir().unwrap().count()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn csv_of(columns: &str) -> RowOptions {
    RowOptions { columns: vec![columns.into()], style: RowFormat::Csv.into() }
}

fn stats_by(key: &str) -> stats::Options {
    let format = stats::Format::Rows(RowFormat::Csv);
    stats::Options {
        by: vec![key.into()],
        per: None,
        columns: vec!["total=sum(plies)".into()],
        profile: None,
        include_invalid: false,
        merge: false,
        save: None,
        view: stats::View {
            format,
            exact: false,
            sort: None,
            reverse: false,
            min_games: None,
            top: None,
            subject: None,
        },
    }
}

/// Panics at one game: while it works on it, or while its part is folded.
struct Faulty {
    game: u64,
    in_fold: bool,
}

impl Job for Faulty {
    type State = ();
    type Part = bool;

    fn needs(&self) -> Needs {
        Needs::VERDICT
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<bool> {
        let has_game = games.iter().any(|game| game.place.game == self.game);
        assert!(self.in_fold || !has_game, "a faulty job");
        Ok(has_game)
    }
}

fn run_faulty(bench: &Bench, job: Faulty) -> Result<Report, Error> {
    Run::start(&bench.session, &bench.selection, |mut run| {
        let mut files = run.transaction();
        let out = files.open_file(&bench.path("out.pgn"))?;
        run.execute(&job, |has_game| {
            assert!(!has_game, "a faulty job");
            Ok(())
        })?;
        run.commit(files, [out])
    })
}

#[test]
fn one_session_runs_each_command_twice_and_outlives_a_job_that_panics() {
    // So many games make many blocks, whose tasks wait for each other.
    const COPIES: usize = 20_000;
    let bench = Bench::new(&GAMES.repeat(COPIES));
    for in_fold in [false, true] {
        let (rows, report) = bench.output(games, csv_of("white,plies")).unwrap();
        assert!(rows == format!("white,plies\n{}", "A,4\nB,2\n".repeat(COPIES)) && report == Report::default());
        assert!(bench.output(filter, filter::Options::default()).unwrap().0 == GAMES.repeat(COPIES));
        let count = |session: &Session, selection: &Selection, options: &_, sink| {
            stats(session, selection, options, Some(sink))
        };
        assert_eq!(bench.output(count, stats_by("white")).unwrap().0, "white,games,total\nA,20000,80000\n");
        assert!(bench.notes.take().contains("left out 20,000 games"));

        let error = run_faulty(&bench, Faulty { game: 9_000, in_fold }).unwrap_err();
        assert!(matches!(&error, Error::Panicked(message) if message == "a faulty job"), "{error}");
        assert_eq!(bench.files(), 1);
    }
}

#[test]
fn a_stopped_session_puts_no_file_in_place() {
    let bench = Bench::new(GAMES);
    bench.session.interrupt.stop();
    let sink = Sink::File(bench.path("out.pgn"));
    assert!(matches!(filter(&bench.session, &bench.selection, &filter::Options::default(), sink), Err(Error::Stopped)));
    assert_eq!(bench.files(), 1);
}

#[test]
fn a_wrong_option_is_named_before_anything_is_read() {
    let error = Bench::new(GAMES).output(games, csv_of("pliess")).unwrap_err();
    assert!(matches!(error, Error::Option { name: "columns", cause } if cause.contains("`plies`")));
}

#[test]
fn an_input_that_fails_is_noted_and_counted_while_the_others_are_read() {
    let mut bench = Bench::new(GAMES);
    bench.selection.inputs.splice(..0, Input::expand(&[bench.path("missing.pgn")]));
    let (rows, report) = bench
        .output(
            moves,
            moves::Options {
                columns: vec!["san".into()],
                format: moves::Format::Rows(RowFormat::Csv),
                exact: false,
                distinct: false,
            },
        )
        .unwrap();
    assert_eq!((rows.as_str(), report.failed_inputs), ("san\nf3\ne5\ng4\nQh4#\n", 1));
    assert!(bench.notes.take().starts_with("Error("));
}

#[test]
fn check_reports_a_fault_unless_the_selection_leaves_its_game_out() {
    let options = || check::Options {
        format: check::Format::Short,
        exact: false,
        strict: false,
        pedantic: false,
        baseline: None,
        ignored: Vec::new(),
        searches: check::Searches::None,
    };
    let mut bench = Bench::new(GAMES);
    let (text, report) = bench.output(check, options()).unwrap();
    assert!(report.found_fault && text.contains("2. Ke3 is illegal"), "{text}");
    bench.selection.criteria.query = Some("checkmate".parse().unwrap());
    assert!(!bench.output(check, options()).unwrap().1.found_fault);
}

#[test]
fn fix_writes_and_notes_its_repairs_in_input_order() {
    let slip = |round: usize| {
        format!("[Round \"{round}\"]\n\n1. e4 e5 2. Bf3 Nc6 3. Nxe5 Nxe5 *\n\n[Round \"0\"]\n\n1. d4 *\n\n")
    };
    let bench = Bench::new(&(1..=30).map(slip).collect::<String>());
    let options = fix::Options {
        mode: crate::analysis::repair::RepairMode::Guess,
        language: crate::chess::notation::Language::ENGLISH,
        rejects: None,
        log: None,
    };
    let mend = |session: &Session, selection: &Selection, options: &_, sink| {
        fix(session, selection, options, fix::Target::Games(sink))
    };
    let (text, report) = bench.output(mend, options).unwrap();
    let rounds =
        text.lines().filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]")?.parse::<u32>().ok());
    assert!(rounds.eq((1..=30).flat_map(|round: u32| [round, 0])) && !report.found_fault, "{text}");
    assert_eq!(text.matches("2. Nf3").count(), 30);
    assert!(bench.notes.take().ends_with("Remark(\"60 games: 30 repaired, 0 left invalid\")\n"));
}

#[test]
fn many_groups_are_counted_and_written_whole_and_in_order() {
    /// More than a worker holds, and than the threads write at a time.
    const GROUPS: usize = 70_000;
    let game = |number: usize| format!("[White \"P{:05}\"]\n\n1. e4 *\n\n", number * 7919 % GROUPS);
    let mut bench = Bench::new(&(0..2 * GROUPS).map(game).collect::<String>());
    for threads in [1, 3] {
        bench.session = Session::new(threads, bench.notes.clone()).unwrap();
        let command =
            |session: &_, selection: &_, options: &_, sink| stats::stats(session, selection, options, Some(sink));
        let (text, _) = bench.output(command, stats_by("white")).unwrap();
        assert!(text.lines().skip(1).eq((0..GROUPS).map(|number| format!("P{number:05},2,2"))), "{threads} threads");
    }
}
