//! What one task does with a block, or with a bundle of small inputs.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use encoding_rs::Encoding;

use super::halt::Halt;
use super::order::Order;
use super::piece::{AnyJob, HeavyGame, Piece, Problem};
use super::turn::{Turns, lock};
use crate::chess::game::{Game, Kind, Needs, Place};
use crate::chess::repertoire::Repertoire;
use crate::chess::replay::Options;
use crate::chess::tablebase::Tablebase;
use crate::chess::tuned::{Aligned, Isa};
use crate::query::select::{Marks, Selected, Selector, keep};
use crate::sources::input::{Body, Input, Opener, fill, foreign, given_code_page};
use crate::sources::read::{Block, BrokenRow, Chain, Harvest, NO_CHESS, Source, Worker};
use crate::sources::records::{Batches, Hints, RecordBatch};
use crate::support::text::decode;

/// Results that a bundle may hold back before it waits for its turn to fold them.
const HELD: usize = 128;
/// A tournament report is read whole, and has at most 9,999 players.
const REPORT_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub(crate) struct Settings {
    pub isa: Isa,
    pub options: Options,
    pub encoding: Option<&'static Encoding>,
    pub hints: Hints,
    pub tablebase: Option<Arc<Tablebase>>,
    pub repertoire: Option<Arc<Repertoire>>,
    pub reports_progress: bool,
}

impl Settings {
    /// The settings of a run that has been told nothing about its inputs.
    pub fn new(isa: Isa) -> Self {
        Self {
            isa,
            options: Options::default(),
            encoding: None,
            hints: Hints::default(),
            tablebase: None,
            repertoire: None,
            reports_progress: true,
        }
    }
}

/// A worker, and the buffer that it reads files into.
type Workplace = (Worker, Aligned<u8>);

pub(super) struct Shared<'a> {
    pub settings: Settings,
    pub needs: Needs,
    pub selector: &'a Selector,
    pub job: &'a AnyJob<'a>,
    pub consumed: &'a AtomicU64,
    pub games_read: &'a AtomicU64,
    pub halt: &'a Halt,
    pub order: Order<'a, Piece>,
    pub admission: Turns<()>,
    /// One worker for each thread.
    pub workers: Vec<Mutex<Option<Workplace>>>,
    pub spare_buffers: Mutex<Vec<Aligned<u8>>>,
    pub tables: Mutex<Vec<OpenedTable>>,
}

/// What is said of a table once the run has ended.
pub(super) struct OpenedTable {
    pub name: String,
    pub warnings: Vec<String>,
    /// `None` for a table that may hold no chess.
    pub harvest: Option<Arc<Harvest>>,
}

pub(super) fn this_thread() -> usize {
    rayon::current_thread_index().unwrap_or(0)
}

/// A source that is being read.
pub(super) struct Reading {
    pub source: Source,
    pub block_size: usize,
    chain: Turns<Chain>,
    /// The input was found in a folder or an archive, and so may hold no chess.
    optional: bool,
}

/// One block of a source, by its number there.
pub(super) struct Cut {
    pub number: u64,
    pub is_last: bool,
    pub error: Option<io::Error>,
}

/// One task at work.
pub(super) struct Task<'s, 'a> {
    pub shared: &'s Shared<'a>,
    pub number: u64,
    /// The task may have several blocks, so later tasks must wait for its end before they admit games.
    pub is_bundle: bool,
    pub worker: &'s mut Worker,
    pub pieces: Vec<Piece>,
    /// Lets any idle thread work on a heavy game.
    pub offer: &'s dyn Fn(HeavyGame),
}

