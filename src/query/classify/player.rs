//! The one identity of a player: names compared without regard to case, accents or the order of their parts.

use std::borrow::Cow;

/// Text in ASCII. Case is left alone, so compare with `eq_ignore_ascii_case`.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    deunicode::deunicode_with_tofu_cow(text, "?")
}

/// The words of folded text.
fn words(name: &str) -> impl Iterator<Item = &str> + Clone {
    name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '\'' && c != '?')
        .filter(|word| !word.is_empty())
}

/// Two given names agree if they are the same, or one is the other's initial.
fn agree(ours: &str, theirs: &str) -> bool {
    let length = if ours.len().min(theirs.len()) == 1 { 1 } else { usize::MAX };
    ours[..length.min(ours.len())].eq_ignore_ascii_case(&theirs[..length.min(theirs.len())])
}

/// A person or an engine, as far as a name tells. All is folded and in lower case.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Player {
    pub surname: String,
    /// Names or initials.
    pub given: Vec<String>,
}

impl Player {
    /// Reads `Surname, Given`, `Surname,G`, `Surname G.` and `Given Surname`.
    pub fn new(name: &str) -> Self {
        let name = fold(name).to_ascii_lowercase();
        let is_initial = |word: &str| word.len() == 1 && word.as_bytes()[0].is_ascii_alphabetic();
        let (surname, given) = match (name.split_once(','), name.trim().rsplit_once(' ')) {
            (Some(parts), _) => parts,
            (None, Some((first, last))) if !name.contains(|c: char| c.is_ascii_digit()) => {
                if words(last).all(is_initial) { (first, last) } else { (last, first) }
            }
            // An engine's version or an online handle must agree whole.
            (None, _) => return Self { surname: name.trim().into(), given: Vec::new() },
        };
        Self { surname: words(surname).collect(), given: words(given).map(String::from).collect() }
    }

    /// How many given names are written out, and how many there are in all.
    pub fn fullness(&self) -> (usize, usize) {
        (self.given.iter().filter(|name| name.len() > 1).count(), self.given.len())
    }

    /// The surnames are equal, and the given names agree as far as both are written.
    pub fn fits(&self, other: &Self) -> bool {
        self.surname == other.surname && self.given.iter().zip(&other.given).all(|(ours, theirs)| agree(ours, theirs))
    }
}

/// A name that is searched for. After `=`, it matches only itself.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    words: Vec<String>,
    is_exact: bool,
}

impl Name {
    pub fn new(written: &str) -> Self {
        Self { words: words(&fold(written)).map(String::from).collect(), is_exact: written.starts_with('=') }
    }

    /// Whether a name has the same words in the same order.
    pub fn is(&self, name: &str) -> bool {
        let name = fold(name);
        let mut theirs = words(&name);
        self.words.iter().all(|word| theirs.next().is_some_and(|other| other.eq_ignore_ascii_case(word)))
            && theirs.next().is_none()
    }

    /// Whether a name has one of these words that is more than an initial.
    pub fn shares_word(&self, name: &str) -> bool {
        words(&fold(name)).any(|word| word.len() > 1 && self.words.iter().any(|ours| ours.eq_ignore_ascii_case(word)))
    }

    /// Each word must be a word of `name`, or one of the two the other's initial; and one at least a whole word.
    pub fn matches(&self, name: &str) -> bool {
        if self.is_exact {
            return self.is(name);
        }
        let name = fold(name);
        let theirs = words(&name);
        let whole = |word: &String| theirs.clone().any(|other| other.eq_ignore_ascii_case(word));
        let by_initial = |word: &String| {
            let mut unclaimed =
                theirs.clone().filter(|other| !self.words.iter().any(|ours| ours.eq_ignore_ascii_case(other)));
            unclaimed.any(|other| agree(word, other))
        };
        let telling = |word: &String| (word.len() > 1 || self.words.iter().all(|word| word.len() == 1)) && whole(word);
        self.words.iter().any(telling) && self.words.iter().all(|word| whole(word) || by_initial(word))
    }

    /// Of the spellings that match, with the most frequent first, says which are the one player that is meant: the one
    /// of exactly this name, or else the most frequent.
    pub fn choose(&self, spellings: &[&str]) -> Vec<bool> {
        let meant = spellings.iter().find(|spelling| self.is(spelling)).or(spellings.first());
        let mut same: Vec<Player> = meant.map(|meant| Player::new(meant)).into_iter().collect();
        let mut chosen = Vec::new();
        for player in spellings.iter().map(|spelling| Player::new(spelling)) {
            let fits = same.iter().all(|known| known.fits(&player));
            chosen.push(fits);
            same.extend(fits.then_some(player));
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::{Name, Player};

    #[test]
    fn given_names_agree_as_far_as_both_are_written() {
        let fits = |ours, theirs| Player::new(ours).fits(&Player::new(theirs));
        assert!(fits("Xu,Y", "Xu, Yi") && fits("Réti R.", "richard reti") && fits("Tal", "Tal, Mikhail"));
        assert!(!fits("Xu,Yang", "Xu, Yi") && !fits("Pike", "Pike-dev") && !fits("Pike 2", "Pike 3"));
    }

    #[test]
    fn a_search_takes_words_in_any_order_unless_it_is_exact() {
        assert!(Name::new("A Anderssen").matches("Anderssen, Adolf") && Name::new("pike").matches("Pike-dev"));
        assert!(Name::new("=reti,richard").matches("Réti, Richard") && !Name::new("=Pike").matches("Pike-dev"));
    }

    #[test]
    fn a_profile_is_one_player_in_all_spellings_that_fit() {
        assert_eq!(Name::new("Pike").choose(&["Pike-dev", "Pike"]), [false, true]);
        let sisters = ["Polgar, J", "Polgar, Susan", "Polgar, Judit", "Polgar, Julia"];
        assert_eq!(Name::new("Polgar").choose(&sisters), [true, false, true, false]);
    }
}
