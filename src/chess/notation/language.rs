//! The letters that stand for pieces in each language.

use crate::chess::rules::{Color, Role};
use crate::support::text::push_if;

/// A piece's letter as written, before a language gives it a meaning.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Letter(std::num::NonZeroU16);

impl Letter {
    /// Russian writes the king with two letters, `Кр`. A character of the private use area stands in for them.
    pub const KR: char = '\u{E000}';

    pub fn new(letter: char) -> Option<Self> {
        Some(Self(u16::try_from(letter).ok()?.try_into().ok()?))
    }

    pub fn char(self) -> char {
        char::from_u32(self.0.get().into()).unwrap_or('?')
    }
}

#[derive(PartialEq, Eq, Debug)]
pub(crate) struct Language {
    /// ISO 639-1.
    pub code: &'static str,
    pub name: &'static str,
    /// Knight, bishop, rook, queen, king.
    letters: [char; 5],
}

const fn language(code: &'static str, name: &'static str, letters: [char; 5]) -> Language {
    Language { code, name, letters }
}

static ALL: [Language; 22] = [
    language("en", "English", ['N', 'B', 'R', 'Q', 'K']),
    language("de", "German", ['S', 'L', 'T', 'D', 'K']),
    language("fr", "French", ['C', 'F', 'T', 'D', 'R']),
    language("es", "Spanish", ['C', 'A', 'T', 'D', 'R']),
    language("it", "Italian", ['C', 'A', 'T', 'D', 'R']),
    language("pt", "Portuguese", ['C', 'B', 'T', 'D', 'R']),
    language("nl", "Dutch", ['P', 'L', 'T', 'D', 'K']),
    language("sv", "Swedish", ['S', 'L', 'T', 'D', 'K']),
    language("da", "Danish", ['S', 'L', 'T', 'D', 'K']),
    language("no", "Norwegian", ['S', 'L', 'T', 'D', 'K']),
    language("fi", "Finnish", ['R', 'L', 'T', 'D', 'K']),
    language("is", "Icelandic", ['R', 'B', 'H', 'D', 'K']),
    language("pl", "Polish", ['S', 'G', 'W', 'H', 'K']),
    language("cs", "Czech", ['J', 'S', 'V', 'D', 'K']),
    language("sk", "Slovak", ['J', 'S', 'V', 'D', 'K']),
    language("hu", "Hungarian", ['H', 'F', 'B', 'V', 'K']),
    language("ro", "Romanian", ['C', 'N', 'T', 'D', 'R']),
    language("hr", "Croatian", ['S', 'L', 'T', 'D', 'K']),
    language("tr", "Turkish", ['A', 'F', 'K', 'V', 'Ş']),
    language("ru", "Russian", ['К', 'С', 'Л', 'Ф', Letter::KR]),
    language("uk", "Ukrainian", ['К', 'С', 'Т', 'Ф', Letter::KR]),
    language("bg", "Bulgarian", ['К', 'О', 'Т', 'Д', 'Ц']),
];

static DESCRIPTIVE: Language = language("descriptive", "descriptive notation", ['N', 'B', 'R', 'Q', 'K']);

impl Language {
    pub const ENGLISH: &'static Self = &ALL[0];
    /// Descriptive notation is not among [`Self::all`], since a game shows it by more than its letters.
    pub const DESCRIPTIVE: &'static Self = &DESCRIPTIVE;

    pub fn is_descriptive(&self) -> bool {
        std::ptr::eq(self, Self::DESCRIPTIVE)
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        ALL.iter()
    }

    /// Finds a language by its code or its English name.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = if matches!(name, "nb" | "nn") { "no" } else { name };
        Self::all().find(|it| it.code.eq_ignore_ascii_case(name) || it.name.eq_ignore_ascii_case(name))
    }

    /// The piece that a letter stands for. Figurines mean the same in every language.
    #[inline]
    pub fn role(&self, letter: Letter) -> Option<Role> {
        let find = |letter| self.letters.iter().position(|&known| known == letter).map(|index| Role::ALL[index + 1]);
        let written = letter.char();
        find(written).or_else(|| {
            let capital =
                if written.is_ascii() { written.to_ascii_uppercase() } else { written.to_uppercase().next()? };
            let figurine = |&role: &Role| Color::BOTH.into_iter().any(|color| role.of(color).figurine() == written);
            (find(capital).or_else(|| find(cyrillic_twin(capital)?)))
                .or_else(|| (capital == 'P').then_some(Role::Pawn))
                .or_else(|| Role::ALL.into_iter().filter(|_| !written.is_ascii()).find(figurine))
        })
    }

    pub fn letter(&self, role: Role) -> Option<Letter> {
        Letter::new(*self.letters.get((role as usize).wrapping_sub(1))?)
    }

    /// A pawn has no letter.
    #[inline(always)]
    pub fn write(&self, role: Role, out: &mut String) {
        match self.letters[(role as usize).saturating_sub(1)] {
            letter if letter.is_ascii() => push_if(role != Role::Pawn, letter as u8, out),
            _ if role == Role::Pawn => {}
            Letter::KR => out.push_str("Кр"),
            letter => out.push(letter),
        }
    }
}

/// The Cyrillic letter for which typists press a Latin key of the same shape.
fn cyrillic_twin(latin: char) -> Option<char> {
    [('K', 'К'), ('C', 'С'), ('T', 'Т'), ('O', 'О')].into_iter().find(|pair| pair.0 == latin).map(|pair| pair.1)
}
