//! People's names, compared without regard to case, accents or the order of their parts.

use std::borrow::Cow;

/// Text in ASCII. Case is left alone, so compare with `eq_ignore_ascii_case`.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    deunicode::deunicode_with_tofu_cow(text, "?")
}

fn words(name: &str) -> impl Iterator<Item = &str> + Clone {
    name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '\'' && c != '?')
        .filter(|word| !word.is_empty())
}

/// A name that is searched for.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    words: Vec<String>,
}

impl Name {
    pub fn new(written: &str) -> Self {
        Self { words: words(&fold(written)).map(String::from).collect() }
    }

    /// Each word must be a word of `name`, or one of the two the other's initial; and one at least a whole word.
    pub fn matches(&self, name: &str) -> bool {
        let name = fold(name);
        let theirs = words(&name);
        let whole = |word: &String| theirs.clone().any(|other| other.eq_ignore_ascii_case(word));
        let by_initial = |word: &String| {
            let mut unclaimed =
                theirs.clone().filter(|other| !self.words.iter().any(|ours| ours.eq_ignore_ascii_case(other)));
            unclaimed.any(|other| word.len().min(other.len()) == 1 && word[..1].eq_ignore_ascii_case(&other[..1]))
        };
        let telling = |word: &String| (word.len() > 1 || self.words.iter().all(|word| word.len() == 1)) && whole(word);
        self.words.iter().any(telling) && self.words.iter().all(|word| whole(word) || by_initial(word))
    }
}
