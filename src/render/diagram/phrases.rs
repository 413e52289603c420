//! The few words of worksheets and published games, in each language that has piece letters.

use super::{Figure, words};
use crate::chess::notation::Language;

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
    Round,
    Standings,
    StandingsAfterRound,
    CrossTable,
}

impl Phrase {
    pub fn of(self, language: &Language) -> &'static str {
        let row = TABLE.lines().find(|row| row.split('\t').next() == Some(language.code)).or(TABLE.lines().next());
        row.and_then(|row| row.split('\t').nth(1 + self as usize)).unwrap_or("")
    }

    /// Whose move it is, unless the game is over.
    pub fn state(figure: &Figure, language: &Language) -> &'static str {
        let turn = figure.position.turn;
        match words::State::of(figure) {
            words::State::ToMove => turn.pick(Self::WhiteToMove, Self::BlackToMove).of(language),
            words::State::Checkmated => turn.pick(Self::WhiteIsMated, Self::BlackIsMated).of(language),
            words::State::Stalemated => Self::Stalemate.of(language),
            words::State::Ended(winner) => winner.map_or("½–½", |winner| winner.pick("1–0", "0–1")),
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
                .all(|row| row.split('\t').filter(|phrase| !phrase.is_empty()).count()
                    == Phrase::CrossTable as usize + 2)
        );
    }
}
