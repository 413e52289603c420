//! Sets up a run.

use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use super::fold::{AnyFold, Folded, Folder};
use super::halt::Halt;
use super::order::Order;
use super::piece::{AnyJob, AnyPart, CountClean, Problem, ReadAnyReport};
use super::sought::Sought;
use super::task::{OpenedTable, Settings, Shared, this_thread};
use super::turn::{Turns, lock};
use super::{Job, feeder};
use crate::chess::game::Game;
use crate::query::classify::annotation::Annotation;
use crate::query::fields::Field;
use crate::query::select::{Mark, Marks, Selector};
use crate::run::session::{Progress, Session};
use crate::sources::input::Input;
use crate::sources::records::LeftOut;

const NO_GAMES: &str =
    "no row of the table holds a game; if a column has the moves, name it with --read-as COLUMN=moves";

pub(crate) struct Report {
    pub problems: Vec<Problem>,
    /// Skipped lines that look like chess.
    pub strays: u64,
    /// The records of databases that were no games to read.
    pub left_out: BTreeMap<LeftOut, u64>,
    /// What the columns of tables have left in doubt.
    pub warnings: Vec<String>,
    /// What was asked about, and no game had.
    pub missing: Vec<Annotation>,
    /// The games replayed, and how many of them by the plain path.
    pub judged: u64,
    pub plain: u64,
}

fn for_each_thread<T>() -> Vec<Mutex<Option<T>>> {
    (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect()
}

/// Runs a job, gives its parts to `fold` in input order, and returns its workers' states. An error stops the run.
///
/// This must be called inside [`Session::run`]. A panic of any task comes out here, once the other tasks have ended.
pub(crate) fn run<J: Job>(
    session: &Session,
    inputs: &[Input],
    settings: &Settings,
    selector: &Selector,
    job: &J,
    mut fold: impl FnMut(J::Part) -> io::Result<()> + Send,
) -> io::Result<(Vec<J::State>, Report)> {
    let states = for_each_thread();
    let work = |games: &mut [Game], marks: Marks| {
        let part = job.work(lock(&states[this_thread()]).get_or_insert_default(), games, marks)?;
        Ok(AnyPart { prints: J::prints(&part), part: Box::new(part) })
    };
    let mut fold = |part: Box<dyn Any + Send>| {
        fold(*part.downcast().unwrap_or_else(|_| unreachable!("each part comes from this job")))
    };
    let read_report = J::READ_REPORT
        .map(|read| move |name: &str, text: &str| Ok(AnyPart { prints: false, part: Box::new(read(name, text)?) }));
    let count_clean = J::COUNT_CLEAN
        .filter(|_| selector.is_empty())
        .map(|count| move |clean| AnyPart { prints: false, part: Box::new(count(clean)) });
    let edit = |game: &mut Game, mark: &mut Mark| job.edit(game, mark);
    let job = AnyJob {
        needs: job.needs() | job.fields().into_iter().map(Field::needs).collect(),
        block_games: J::BLOCK_GAMES,
        sought: Sought::new(selector.annotations().chain(job.annotations()).collect()),
        edit: job.edits().then_some(&edit),
        first_heavy: &|games| games.iter().position(|game| job.is_heavy(game)),
        waits_for_earlier: &|games| job.waits_for_earlier(games),
        work: &work,
        count_clean: count_clean.as_ref().map(|count| count as &CountClean),
        read_report: read_report.as_ref().map(|read| read as &ReadAnyReport),
    };
    let report = run_any(session, inputs, settings, selector, &job, &mut fold)?;
    Ok((states.iter().filter_map(|state| lock(state).take()).collect(), report))
}

fn run_any(
    session: &Session,
    inputs: &[Input],
    settings: &Settings,
    selector: &Selector,
    job: &AnyJob,
    fold: &mut AnyFold,
) -> io::Result<Report> {
    let consumed = AtomicU64::new(0);
    let games_read = AtomicU64::new(0);
    let halt = Halt::new(session.interrupt.clone());
    let all_bytes = inputs.iter().map(Input::size).sum();
    let mut folder = Folder {
        job,
        fold,
        halt: &halt,
        listener: session.listener(),
        consumed: &consumed,
        games_read: &games_read,
        progress: settings.reports_progress.then_some(Progress { bytes: Some(0), all_bytes, count: 0, noun: "games" }),
        folded: Folded::default(),
    };
    let mut fold_pieces = |pieces| folder.fold_all(pieces);
    let shared = Shared {
        settings: settings.clone(),
        needs: job.needs | selector.needs(),
        selector,
        job,
        consumed: &consumed,
        games_read: &games_read,
        halt: &halt,
        order: Order::new(&mut fold_pieces),
        admission: Turns::new(()),
        workers: for_each_thread(),
        spare_buffers: Mutex::default(),
        tables: Mutex::default(),
    };
    rayon::scope_fifo(|scope| feeder::feed(&shared, scope, inputs));
    let workers: Vec<_> = shared.workers.iter().filter_map(|slot| lock(slot).take()).collect();
    let mut tables = std::mem::take(&mut *lock(&shared.tables));
    tables.sort_by(|left, right| left.name.cmp(&right.name));
    drop(shared);
    if settings.reports_progress {
        session.listener().end_progress();
    }
    if let Some(panic) = halt.take_panic() {
        resume_unwind(panic);
    }
    let Folded { mut problems, strays, left_out, error } = folder.folded;
    let mut warnings = Vec::new();
    for OpenedTable { name, warnings: doubts, harvest } in tables {
        warnings.extend(doubts.iter().map(|doubt| format!("{name}: {doubt}")));
        if !halt.is_halted() && harvest.is_some_and(|harvest| harvest.is_barren()) {
            problems.push(Problem { name, cause: NO_GAMES.into() });
        }
    }
    let judged = workers.iter().map(|(worker, _)| worker.judged).sum();
    let plain = workers.iter().map(|(worker, _)| worker.plain).sum();
    error.map_or(Ok(Report { problems, strays, left_out, warnings, missing: job.sought.missing(), judged, plain }), Err)
}
