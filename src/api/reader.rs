//! Reading games on one thread.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};

use super::{Finding, Game};
use crate::chess::game::Needs;
use crate::chess::replay::Options;
use crate::chess::tuned::Isa;
use crate::sources::input::{HEAD, Peeked, fill, narrowed};
use crate::sources::read::{BLOCK, Block, BrokenRow, Chain, NO_CHESS, Source, Worker};

/// Reads and replays the games of an uncompressed input, in any encoding and spelling that `arbiter` accepts.
///
/// A game with an error is still a game: see its [`verdict`](Game::verdict). An `Err` ends the iteration, and means
/// that the input failed, holds no chess, or is a table with a damaged row. Each row of a file of positions counts as a game.
///
/// ```
/// use pgn_arbiter::Reader;
///
/// let pgn = "[White \"Greco\"]\n\n1. e4 e5 2. Sf3 Sc6 1-0";
/// for game in Reader::new(pgn.as_bytes()) {
///     let game = game?;
///     assert_eq!(game.tag("White"), Some("Greco"));
///     assert_eq!(game.moves().collect::<Vec<_>>(), ["e4", "e5", "Nf3", "Nc6"]);
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<'a> {
    /// Until the first game is asked for.
    unopened: Option<Box<dyn Read + 'a>>,
    /// Until the input ends.
    open: Option<Open<'a>>,
    ready: VecDeque<Game>,
    /// Findings about skipped text, which go with the next game, or at the end with the last.
    skipped: Vec<Finding>,
    error: Option<io::Error>,
}

struct Open<'a> {
    text: Peeked<Box<dyn Read + 'a>>,
    source: Source,
    chain: Chain,
    worker: Worker,
    buffer: Vec<u8>,
    is_first: bool,
}

impl<'a> Reader<'a> {
    /// The input is read in large blocks, and needs no buffer of its own.
    pub fn new(input: impl Read + 'a) -> Self {
        Self { unopened: Some(Box::new(input)), open: None, ready: VecDeque::new(), skipped: Vec::new(), error: None }
    }

    fn open(input: Box<dyn Read + 'a>) -> io::Result<Open<'a>> {
        let mut text = Peeked::new(narrowed(Peeked::new(input, 8), None), HEAD);
        let source = Source::sniff(String::new(), text.head(), None, &Default::default()).map_err(io::Error::other)?;
        text.skip(source.preamble);
        let worker = Worker::new(Isa::best(), Options::default(), Needs::TAGS | Needs::MOVES);
        Ok(Open {
            text,
            chain: Chain::new(source.preamble_lines),
            source,
            worker,
            buffer: vec![0; BLOCK],
            is_first: true,
        })
    }

    fn read_block(&mut self, mut open: Open<'a>) {
        let (length, error) = fill(&mut open.text, &mut open.buffer);
        self.error = error;
        let text = &mut open.buffer[..length];
        open.source.mend_line_ends(text);
        let block = Block {
            text,
            is_first: std::mem::take(&mut open.is_first),
            is_last: length < BLOCK,
            is_broken: self.error.is_some(),
        };
        open.worker.process(
            &open.source,
            block,
            |join| join(&mut open.chain),
            |_| true,
            |games| {
                for game in games {
                    if !game.is_chess() {
                        self.skipped.extend(Finding::all_of(game));
                    } else {
                        self.ready.push_back(Game::new(game, std::mem::take(&mut self.skipped)));
                    }
                }
            },
        );
        if let Some(cause) = BrokenRow::describe(&open.worker.broken, &open.source) {
            self.error = Some(io::Error::new(io::ErrorKind::InvalidData, cause));
        } else if !block.is_last {
            self.open = Some(open);
        } else if let Some(last) = self.ready.back_mut() {
            last.note(std::mem::take(&mut self.skipped));
        } else if open.chain.lacks_chess() {
            self.error.get_or_insert_with(|| io::Error::other(NO_CHESS));
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<Game>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.unopened.take().map(Self::open) {
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(error)) => return Some(Err(error)),
            None => {}
        }
        // One game is held back until it is known whether it is the last.
        while let Some(open) = self.open.take_if(|_| self.ready.len() < 2) {
            self.read_block(open);
        }
        self.ready.pop_front().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
