//! Games with the letters of another language than English, which the input itself has taught.

use super::code;
use super::meaning::Alphabet;
use super::table::Table;
use crate::chess::notation::Language;
use crate::chess::notation::characters::{is_space, skip};
use crate::chess::pgn::Kind;
use crate::chess::pgn::token::token;
use crate::chess::replay::Claim;
use crate::chess::rules::{Position, Role};

/// A bit for each piece that has a letter, from the knight to the king.
pub(super) type Lettered = u8;

pub(super) struct Dialect {
    pub table: Table,
    /// The pieces whose letters English lacks.
    foreign: Lettered,
    /// The claims, by the pieces that a game names.
    claims: [Claim; 32],
}

fn roles(set: Lettered) -> impl Iterator<Item = Role> {
    Role::ALL.into_iter().filter(move |&role| set & bit(role) != 0)
}

#[inline(always)]
fn bit(role: Role) -> Lettered {
    1 << role as u8 >> 1
}

/// The pieces that the moves among some codes name.
#[inline(always)]
pub(super) fn lettered(codes: impl Iterator<Item = u32>) -> Lettered {
    codes.fold(0, |set, code| {
        let (role, promotion) = code::roles(code);
        set | ((bit(role) | bit(promotion)) * u8::from((code & code::CASTLE == 0) & !code::names_no_mover(code)))
    })
}

impl Dialect {
    pub fn new(language: &'static Language) -> Self {
        let is_foreign = |role: &Role| language.letter(*role).is_some_and(|it| Language::ENGLISH.role(it).is_none());
        Self {
            table: Table::new(Alphabet { language, is_strict: true }),
            foreign: Role::ALL.into_iter().filter(is_foreign).map(bit).sum(),
            claims: std::array::from_fn(|set| Claim::new(language, roles(set as Lettered))),
        }
    }

    /// Whether this reads all games of a language.
    pub fn covers(&self, language: &Language) -> bool {
        Role::ALL.into_iter().all(|role| self.table.alphabet.language.letter(role) == language.letter(role))
    }

    /// The language that the judge would give a game if it is legal in this one, from the pieces that its main line and
    /// all its lines name.
    pub fn language(
        &self,
        main: Lettered,
        all: Lettered,
        movetext: &[u8],
        start: &Position,
    ) -> Option<&'static Language> {
        let Claim { language, rivals } = &self.claims[usize::from(all)];
        (main & self.foreign != 0 && rivals.iter().all(|rival| fails(movetext, start, rival))).then_some(language)
    }
}

/// Whether the main line of well-formed movetext has a bad move in some language. Mostly that shows within a few moves.
fn fails(mut movetext: &[u8], start: &Position, language: &Language) -> bool {
    let (mut position, mut depth) = (*start, 0);
    loop {
        let (rest, kind) = match skip(movetext, is_space) {
            [] => return false,
            comment @ [b'{', ..] => (&comment[memchr::memchr(b'}', comment).unwrap_or(0) + 1..], Kind::Comment),
            word => token(word),
        };
        match kind {
            Kind::Open => depth += 1,
            Kind::Close => depth -= 1,
            Kind::Move(written) if depth == 0 => match written.resolve(&position, language) {
                Some(played) => position.play(played),
                None => return true,
            },
            _ => {}
        }
        movetext = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn language(dialect: &str, pieces: &[Role], movetext: &str) -> Option<&'static str> {
        let dialect = Dialect::new(Language::all().find(|it| it.code == dialect).unwrap());
        let set = pieces.iter().copied().map(bit).sum();
        dialect.language(set, set, movetext.as_bytes(), &Position::START).map(|language| language.code)
    }

    #[test]
    fn the_first_language_with_the_same_letters_names_a_game() {
        assert_eq!(language("sv", &[Role::Knight, Role::Bishop], ""), Some("de"));
    }

    #[test]
    fn a_game_that_english_may_read_is_not_claimed() {
        assert_eq!(language("de", &[Role::King], "1. e4 e5 2. Ke2 *"), None);
    }

    #[test]
    fn each_rival_must_fail() {
        // The Czech `S` is a bishop.
        assert_eq!(language("de", &[Role::Knight], "1. e4 {Sf3} (1. Sf3) e5 2. Se2 *"), None);
        assert_eq!(language("de", &[Role::Knight], "1. e4 e5 2. Sf3 *"), Some("de"));
    }
}
