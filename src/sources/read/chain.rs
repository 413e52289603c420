//! The one step that the blocks of a source take in order: joining each to the one before.

use super::split::{Form, Segment, Splitter};
use crate::chess::game::Place;
use crate::chess::pgn::limits;

/// A piece of a source, cut anywhere.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub text: &'a [u8],
    pub is_first: bool,
    pub is_last: bool,
    /// The input failed after this block, so a game left unfinished in it is not judged.
    pub is_broken: bool,
}

/// A block's games from the place where the first is guessed to start.
pub(super) struct Guessed {
    pub start: usize,
    pub segment: Segment,
}

/// A block's games with their true places: those that began in earlier blocks, then the block's own.
pub(super) struct Joined {
    pub seam_text: Vec<u8>,
    pub seam: (Segment, Place),
    pub body: Option<(Guessed, Place)>,
}

/// What one block of a source hands to the next.
pub(crate) struct Chain {
    /// Text that could not be split without more input, and where it starts.
    carry: Vec<u8>,
    place: Place,
    /// The length of the carry when it was last tried. A very long game is tried again only when it has doubled.
    tried: usize,
    lost: bool,
    has_text: bool,
}

impl Guessed {
    pub fn scan(splitter: &mut Splitter, block: Block) -> Option<Self> {
        let start = if block.is_first { 0 } else { splitter.guess(block.text)? };
        let (text, mut segment) = (&block.text[start..], Segment::for_block(block.text.len(), splitter.needs));
        splitter.split(text, usize::MAX, block.is_last, &mut segment);
        Some(Self { start, segment })
    }
}

impl Chain {
    pub fn new(preamble_lines: u64) -> Self {
        Self {
            carry: Vec::new(),
            place: Place { line: 1 + preamble_lines, ..Place::START },
            tried: 0,
            lost: false,
            has_text: false,
        }
    }

    /// The first game that has not been read.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Whether the source so far has text but no game.
    pub fn lacks_chess(&self) -> bool {
        self.has_text && self.place.game == 1
    }

    pub(super) fn join(&mut self, splitter: &mut Splitter, block: Block, guessed: Option<Guessed>) -> Joined {
        let (mut text, mut seam) = (std::mem::take(&mut self.carry), Segment { lost: self.lost, ..Segment::default() });
        let (carried, first_place) = (text.len(), self.place);
        if self.tried > 4 * block.text.len() && carried < (2 * self.tried).min(limits::GAME_BYTES) && !block.is_last {
            text.extend_from_slice(block.text);
            self.carry = text;
            return Joined { seam_text: Vec::new(), seam: (seam, first_place), body: None };
        }
        // The guess holds if splitting from the carry arrives exactly at it.
        let confirmed = guessed.filter(|guessed| {
            let wanted = if carried + guessed.start == 0 { 0 } else { guessed.start + 2 * limits::LOOKAHEAD };
            text.extend_from_slice(&block.text[..wanted.min(block.text.len())]);
            splitter.split(&text, carried + guessed.start, block.is_last && wanted >= block.text.len(), &mut seam);
            seam.used == carried + guessed.start && !seam.lost
        });
        if confirmed.is_none() {
            text.extend_from_slice(&block.text[text.len() - carried..]);
            splitter.split(&text, usize::MAX, block.is_last, &mut seam);
        }
        self.place = self.place.moved(seam.extent);
        let mut joined =
            Joined { seam_text: text, seam: (seam, first_place), body: confirmed.map(|guessed| (guessed, self.place)) };
        self.has_text |= joined.seam.0.has_text;
        let (last, rest) = match &mut joined.body {
            Some((guessed, _)) => {
                self.place = self.place.moved(guessed.segment.extent);
                (&mut guessed.segment, &block.text[guessed.start..])
            }
            None => (&mut joined.seam.0, &joined.seam_text[..]),
        };
        self.carry = rest[last.used..].to_vec();
        self.tried = self.carry.len();
        self.lost = last.lost;
        self.has_text |= last.has_text;
        if block.is_broken {
            last.entries.pop_if(|entry| match &entry.form {
                Form::Plain(syntax) => syntax.result.is_none(),
                Form::Record => entry.range.end == rest.len(),
                form => matches!(form, Form::Row),
            });
        }
        joined
    }
}
