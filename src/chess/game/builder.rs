//! The way into a game for what is already structured, as the grammar is for text.
//!
//! The judge takes the builder's tags and tokens as they are. The builder also spells them as PGN, since findings show a
//! game's text, `filter` copies it and `fix` mends it.

use super::movetext::Movetext;
use crate::chess::notation::{Language, Notation};
use crate::chess::pgn::token::token;
use crate::chess::pgn::{Header, Key, Kind, Outcome, Span, Syntax, Tag, Token, limits, write};
use crate::chess::rules::{Color, Ply, Position};

/// A longer name or value is left to the grammar, which knows the limits.
const LONGEST_NAME: usize = 32;
const LONGEST_VALUE: usize = limits::LINE_BYTES / 4;
const USUAL_TAGS: usize = 16;

/// A game's tags so far.
pub(crate) struct GameBuilder<'a> {
    out: &'a mut String,
    /// Where the game starts in `out`.
    start: usize,
    /// `None` once something has come that only the grammar can tell the meaning of.
    syntax: Option<Syntax>,
}

/// A game that has all its tags, and its movetext so far.
pub(crate) struct MovesBuilder<'a> {
    movetext: Movetext<'a>,
    start: usize,
    syntax: Option<Syntax>,
    /// How plies are written.
    notation: Notation,
}

impl<'a> GameBuilder<'a> {
    /// The game's text is appended to `out`.
    pub fn new(out: &'a mut String) -> Self {
        Self {
            start: out.len(),
            out,
            syntax: Some(Syntax { tags: Vec::with_capacity(USUAL_TAGS), ..Syntax::default() }),
        }
    }

    pub fn tag(&mut self, name: &str, value: &str) {
        let line = self.out.len() - self.start;
        write::tag(name, value, self.out);
        let is_plain_name =
            (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        self.syntax.take_if(|_| !is_plain_name || value.len() > LONGEST_VALUE);
        let Some(syntax) = &mut self.syntax else { return };
        let text = &self.out[self.start..];
        let name = Span::new(line + "[".len()..line + "[".len() + name.len());
        let value = Span::new(name.end as usize + " \"".len()..text.len() - "\"]\n".len());
        let key = Key::of(name.of(text.as_bytes()));
        let escaped = value.of(text.as_bytes()).contains(&b'\\');
        syntax.tags.push(Tag { key, name, value, escaped });
    }

    /// The tags so far, unless only the grammar can tell them.
    pub fn header(&self) -> Option<Header<'_>> {
        Some(Header { text: &self.out[self.start..], tags: &self.syntax.as_ref()?.tags })
    }

    /// Ends a game whose moves are not written, and gives its tags, unless only the grammar can tell them.
    pub fn into_tags(self) -> Option<Vec<Tag>> {
        Some(self.syntax?.tags)
    }

    /// Ends the tags of a game whose moves are known as plies. The lanes read their text sooner than the judge would
    /// its tokens, so none are kept.
    pub fn moves_after(self, start: &Position, language: Option<&'static Language>) -> MovesBuilder<'a> {
        self.out.push('\n');
        let movetext = Movetext::new(self.out, write::WIDTH, start.fullmove, start.turn);
        MovesBuilder {
            movetext,
            start: self.start,
            syntax: None,
            notation: Notation::San(language.unwrap_or(Language::ENGLISH)),
        }
    }

    /// Ends the tags. The moves are numbered from the turn of this FEN, or from the usual start if it is empty.
    pub fn moves_from(self, fen: &str) -> MovesBuilder<'a> {
        MovesBuilder {
            movetext: movetext_from(fen, self.out),
            start: self.start,
            syntax: self.syntax,
            notation: Notation::STANDARD,
        }
    }
}

fn movetext_from<'a>(fen: &str, out: &'a mut String) -> Movetext<'a> {
    let field = |index| fen.split_ascii_whitespace().nth(index);
    let number = field(5).and_then(|number| number.parse().ok()).unwrap_or(1).max(1);
    out.push('\n');
    Movetext::new(out, 0, number, if field(1) == Some("b") { Color::Black } else { Color::White })
}

/// Appends a bare list of moves as numbered movetext, which the lanes then read sooner than the judge would its tokens.
pub(crate) fn write_list(list: &str, fen: &str, result: Outcome, out: &mut String) {
    let mut movetext = movetext_from(fen, out);
    for word in list.split_ascii_whitespace() {
        movetext.play(|out| out.push_str(word));
    }
    movetext.end(result);
}

