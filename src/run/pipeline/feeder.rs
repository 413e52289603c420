//! The thread that walks the inputs, decodes streams and queues tasks.
//!
//! It takes on tasks itself whenever enough are waiting. Tasks start in order and wait only for earlier ones, so they
//! cannot deadlock.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rayon::ScopeFifo;

use super::piece::HeavyGame;
use super::task::{Cut, Reading, Shared, Task, this_thread};
use super::turn::lock;
use crate::chess::tuned::Aligned;
use crate::sources::input::{Body, Input};
use crate::sources::read::BLOCK;

/// Tasks in flight for each thread.
const WINDOW: u64 = 4;
/// Small files that make one task.
const BUNDLE: usize = 32;

pub(super) fn feed<'s>(shared: &'s Shared<'_>, scope: &ScopeFifo<'s>, inputs: &'s [Input]) {
    Feeder { shared, scope, issued: 0 }.feed(inputs);
}

struct Feeder<'f, 's, 'a> {
    shared: &'s Shared<'a>,
    scope: &'f ScopeFifo<'s>,
    issued: u64,
}

impl<'s, 'a> Feeder<'_, 's, 'a> {
    fn feed(mut self, mut inputs: &'s [Input]) {
        let shared = self.shared;
        while let Some(first) = inputs.first().filter(|_| !shared.halt.is_halted()) {
            let totals = inputs.iter().take(BUNDLE).scan(0, |total, input| {
                *total += input.size()?;
                Some(*total)
            });
            let small = totals.take_while(|&total| total <= BLOCK as u64).count();
            let (now, later) = inputs.split_at(small.max(1));
            inputs = later;
            if small > 0 {
                self.issue(move |task, buffer| {
                    for input in now {
                        task.whole(input, buffer);
                    }
                });
                continue;
            }
            let mut visit = |name: &str, body: io::Result<Body>| match shared.begin(first, name, body) {
                Ok((reading, Body::File { file, size, .. })) => {
                    let range = reading.source.preamble as u64..size;
                    self.file(Arc::new((reading, file)), range);
                }
                Ok((reading, Body::Stream(mut reader))) => self.stream(Arc::new(reading), &mut reader),
                Ok((reading, Body::Records(batches, bytes))) => {
                    let source = Arc::new(reading.source);
                    shared.each_batch(batches, bytes, |batch, first| {
                        let source = Arc::clone(&source);
                        self.issue(move |task, _| task.records(&source, batch, first));
                    });
                }
                Err(piece) => self.issue(move |task, _| task.pieces.push(piece)),
            };
            shared.opener(true, &mut visit).open(first);
        }
    }

    /// Each task reads its own part of the file.
    fn file(&mut self, opened: Arc<(Reading, File)>, range: Range<u64>) {
        let (shared, end, block_size) = (self.shared, range.end, opened.0.block_size);
        for (start, number) in range.step_by(block_size).zip(0..).take_while(|_| !shared.halt.is_halted()) {
            let opened = Arc::clone(&opened);
            self.issue(move |task, buffer| {
                let length = (end - start).min(block_size as u64);
                let text = buffer.items(length as usize);
                let error = read_at(&opened.1, text, start).err();
                shared.consumed.fetch_add(length, Relaxed);
                task.block(
                    &opened.0,
                    if error.is_none() { text } else { &mut [] },
                    Cut { number, is_last: start + length == end || error.is_some(), error },
                );
            });
        }
    }

    fn stream(&mut self, reading: Arc<Reading>, reader: &mut dyn Read) {
        let shared = self.shared;
        for number in (0..).take_while(|_| !shared.halt.is_halted()) {
            let mut buffer = lock(&shared.spare_buffers).pop().unwrap_or_default();
            let (cut, length) = Cut::read(number, reader, buffer.items(reading.block_size));
            let (is_last, reading) = (cut.is_last, Arc::clone(&reading));
            self.issue(move |task, _| {
                task.block(&reading, buffer.items(length), cut);
                lock(&shared.spare_buffers).push(buffer);
            });
            if is_last {
                break;
            }
        }
    }

    fn issue(&mut self, body: impl FnOnce(&mut Task<'_, 'a>, &mut Aligned<u8>) + Send + 's) {
        let (shared, number) = (self.shared, self.issued);
        self.issued += 1;
        self.scope.spawn_fifo(move |scope| {
            let offer = |game: HeavyGame| {
                let help = move |_: &ScopeFifo| {
                    if !shared.halt.is_halted() {
                        game.help(|game| shared.job.work_on_heavy(game));
                    }
                };
                if shared.workers.len() > 1 {
                    scope.spawn_fifo(help);
                }
            };
            let mut slot = lock(&shared.workers[this_thread()]);
            let (worker, buffer) = slot.get_or_insert_with(|| (shared.new_worker(), Aligned::default()));
            let mut task = Task { shared, number, is_bundle: false, worker, pieces: Vec::new(), offer: &offer };
            shared.halt.guard(|| body(&mut task, buffer));
            if shared.selector.is_ordered() {
                shared.admission.take(number, true, |()| ());
            }
            shared.order.finish(number, task.pieces);
        });
        // Alone, a thread does best to finish each block while it is in the cache.
        let window = if shared.workers.len() == 1 { 1 } else { WINDOW * shared.workers.len() as u64 };
        while shared.order.due() + window <= self.issued {
            if rayon::yield_now() != Some(rayon::Yield::Executed) {
                shared.order.wait_for(self.issued - window + 1);
            }
        }
    }
}

/// Copies a range of a file. Mapping the file would turn a failing disk, or a file that shrinks, into a crash.
#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// Elsewhere, files are opened as streams.
#[cfg(not(unix))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
