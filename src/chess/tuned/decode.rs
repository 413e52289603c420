//! From the meanings of a game's tokens to its lines of codes, with every move number checked.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::code;
use super::kernel::Numbers;
use super::meaning::{self, HALF_MOVE, NUMBER};
use super::numbering;
use super::tokens::{Bare, Read};
use super::values::LAST_START;
use super::wave::{Line, Wave};
use crate::chess::game::Node;
use crate::chess::pgn::Span;
use crate::chess::rules::{Ply, Position};

/// Variations that lie deeper are left to the plain path.
const WAVES: usize = 32;

/// In a sketch, a move has not been played yet. It holds the place of its code, and its wave from this bit on.
const WAVE_SHIFT: u32 = u32::BITS - WAVES.ilog2();

/// What a game's main line starts with.
#[derive(Clone, Copy)]
pub(super) struct Root {
    /// The game's place among the first wave's starts.
    pub start: u32,
    /// Twice the move number, and one more for Black.
    pub half_moves: u64,
    pub is_recorded: bool,
}

impl Root {
    /// A game from a position may start at any number.
    #[inline(always)]
    pub fn numbered_as(self, meanings: &[u64]) -> Self {
        if self.start == 0 {
            return self;
        }
        let first = meanings.first().and_then(|&first| meaning::number_of(first)).filter(|&number| number < LAST_START);
        first.map_or(self, |number| Self { half_moves: 2 * u64::from(number) + self.half_moves % 2, ..self })
    }
}

/// A line that is being decoded.
struct Growing {
    line: Line,
    half_moves: u64,
}

/// All games since the last [`Decoder::clear`].
pub(super) struct Decoder {
    pub waves: [Wave; WAVES],
    /// Up to `sketched`.
    sketches: Vec<Node>,
    sketched: usize,
    /// The number of games that have been tried. The lines of one that failed are never asked for.
    pub games: u32,
}

impl Decoder {
    pub fn new() -> Self {
        let mut decoder = Self { waves: Default::default(), sketches: Vec::new(), sketched: 0, games: 0 };
        decoder.waves[0].starts.push(Position::START);
        decoder
    }

    pub fn clear(&mut self) {
        self.waves.iter_mut().for_each(Wave::clear);
        self.waves[0].starts.truncate(1);
        self.sketched = 0;
        self.games = 0;
    }

    /// A game of moves and their usual numbers alone, a vector of moves at a time.
    #[inline(always)]
    pub fn line<N: Numbers>(&mut self, cpu: N::Cpu, meanings: &[u64], bare: Bare, root: Root) -> Option<()> {
        let (wave, first) = (&mut self.waves[0], root.half_moves as usize);
        if !numbering::covers(first, meanings.len()) {
            return None;
        }
        let line = wave.begin(self.games, root.start, root.is_recorded, meanings.len());
        let codes = wave.codes[wave.used..].chunks_exact_mut(N::WIDTH);
        let tokens = meanings.chunks_exact(N::WIDTH).zip(bare.before.chunks_exact(N::WIDTH));
        // A `MOVE` for each move, and another for its number.
        let mut tally = N::all(cpu, 0);
        for (index, (codes, (meanings, before))) in codes.zip(tokens).enumerate() {
            let meanings = N::load(cpu, meanings);
            let moves = meanings & u64::from(code::MOVE);
            tally = tally + moves + (moves & numbering::is_numbered(N::load(cpu, before), first + N::WIDTH * index));
            meanings.store_halves(codes);
        }
        if tally.sum() != u64::from(bare.with_numbers) * u64::from(code::MOVE) {
            return None;
        }
        wave.used += bare.count;
        wave.end(line);
        Some(())
    }