impl MovesBuilder<'_> {
    /// Adds a move as it is written, in SAN or in coordinates.
    pub fn play(&mut self, written: &str) {
        let (number, before) = (self.movetext.next_number(), self.length());
        self.movetext.play(|out| out.push_str(written));
        let start = self.length() - written.len();
        if let Some((value, side)) = number {
            let kind = Kind::Number { value: value.try_into().unwrap_or(u32::MAX), black: side == Color::Black };
            self.note(kind, before, start - " ".len());
        }
        match written.starts_with(|c: char| c.is_ascii_alphabetic()).then(|| token(written.as_bytes())) {
            Some(([], kind @ Kind::Move(_))) => self.note(kind, start, self.length()),
            _ => self.syntax = None,
        }
    }

    /// Adds a move that has been played.
    #[inline]
    pub fn play_ply(&mut self, ply: Ply) {
        self.syntax = None;
        self.movetext.play(|out| self.notation.write_ply(ply, out));
    }

    pub fn comment(&mut self, text: &str) {
        self.add(Kind::Comment, |movetext| movetext.comment(text));
    }

    pub fn nag(&mut self, nag: u32) {
        self.add(Kind::Nag(nag), |movetext| movetext.nag(nag));
    }

    /// Starts a variation on the last move.
    pub fn open(&mut self) {
        self.add(Kind::Open, |movetext| movetext.open());
    }

    /// Ends a variation. Each that was opened must be closed.
    pub fn close(&mut self) {
        self.add(Kind::Close, |movetext| movetext.close());
    }

    /// Gives what the judge takes. `None` if the game's text must be read by the grammar after all, since something in
    /// it is odd or past a limit.
    pub fn finish(mut self, result: Outcome) -> Option<Syntax> {
        self.movetext.end(result);
        let (marker, length) = (result.marker(), self.length());
        let syntax = self
            .syntax
            .filter(|syntax| (1..limits::TAGS).contains(&syntax.tags.len()) && syntax.tokens.len() < limits::TOKENS)?;
        let result = Some((marker, Span::new(length - marker.text().len()..length)));
        (length < limits::GAME_BYTES).then_some(Syntax { result, ..syntax })
    }

    fn length(&self) -> usize {
        self.movetext.text().len() - self.start
    }

    fn add(&mut self, kind: Kind, write: impl FnOnce(&mut Movetext)) {
        let before = self.length();
        write(&mut self.movetext);
        self.note(kind, before, self.length());
    }

    /// Notes the token that stands between two places, after any space.
    fn note(&mut self, kind: Kind, from: usize, end: usize) {
        let has_space = self.movetext.text().as_bytes().get(self.start + from) == Some(&b' ');
        if let Some(syntax) = &mut self.syntax {
            syntax.tokens.push(Token { kind, span: Span::new(from + usize::from(has_space)..end) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::reader;

    #[test]
    fn the_builder_has_the_tags_and_tokens_that_the_grammar_finds_in_its_text() {
        let mut out = String::from("an earlier game");
        let mut game = GameBuilder::new(&mut out);
        game.tag("White", "a \"b\"\nc");
        game.tag("Note", "");
        let mut game = game.moves_from("4k3/8/8/8/8/8/8/4K2R b K - 0 41");
        game.comment("at {the}\nstart");
        game.play("Kd7");
        game.nag(2);
        game.open();
        game.play("e8e7");
        game.close();
        game.play("O-O");
        game.play("Kd6");
        let built = game.finish(Outcome::Draw).unwrap();
        let text = &out["an earlier game".len()..];
        assert!(text.ends_with("start} 41... Kd7 $2 (41... e8e7) 42. O-O Kd6 1/2-1/2"), "{text}");
        let parsed = reader::reparse(text.as_bytes(), false);
        assert_eq!((built.tags, built.tokens, built.result), (parsed.tags, parsed.tokens, parsed.result));
    }

    #[test]
    fn a_word_that_is_more_or_less_than_a_move_is_left_to_the_grammar() {
        for word in ["e4!", "1-0", "", "e4 e5", "{"] {
            let mut out = String::new();
            let mut game = GameBuilder::new(&mut out);
            game.tag("Event", "?");
            let mut game = game.moves_from("");
            game.play(word);
            assert!(game.finish(Outcome::Unknown).is_none(), "{word}");
        }
    }
}
