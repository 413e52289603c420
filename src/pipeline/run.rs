//! Sets up a run.

use std::any::Any;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::order::Order;
use super::sought::Sought;
use super::task::{AnyJob, AnyPart, Piece, Problem, ReadAnyReport, Settings, Shared, this_thread};
use super::turn::{Turns, lock};
use super::{Job, Progress, feeder};
use crate::classify::annotation::Annotation;
use crate::fields::Field;
use crate::game::Game;
use crate::input::Input;
use crate::query::Selector;

/// Starts the one pool, of which the calling thread is the first.
pub(crate) fn start_pool(threads: usize) -> io::Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global().map_err(io::Error::other)
}

#[derive(Default)]
pub(crate) struct Report {
    pub problems: Vec<Problem>,
    /// Skipped lines that look like chess.
    pub strays: u64,
    /// What was asked about, and no game had.
    pub missing: Vec<Annotation>,
    /// The games replayed, and how many of them by the plain path.
    pub judged: u64,
    pub plain: u64,
}

/// glibc hands free memory back once that is twice the largest piece ever freed. After this, the memory of one block
/// stays for the next, which spares a fault for each of its pages.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

fn for_each_thread<T>() -> Vec<Mutex<Option<T>>> {
    (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect()
}

/// Runs a job, gives its parts to `fold` in input order, and returns its workers' states. An error stops the run.
pub(crate) fn run<J: Job>(
    inputs: &[Input],
    settings: Settings,
    selector: &Selector,
    job: &J,
    mut fold: impl FnMut(J::Part) -> io::Result<()> + Send,
) -> io::Result<(Vec<J::State>, Report)> {
    let states = for_each_thread();
    let work = |games: &mut [Game]| {
        let part = job.work(lock(&states[this_thread()]).get_or_insert_default(), games)?;
        Ok(AnyPart { prints: J::prints(&part), part: Box::new(part) })
    };
    let mut fold = |part: Box<dyn Any + Send>| {
        fold(*part.downcast().unwrap_or_else(|_| unreachable!("each part comes from this job")))
    };
    let read_report = J::READ_REPORT
        .map(|read| move |name: &str, text: &str| Ok(AnyPart { prints: false, part: Box::new(read(name, text)?) }));
    let job = AnyJob {
        needs: job.needs() | job.fields().into_iter().map(Field::needs).collect(),
        block_games: J::BLOCK_GAMES,
        sought: Sought::new(selector.annotations().chain(job.annotations()).collect()),
        edit: &|game| job.edit(game),
        waits_for_earlier: &|games| job.waits_for_earlier(games),
        work: &work,
        read_report: read_report.as_ref().map(|read| read as &ReadAnyReport),
    };
    let report = run_any(inputs, settings, selector, &job, &mut fold)?;
    Ok((states.iter().filter_map(|state| lock(state).take()).collect(), report))
}

fn run_any(
    inputs: &[Input],
    settings: Settings,
    selector: &Selector,
    job: &AnyJob,
    fold: &mut (dyn FnMut(Box<dyn Any + Send>) -> io::Result<()> + Send),
) -> io::Result<Report> {
    keep_freed_memory();
    let (consumed, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    let mut progress = Progress::new(settings.progress, inputs.iter().map(Input::size).sum());
    let (mut report, mut result, mut all_games) = (Report::default(), Ok(()), 0);
    let mut fold_piece = |piece| match piece {
        _ if stopped.load(Relaxed) => {}
        Piece::Problem(problem) => report.problems.push(problem),
        Piece::Part { part, games, strays, is_final } => {
            result = part
                .and_then(|AnyPart { part, prints }| if prints { progress.aside(|| fold(part)) } else { fold(part) });
            stopped.store(is_final || result.is_err(), Relaxed);
            all_games += games;
            report.strays += strays;
            progress.update(Some(consumed.load(Relaxed)), all_games, "games");
        }
    };
    let shared = Shared {
        settings,
        needs: job.needs | selector.needs(),
        selector,
        job,
        consumed: &consumed,
        stopped: &stopped,
        order: Order::new(&mut fold_piece),
        admission: Turns::new(()),
        workers: for_each_thread(),
        spare_buffers: Mutex::default(),
    };
    rayon::scope_fifo(|scope| feeder::feed(&shared, scope, inputs));
    let workers: Vec<_> = shared.workers.iter().filter_map(|slot| lock(slot).take()).collect();
    drop(shared);
    for (worker, _) in workers {
        report.judged += worker.judged;
        report.plain += worker.plain;
    }
    report.missing = job.sought.missing();
    result.map(|()| report)
}
