//! Games that stand in an archive more than once.

mod decisions;
mod fingerprint;
mod likeness;
mod merit;
mod occasion;
mod seen;
mod similar;

use std::io;
use std::num::NonZeroU32;

pub(crate) use decisions::{Decisions, Keep, Pair};
use decisions::{Facts, Lookalike, Why};
use fingerprint::Fingerprint;
pub(crate) use fingerprint::Sameness;
use likeness::Likeness;
use merit::Merit;
pub(crate) use occasion::share_occasion;
use seen::{Seen, Sighting};
use similar::{Alike, Similar};

use crate::chess::game::{Game, Needs};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub sameness: Sameness,
    pub keep: Keep,
    /// The command holds all games back until the last is read, so a later copy can take the place of an earlier.
    pub waits: bool,
    /// The command asks which games were dropped for which, and which only look like copies.
    pub is_traced: bool,
}

/// What any thread can work out about a game before it is compared.
pub(super) struct Traces {
    /// Neither for a game without moves: forfeits are not copies of each other.
    fingerprint: Option<Fingerprint>,
    likeness: Option<Likeness>,
    merit: Merit,
}

/// The games so far. A policy uses one of the three indexes.
#[derive(Default)]
pub(super) struct Duplicates {
    untraced: Seen<()>,
    traced: Seen<u32>,
    similar: Similar,
    pub decisions: Decisions,
}

impl Policy {
    pub fn new(sameness: Sameness) -> Self {
        Self { sameness, keep: Keep::First, waits: false, is_traced: false }
    }

    /// Whether a later copy may be the one to keep.
    pub fn weighs_copies(self) -> bool {
        self.keep == Keep::Best || self.sameness == Sameness::Similar
    }

    pub(super) fn needs(self) -> Needs {
        if self.weighs_copies() { Needs::MOVETEXT } else { Needs::MOVES | Needs::TAGS }
    }

    pub(super) fn traces(self, game: &Game) -> Traces {
        let is_similar = self.sameness == Sameness::Similar;
        Traces {
            fingerprint: if is_similar { None } else { Fingerprint::of(game, self.sameness) },
            likeness: if is_similar { Likeness::of(game) } else { None },
            merit: if self.weighs_copies() { Merit::of(game) } else { Merit::default() },
        }
    }
}

impl Duplicates {
    /// Notes the next game, and says whether it is kept so far. Also gives its serial number, if the policy needs one.
    pub fn admit(&mut self, policy: Policy, game: &Game, traces: &Traces) -> io::Result<(bool, Option<u32>)> {
        if !policy.is_traced && !policy.weighs_copies() {
            let sighting = traces.fingerprint.as_ref().map(|print| self.untraced.insert(print, ()));
            return Ok((sighting != Some(Sighting::CopyOf(())), None));
        }
        let facts = traces.likeness.as_ref().map_or(Facts::default(), |likeness| Facts {
            occasion: likeness.occasion,
            fide_ids: likeness.people.map(|person| person.fide_id.map_or(0, NonZeroU32::get)),
        });
        let serial = self.decisions.add(game, traces.merit, facts)?;
        let alike = match (&traces.fingerprint, &traces.likeness) {
            (Some(print), _) => self.with_same_moves(print, serial, policy.sameness),
            (_, Some(likeness)) => self.similar.insert(likeness, serial, &self.decisions, policy.is_traced)?,
            _ => Alike::default(),
        };
        let of_other_length = self.decisions.settle(serial, &alike.copies, policy.keep, policy.waits);
        let is_kept = self.decisions.is_kept(serial);
        let lookalike = of_other_length.or(alike.lookalike.filter(|_| alike.copies.is_empty()));
        if let Some(lookalike) = lookalike.filter(|_| policy.is_traced) {
            self.decisions.note(serial, lookalike);
        }
        Ok((is_kept, Some(serial)))
    }

