//! The steps by which spellings are joined, the surest first. None compares all pairs.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::census::{Census, Id};
use super::forms::{Level, words};
use super::groups::{Groups, Obstacle};
use super::keys::{CROWD, hash, sharing};
use super::slips;
use super::years::Years;
use crate::query::classify::{Player, fold};

/// Slips are not sought in longer names.
const LONGEST: usize = 120;

#[derive(Clone, Copy)]
pub(crate) struct Spelling<'a> {
    pub name: &'a str,
    pub games: u64,
    pub years: Option<Years>,
}

/// A spelling, and the one that it should become.
pub(crate) struct Proposal<'a> {
    pub old: Spelling<'a>,
    pub new: Option<Spelling<'a>>,
    pub reason: String,
    /// The spelling fits several people, whom the reason names.
    pub is_ambiguous: bool,
}

struct Search<'a> {
    census: &'a Census,
    groups: Groups<'a>,
    /// Each spelling as a person's name, if the names are people's.
    players: Vec<Player>,
    slips: HashSet<u32>,
    /// Two of the spellings that an initial fits.
    ambiguous: HashMap<u32, [u32; 2]>,
    /// A spelling that one is like, and why the two stay apart.
    apart: HashMap<u32, (u32, Obstacle)>,
}

/// Makes one proposal for each spelling, by the name that it should have.
pub(crate) fn propose(census: &Census, are_people: bool) -> Vec<Proposal<'_>> {
    let players = census.spellings.keys().filter(|_| are_people).map(|name| Player::new(name)).collect();
    let mut search = Search {
        census,
        groups: Groups::new(census, are_people),
        players,
        slips: HashSet::default(),
        ambiguous: HashMap::default(),
        apart: HashMap::default(),
    };
    search.join_by_keys(|search, spelling| match search.groups.of(spelling).id {
        Id::One(id) => vec![id.to_string()],
        _ => Vec::new(),
    });
    for level in [Level::Case, Level::Order, Level::Sound] {
        search.join_by_keys(|search, spelling| {
            if level > Level::Case && search.is_account(spelling) {
                Vec::new()
            } else {
                level.forms(search.name(spelling))
            }
        });
    }
    search.join_slips();
    search.join_initials();
    search.proposals()
}

impl<'a> Search<'a> {
    fn all(&self) -> std::ops::Range<u32> {
        0..self.census.len() as u32
    }

