//! From the meanings of a game's tokens to its lines of codes, with every move number checked.

use arrayvec::ArrayVec;

use super::code;
use super::kernel::Numbers;
use super::lanes::start::Start;
use super::meaning::{self, HALF_MOVE, NUMBER};
use super::numbering;
use super::sketch::Sketches;
use super::tokens::Bare;
use super::values::LAST_START;
use super::wave::{Line, WAVES, Wave};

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
    pub sketches: Sketches,
    /// The number of games that have been tried. The lines of one that failed are never asked for.
    pub games: u32,
}

impl Decoder {
    pub fn new() -> Self {
        let mut decoder = Self { waves: Default::default(), sketches: Sketches::default(), games: 0 };
        decoder.waves[0].starts.push(Start::USUAL);
        decoder
    }

    pub fn clear(&mut self) {
        self.waves.iter_mut().for_each(Wave::clear);
        self.waves[0].starts.truncate(1);
        self.sketches.clear();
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

    /// Any game, from the meanings of all its tokens.
    #[inline(always)]
    pub fn tree(&mut self, meanings: &[u64], root: Root) -> Option<()> {
        let Self { waves, games: game, .. } = self;
        let (tokens, mut meanings) = (meanings.len(), meanings.iter());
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
                wrong |= meaning::misnumbered(meaning, lead.wrapping_add(used as u64) * HALF_MOVE);
                codes[used] = code;
                used += usize::from(code & code::MOVE != 0);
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
                }
                // The grammar passes over a bracket that closes nothing.
                Some(_) if depth == 0 => {}
                Some(_) => {
                    let variation = std::mem::replace(&mut now, outer.pop()?);
                    // Brackets without a move may be something else, such as the draw offer `(=)`.
                    (wave.end(variation.line) > 0).then_some(())?;
                }
                None if depth > 0 => return None,
                None => {
                    wave.end(now.line);
                    return Some(());
                }
            }
        }
    }
}
