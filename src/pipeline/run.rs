//! Sets up a run on a rayon pool.

use std::any::Any;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use encoding_rs::Encoding;

use super::job::{AnyJob, AnyPart};
use super::order::Order;
use super::task::{Piece, Shared};
use super::turn::{Turns, lock};
use super::{Job, Needs, Progress, Record, Select, feeder};
use crate::input::Input;
use crate::replay::Options;
use crate::tuned::Isa;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub threads: usize,
    pub isa: Isa,
    pub options: Options,
    pub encoding: Option<&'static Encoding>,
    pub block: usize,
    pub progress: bool,
}

#[derive(Default)]
pub(crate) struct Report {
    /// Each input that could not be read to its end, and why.
    pub problems: Vec<(String, String)>,
    pub strays: u64,
    /// The games replayed, and how many of them by the plain path.
    pub judged: u64,
    pub plain: u64,
}

/// Runs a job and gives its parts to `fold` in input order. An error of `fold` stops the run.
pub(crate) fn run<J: Job, S: Select>(
    inputs: &[Input],
    settings: Settings,
    select: &S,
    job: &J,
    mut fold: impl FnMut(J::Part) -> io::Result<()> + Send,
) -> io::Result<Report> {
    let work = |records: &[Record]| {
        let part = job.work(records);
        AnyPart { prints: J::prints(&part), part: Box::new(part) }
    };
    let mut fold = |part: Box<dyn Any + Send>| {
        fold(*part.downcast().unwrap_or_else(|_| unreachable!("each part comes from this job")))
    };
    run_any(
        inputs,
        settings,
        select,
        &AnyJob { work: &work, needs: job.needs(), wants_strays: J::WANTS_STRAYS },
        &mut fold,
    )
}

fn run_any<S: Select>(
    inputs: &[Input],
    settings: Settings,
    select: &S,
    job: &AnyJob,
    fold: &mut (dyn FnMut(Box<dyn Any + Send>) -> io::Result<()> + Send),
) -> io::Result<Report> {
    let (consumed, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    let mut progress = Progress::new(settings.progress, inputs.iter().map(Input::size).sum());
    let (mut report, mut result, mut all_games) = (Report::default(), Ok(()), 0);
    let mut fold_piece = |piece| match piece {
        _ if stopped.load(Relaxed) => {}
        Piece::Problem(name, cause) => report.problems.push((name, cause)),
        Piece::Part { part: AnyPart { part, prints }, games, strays, is_final } => {
            result = if prints { progress.aside(|| fold(part)) } else { fold(part) };
            stopped.store(is_final || result.is_err(), Relaxed);
            (all_games, report.strays) = (all_games + games, report.strays + strays);
            progress.update(Some(consumed.load(Relaxed)), all_games, "games");
        }
    };
    let needs = Needs { text: job.needs.text || select.needs().text, line: job.needs.line || select.needs().line };
    let threads = settings.threads;
    let shared = Shared {
        settings,
        needs,
        select,
        job,
        consumed: &consumed,
        stopped: &stopped,
        order: Order::new(&mut fold_piece),
        admission: Turns::new(()),
        workers: (0..threads).map(|_| Mutex::new(None)).collect(),
        spare_buffers: Mutex::default(),
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
    pool.scope_fifo(|scope| feeder::feed(&shared, scope, inputs));
    let counts: Vec<_> = shared
        .workers
        .iter()
        .filter_map(|worker| lock(worker).as_ref().map(|(worker, _)| (worker.judged, worker.plain)))
        .collect();
    drop(shared);
    (report.judged, report.plain) = counts.into_iter().fold((0, 0), |sum, counts| (sum.0 + counts.0, sum.1 + counts.1));
    result.map(|()| report)
}
