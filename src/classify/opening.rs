//! Openings by position, so that transpositions and untagged games are named.
//!
//! `openings.tsv` is the list of lichess-org/chess-openings (commit 51b886249b), dedicated to the public domain (CC0).

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::notation::{Language, San};
use crate::replay::{Judgement, Setup};
use crate::rules::Position;

/// The longest line in the list has 36 plies; a transposition may take a few more.
const DEPTH: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

static BY_POSITION: LazyLock<HashMap<Position, Opening>> = LazyLock::new(|| rows().flatten().collect());

fn rows() -> impl Iterator<Item = Option<(Position, Opening)>> {
    include_str!("openings.tsv").lines().skip(1).map(|row| {
        let mut cells = row.split('\t');
        let opening = Opening { eco: cells.next()?, name: cells.next()? };
        let mut position = Position::START;
        for word in cells.next()?.split(' ').filter(|word| !word.ends_with('.')) {
            position.play(San::from_word(word.as_bytes())?.resolve(&position, Language::ENGLISH)?);
        }
        Some((position.identity(), opening))
    })
}

/// The last named position of the main line.
pub(crate) fn of(judged: &Judgement) -> Option<Opening> {
    let positions = judged.positions().take(if judged.setup == Setup::Playable { DEPTH + 1 } else { 0 });
    positions.filter_map(|position| BY_POSITION.get(&position.identity()).copied()).last()
}

/// `Sicilian Defense` of `Sicilian Defense: Najdorf Variation`.
pub(crate) fn family(name: &str) -> &str {
    name.split([':', ',']).next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_line_of_the_list_is_legal() {
        assert_eq!(super::rows().position(|row| row.is_none()), None);
        assert!(super::BY_POSITION.len() > 3000);
    }
}
