//! What the values of a game's tags mean for its replay.

use super::result::Spelling;
use super::tags::TagReader;
use crate::chess::game::Setup;
use crate::chess::pgn::{Date, Key, Marker, Outcome, Ruleset, Span};
use crate::chess::replay::{Odd, counting_result, start};
use crate::chess::rules::Position;

/// Move numbers up to this fit the table, with room for the longest movetext.
pub(super) const LAST_START: u32 = 20_000;

#[derive(Clone, Copy)]
pub(crate) struct Values {
    /// The one that counts.
    pub result: Outcome,
    pub odd: Odd,
    /// The judge may have a finding, whatever the moves are.
    pub(super) is_odd: bool,
}

impl Values {
    /// Reads the values of the section that was read last from `text`. `spelling` is that of the marker.
    #[inline(always)]
    pub(super) fn read(
        tags: &TagReader,
        text: &[u8],
        marker: Marker,
        spelling: Option<&Spelling>,
        is_judged: bool,
    ) -> Self {
        let tag = |key| tags.text(key, text);
        let agreed = spelling.filter(|it| tags.value(Key::Result).is_none_or(|value| it.is_at(text, value)));
        let result = match agreed {
            Some(spelling) => spelling.outcome,
            None => counting_result(tag(Key::Result).and_then(Outcome::from_tag), marker),
        };
        let may_exist =
            !is_judged || tag(Key::Date).is_none_or(Date::may_exist) && tag(Key::UtcDate).is_none_or(Date::may_exist);
        Self { result, odd: Odd { start: false, date: !may_exist }, is_odd: agreed.is_none() || !may_exist }
    }

    /// Holds the tag `PlyCount` against the length of the main line.
    #[inline(always)]
    pub(super) fn compare_length(&mut self, tags: &TagReader, text: &[u8], plies: u32) {
        self.is_odd |= tags.text(Key::PlyCount, text).is_some_and(|stated| count(stated) != Some(plies));
    }

    /// The position of a FEN tag that may have a finding, unless it is for the plain path.
    #[cold]
    pub(super) fn odd_setup(&mut self, fen: &[u8], rules: Ruleset) -> Option<Position> {
        let mut findings = Vec::new();
        let (position, setup) = start::from_fen(fen, Span::new(0..fen.len()), rules, false, &mut findings);
        self.odd.start = !findings.is_empty();
        self.is_odd |= self.odd.start;
        (setup == Setup::Playable && fen.is_ascii()).then_some(position)
    }
}

/// The number that a tag's value is, if it has nothing but digits.
fn count(digits: &[u8]) -> Option<u32> {
    let (rest, number) = nom::character::complete::u32::<_, ()>(digits).ok()?;
    rest.is_empty().then_some(number)
}
