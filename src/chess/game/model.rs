//! What a game holds.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Finding, Needs, Node, Place, Verdict};
use crate::chess::notation::{Language, San};
use crate::chess::pgn::{Damage, Header, Outcome, Span, Tag};
use crate::chess::repertoire::Repertoire;
use crate::chess::rules::{Ply, Position};
use crate::chess::tablebase::Tablebase;

/// The input that a game was read from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Origin {
    pub name: String,
    /// The heading of a table of positions, which is empty if the table has none.
    pub heading: Option<String>,
    /// The input is a table of games, so a game's text is made from its row, and stands nowhere in the input.
    pub is_converted: bool,
    /// The tables that the positions of its games are looked up in.
    pub tablebase: Option<Arc<Tablebase>>,
    /// The repertoire that its games are compared with.
    pub repertoire: Option<Arc<Repertoire>>,
}

impl Origin {
    pub const NONE: &Self =
        &Self { name: String::new(), heading: None, is_converted: false, tablebase: None, repertoire: None };
}

/// What stands at a place in an input. The last two come only to jobs that ask, and hold only their text and findings.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Kind {
    Game,
    /// A row of a file of positions. It has no result, and its position must be one that a game can reach.
    Row,
    /// A line that looks like chess, but is no game and no row.
    Stray,
    /// White space, a title or a comment.
    Gap,
}

/// What is known of a game's start position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Setup {
    Playable,
    /// The position can be drawn, but not played.
    Impossible,
    Unknown,
}

/// A move of the main line as it stands in the text.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct WrittenMove {
    /// `None` for a word that is no move.
    pub san: Option<San>,
    pub span: Span,
    /// The plies that the move numbers say are missing before it.
    pub skipped: i64,
}

/// A game, filled in as far as [`Needs`] ask. It is the same whichever path has read it.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Game<'a> {
    pub origin: &'a Origin,
    pub place: Place,
    pub kind: Kind,
    /// What every span points into: the game as it stood in the input, up to `length`, and then what edits have added.
    pub text: Cow<'a, str>,
    pub length: usize,
    pub tags: Vec<Tag>,
    pub nodes: Vec<Node>,
    /// The movetext with its result, as long as it can be copied in place of writing `nodes`.
    pub movetext: Option<Span>,
    /// The result that counts, and the one that ends the movetext.
    pub result: Outcome,
    pub marker: Outcome,
    /// A fault in the frame, after which the text is more than the tags and nodes.
    pub damage: Option<Damage>,
    /// The input ends in the middle of the game's last line.
    pub ends_abruptly: bool,

    pub verdict: Verdict,
    pub findings: Vec<Finding>,
    pub language: &'static Language,
    pub setup: Setup,
    pub start: Position,
    /// The main line as far as it is legal, its length, and the position that it reaches.
    pub line: Vec<Ply>,
    pub plies: u32,
    pub last: Position,
    pub mate: bool,
    /// The whole main line, but only of a game that has a bad move or a wrong number in it.
    pub written: Vec<WrittenMove>,
}

/// The memory of a game, which its worker keeps for another.
#[derive(Default)]
pub(crate) struct Buffers {
    tags: Vec<Tag>,
    nodes: Vec<Node>,
    line: Vec<Ply>,
    findings: Vec<Finding>,
}

impl Game<'static> {
    pub fn empty() -> Self {
        Self::new(Origin::NONE, Place::START, Buffers::default())
    }
}

impl<'a> Game<'a> {
    /// A valid game from the usual start, without text, moves or result.
    #[inline(always)]
    pub fn new(origin: &'a Origin, place: Place, Buffers { tags, nodes, line, findings }: Buffers) -> Self {
        Self {
            origin,
            place,
            kind: Kind::Game,
            text: Cow::Borrowed(""),
            length: 0,
            tags,
            nodes,
            movetext: None,
            result: Outcome::Unknown,
            marker: Outcome::Unknown,
            damage: None,
            ends_abruptly: false,
            verdict: Verdict::Valid,
            findings,
            language: Language::ENGLISH,
            setup: Setup::Playable,
            start: Position::START,
            line,
            plies: 0,
            last: Position::START,
            mate: false,
            written: Vec::new(),
        }
    }