impl Shared<'_> {
    /// Tells what an input holds, and moves a stream past its preamble. One that has no games to read gives a piece.
    pub fn begin<'b>(
        &self,
        input: &Input,
        name: &str,
        body: io::Result<Body<'b>>,
    ) -> Result<(Reading, Body<'b>), Piece> {
        let problem = |cause: String| Piece::Problem(Problem { name: name.into(), cause });
        let mut body = body.map_err(|error| problem(error.to_string()))?;
        let code_page = given_code_page(self.settings.encoding);
        if let Some(read) = self.job.read_report.filter(|_| foreign::is_trf(body.head())) {
            let bytes = whole(body).map_err(|error| problem(error.to_string()))?;
            let part = read(name, &decode(&bytes, code_page)).map_err(problem)?;
            return Err(Piece::Part(Ok(part)));
        }
        let mut source = match (input, &body) {
            (Input::Positions(_), _) => Source::of_positions(name.into()),
            (_, Body::Records(batches, _)) => Source::of_batches(name.into(), &batches.nature),
            _ => Source::sniff(name.into(), body.head(), code_page, &self.settings.hints)
                .map_err(|advice| problem(advice.into()))?,
        };
        source.origin.tablebase.clone_from(&self.settings.tablebase);
        source.origin.repertoire.clone_from(&self.settings.repertoire);
        let optional = matches!(input, Input::File { optional: true, .. });
        if source.origin.is_converted {
            let harvest = (!optional).then(|| Arc::clone(&source.harvest));
            lock(&self.tables).push(OpenedTable { name: name.into(), warnings: source.warnings.clone(), harvest });
        }
        let block_size = source.block_size(body.head(), self.job.needs, self.job.block_games);
        if let Body::Stream(reader) = &mut body {
            reader.skip(source.preamble);
        }
        let chain = Turns::new(Chain::new(source.preamble_lines));
        Ok((Reading { source, block_size, chain, optional }, body))
    }

    pub fn new_worker(&self) -> Worker {
        let mut worker = Worker::new(self.settings.isa, self.settings.options, self.needs);
        if self.job.count_clean.is_some() {
            worker.count_clean_games();
        }
        worker
    }

    /// Tells from its tags whether a game may be wanted.
    fn screen(&self) -> impl Fn(&Game) -> bool {
        let screens = self.selector.screens();
        move |game| !screens || self.selector.screen(game)
    }

    /// Gives each batch with the number of its first record, up to an error or the run's end. The records count as so
    /// many bytes consumed.
    pub fn each_batch(
        &self,
        mut batches: Batches,
        bytes: u64,
        mut take: impl FnMut(io::Result<Box<dyn RecordBatch>>, u64),
    ) {
        let share =
            |records: u64| (u128::from(bytes) * u128::from(records) / u128::from(batches.records.max(1))) as u64;
        let mut done = 0;
        while !self.halt.is_halted()
            && let Some(batch) = batches.all.next()
        {
            let count = batch.as_ref().map(|batch| batch.len() as u64).ok();
            take(batch, done + 1);
            let Some(count) = count else { break };
            self.consumed.fetch_add(share(done + count).min(bytes) - share(done).min(bytes), Relaxed);
            done += count;
        }
    }

    pub fn opener<'o>(&'o self, parallel: bool, visit: &'o mut dyn FnMut(&str, io::Result<Body>)) -> Opener<'o> {
        let Settings { encoding, hints, .. } = &self.settings;
        Opener { encoding: *encoding, hints, consumed: self.consumed, parallel, visit }
    }

    /// Selects among the games of a block of the task with this number, and has the job work on those that stay.
    fn work(&self, mut games: &mut [Game], number: u64, is_bundle: bool) -> Vec<Piece> {
        let count = games.len() as u64;
        self.games_read.fetch_add(count, Relaxed);
        let strays = games.iter().filter(|game| game.kind == Kind::Stray).count() as u64;
        if strays > 0 && !self.job.needs.includes(Needs::STRAYS) {
            games = keep(games, |game| game.kind != Kind::Stray);
        }
        self.job.sought.look_in(games);
        let in_turn = |admit: &mut dyn FnMut()| self.admission.take(number, !is_bundle, |()| admit());
        let Selected { games, marks, is_final } = match self.selector.select(games, self.job.edit, in_turn) {
            Ok(selected) => selected,
            Err(error) => return vec![Piece::Part(Err(error))],
        };
        if (self.job.waits_for_earlier)(games) {
            self.order.wait_for(number);
        }
        let mut pieces = Vec::new();
        let heavy_games = self.job.work_on_block(games, Marks(&marks), &mut pieces);
        pieces.push(Piece::BlockEnd { light_games: count - heavy_games, strays, is_final });
        pieces
    }
}

fn stopped_near(line: u64, error: &io::Error) -> String {
    format!("{error}; reading stopped near line {line}")
}

fn whole(body: Body) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match body {
        Body::File { file, .. } => file.take(REPORT_BYTES).read_to_end(&mut bytes)?,
        Body::Stream(reader) => reader.take(REPORT_BYTES).read_to_end(&mut bytes)?,
        Body::Records(..) => 0,
    };
    if bytes.len() as u64 == REPORT_BYTES {
        Err(io::Error::other("a tournament report must be under 64 MiB"))
    } else {
        Ok(bytes)
    }
}

impl Cut {
    /// Reads the next block of a stream, and gives the number of its bytes too.
    pub fn read(number: u64, reader: &mut dyn Read, buffer: &mut [u8]) -> (Self, usize) {
        let (length, error) = fill(reader, buffer);
        (Self { number, is_last: length < buffer.len(), error }, length)
    }
}

