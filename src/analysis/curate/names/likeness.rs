//! Whether two names that stand in the same place, such as White's in two records of a game, may be one person's.

use super::forms::{Level, sounded};
use crate::chess::pgn::Header;
use crate::chess::rules::Color;
use crate::query::classify::{Name, Player, tags};

/// One letter in so many may be wrong.
const LETTERS_FOR_A_SLIP: usize = 4;
/// Longer words are no names, and are only compared whole.
const LONGEST: usize = 60;

/// Whether one side of a record and one of another may be the same person: by their FIDE ids, or else by their names.
pub(crate) fn may_be_one_player([(ours, our_side), (theirs, their_side)]: [(Header, Color); 2]) -> bool {
    match tags::fide_id(ours, our_side).zip(tags::fide_id(theirs, their_side)) {
        Some((ours, theirs)) => ours == theirs,
        None => tags::name(ours, our_side).zip(tags::name(theirs, their_side)).is_none_or(|(a, b)| are_alike(&a, &b)),
    }
}

/// This is far more lenient than the search for spellings to rename, which has no such hint.
pub(super) fn are_alike(ours: &str, theirs: &str) -> bool {
    if ours == theirs || Name::new(ours).matches(theirs) || Name::new(theirs).matches(ours) {
        return true;
    }
    let their_forms = Level::Sound.forms(theirs);
    if Level::Sound.forms(ours).iter().any(|form| their_forms.contains(form)) {
        return true;
    }
    let [ours, theirs] = [ours, theirs].map(Player::new);
    let is_initial_of = |initial: &str, name: &str| initial.len() == 1 && name.starts_with(initial);
    let agree = |(ours, theirs): (&String, &String)| {
        is_initial_of(ours, theirs) || is_initial_of(theirs, ours) || words_are_alike(ours, theirs)
    };
    words_are_alike(&ours.surname, &theirs.surname) && ours.given.iter().zip(&theirs.given).all(agree)
}

fn words_are_alike(ours: &str, theirs: &str) -> bool {
    let longest = ours.len().max(theirs.len());
    let has_number = [ours, theirs].iter().any(|word| word.contains(|c: char| c.is_ascii_digit()));
    if has_number || longest > LONGEST {
        return ours == theirs;
    }
    sounded(ours.into()) == sounded(theirs.into()) || strsim::osa_distance(ours, theirs) <= longest / LETTERS_FOR_A_SLIP
}

#[cfg(test)]
mod tests {
    use super::are_alike;

    #[test]
    fn a_slip_or_a_shorter_form_is_alike_and_a_relative_is_not() {
        for (ours, theirs) in
            [("Averbach", "Averbakh Y"), ("Ann", "Alder, Ann"), ("Rok", "Rook"), ("Корчной, Виктор", "Korchnoi, V.")]
        {
            assert!(are_alike(ours, theirs), "{ours}");
        }
        for (ours, theirs) in
            [("Polgar, Judit", "Polgar, Susan"), ("Alder, Ann", "Birch, Ann"), ("Xu", "Li"), ("Pike 15", "Pike 16")]
        {
            assert!(!are_alike(ours, theirs), "{ours}");
        }
    }
}