    #[inline]
    pub fn set_text(&mut self, text: Cow<'a, str>) {
        self.length = text.len();
        self.text = text;
    }

    /// Stores text for a tag or node to point to.
    pub fn store(&mut self, text: &str) -> Span {
        let all = self.text.to_mut();
        all.push_str(text);
        Span::new(all.len() - text.len()..all.len())
    }

    /// Makes each tag's value a plain stretch of the text.
    pub fn unescape_tags(&mut self) {
        for index in 0..self.tags.len() {
            if self.tags[index].escaped {
                let value = self.header().value(&self.tags[index]).into_owned();
                self.tags[index] = Tag { value: self.store(&value), escaped: false, ..self.tags[index] };
            }
        }
    }

    #[inline]
    pub fn has_buffers(&self) -> bool {
        self.tags.capacity() + self.line.capacity() > 0
    }

    /// Takes the memory, unless it is more than most games need.
    pub fn take_buffers(&mut self) -> Buffers {
        fn emptied<T>(items: &mut Vec<T>) -> Vec<T> {
            const MOST_BYTES: usize = 12 << 10;
            items.clear();
            if items.capacity() * size_of::<T>() > MOST_BYTES { Vec::new() } else { std::mem::take(items) }
        }
        Buffers {
            tags: emptied(&mut self.tags),
            nodes: emptied(&mut self.nodes),
            line: emptied(&mut self.line),
            findings: emptied(&mut self.findings),
        }
    }

    /// Forgets what was not asked for, so that no job comes to rely on what only the plain path gives.
    pub fn trim(&mut self, needs: Needs) {
        let is_sound = self.verdict == Verdict::Valid && self.damage.is_none();
        // Movetext that cannot be copied is written from the tree.
        if !is_sound || self.movetext.is_none() && needs.includes(Needs::TAGS) {
            return;
        }
        if !needs.includes(Needs::MOVETEXT) {
            self.nodes.clear();
        }
        if !needs.includes(Needs::MOVES) {
            self.line.clear();
        }
        if !needs.includes(Needs::TAGS) && self.findings.is_empty() {
            self.tags.clear();
            self.set_text("".into());
            self.movetext = None;
        }
    }

    /// A game that outlives its block, and no longer knows its input.
    pub fn into_owned(self) -> Game<'static> {
        Game {
            origin: Origin::NONE,
            text: self.text.into_owned().into(),
            place: self.place,
            kind: self.kind,
            length: self.length,
            tags: self.tags,
            nodes: self.nodes,
            movetext: self.movetext,
            result: self.result,
            marker: self.marker,
            damage: self.damage,
            ends_abruptly: self.ends_abruptly,
            verdict: self.verdict,
            findings: self.findings,
            language: self.language,
            setup: self.setup,
            start: self.start,
            line: self.line,
            plies: self.plies,
            last: self.last,
            mate: self.mate,
            written: self.written,
        }
    }

    #[inline]
    pub fn header(&self) -> Header<'_> {
        Header { text: &self.text, tags: &self.tags }
    }

    /// Whether this is a game or a row, as against what stands between them.
    #[inline]
    pub fn is_chess(&self) -> bool {
        matches!(self.kind, Kind::Game | Kind::Row)
    }

    /// The text as it stood in the input, in UTF-8.
    pub fn original(&self) -> &str {
        &self.text[..self.length]
    }

    /// A cell with escaped quotes stands nowhere in its row as it is; the row's start stands for it.
    pub fn place_of(&self, finding: &Finding) -> Place {
        if self.origin.is_converted {
            return self.place;
        }
        self.place.after(self.original().as_bytes().get(..finding.span.start as usize).unwrap_or_default())
    }

    pub fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.is_error())
    }

    /// The move at which the main line stops being legal.
    pub fn bad_move(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.code.is_bad_move() && !finding.in_variation)
    }

    /// Each position of the main line, from the start to the last.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let later = self.line.iter().scan(self.start, |position, ply| {
            position.play(ply.played());
            Some(*position)
        });
        [self.start].into_iter().chain(later)
    }
}
