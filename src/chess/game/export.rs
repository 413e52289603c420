//! A game's main line as positions.

use super::{Game, Kind};
use crate::chess::notation::{Notation, epd, fen};
use crate::chess::pgn::Key;

impl Game<'_> {
    /// A line for each position, with the move played in it as `sm`. A row of EPD keeps its operations.
    pub fn write_epd(&self, out: &mut String) {
        let mut fens = fen::Writer::new();
        if self.kind == Kind::Row && self.origin.heading.is_none() {
            return self.write_operations(&mut fens, out);
        }
        let mut plies = self.line.iter();
        for position in self.positions() {
            epd::write_with_counters(&position, &mut fens, out);
            if let Some(&ply) = plies.next() {
                out.push_str(" sm ");
                Notation::STANDARD.write_ply(ply, out);
                out.push(';');
            }
            out.push('\n');
        }
    }

    fn write_operations(&self, fens: &mut fen::Writer, out: &mut String) {
        let header = self.header();
        fens.write_epd(&self.start, out);
        for (name, count, usual) in [("hmvc", self.start.clock, 0), ("fmvn", self.start.fullmove, 1)] {
            if count != usual && header.named(name).is_none() {
                epd::write_operation(name, &count.to_string(), out);
            }
        }
        for tag in self.tags.iter().filter(|tag| tag.key != Key::Fen) {
            epd::write_operation(tag.name.text(&self.text), &header.value(tag), out);
        }
        out.push('\n');
    }

    /// The main line on one line, as an engine takes it after `position startpos moves`, or else after `position`.
    pub fn write_uci(&self, out: &mut String) {
        let (notation, start) = (self.notation(Notation::Uci), out.len());
        if !self.has_usual_start() {
            out.extend(["fen ", &fen::to_string(&self.start), " moves"]);
        }
        for &ply in &self.line {
            out.extend((out.len() > start).then_some(' '));
            notation.write_ply(ply, out);
        }
        out.push('\n');
    }

    /// The last position.
    pub fn write_fen(&self, out: &mut String) {
        fen::Writer::new().write(&self.last, out);
        out.push('\n');
    }
}
