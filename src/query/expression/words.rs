//! The words of the language.

use super::squares::{Pieces, Side, Squares, Trait};
use crate::chess::rules::{Bitboard, Color, Role};
use crate::query::fields::REGISTRY;
use crate::support::text::nearest;

/// The words that join other words, and are no value.
pub(super) const JOINERS: &str = "and or not no near on except attacking attacked by for then within later play plays";
const OTHERS: &str = "we they our their pawn knight bishop rook queen king minor major pieces moved pinned isolated doubled passed \
     rank light dark true false count material times first band abs sum mean min max median percentile distinct share";

pub(super) fn side(word: &str) -> Option<Side> {
    match word {
        "white" => Some(Side::Real(Color::White)),
        "black" => Some(Side::Real(Color::Black)),
        "our" => Some(Side::Us),
        "their" => Some(Side::Them),
        _ => None,
    }
}

pub(super) fn piece_trait(word: &str) -> Option<Trait> {
    match word {
        "moved" => Some(Trait::Moved),
        "pinned" => Some(Trait::Pinned),
        "isolated" => Some(Trait::Isolated),
        "doubled" => Some(Trait::Doubled),
        "passed" => Some(Trait::Passed),
        _ => None,
    }
}

pub(super) fn roles(word: &str) -> Option<Vec<Role>> {
    match word.strip_suffix('s').unwrap_or(word) {
        "minor" => Some(vec![Role::Knight, Role::Bishop]),
        "major" => Some(vec![Role::Rook, Role::Queen]),
        "piece" => Some(Role::ALL.into()),
        name => Role::ALL.into_iter().find(|role| role.name() == name).map(|role| vec![role]),
    }
}

/// The set that a word is by itself.
pub(super) fn squares(word: &str) -> Option<Squares> {
    let pieces =
        Pieces { side: side(word), traits: Vec::from_iter(piece_trait(word)), roles: roles(word).unwrap_or_default() };
    match word {
        "light" => Some(Squares::Shade(!Bitboard::DARK)),
        "dark" => Some(Squares::Shade(Bitboard::DARK)),
        _ => (pieces.side.is_some() || pieces.traits.len() + pieces.roles.len() > 0).then_some(Squares::Pieces(pieces)),
    }
}

/// What may be meant by a word that the language does not have.
pub(super) fn advice(word: &str) -> String {
    let fields = || REGISTRY.iter().map(|entry| entry.name);
    let of_a_side = word.split_once('_').filter(|(first, _)| side(first).is_some());
    let near = of_a_side.and_then(|(side, name)| Some(format!("{side}_{}", nearest(name, fields())?)));
    let near =
        near.or_else(|| nearest(word, JOINERS.split(' ').chain(OTHERS.split(' ')).chain(fields())).map(String::from));
    let near = near.filter(|near| near != word);
    near.map_or("`arbiter fields` lists the fields".into(), |near| format!("the nearest is `{near}`"))
}
