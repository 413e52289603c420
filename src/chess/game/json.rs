//! A game as one line of JSON with its whole tree. It is written as it is walked, so depth costs no stack.

use std::io;

use indexmap::IndexMap;

use super::{Branches, Game, Node, Origin, Spot};
use crate::chess::notation::{Notation, fen};
use crate::support::text::json::Stream;

/// A variation lies this much deeper than its line: in a move, in its `variations`, and in a list of its own.
const VARIATION: usize = 3;

struct Writer<'a> {
    game: &'a Game<'a>,
    notation: Notation,
    uci: Notation,
    json: Stream<&'a mut Vec<u8>>,
    fens: fen::Writer,
    word: String,
    /// The annotations of the entry at hand.
    nags: Vec<u32>,
    comments: Vec<&'a str>,
}

impl Game<'_> {
    pub fn write_json(&self, notation: Notation, out: &mut Vec<u8>) -> io::Result<()> {
        let mut json = Stream::new(&mut *out);
        json.object()?;
        if self.origin != Origin::NONE {
            json.field("file", &self.origin.name)?;
            json.field("game", &self.place.game)?;
            json.field("verdict", self.verdict.name())?;
        }
        json.field("tags", &self.header().pairs().collect::<IndexMap<_, _, foldhash::fast::FixedState>>())?;
        json.field("start", &fen::to_string(&self.start))?;
        json.field("result", self.marker.text())?;
        json.key("moves")?;
        json.array()?;
        let (fens, word) = (fen::Writer::new(), String::new());
        Writer {
            game: self,
            notation: self.notation(notation),
            uci: self.notation(Notation::Uci),
            json,
            fens,
            word,
            nags: Vec::new(),
            comments: Vec::new(),
        }
        .moves()?;
        out.push(b'\n');
        Ok(())
    }
}

impl Writer<'_> {
    fn moves(mut self) -> io::Result<()> {
        let mut walk = self.game.walk();
        // The depth of the list of moves at hand.
        let mut list = self.json.depth();
        while let Some(node) = walk.next() {
            let in_entry = self.json.depth() == list + 1;
            if !matches!(node, Node::Comment(_) | Node::Nag(_)) {
                self.annotations()?;
            }
            match node {
                Node::Move(_) | Node::Unplayed(_) => self.entry(list, Some(node), &walk.lines)?,
                Node::Comment(_) | Node::Nag(_) if !in_entry => self.entry(list, None, &walk.lines)?,
                Node::Comment(_) | Node::Nag(_) => {}
                Node::Open => {
                    if self.json.depth() == list {
                        self.entry(list, None, &walk.lines)?;
                    }
                    if self.json.depth() == list + 1 {
                        self.json.key("variations")?;
                        self.json.array()?;
                    }
                    self.json.array()?;
                    list += VARIATION;
                }
                Node::Close => {
                    self.json.end_to(list - 1)?;
                    list -= VARIATION;
                }
            }
            match node {
                Node::Comment(span) => self.comments.push(span.text(&self.game.text).trim()),
                Node::Nag(nag) => self.nags.push(nag),
                _ => {}
            }
        }
        self.annotations()?;
        self.json.end_to(0)
    }

    /// Begins the entry of a move, or one whose `san` is null for what follows no move.
    fn entry(&mut self, list: usize, node: Option<Node>, lines: &Branches<Spot>) -> io::Result<()> {
        self.json.end_to(list)?;
        self.json.object()?;
        self.word.clear();
        match node {
            Some(Node::Move(ply)) => {
                for (name, notation) in [("san", self.notation), ("uci", self.uci)] {
                    notation.write_ply(ply, &mut self.word);
                    self.json.field(name, &self.word)?;
                    self.word.clear();
                }
                self.fens.write(&lines.now.position, &mut self.word);
                self.json.field("fen", &self.word)
            }
            Some(Node::Unplayed(span)) => {
                self.notation.translate(span.text(&self.game.text), self.game.language, &mut self.word);
                self.json.field("san", &self.word)?;
                self.json.field("uci", &())?;
                self.json.field("fen", &())
            }
            _ => self.json.field("san", &()),
        }
    }

    fn annotations(&mut self) -> io::Result<()> {
        if !self.nags.is_empty() {
            self.json.field("nags", &self.nags)?;
            self.nags.clear();
        }
        if !self.comments.is_empty() {
            self.json.field("comments", &self.comments)?;
            self.comments.clear();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::chess::notation::Notation;
    use crate::chess::replay::game;

    #[test]
    fn variations_and_annotations_hang_on_their_moves() {
        let mut out = Vec::new();
        let game = game("[Round \"1\"]\n[Round \"2\"]\n{a} 1. e4 $1 (1. d4 (1. c4)) (1. Ke2) {b} e5 *");
        game.write_json(Notation::STANDARD, &mut out).unwrap();
        assert_eq!(str::from_utf8(&out).unwrap().matches("Round").count(), 1);
        let moves = &serde_json::from_slice::<Value>(&out).unwrap()["moves"];
        assert_eq!(moves[0], json!({ "san": null, "comments": ["a"] }));
        assert_eq!(moves[1]["nags"], json!([1]));
        assert_eq!(moves[1]["variations"][0][0]["variations"][0][0]["uci"], "c2c4");
        assert_eq!(moves[1]["variations"][1], json!([{ "san": "Ke2", "uci": null, "fen": null }]));
        assert_eq!((&moves[2]["comments"][0], &moves[3]["san"]), (&json!("b"), &json!("e5")));
    }
}
