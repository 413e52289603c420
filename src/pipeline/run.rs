//! Sets up a run.

use std::any::Any;
use std::io;
use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::halt::Halt;
use super::order::Order;
use super::sought::Sought;
use super::task::{AnyJob, AnyPart, Piece, Problem, ReadAnyReport, Settings, Shared, this_thread};
use super::turn::{Turns, lock};
use super::{Job, feeder};
use crate::classify::annotation::Annotation;
use crate::fields::Field;
use crate::game::Game;
use crate::input::Input;
use crate::query::Selector;
use crate::session::{Listener, Progress, Session};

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

fn for_each_thread<T>() -> Vec<Mutex<Option<T>>> {
    (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect()
}

/// Runs a job, gives its parts to `fold` in input order, and returns its workers' states. An error stops the run.
///
/// This must be called inside [`Session::run`]. A panic of any task comes out here, once the other tasks have ended.
pub(crate) fn run<J: Job>(
    session: &Session,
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
    let report = run_any(session, inputs, settings, selector, &job, &mut fold)?;
    Ok((states.iter().filter_map(|state| lock(state).take()).collect(), report))
}

type AnyFold<'a> = dyn FnMut(Box<dyn Any + Send>) -> io::Result<()> + Send + 'a;

/// A part that may print is folded while the listener shows no progress.
fn fold_aside(AnyPart { part, prints }: AnyPart, listener: &dyn Listener, fold: &mut AnyFold) -> io::Result<()> {
    if !prints {
        return fold(part);
    }
    let (mut part, mut result) = (Some(part), Ok(()));
    listener.aside(&mut || result = part.take().map_or(Ok(()), &mut *fold));
    result
}

fn run_any(
    session: &Session,
    inputs: &[Input],
    settings: Settings,
    selector: &Selector,
    job: &AnyJob,
    fold: &mut AnyFold,
) -> io::Result<Report> {
    let consumed = AtomicU64::new(0);
    let halt = Halt::new(session.interrupt.clone());
    let all_bytes = inputs.iter().map(Input::size).sum();
    let listener = session.listener();
    let (mut report, mut result, mut count) = (Report::default(), Ok(()), 0);
    let mut fold_piece = |piece| match piece {
        _ if halt.is_halted() => {}
        Piece::Problem(problem) => report.problems.push(problem),
        Piece::Part { part, games, strays, is_final } => {
            halt.guard(|| result = part.and_then(|part| fold_aside(part, listener, fold)));
            if is_final || result.is_err() {
                halt.halt();
            }
            count += games;
            report.strays += strays;
            if settings.reports_progress {
                listener.progress(Progress { bytes: Some(consumed.load(Relaxed)), all_bytes, count, noun: "games" });
            }
        }
    };
    let shared = Shared {
        settings,
        needs: job.needs | selector.needs(),
        selector,
        job,
        consumed: &consumed,
        halt: &halt,
        order: Order::new(&mut fold_piece),
        admission: Turns::new(()),
        workers: for_each_thread(),
        spare_buffers: Mutex::default(),
    };
    rayon::scope_fifo(|scope| feeder::feed(&shared, scope, inputs));
    let workers: Vec<_> = shared.workers.iter().filter_map(|slot| lock(slot).take()).collect();
    drop(shared);
    if settings.reports_progress {
        listener.end_progress();
    }
    if let Some(panic) = halt.take_panic() {
        resume_unwind(panic);
    }
    for (worker, _) in workers {
        report.judged += worker.judged;
        report.plain += worker.plain;
    }
    report.missing = job.sought.missing();
    result.map(|()| report)
}