    /// Any game. With `SKETCH` it is sketched for [`Decoder::nodes`], with comments that count from `offset`.
    #[inline(always)]
    pub fn tree<const SKETCH: bool>(&mut self, read: Read, root: Root, offset: u32) -> Option<Range<u32>> {
        let Self { waves, sketches, sketched, games: game } = self;
        let (first_node, tokens) = (*sketched, read.meanings.len());
        // A token is at most a move and two NAGs.
        if SKETCH && sketches.len() < first_node + 3 * tokens {
            sketches.resize(first_node + 3 * tokens, Node::Open);
        }
        let (sketches, mut next_node) = (&mut sketches[..], first_node);
        let mut sketch = |node| {
            if SKETCH {
                sketches[next_node] = node;
                next_node += 1;
            }
        };
        let (mut meanings, mut comments) = (read.meanings.iter(), read.comments.iter());
        let line = waves[0].begin(*game, root.start, root.is_recorded, tokens);
        let (mut now, mut outer) = (Growing { line, half_moves: root.half_moves }, ArrayVec::<_, WAVES>::new());
        loop {
            let (depth, mut bracket, mut wrong) = (outer.len(), None, 0);
            let wave = &mut waves[depth];
            let (codes, mut used) = (&mut wave.codes[..], wave.used);
            // What the half-moves are ahead of the codes.
            let lead = now.half_moves.wrapping_sub(used as u64);
            for &meaning in &mut meanings {
                let code = meaning as u32;
                if code & (code::OPEN | code::CLOSE) != 0 {
                    bracket = Some(code);
                    break;
                }
                let half_moves = lead.wrapping_add(used as u64) * HALF_MOVE;
                // Without a sketch no token needs a branch, and with one each kind does less in its own.
                if !SKETCH {
                    wrong |= meaning::misnumbered(meaning, half_moves);
                    codes[used] = code;
                    used += usize::from(code & code::MOVE != 0);
                    continue;
                }
                if meaning::number_of(meaning).is_some() {
                    wrong |= meaning::misnumbered(meaning, half_moves);
                }
                if code & code::MOVE != 0 {
                    sketch(Node::Move(Ply::from_bits((depth as u32) << WAVE_SHIFT | used as u32)));
                    codes[used] = code;
                    used += 1;
                } else if code == code::COMMENT {
                    let &[open, close] = comments.next()?;
                    sketch(Node::Comment(Span { start: offset + open as u32 + 1, end: offset + close as u32 }));
                }
                for nag in meaning::nags(meaning).into_iter().take_while(|&nag| nag != 0) {
                    sketch(Node::Nag(nag.into()));
                }
            }
            wave.used = used;
            now.half_moves = lead.wrapping_add(used as u64);
            match bracket {
                _ if wrong & NUMBER != 0 => return None,
                Some(code::OPEN) => {
                    let start = wave.fork(&now.line)?;
                    let line = waves.get_mut(depth + 1)?.begin(*game, start, root.is_recorded, tokens);
                    let variation = Growing { line, half_moves: now.half_moves - 1 };
                    outer.push(std::mem::replace(&mut now, variation));
                    sketch(Node::Open);
                }
                // The grammar passes over a bracket that closes nothing.
                Some(_) if depth == 0 => {}
                Some(_) => {
                    let variation = std::mem::replace(&mut now, outer.pop()?);
                    // Brackets without a move may be something else, such as the draw offer `(=)`.
                    (wave.end(variation.line) > 0).then_some(())?;
                    sketch(Node::Close);
                }
                None if depth > 0 => return None,
                None => {
                    wave.end(now.line);
                    *sketched = next_node;
                    return Some(first_node as u32..next_node as u32);
                }
            }
        }
    }

    /// The tree of a game that has been sketched and replayed.
    pub fn nodes(&self, sketch: Range<u32>, nodes: &mut Vec<Node>) {
        nodes.extend_from_slice(&self.sketches[sketch.start as usize..sketch.end as usize]);
        for node in nodes {
            if let Node::Move(ply) = node {
                *ply = self.waves[(ply.bits() >> WAVE_SHIFT) as usize].plies[(ply.bits() % (1 << WAVE_SHIFT)) as usize];
            }
        }
    }
}