    fn with_same_moves(&mut self, print: &Fingerprint, serial: u32, sameness: Sameness) -> Alike {
        let why = if sameness == Sameness::Moves { Why::SameMoves } else { Why::SameGame };
        match self.traced.insert(print, serial) {
            Sighting::New => Alike::default(),
            Sighting::CopyOf(earlier) => Alike { copies: vec![(earlier, why)], lookalike: None },
            Sighting::Like(earlier, difference) => {
                Alike { copies: Vec::new(), lookalike: Some(Lookalike { earlier, why, difference }) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    const LINE: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7 Bc2 Re8 Nf1 Bf8 \
        Ng3 g6 a4 c5 d5 c4 Bg5 h6 Be3 Nc5 Qd2 h5 Bg5 Be7 Ra3 Rb8";
    const PLAYERS: &str = "[White \"Xu, Yi\"][Black \"Li, An\"]";

    fn cut(plies: usize) -> String {
        LINE.split_whitespace().take(plies).collect::<Vec<_>>().join(" ")
    }

    /// Which of some games, each given by its tags and moves, stay in the end.
    fn kept<const N: usize>(keep: Keep, games: [(&str, &str); N]) -> [bool; N] {
        kept_under(Policy { keep, waits: true, ..Policy::new(Sameness::Similar) }, games)
    }

    fn kept_under<const N: usize>(policy: Policy, games: [(&str, &str); N]) -> [bool; N] {
        let mut duplicates = Duplicates::default();
        for (tags, moves) in games {
            let text = format!("{tags}\n\n{moves} *");
            let game = game(&text);
            let traces = policy.traces(&game);
            duplicates.admit(policy, &game, &traces).unwrap();
        }
        std::array::from_fn(|serial| duplicates.decisions.is_kept(serial as u32))
    }

    /// Whether two games count as one, in either order.
    fn are_one(first: (&str, &str), second: (&str, &str)) -> bool {
        let [forward, backward] =
            [[first, second], [second, first]].map(|pair| kept(Keep::First, pair).contains(&false));
        assert_eq!(forward, backward);
        forward
    }

    #[test]
    fn a_line_of_twenty_plies_is_one_with_any_that_it_starts() {
        for (short, long) in (1..=42).flat_map(|short| (short + 1..=42).map(move |long| (short, long))) {
            assert_eq!(are_one((PLAYERS, &cut(short)), (PLAYERS, &cut(long))), short >= 20, "{short} {long}");
        }
    }

    #[test]
    fn two_plies_may_differ_anywhere_and_three_may_not() {
        let garbled = |length: usize, plies: &[usize]| {
            let words = LINE.split_whitespace().take(length).enumerate();
            words.map(|(ply, word)| if plies.contains(&ply) { "Kd4" } else { word }).collect::<Vec<_>>().join(" ")
        };
        for (length, ply) in (21..=42).flat_map(|length| (0..length - 4).map(move |ply| (length, ply))) {
            let whole = cut(length);
            assert!(are_one((PLAYERS, &whole), (PLAYERS, &garbled(length, &[ply, ply + 1]))));
            assert!(are_one((PLAYERS, &whole), (PLAYERS, &garbled(length - 1, &[ply]))));
            assert!(!are_one((PLAYERS, &whole), (PLAYERS, &garbled(length, &[ply, ply + 1, ply + 3]))));
        }
    }

    #[test]
    fn one_player_is_enough_for_a_whole_line_of_forty_plies() {
        let misspelt = PLAYERS.replace("Li,", "Lee,");
        assert!(are_one((PLAYERS, &cut(40)), (&misspelt, &cut(40))));
        assert!(!are_one((PLAYERS, &cut(39)), (&misspelt, &cut(39))));
        assert!(!are_one((PLAYERS, &cut(41)), (&misspelt, &cut(40))));
        assert!(!are_one(("[White \"?\"][Black \"Xu\"]", LINE), ("[White \"?\"][Black \"Li\"]", LINE)));
    }

    #[test]
    fn years_and_addresses_keep_games_apart_even_through_a_copy_that_has_none() {
        for (name, first, second) in
            [("Date", "2020.??.??", "2021.??.??"), ("Site", "https://a.org/1", "https://a.org/2")]
        {
            let [first, second] = [first, second].map(|value| format!("{PLAYERS}[{name} \"{value}\"]"));
            assert_eq!(kept(Keep::First, [(PLAYERS, LINE), (&first, LINE), (&second, LINE)]), [true, false, true]);
        }
    }

    #[test]
    fn a_stump_joins_no_two_games_that_part_after_it() {
        let (stump, other) = (cut(20), cut(20) + " c4 c6 Nc3 Bb7 Bg5");
        assert_eq!(kept(Keep::Best, [(PLAYERS, &stump), (PLAYERS, LINE), (PLAYERS, &other)]), [false, true, true]);
        assert_eq!(kept(Keep::Best, [(PLAYERS, LINE), (PLAYERS, &other), (PLAYERS, &stump)]), [true, true, false]);
    }

    #[test]
    fn a_copy_is_found_in_any_crowd() {
        let tags: Vec<String> =
            (0..200).map(|game| format!("{PLAYERS}[Site \"https://a.org/{}\"]", game % 100)).collect();
        let decisions = kept::<200>(Keep::First, std::array::from_fn(|game| (tags[game].as_str(), LINE)));
        assert_eq!(decisions, std::array::from_fn(|game| game < 100));
    }

    #[test]
    fn a_stump_is_never_kept_in_place_of_the_whole_game() {
        let stump = cut(20);
        let games = [(PLAYERS, stump.as_str()), (PLAYERS, LINE), (PLAYERS, LINE), (PLAYERS, &stump)];
        assert_eq!(kept(Keep::First, games), [false, true, false, false]);
        assert_eq!(kept_under(Policy::new(Sameness::Similar), games), [true, true, false, false]);
    }
}
