//! Hands the parts of a run to its command, in input order.

use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::halt::Halt;
use super::piece::{AnyJob, AnyPart, Piece, Problem};
use crate::run::session::{Listener, Progress};
use crate::sources::records::LeftOut;

pub(super) type AnyFold<'a> = dyn FnMut(Box<dyn Any + Send>) -> io::Result<()> + Send + 'a;

pub(super) struct Folder<'a> {
    pub job: &'a AnyJob<'a>,
    pub fold: &'a mut AnyFold<'a>,
    pub halt: &'a Halt,
    pub listener: &'a dyn Listener,
    /// The bytes of input that have been read.
    pub consumed: &'a AtomicU64,
    /// The games in those bytes that have reached the selector.
    pub games_read: &'a AtomicU64,
    /// `None` if the run reports no progress.
    pub progress: Option<Progress>,
    pub folded: Folded,
}

/// What is left of a run beside its parts.
#[derive(Default)]
pub(super) struct Folded {
    pub problems: Vec<Problem>,
    pub strays: u64,
    pub left_out: BTreeMap<LeftOut, u64>,
    pub error: Option<io::Error>,
}

impl Folder<'_> {
    /// Folds the pieces of one task. While another thread works on a heavy game, this one works on later ones.
    pub fn fold_all(&mut self, pieces: Vec<Piece>) {
        let mut pieces = pieces.into_iter();
        while let Some(piece) = pieces.next().filter(|_| !self.halt.is_halted()) {
            self.halt.guard(|| self.fold_piece(piece, pieces.as_slice()));
        }
    }

    fn fold_piece(&mut self, piece: Piece, later: &[Piece]) {
        match piece {
            Piece::Part(part) => self.fold_part(part),
            Piece::Heavy(game) => {
                let later = later.iter().filter_map(Piece::heavy_game).take_while(|_| !self.halt.is_halted());
                self.fold_part(game.take(later, |game| self.job.work_on_heavy(game)));
                self.count(1);
            }
            Piece::BlockEnd { light_games, strays, is_final } => {
                self.folded.strays += strays;
                self.count(light_games);
                if is_final {
                    self.halt.halt();
                }
            }
            Piece::LeftOut(kinds) => {
                for kind in kinds {
                    *self.folded.left_out.entry(kind).or_default() += 1;
                }
            }
            Piece::Problem(problem) => self.folded.problems.push(problem),
        }
    }

    fn fold_part(&mut self, part: io::Result<AnyPart>) {
        if let Err(error) = part.and_then(|part| self.fold_aside(part)) {
            self.folded.error = Some(error);
            self.halt.halt();
        }
    }

    /// A part that may print is folded while the listener shows no progress.
    fn fold_aside(&mut self, AnyPart { part, prints }: AnyPart) -> io::Result<()> {
        if !prints {
            return (self.fold)(part);
        }
        let (mut part, mut result) = (Some(part), Ok(()));
        self.listener.aside(&mut || result = part.take().map_or(Ok(()), &mut *self.fold));
        result
    }

    fn count(&mut self, games: u64) {
        if let Some(progress) = &mut self.progress {
            progress.count += games;
            // Reading runs far ahead of heavy work, so only the share of the games that are done counts.
            let share = progress.count as f64 / self.games_read.load(Relaxed).max(1) as f64;
            progress.bytes = progress.bytes.max(Some((self.consumed.load(Relaxed) as f64 * share.min(1.0)) as u64));
            self.listener.progress(*progress);
        }
    }
}
