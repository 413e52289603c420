//! The few words of worksheets and published games, in each language that has piece letters.

use super::{Figure, words};
use crate::chess::notation::Language;
use crate::chess::rules::Color;

/// A row for each language: its code, and the phrases in their order.
const TABLE: &str = include_str!("phrases.tsv");

#[derive(Clone, Copy)]
pub(crate) enum Phrase {
    WhiteToMove,
    BlackToMove,
    WhiteIsMated,
    BlackIsMated,
    Stalemate,
    Exercises,
    Solutions,
    Name,
    After,
    Games,
    Contents,
    Or,
    Not,
}

impl Phrase {
    pub fn of(self, language: &Language) -> &'static str {
        let row = TABLE.lines().find(|row| row.split('\t').next() == Some(language.code)).or(TABLE.lines().next());
        row.and_then(|row| row.split('\t').nth(1 + self as usize)).unwrap_or("")
    }

    /// Whose move it is, unless the game is over.
    pub fn state(figure: &Figure) -> Self {
        let pick = |phrases: [Self; 2]| phrases[usize::from(figure.position.turn == Color::Black)];
        match words::State::of(figure) {
            words::State::ToMove => pick([Self::WhiteToMove, Self::BlackToMove]),
            words::State::Checkmated => pick([Self::WhiteIsMated, Self::BlackIsMated]),
            words::State::Stalemated => Self::Stalemate,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_each_phrase() {
        assert!(TABLE.lines().map(|row| &row[..2]).eq(Language::all().map(|language| language.code)));
        assert!(
            TABLE
                .lines()
                .all(|row| row.split('\t').filter(|phrase| !phrase.is_empty()).count() == Phrase::Not as usize + 2)
        );
    }
}
