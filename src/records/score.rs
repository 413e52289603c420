//! Writes the PGN of one record.

use crate::pgn::page::Page;
use crate::pgn::{Outcome, write};
use crate::rules::Color;

/// Writes a tag, unless it has no value.
pub(super) fn tag(name: &str, value: &str, out: &mut String) {
    if !value.is_empty() {
        write::tag(name, value, out);
    }
}

/// Whose move it is, and its number.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    number: u64,
    side: Color,
}

impl Turn {
    /// The first turn of a game with this FEN, or with none if it is empty.
    pub fn first(fen: &str) -> Self {
        let field = |index| fen.split_ascii_whitespace().nth(index);
        let number = field(5).and_then(|number| number.parse::<u32>().ok()).unwrap_or(1);
        Self { number: number.max(1).into(), side: if field(1) == Some("b") { Color::Black } else { Color::White } }
    }

    fn next(self) -> Self {
        Self { number: self.number + self.side.pick(0, 1), side: !self.side }
    }
}

/// Movetext in the making, which numbers its moves.
pub(super) struct Score<'a> {
    page: Page<'a>,
    pub turn: Turn,
    /// Black's move needs its number.
    is_interrupted: bool,
}

impl<'a> Score<'a> {
    pub fn new(turn: Turn, out: &'a mut String) -> Self {
        out.push('\n');
        Self { page: Page::new(out, 0), turn, is_interrupted: true }
    }

    pub fn play(&mut self, written: &str) {
        let Turn { number, side } = self.turn;
        if std::mem::take(&mut self.is_interrupted) || side == Color::White {
            self.page.word(|out| out.extend([itoa::Buffer::new().format(number), side.pick(".", "...")]));
        }
        self.word(written);
        self.turn = self.turn.next();
    }

    pub fn word(&mut self, word: &str) {
        self.page.word(|out| out.push_str(word));
    }

    pub fn comment(&mut self, text: &str) {
        self.page.comment(text);
        self.is_interrupted = true;
    }

    /// Writes a line that starts at `turn`, and comes back.
    pub fn variation(&mut self, turn: Turn, write: impl FnOnce(&mut Self)) {
        let resumed = std::mem::replace(&mut self.turn, turn);
        self.is_interrupted = true;
        self.page.open('(');
        write(self);
        self.page.close(')');
        self.is_interrupted = true;
        self.turn = resumed;
    }

    pub fn finish(mut self, result: Outcome) {
        self.word(result.marker().text());
    }
}
