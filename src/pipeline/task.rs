//! What one task does with a block, or with a bundle of small inputs.

use std::io::{self, Read};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::job::{AnyJob, AnyPart};
use super::order::Order;
use super::turn::Turns;
use super::{Block, Chain, Needs, Place, Select, Settings, Worker};
use crate::input::{Body, Input, NO_CHESS, Opened, Opener, Source, fill};
use crate::tuned::Aligned;

/// Results that a task may hold back before it waits for its turn to fold them.
const BACKLOG: usize = 64;

pub(super) enum Piece {
    Part { part: AnyPart, games: u64, strays: u64, is_final: bool },
    Problem(String, String),
}

/// A worker and the buffer that it reads files into.
type Bench = (Worker, Aligned<u8>);

pub(super) struct Shared<'a, S> {
    pub settings: Settings,
    pub needs: Needs,
    pub select: &'a S,
    pub job: &'a AnyJob<'a>,
    pub consumed: &'a AtomicU64,
    pub stopped: &'a AtomicBool,
    pub order: Order<'a, Piece>,
    pub admission: Turns<()>,
    /// One for each thread.
    pub workers: Vec<Mutex<Option<Bench>>>,
    pub spare_buffers: Mutex<Vec<Aligned<u8>>>,
}

/// A source that is being read.
pub(super) struct Reading {
    pub source: Source,
    pub chain: Turns<Chain>,
    /// It may hold no chess.
    pub optional: bool,
}

/// One block of a source, by its number there.
pub(super) struct Cut {
    pub number: u64,
    pub is_last: bool,
    pub error: Option<io::Error>,
}

/// One task at work.
pub(super) struct Task<'s, 'a, S> {
    pub shared: &'s Shared<'a, S>,
    pub number: u64,
    pub worker: &'s mut Worker,
    pub pieces: Vec<Piece>,
}

impl Reading {
    pub fn new(source: Source, input: &Input) -> Self {
        Self {
            chain: Turns::new(Chain::new(source.preamble_lines)),
            source,
            optional: matches!(input, Input::File { optional: true, .. }),
        }
    }
}

impl Cut {
    /// Also gives the bytes read.
    pub fn read(number: u64, reader: &mut dyn Read, buffer: &mut [u8]) -> (Self, usize) {
        let (length, error) = fill(reader, buffer);
        (Self { number, is_last: length < buffer.len(), error }, length)
    }
}

impl<S: Select> Task<'_, '_, S> {
    /// `alone` says that the task has no other block, so that later tasks need not wait for its end.
    pub fn block(&mut self, reading: &Reading, text: &mut [u8], cut: Cut, alone: bool) {
        let (shared, source, mut lacks_chess, mut reached) = (self.shared, &reading.source, false, Place::START);
        source.mend_line_ends(text);
        let block = Block { text, is_first: cut.number == 0, is_last: cut.is_last, is_broken: cut.error.is_some() };
        let in_turn = |join: &mut dyn FnMut(&mut Chain)| {
            reading.chain.take(cut.number, true, |chain| {
                join(chain);
                (lacks_chess, reached) = (cut.is_last && chain.lacks_chess() && !reading.optional, chain.place());
            });
        };
        let takes_all = shared.select.is_empty();
        let piece = self.worker.process(
            source,
            block,
            in_turn,
            |header, game| takes_all || shared.select.screen(header, game),
            |mut records| {
                let (games, strays) =
                    (records.len() as u64, records.iter().filter(|record| record.is_stray).count() as u64);
                if strays > 0 && !shared.job.wants_strays {
                    records.retain(|record| !record.is_stray);
                }
                let note = shared.select.choose(&mut records);
                let admit = |(): &mut ()| shared.select.admit(&mut records, note);
                let is_final = shared.select.is_ordered() && !shared.admission.take(self.number, alone, admit);
                Piece::Part { part: (shared.job.work)(&records), games, strays, is_final }
            },
        );
        self.pieces.push(piece);
        let no_chess = lacks_chess.then(|| NO_CHESS.into());
        self.pieces.extend(
            cut.error
                .map(|error| format!("{error}; reading stopped near line {}", reached.line))
                .or(no_chess)
                .map(|cause| Piece::Problem(source.name.clone(), cause)),
        );
        if self.pieces.len() > BACKLOG {
            shared.order.flush(self.number, &mut self.pieces);
        }
    }

    /// Reads a small input from start to end.
    pub fn whole(&mut self, input: &Input, buffer: &mut Aligned<u8>) {
        let shared = self.shared;
        let mut visit = |opened: Opened| match opened {
            Ok((source, Body::Stream(reader))) => {
                let reading = Reading::new(source, input);
                for number in (0..).take_while(|_| !shared.stopped.load(Relaxed)) {
                    let text = buffer.items(shared.settings.block);
                    let (cut, length) = Cut::read(number, reader, text);
                    let is_last = cut.is_last;
                    self.block(&reading, &mut text[..length], cut, false);
                    if is_last {
                        break;
                    }
                }
            }
            Ok((_, Body::File(..))) => unreachable!("only a parallel opener hands out files"),
            Err((name, cause)) => self.pieces.push(Piece::Problem(name, cause)),
        };
        Opener { encoding: shared.settings.encoding, consumed: shared.consumed, parallel: false, visit: &mut visit }
            .open(input);
    }
}
