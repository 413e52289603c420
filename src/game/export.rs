//! A game's main line as positions.

use super::Game;
use crate::notation::{Notation, fen};
use crate::text::push_integer;

impl Game<'_> {
    /// A line for each position, with the move played in it as `sm`.
    pub fn write_epd(&self, out: &mut String) {
        let mut fens = fen::Writer::new();
        let mut plies = self.line.iter();
        for position in self.positions() {
            fens.write_epd(&position, out);
            for (name, count) in [(" hmvc ", position.clock), (" fmvn ", position.fullmove)] {
                out.push_str(name);
                push_integer(count.into(), out);
                out.push(';');
            }
            if let Some(&ply) = plies.next() {
                out.push_str(" sm ");
                Notation::STANDARD.write_ply(&position, ply, &position.after(ply.played()), out);
                out.push(';');
            }
            out.push('\n');
        }
    }

    /// The last position.
    pub fn write_fen(&self, out: &mut String) {
        fen::Writer::new().write(&self.last, out);
        out.push('\n');
    }
}