impl Task<'_, '_> {
    pub fn block(&mut self, reading: &Reading, text: &mut [u8], cut: Cut) {
        let (halt, number) = (self.shared.halt, cut.number);
        if halt.is_halted() || halt.guard(|| self.read_block(reading, text, cut)).is_none() {
            // The next block waits for its turn on the chain.
            reading.chain.take(number, true, |_| ());
        }
    }

    fn read_block(&mut self, reading: &Reading, text: &mut [u8], cut: Cut) {
        let (shared, source) = (self.shared, &reading.source);
        let (mut lacks_chess, mut reached) = (false, Place::START);
        source.mend_line_ends(text);
        let block = Block { text, is_first: cut.number == 0, is_last: cut.is_last, is_broken: cut.error.is_some() };
        let in_turn = |join: &mut dyn FnMut(&mut Chain)| {
            reading.chain.take(cut.number, true, |chain| {
                join(chain);
                lacks_chess = cut.is_last && chain.lacks_chess() && !reading.optional;
                reached = chain.place();
            });
        };
        let (number, is_bundle) = (self.number, self.is_bundle);
        let pieces =
            self.worker.process(source, block, in_turn, shared.screen(), |games| shared.work(games, number, is_bundle));
        let failure = cut.error.map(|error| stopped_near(reached.line, &error));
        self.end_block(source, pieces, failure.or_else(|| lacks_chess.then(|| NO_CHESS.into())));
    }

    /// Reads records of which the first has this number.
    pub fn records(&mut self, source: &Source, batch: io::Result<Box<dyn RecordBatch>>, first: u64) {
        let (shared, number, is_bundle) = (self.shared, self.number, self.is_bundle);
        let mut batch = match batch {
            _ if shared.halt.is_halted() => return,
            Ok(batch) => batch,
            Err(error) => return self.end_block(source, Vec::new(), Some(stopped_near(first, &error))),
        };
        let screen = shared.screen();
        let screen = shared.selector.screens().then_some(&screen as &dyn Fn(&Game) -> bool);
        let mut indices = &self.worker.sift_records(source, &*batch)[..];
        loop {
            let work = |games: &mut [Game], is_last: bool| shared.work(games, number, is_bundle || !is_last);
            let pieces = self.worker.process_records(source, &mut *batch, first, &mut indices, screen, work);
            self.end_block(source, pieces, None);
            if indices.is_empty() || shared.halt.is_halted() {
                break;
            }
            shared.order.flush(number, &mut self.pieces);
        }
    }

    fn end_block(&mut self, source: &Source, pieces: Vec<Piece>, failure: Option<String>) {
        pieces.iter().filter_map(Piece::heavy_game).cloned().for_each(self.offer);
        self.pieces.extend(pieces);
        self.hand_over_clean_games();
        if !self.worker.left_out.is_empty() {
            self.pieces.push(Piece::LeftOut(std::mem::take(&mut self.worker.left_out)));
        }
        let broken = BrokenRow::describe(&std::mem::take(&mut self.worker.broken), source);
        for cause in broken.into_iter().chain(failure) {
            self.pieces.push(Piece::Problem(Problem { name: source.origin.name.clone(), cause }));
        }
        if self.is_bundle && self.pieces.len() > HELD {
            self.shared.order.flush(self.number, &mut self.pieces);
        }
    }

    fn hand_over_clean_games(&mut self) {
        let (Some(clean), Some(count)) = (&mut self.worker.clean, self.shared.job.count_clean) else { return };
        let clean = std::mem::take(clean);
        let light_games = clean.games;
        if light_games == 0 {
            return;
        }
        self.shared.games_read.fetch_add(light_games, Relaxed);
        self.pieces.push(Piece::Part(Ok(count(clean))));
        self.pieces.push(Piece::BlockEnd { light_games, strays: 0, is_final: false });
    }

    /// Reads a small input from start to end.
    pub fn whole(&mut self, input: &Input, buffer: &mut Aligned<u8>) {
        let shared = self.shared;
        self.is_bundle = true;
        let mut visit = |name: &str, body: io::Result<Body>| match shared.begin(input, name, body) {
            Ok((reading, Body::Stream(mut reader))) => {
                for number in (0..).take_while(|_| !shared.halt.is_halted()) {
                    let text = buffer.items(reading.block_size);
                    let (cut, length) = Cut::read(number, &mut reader, text);
                    let is_last = cut.is_last;
                    self.block(&reading, &mut text[..length], cut);
                    if is_last {
                        break;
                    }
                }
            }
            Ok((reading, Body::Records(batches, bytes))) => {
                shared.each_batch(batches, bytes, |batch, first| self.records(&reading.source, batch, first));
            }
            Ok((_, Body::File { .. })) => unreachable!("only a parallel opener hands out files"),
            Err(piece) => self.pieces.push(piece),
        };
        shared.opener(false, &mut visit).open(input);
    }
}
