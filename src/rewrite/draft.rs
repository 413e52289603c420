//! A game that is about to be written.

use std::borrow::Cow;

use crate::notation::{Notation, fen};
use crate::pgn::{Element, Game, Header, Kind, Outcome, write};
use crate::pipeline::Record;
use crate::replay::{self, Judgement, Setup};
use crate::rules::{Color, Move, Position};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub notation: Notation,
    /// 0 for movetext on one line.
    pub width: usize,
}

impl Layout {
    pub const STANDARD: Self = Self { notation: Notation::STANDARD, width: write::WIDTH };
}

#[derive(Clone)]
pub(crate) struct Draft<'a> {
    pub tags: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub start: Position,
    pub elements: Vec<Element<'a>>,
    /// What ends the movetext.
    pub result: Outcome,
}

impl<'a> Draft<'a> {
    pub fn untagged(judged: &Judgement) -> Self {
        Self { tags: Vec::new(), start: judged.start, elements: Vec::new(), result: judged.result }
    }

    /// The tags and no movetext.
    pub fn tagged(header: Header<'a>, judged: &Judgement) -> Self {
        let tags = header.pairs().map(|(name, value)| (name.into(), value)).collect();
        Self { tags, ..Self::untagged(judged) }
    }

    /// Everything that a game holds.
    pub fn of(record: &Record<'a>) -> Self {
        let mut draft = Self::tagged(record.header(), &record.judged);
        draft.read_movetext(record);
        draft
    }

    pub fn read_movetext(&mut self, record: &Record<'a>) {
        match record.regular_movetext() {
            Some(_) => self.elements = record.elements(),
            None => self.take_movetext(record.text, &record.game(), &record.judged),
        }
    }

    pub fn take_movetext(&mut self, text: &'a [u8], game: &Game, judged: &Judgement) {
        self.elements = replay::elements(text, game, judged);
        self.result = game.result.map_or(judged.result, |(written, _)| written);
        // Moves that cannot be played keep their numbers.
        let first = game.main_line().find(|token| matches!(token.kind, Kind::Number { .. } | Kind::Move(_)));
        if let (Setup::Unknown, Some(Kind::Number { value, black })) = (judged.setup, first.map(|token| token.kind)) {
            (self.start.fullmove, self.start.turn) = (value, Color::BOTH[usize::from(black)]);
        }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    /// Changes a tag where it stands, or adds it at the end.
    pub fn set_tag(&mut self, name: &'a str, value: impl Into<Cow<'a, str>>) {
        match self.tags.iter_mut().rfind(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
    }

    fn main_line(&self) -> impl Iterator<Item = Move> {
        write::main_line(&self.elements)
            .filter_map(|element| if let Element::Move(played) = *element { Some(played) } else { None })
    }

    pub fn write_tags(&self, out: &mut String) {
        self.tags.iter().for_each(|(name, value)| write::tag(name, value, out));
        out.extend((!self.tags.is_empty()).then_some('\n'));
    }

    pub fn write_pgn(&self, layout: Layout, out: &mut String) {
        self.write_tags(out);
        write::movetext(&self.start, &self.elements, self.result, layout.notation, layout.width, out);
    }

    /// A line for each position of the main line, with the move played in it as `sm`.
    pub fn write_epd(&self, out: &mut String) {
        let (mut position, mut moves, mut fens) = (self.start, self.main_line(), fen::Writer::new());
        loop {
            fens.write_epd(&position, out);
            for (name, count) in [(" hmvc ", position.clock), (" fmvn ", position.fullmove)] {
                out.extend([name, itoa::Buffer::new().format(count), ";"]);
            }
            let Some(played) = moves.next() else { return out.push('\n') };
            let before = position;
            position.play(played);
            out.push_str(" sm ");
            Notation::STANDARD.write(&before, played, &position, out);
            out.push_str(";\n");
        }
    }

    /// The last position of the main line.
    pub fn write_fen(&self, out: &mut String) {
        fen::Writer::new().write(&self.main_line().fold(self.start, |position, played| position.after(played)), out);
        out.push('\n');
    }
}
