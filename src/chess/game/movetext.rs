//! The one writer of movetext, which numbers the moves.

use super::Branches;
use crate::chess::pgn::Outcome;
use crate::chess::pgn::page::Page;
use crate::chess::rules::Color;
use crate::support::text::push_integer;

pub(super) struct Movetext<'a> {
    page: Page<'a>,
    /// Twice the number of the next move, and one more if it is Black's.
    half_moves: Branches<u64>,
    follows_move: bool,
}

impl<'a> Movetext<'a> {
    /// The first move has this number and side. A `width` of 0 puts everything on one line.
    pub fn new(out: &'a mut String, width: usize, number: u32, side: Color) -> Self {
        let half_moves = Branches::new(2 * u64::from(number) + side as u64);
        Self { page: Page::new(out, width), half_moves, follows_move: false }
    }

    /// The number that the next move will get, and its side. Black's move has none where it follows White's at once.
    #[inline(always)]
    pub fn next_number(&self) -> Option<(u64, Color)> {
        let side = if self.half_moves.now.is_multiple_of(2) { Color::White } else { Color::Black };
        (side == Color::White || !self.follows_move).then_some((self.half_moves.now / 2, side))
    }

    /// Adds the move that `write` appends. Its number stays on its line.
    #[inline(always)]
    pub fn play(&mut self, write: impl FnOnce(&mut String)) {
        let number = self.next_number();
        self.page.word(|out| {
            if let Some((number, side)) = number {
                push_integer(number as i64, out);
                if side == Color::White { out.push_str(". ") } else { out.push_str("... ") }
            }
            write(out);
        });
        *self.half_moves.advance() += 1;
        self.follows_move = true;
    }

    #[inline(always)]
    pub fn comment(&mut self, text: &str) {
        self.page.comment(text);
        self.follows_move = false;
    }

    pub fn nag(&mut self, nag: u32) {
        self.page.word(|out| {
            out.push('$');
            push_integer(nag.into(), out);
        });
        self.follows_move = false;
    }

    /// Starts a variation on the last move.
    pub fn open(&mut self) {
        self.half_moves.open();
        self.page.open('(');
        self.follows_move = false;
    }

    pub fn close(&mut self) {
        self.half_moves.close();
        self.page.close(')');
        self.follows_move = false;
    }

    pub fn end(&mut self, result: Outcome) {
        self.page.word(|out| out.push_str(result.marker().text()));
    }

    /// All that has been written, with whatever the text had before.
    pub fn text(&self) -> &str {
        self.page.text()
    }
}
