//! What each written move of a main line says, and how well a legal move fits it.

use super::hand::{Hand, Marks};
use super::slip::{Spelling, UNRELATED, USUAL_KIND};
use crate::chess::game::{Game, WrittenMove};
use crate::chess::notation::{Described, Language, Mark, San, Shape};
use crate::chess::pgn::Span;
use crate::chess::rules::{Bitboard, Move, Position, Role};

/// `Nbd2` where one knight alone can go there suggests that the board is not as the writer saw it.
const NEEDLESS_HINT: f32 = 3.0;
/// The cost for each part of a move in descriptive notation that is wrong.
const MISPRINT: f32 = 3.0;

pub(super) struct Entry {
    pub written: Option<San>,
    /// The entry's meaning in a game in descriptive notation.
    pub described: Option<Described>,
    /// Its meaning as descriptive notation in an algebraic game, where some write `NxP` now and then.
    shorthand: Option<Described>,
    pub span: Span,
    pub spelling: Spelling,
    pub marks: Marks,
    /// The plies that the move numbers say are missing before it; below zero, that there are too many.
    pub skipped: i64,
}

pub(super) struct Sheet<'a> {
    pub text: &'a str,
    pub entries: Vec<Entry>,
    pub language: &'static Language,
}

impl Entry {
    fn new(&WrittenMove { san, span, skipped }: &WrittenMove, game: &Game) -> Self {
        let text = span.text(&game.text);
        let shorthand = san.is_none().then(|| Described::from_text(text.as_bytes())).flatten();
        let described = game.language.is_descriptive().then(|| Described::from_text(text.as_bytes())).flatten();
        let written = san.filter(|_| described.is_none());
        let signs = [('#', Mark::Mate), ('+', Mark::Check)];
        let marks = match (written, described) {
            (Some(San { capture, mark, .. }), _) => Marks { capture, mark },
            (_, Some(described)) => Marks { capture: described.is_capture(), mark: described.mark },
            _ => Marks {
                capture: text.contains(['x', ':', '×']),
                mark: signs.into_iter().find(|&(sign, _)| text.contains(sign)).map_or(Mark::None, |(_, mark)| mark),
            },
        };
        Self {
            written,
            described,
            shorthand,
            span,
            spelling: Spelling::new(written, text, game.language),
            marks,
            skipped,
        }
    }

    /// A question mark stands for any move, and says nothing of its marks.
    pub fn is_illegible(&self) -> bool {
        self.spelling.text().is_empty()
    }

    /// The cost of this entry for a move that it does not plainly name, without its marks.
    pub fn slip(&self, position: &Position, played: Move, hand: &Hand) -> f32 {
        match self.described.map(|described| described.misprints(position, played)) {
            _ if self.is_illegible() => 0.0,
            Some(0) => 0.0,
            Some(misprints) => hand.slip + (f32::from(misprints) * MISPRINT).min(UNRELATED),
            None if self.shorthand.is_some_and(|it| it.misprints(position, played) == 0) => hand.slip,
            None => {
                let kind = self.spelling.cost(position, played);
                hand.slip + kind + if kind > USUAL_KIND { hand.far_slip } else { 0.0 }
            }
        }
    }

    /// A quick test that lets pass every move which one wrong character would turn into this entry.
    #[inline]
    pub fn may_resemble(&self, played: Move) -> bool {
        let (text, to) = (self.spelling.text(), played.to());
        let is_word = self.written.is_none() || played.wing().is_some();
        let has = |character: char| text.contains(&(character as u8));
        let shared =
            [has(to.file().char()), has(to.rank().char()), has(played.role().letter()) || played.role() == Role::Pawn];
        is_word || shared.into_iter().filter(|&is_shared| is_shared).count() >= 2
    }

    /// The cost of its marks.
    #[inline]
    pub fn misfit(&self, played: Move, after: &Position, hand: &Hand) -> f32 {
        if self.is_illegible() { 0.0 } else { hand.misfit(self.marks, played, after) }
    }

    /// The cost of this entry for the move that it names, without its marks.
    #[inline]
    pub fn needless_hint(&self, position: &Position, played: Move, hand: &Hand) -> f32 {
        let shape = self.written.map(|written| written.shape);
        let has_hint =
            matches!(shape, Some(Shape::Step { letter: Some(_), file, rank, .. }) if file.is_some() != rank.is_some());
        let is_needless = has_hint && played.role() != Role::Pawn && position.hints(played) == (false, false);
        if is_needless { NEEDLESS_HINT.min(hand.slip) } else { 0.0 }
    }
}

impl<'a> Sheet<'a> {
    /// The second copy, where there is none.
    pub const EMPTY: Self = Self { text: "", entries: Vec::new(), language: Language::ENGLISH };

    pub fn new(game: &'a Game, written: &[WrittenMove]) -> Self {
        let mut entries: Vec<Entry> = written.iter().map(|written| Entry::new(written, game)).collect();
        // A number that the next one takes back is only mistyped.
        let jumps: Vec<usize> = (0..entries.len()).filter(|&at| entries[at].skipped != 0).collect();
        for (&first, &second) in jumps.iter().zip(jumps.iter().skip(1)) {
            if second - first <= 2 && entries[first].skipped == -entries[second].skipped {
                entries[first].skipped = 0;
                entries[second].skipped = 0;
            }
        }
        Self { text: game.original(), entries, language: game.language }
    }

    /// The place of an entry, or past the end of the last.
    pub fn span(&self, at: usize) -> Span {
        self.entries.get(at).or(self.entries.last()).map_or(Span::default(), |entry| entry.span)
    }

    pub fn careful_hand(&self) -> Hand {
        // Some write `x` for pawns only.
        let names_piece = |entry: &Entry| entry.spelling.text().first().is_some_and(u8::is_ascii_uppercase);
        let marks_captures = self.entries.iter().any(|entry| entry.marks.capture && names_piece(entry));
        Hand::careful(marks_captures, self.entries.iter().any(|entry| entry.marks.mark != Mark::None))
    }

    /// The one legal move that an entry names.
    #[inline]
    pub fn as_written(&self, entry: &Entry, position: &Position) -> Option<Move> {
        match &entry.described {
            Some(described) => described.resolve(position),
            None => entry.written?.resolve(position, self.language),
        }
    }

    /// The move that a space has parted into this entry and the next, as in `Nb d2`.
    pub fn joined(&self, at: usize) -> Option<San> {
        let [first @ Entry { written: None, .. }, second, ..] = &self.entries[at..] else { return None };
        let between = &self.text[first.span.end as usize..second.span.start as usize];
        let word = [first.spelling.text(), second.spelling.text()].concat();
        San::from_word(&word).filter(|_| !first.is_illegible() && between.trim().is_empty())
    }

    /// Whether the entries from here on are the kings being put in the centre, which on an electronic board signals
    /// the result.
    pub fn is_signal(&self, at: usize) -> bool {
        let is_king_to_centre = |written: San| {
            matches!(written.shape, Shape::Step { letter: Some(letter), to, .. }
                if self.language.role(letter) == Some(Role::King) && Bitboard::CENTRE.has(to))
        };
        let last = &self.entries[at..];
        last.len() <= 3 && last.iter().all(|entry| entry.written.is_some_and(is_king_to_centre))
    }
}
