//! A game as one line of JSON with its whole move tree. It is written as it is walked, so depth costs no stack.

use super::Draft;
use crate::notation::{Notation, fen};
use crate::pgn::Element;
use crate::pgn::write::Line;
use crate::rules::Move;

/// Appends a JSON string.
type Quote = fn(&str, &mut String);

/// What the innermost line has left open.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    Move,
    Variations,
}

struct Writer<'a> {
    out: &'a mut String,
    quote: Quote,
    open: Open,
    fens: fen::Writer,
}

impl Draft<'_> {
    /// Appends the fields `tags`, `start`, `result` and `moves`, without the braces around them.
    pub fn write_json(&self, notation: Notation, quote: Quote, out: &mut String) {
        out.push_str("\"tags\":{");
        for (index, (name, value)) in self.tags.iter().enumerate() {
            out.extend((index > 0).then_some(','));
            quote(name, out);
            out.push(':');
            quote(value, out);
        }
        out.extend([
            "},\"start\":\"",
            &fen::to_string(&self.start),
            "\",\"result\":\"",
            self.result.text(),
            "\",\"moves\":[",
        ]);
        let mut writer = Writer { out, quote, open: Open::Nothing, fens: fen::Writer::new() };
        let (mut line, mut outer) = (Line { before: self.start, now: self.start }, Vec::new());
        let is_remark = |element: &Element| matches!(element, Element::Comment(_) | Element::Nag(_));
        let mut rest = &self.elements[..];
        while let Some((first, later)) = rest.split_first() {
            let (remarks, after) = later.split_at(later.iter().take_while(|element| is_remark(element)).count());
            rest = if matches!(first, Element::Open | Element::Close) { later } else { after };
            match first {
                Element::Open => {
                    writer.open_variation();
                    outer.push(line);
                    line.now = line.before;
                }
                Element::Close => {
                    writer.close_line();
                    (line, writer.open) = (outer.pop().unwrap_or(line), Open::Variations);
                }
                _ => writer.entry(first, remarks, &mut line, notation),
            }
        }
        writer.close_line();
    }
}

impl Writer<'_> {
    fn close_entry(&mut self) {
        self.out.push_str(["", "}", "]}"][self.open as usize]);
    }

    fn close_line(&mut self) {
        self.close_entry();
        self.out.push(']');
    }

    fn open_variation(&mut self) {
        self.out.push_str(["{\"san\":null,\"variations\":[[", ",\"variations\":[[", ",["][self.open as usize]);
        self.open = Open::Nothing;
    }

    /// A move with its remarks. Remarks that follow no move get an entry whose `san` is null.
    fn entry(&mut self, first: &Element, remarks: &[Element], line: &mut Line, notation: Notation) {
        self.close_entry();
        self.out.push_str(if self.open == Open::Nothing { "{\"san\":" } else { ",{\"san\":" });
        self.open = Open::Move;
        match first {
            &Element::Move(played) => {
                line.play(played);
                for (spelling, next) in [(notation, "\",\"uci\":"), (Notation::Uci, "\",\"fen\":\"")] {
                    self.out.push('"');
                    spelling.write(&line.before, played, &line.now, self.out);
                    self.out.push_str(next);
                }
                self.fens.write(&line.now, self.out);
                self.out.push('"');
            }
            Element::Unplayed(text) => {
                line.play(Move::PASS);
                (self.quote)(text, self.out);
                self.out.push_str(",\"uci\":null,\"fen\":null");
            }
            _ => self.out.push_str("null"),
        }
        let (mut nags, mut comments) = (String::new(), String::new());
        for remark in [first].into_iter().chain(remarks) {
            match remark {
                Element::Nag(nag) => nags += &format!(",{nag}"),
                Element::Comment(text) => {
                    comments.push(',');
                    (self.quote)(text.trim(), &mut comments);
                }
                _ => {}
            }
        }
        for (name, items) in [("nags", nags), ("comments", comments)].iter().filter(|(_, items)| !items.is_empty()) {
            self.out.extend([",\"", name, "\":[", &items[1..], "]"]);
        }
    }
}
