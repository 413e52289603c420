//! The forms in which two spellings of a name may be equal.

use crate::query::classify::fold;

/// A name of more words is only compared in their order.
const MOST_TURNED: usize = 6;
/// Shorter words that sound alike or differ by a letter are mostly different names.
const SHORTEST_SOUNDED: usize = 4;
const SHORTEST_SLIPPED: usize = 5;

/// How the languages of chess spell the sounds of Cyrillic names. Capitals stand for one sound each.
const SOUNDS: [(&str, &str); 26] = [
    ("schtsch", "SC"),
    ("shch", "SC"),
    ("chtch", "SC"),
    ("tsch", "C"),
    ("tch", "C"),
    ("sch", "S"),
    ("sh", "S"),
    ("sz", "S"),
    ("cz", "C"),
    ("ch", "C"),
    ("kh", "C"),
    ("ph", "f"),
    ("ck", "k"),
    ("tz", "z"),
    ("ts", "z"),
    ("c", "k"),
    ("x", "ks"),
    ("ff", "v"),
    ("w", "v"),
    ("ou", "u"),
    ("ji", "Ji"),
    ("j", "i"),
    ("y", "i"),
    ("iev", "ev"),
    ("ie", "e"),
    ("z", "s"),
];

/// How much two spellings may differ. Each level allows all that those before it do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Case,
    Spacing,
    Accents,
    Order,
    Sound,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Case, Self::Spacing, Self::Accents, Self::Order, Self::Sound];

    pub fn reason(self) -> &'static str {
        ["case", "spacing", "accents", "order", "transliteration"][self as usize]
    }

    /// Two spellings are equal at this level if they have a form in common.
    pub fn forms(self, name: &str) -> Vec<String> {
        let name = name.to_lowercase();
        let plain = match self {
            Self::Case => return vec![name],
            Self::Spacing => return vec![joined(&words(&name))],
            _ => without_accents(&name),
        };
        let mut forms = Vec::new();
        for name in &plain {
            let mut words: Vec<String> = words(name).into_iter().map(String::from).collect();
            if self == Self::Sound {
                words = words.into_iter().map(sounded).collect();
            }
            let has_number = name.contains(|c: char| c.is_ascii_digit());
            let may_turn = self >= Self::Order && words.len() <= MOST_TURNED && !has_number;
            for _ in 0..if may_turn { words.len() } else { words.len().min(1) } {
                forms.push(joined(&words));
                words.rotate_left(1);
            }
        }
        forms
    }
}

pub(super) fn words(name: &str) -> Vec<&str> {
    // Combining accents are part of their letters, and `U12+` is another event than `U12`.
    name.split(|c: char| {
        c.is_ascii() && !c.is_ascii_alphanumeric() && !"+'".contains(c) || c.is_whitespace() || "–—".contains(c)
    })
    .filter(|word| !word.is_empty())
    .collect()
}

/// Joins words without spaces, except between numbers: `1.10` is not `11.0`.
fn joined(words: &[impl AsRef<str>]) -> String {
    let mut text = String::new();
    for word in words.iter().map(AsRef::as_ref) {
        let is_digit = |c: char| c.is_ascii_digit();
        text.extend((text.ends_with(is_digit) && word.starts_with(is_digit)).then_some(' '));
        text.extend(word.chars().filter(|&c| c != '\''));
    }
    text
}

/// `ü` as `u`, and as `ue`.
fn without_accents(name: &str) -> Vec<String> {
    let written_out = [("ä", "ae"), ("ö", "oe"), ("ü", "ue"), ("ø", "oe"), ("å", "aa"), ("\u{308}", "e")];
    let long = written_out.iter().fold(name.to_string(), |name, (letter, letters)| name.replace(letter, letters));
    let mut forms = vec![fold(name).to_ascii_lowercase(), fold(&long).to_ascii_lowercase()];
    forms.dedup();
    forms
}

fn is_numeral(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) || word.chars().all(|c| "ivxlc".contains(c))
}

pub(super) fn sounded(word: String) -> String {
    if word.len() < SHORTEST_SOUNDED || is_numeral(&word) {
        return word;
    }
    let respell = |word: String, &(letters, sound): &(&str, &str)| {
        if word.contains(letters) { word.replace(letters, sound) } else { word }
    };
    let mut letters: Vec<char> = SOUNDS.iter().fold(word, respell).chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

/// Whether a slip may be sought in a word.
pub(super) fn may_slip(word: &str) -> bool {
    word.len() >= SHORTEST_SLIPPED && !is_numeral(word)
}

/// Whether one letter is wrong, missing or too many, or two are swapped. A last vowel tells men from women.
pub(super) fn is_slip(ours: &str, theirs: &str) -> bool {
    let stem = |word| str::strip_suffix(word, ['a', 'e', 'i', 'o', 'y']).unwrap_or(word);
    may_slip(ours) && may_slip(theirs) && stem(ours) != stem(theirs) && strsim::osa_distance(ours, theirs) == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(ours: &str, theirs: &str) -> Option<&'static str> {
        let shares = |level: &Level| level.forms(ours).iter().any(|form| level.forms(theirs).contains(form));
        Level::ALL.into_iter().find(shares).map(Level::reason)
    }

    #[test]
    fn spellings_meet_at_the_level_of_their_difference() {
        for (ours, theirs, expected) in [
            ("EUWE, Max", "Euwe, Max", Some("case")),
            ("Van Wely,Loek", "Vanwely, Loek", Some("spacing")),
            ("Hübner, R.", "Huebner, R", Some("accents")),
            ("Hübner, R.", "Hu\u{308}bner, R", Some("accents")),
            ("Loek van Wely", "Van Wely, Loek", Some("order")),
            ("Kortschnoj, Viktor", "Korchnoi, Victor", Some("transliteration")),
            ("Jussupow, Artur", "Юсупов, Артур", Some("transliteration")),
            ("Engine 1.10", "Engine 11.0", None),
            ("Wang, Jing", "Wang, Ying", None),
            ("Michael Adams", "Michal Adams", None),
        ] {
            assert_eq!(level(ours, theirs), expected, "{ours}");
        }
    }

    #[test]
    fn digits_short_words_and_endings_are_no_slips() {
        assert!(is_slip("carlsen", "carslen") && is_slip("carlsen", "carlssen"));
        for (ours, theirs) in
            [("ivanov", "ivanova"), ("mario", "maria"), ("jan", "jon"), ("bot123", "bot124"), ("xxiii", "xxvii")]
        {
            assert!(!is_slip(ours, theirs), "{ours}");
        }
    }
}