    fn name(&self, spelling: u32) -> &'a str {
        self.census.name(spelling)
    }

    fn spelling(&self, spelling: u32) -> Spelling<'a> {
        let usage = self.census.spellings[spelling as usize];
        Spelling { name: self.name(spelling), games: usage.games, years: usage.years }
    }

    /// Says whether the two are one now, and else notes why not.
    fn join(&mut self, spelling: u32, other: u32) -> bool {
        let joined = self.groups.join(spelling, other);
        if let Err(obstacle) = joined {
            self.apart.entry(spelling).or_insert((other, obstacle));
            self.apart.entry(other).or_insert((spelling, obstacle));
        }
        joined.is_ok()
    }

    fn games(&self, spelling: u32) -> u64 {
        self.census.spellings[spelling as usize].games
    }

    fn is_account(&self, spelling: u32) -> bool {
        self.census.spellings[spelling as usize].is_account && !self.name(spelling).contains([' ', ','])
    }

    fn join_by_keys(&mut self, keys: impl Fn(&Self, u32) -> Vec<String>) {
        let keyed =
            self.all().flat_map(|spelling| keys(self, spelling).into_iter().map(move |key| (hash(key), spelling)));
        for run in sharing(keyed.collect()) {
            // A spelling without an id could be either of two people who have one.
            if run.iter().fold(Id::None, |id, &spelling| id.joined(self.groups.of(spelling).id)) == Id::Several {
                continue;
            }
            for (index, &spelling) in run.iter().enumerate() {
                for &earlier in run[..index].iter().take(CROWD) {
                    if self.join(earlier, spelling) {
                        break;
                    }
                }
            }
        }
    }

    /// A spelling's words in lower case and without accents, and a person's with the surname first.
    fn plain_words(&self, spelling: u32) -> Vec<String> {
        match self.players.get(spelling as usize).filter(|player| !player.given.is_empty()) {
            Some(player) => [&player.surname].into_iter().chain(&player.given).cloned().collect(),
            None => words(&fold(self.name(spelling)).to_ascii_lowercase()).into_iter().map(String::from).collect(),
        }
    }

    fn join_slips(&mut self) {
        let is_sought = |spelling: u32| !self.is_account(spelling) && self.name(spelling).len() <= LONGEST;
        let names: Vec<Vec<String>> =
            self.all().map(|it| if is_sought(it) { self.plain_words(it) } else { Vec::new() }).collect();
        for [slip, right] in slips::find(&names, &self.groups) {
            let members = self.groups.of(slip).members.clone();
            if self.join(slip, right) {
                self.slips.extend(members);
            }
        }
    }

    fn fullness(&self, spelling: u32) -> (usize, usize) {
        self.players.get(spelling as usize).map_or((0, 0), Player::fullness)
    }

    /// Joins a name to the only fuller one that it fits, the fullest first.
    fn join_initials(&mut self) {
        let mut order: Vec<u32> = (0..self.players.len() as u32).filter(|&it| self.fullness(it).1 > 0).collect();
        order.sort_by_key(|&spelling| Reverse(self.fullness(spelling)));
        let mut fuller: HashMap<u64, Vec<u32>> = HashMap::default();
        for &spelling in &order {
            let Player { surname, given } = &self.players[spelling as usize];
            let mut keys = vec![hash((surname, &given[0][..])), hash((surname, &given[0][..1]))];
            self.join_to_fuller(spelling, fuller.get(&keys[0]).map_or(&[], Vec::as_slice));
            keys.dedup();
            for key in keys {
                fuller.entry(key).or_default().push(spelling);
            }
        }
    }

    fn join_to_fuller(&mut self, spelling: u32, namesakes: &[u32]) {
        let (ours, fullness) = (&self.players[spelling as usize], self.fullness(spelling));
        let is_fuller = |other: u32| self.fullness(other) > fullness;
        if self.groups.of(spelling).members.iter().any(|&member| is_fuller(member)) {
            return;
        }
        let mut fitting =
            namesakes.iter().copied().filter(|&other| is_fuller(other) && ours.fits(&self.players[other as usize]));
        let Some(first) = fitting.next() else { return };
        match fitting.find(|&other| self.groups.head(other) != self.groups.head(first)) {
            Some(second) => drop(self.ambiguous.insert(spelling, [first, second])),
            // `Jose` beside `Jose Luis` is no initial.
            None if fullness.0 == fullness.1 && self.fullness(first).0 > fullness.0 => {}
            None => drop(self.join(spelling, first)),
        }
    }

    /// The spelling that a group should have: no slip, the fullest, the most used, the standard's form.
    fn chosen(&self, members: &[u32]) -> u32 {
        let letters = |spelling| Level::Order.forms(self.name(spelling)).into_iter().min();
        let mut support: HashMap<_, u64> = HashMap::default();
        for &spelling in members {
            *support.entry(letters(spelling)).or_default() += self.games(spelling);
        }
        let rank = |&spelling: &u32| {
            let name = self.name(spelling);
            let is_mixed = name.contains(char::is_lowercase) && name.contains(char::is_uppercase);
            let form = (name.contains(", "), is_mixed, !name.contains("  "), !name.is_ascii());
            let games = (support[&letters(spelling)], self.games(spelling));
            (!self.slips.contains(&spelling), self.fullness(spelling).0 > 0, games, form, Reverse(spelling))
        };
        members.iter().copied().max_by_key(rank).unwrap_or(0)
    }

    fn reason(&self, spelling: u32, chosen: u32) -> &'static str {
        let shares = |level: &Level| {
            let theirs = level.forms(self.name(chosen));
            level.forms(self.name(spelling)).iter().any(|form| theirs.contains(form))
        };
        let [ours, theirs] = [spelling, chosen].map(|it| self.census.spellings[it as usize].id);
        let players = self.players.get(spelling as usize).zip(self.players.get(chosen as usize));
        match Level::ALL.into_iter().find(shares) {
            Some(level) => level.reason(),
            None if ours != Id::None && ours == theirs => "FIDE id",
            None if self.slips.contains(&spelling) => "typing slip",
            None if players.is_some_and(|(ours, theirs)| ours.fits(theirs)) => "initials",
            None => "through another spelling",
        }
    }

    fn proposal(&self, spelling: u32, chosen: u32) -> Proposal<'a> {
        let old = self.spelling(spelling);
        if spelling != chosen {
            let reason = self.reason(spelling, chosen).into();
            return Proposal { old, new: Some(self.spelling(chosen)), reason, is_ambiguous: false };
        }
        let fits = self.ambiguous.get(&spelling);
        let apart =
            self.apart.get(&spelling).filter(|(other, _)| self.groups.head(*other) != self.groups.head(spelling));
        let reason = match (fits, apart) {
            (Some(&[first, second]), _) => format!("fits both {} and {}", self.name(first), self.name(second)),
            (None, Some(&(other, obstacle))) => format!("is not {}: {}", self.name(other), obstacle.text()),
            (None, None) => String::new(),
        };
        Proposal { old, new: None, reason, is_ambiguous: fits.is_some() }
    }

    fn proposals(&self) -> Vec<Proposal<'a>> {
        let mut proposals = Vec::new();
        for members in self.all().filter(|&it| self.groups.head(it) == it).map(|head| &self.groups.of(head).members) {
            let chosen = if let [only] = members[..] { only } else { self.chosen(members) };
            for &spelling in members {
                proposals.push(self.proposal(spelling, chosen));
            }
        }
        proposals.sort_by_cached_key(|it| {
            let name = it.new.unwrap_or(it.old).name;
            (fold(name).to_ascii_lowercase(), name, it.new.is_some(), Reverse(it.old.games), it.old.name)
        });
        proposals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::curate::names::Mention;

    /// Each game is `White|Black` or one name, and a name may have `#` and an id. `@` and a year may end a game, which
    /// is then of that year's only round.
    fn renamed(games: &[&str]) -> Vec<String> {
        let mut census = Census::default();
        for game in games {
            let (game, year) = game.split_once('@').map_or((*game, None), |(game, year)| (game, year.parse().ok()));
            let add = |written: &str| {
                let (name, id) = written.split_once('#').unwrap_or((written, ""));
                census.add(Mention { name, fide_id: id.parse().ok(), year, is_account: false })
            };
            if let Ok(pair) = game.split('|').map(add).collect::<Vec<_>>().try_into() {
                census.add_meeting(pair, year.map(u32::from));
            }
        }
        propose(&census, true)
            .iter()
            .filter_map(|it| Some(format!("{} > {}: {}", it.old.name, it.new?.name, it.reason)))
            .collect()
    }

    #[test]
    fn each_kind_of_variant_goes_to_the_best_spelling() {
        let games = [
            "Tal,M",
            "Tal,M",
            "Tal,M",
            "Tal, Mikhail#7",
            "Tal, Mikhail",
            "Mikhail Tal",
            "Tal, Mikhial",
            "Talj, Mihail#7",
        ];
        assert_eq!(
            renamed(&games),
            [
                "Tal,M > Tal, Mikhail: initials",
                "Mikhail Tal > Tal, Mikhail: order",
                "Tal, Mikhial > Tal, Mikhail: typing slip",
                "Talj, Mihail > Tal, Mikhail: FIDE id"
            ]
        );
    }

    #[test]
    fn people_who_are_known_to_differ_are_never_joined() {
        for games in [
            &["Lasker, Emanuel|Lasker, E."][..],
            &["Lasker, Emanuel#1", "Lasker,Emanuel#2", "Emanuel Lasker"],
            &["Lasker, Emanuel", "Lasker, Edward", "Lasker, E."],
            &["Engine 15", "Engine 16"],
            &["Garcia, Jose", "Garcia, Jose Luis"],
            &["Speelman@1989", "Spielmann@1912", "Spielmann@1937"],
            &["Marten, Anna|Alder, Ann@2024", "Martin, Anna|Birch, Ann@2024"],
        ] {
            assert_eq!(renamed(games), [""; 0]);
        }
    }

    #[test]
    fn a_third_spelling_does_not_join_two_who_played_each_other() {
        assert_eq!(renamed(&["Hübner, R|Hubner, R", "Huebner, R"]), ["Huebner, R > Hübner, R: accents"]);
    }

    #[test]
    fn two_copies_of_a_game_are_one_board_and_an_id_outweighs_a_wrong_year() {
        assert_eq!(renamed(&["Korchnoi, V|Karpov, A@1978", "Kortschnoj, V|Karpow, A@1978"]).len(), 2);
        assert_eq!(renamed(&["Tal, Mikhail#7@1960", "Tal,M#7@1860"]), ["Tal,M > Tal, Mikhail: FIDE id"]);
    }
}
