//! The tie-breaks of FIDE's regulation C.07, by their acronyms.

use std::fmt;
use std::str::FromStr;

use super::boards::BoardRule::{self, BottomElimination, Count, TopResults};
use super::event::{Basis, Event, Forfeits, Place, System};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Measure {
    DirectEncounter,
    Wins,
    GamesWon,
    BlackGames,
    BlackWins,
    RoundsElected,
    Progressive,
    Buchholz,
    ForeBuchholz,
    OpponentsBuchholz,
    SonnebornBerger,
    Koya,
    OpponentsRating,
    Performance,
    PerfectPerformance,
    OpponentsPerformance,
    OpponentsPerfectPerformance,
    Rating,
    GamePoints,
    MatchPoints,
    OlympiadSonnebornBerger,
    /// The extended Sonneborn-Berger, with the points that the opponent has, and those scored against it.
    ExtendedSonnebornBerger(Basis, Basis),
    ExtendedDirectEncounter(&'static [BoardRule]),
    Boards(BoardRule),
}

const MATCH: Basis = Basis::MatchPoints;
const GAME: Basis = Basis::GamePoints;

const MEASURES: [(Measure, &str, &str); 33] = [
    (Measure::DirectEncounter, "DE", "place by direct encounter"),
    (Measure::Wins, "WIN", "wins"),
    (Measure::GamesWon, "WON", "games won over the board"),
    (Measure::BlackGames, "BPG", "games played with Black"),
    (Measure::BlackWins, "BWG", "games won with Black"),
    (Measure::RoundsElected, "REP", "rounds one elected to play"),
    (Measure::Progressive, "PS", "progressive score"),
    (Measure::Buchholz, "BH", "Buchholz"),
    (Measure::ForeBuchholz, "FB", "Fore Buchholz"),
    (Measure::OpponentsBuchholz, "AOB", "mean Buchholz of the opponents"),
    (Measure::SonnebornBerger, "SB", "Sonneborn-Berger"),
    (Measure::Koya, "KS", "Koya score"),
    (Measure::OpponentsRating, "ARO", "mean rating of the opponents"),
    (Measure::Performance, "TPR", "performance rating"),
    (Measure::PerfectPerformance, "PTP", "perfect performance"),
    (Measure::OpponentsPerformance, "APRO", "mean performance of the opponents"),
    (Measure::OpponentsPerfectPerformance, "APPO", "mean perfect performance of the opponents"),
    (Measure::Rating, "RTNG", "rating"),
    (Measure::GamePoints, "GP", "game points"),
    (Measure::MatchPoints, "MPTS", "match points"),
    (Measure::OlympiadSonnebornBerger, "OSB", "Olympiad Sonneborn-Berger"),
    (Measure::ExtendedSonnebornBerger(MATCH, MATCH), "EMMSB", "opponents' match points times match points"),
    (Measure::ExtendedSonnebornBerger(MATCH, GAME), "EMGSB", "opponents' match points times game points"),
    (Measure::ExtendedSonnebornBerger(GAME, MATCH), "EGMSB", "opponents' game points times match points"),
    (Measure::ExtendedSonnebornBerger(GAME, GAME), "EGGSB", "opponents' game points times game points"),
    (Measure::ExtendedDirectEncounter(&[]), "EDE", "place by direct encounter in match and game points"),
    (Measure::ExtendedDirectEncounter(&[TopResults]), "EDET", "place by direct encounter and its top boards"),
    (Measure::ExtendedDirectEncounter(&[BottomElimination]), "EDEB", "place by direct encounter without bottom boards"),
    (Measure::ExtendedDirectEncounter(&[Count, TopResults]), "EDEBT", "EDET after the board count"),
    (Measure::ExtendedDirectEncounter(&[Count, BottomElimination]), "EDEBB", "EDEB after the board count"),
    (Measure::Boards(Count), "BC", "place by board count"),
    (Measure::Boards(TopResults), "TBR", "place by top board results"),
    (Measure::Boards(BottomElimination), "BBE", "place by bottom board elimination"),
];

/// Other names that reports use.
const ALIASES: [(&str, &str); 3] = [("GE", "REP"), ("GPTS", "GP"), ("MPVGP", "GP")];

impl Measure {
    /// Whether it can be taken in either kind of a team's points.
    pub fn has_basis(self) -> bool {
        use Measure::*;
        !matches!(self, GamePoints | MatchPoints | OlympiadSonnebornBerger | ExtendedSonnebornBerger(..))
    }
}

/// How many terms go, of the least and of the greatest.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(super) struct Cut {
    pub least: usize,
    pub greatest: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Tiebreak {
    pub(super) measure: Measure,
    pub(super) cut: Cut,
    /// `None` for the points that rank first.
    pub(super) basis: Option<Basis>,
    pub(super) forfeits: Forfeits,
}

/// `BH`, `BH-C1`, or as reports write them, `BH:GP/C1/P`.
impl FromStr for Tiebreak {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let written = text.trim().to_ascii_uppercase();
        let mut parts = written.split(['/', '-', ':']);
        let name = parts.next().unwrap_or_default();
        let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, name)| name);
        let plain = MEASURES.iter().find(|(_, known, _)| *known == name).map(|&(measure, ..)| Self::plain(measure));
        plain.and_then(|plain| parts.try_fold(plain, Self::modified)).ok_or_else(|| {
            format!(
                "the tie-breaks are {}; BH, FB, SB, PS and ARO may end in -C1, -C2, -M1 or -M2",
                MEASURES.map(|(_, name, _)| name).join(", ")
            )
        })
    }
}

impl fmt::Display for Tiebreak {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let basis = self.basis.map_or("", |basis| if basis == MATCH { ":MP" } else { ":GP" });
        let cut = match self.cut {
            Cut { least: 0, .. } => String::new(),
            Cut { least, greatest: 0 } => format!("-C{least}"),
            Cut { least, .. } => format!("-M{least}"),
        };
        let forfeits = if self.forfeits == Forfeits::AsPlayed { "/P" } else { "" };
        write!(out, "{}{basis}{cut}{forfeits}", self.words().0)
    }
}

impl Tiebreak {
    pub const GAME_POINTS: Self = Self::plain(Measure::GamePoints);

    const fn plain(measure: Measure) -> Self {
        Self { measure, cut: Cut { least: 0, greatest: 0 }, basis: None, forfeits: Forfeits::Unplayed }
    }

    /// `None` for a modifier that is not known, or has no meaning here.
    fn modified(self, modifier: &str) -> Option<Self> {
        use Measure::*;
        let is_sum = matches!(self.measure, Buchholz | ForeBuchholz | SonnebornBerger | ExtendedSonnebornBerger(..));
        let may_cut = is_sum || matches!(self.measure, Progressive | OpponentsRating);
        let has_forfeits =
            is_sum || matches!(self.measure, OpponentsBuchholz | DirectEncounter | ExtendedDirectEncounter(_));
        let terms = |digits: &str| digits.parse().ok().filter(|terms| may_cut && (1..10).contains(terms));
        match modifier {
            "MP" if self.measure.has_basis() => Some(Self { basis: Some(MATCH), ..self }),
            "GP" if self.measure.has_basis() => Some(Self { basis: Some(GAME), ..self }),
            "P" if has_forfeits => Some(Self { forfeits: Forfeits::AsPlayed, ..self }),
            _ => match modifier.split_at_checked(1)? {
                ("C", digits) => terms(digits).map(|least| Self { cut: Cut { least, greatest: 0 }, ..self }),
                ("M", digits) => terms(digits).map(|least| Self { cut: Cut { least, greatest: least }, ..self }),
                _ => None,
            },
        }
    }

    /// The measure's acronym and its meaning.
    fn words(self) -> (&'static str, &'static str) {
        MEASURES
            .iter()
            .find(|(measure, ..)| *measure == self.measure)
            .map_or(("", ""), |&(_, name, words)| (name, words))
    }

    /// The tie-breaks that the event's report names, or else the usual ones.
    pub fn of(event: &Event) -> Result<Vec<Self>, String> {
        let Some((Place { file, line }, names)) = &event.stated_tiebreaks else { return Ok(Self::usual(event)) };
        let parse = |name: &String| match event.primary {
            GAME if name.eq_ignore_ascii_case("MPvGP") => Ok(Self::plain(Measure::MatchPoints)),
            _ => name
                .parse()
                .map_err(|_| format!("{file}:{line}: the tie-break `{name}` is not known; give --tiebreaks")),
        };
        names.iter().map(parse).collect()
    }

    fn usual(event: &Event) -> Vec<Self> {
        let names = match (event.is_of_teams, event.system) {
            (false, System::RoundRobin) => "DE WIN SB KS",
            (false, System::Swiss) => "BH-C1 BH SB DE",
            (true, _) if event.primary == GAME => "MPTS DE SB",
            (true, System::RoundRobin) => "GP DE SB",
            (true, System::Swiss) => "OSB GP",
        };
        names.split(' ').filter_map(|name| name.parse().ok()).collect()
    }

    pub fn meaning(self) -> String {
        let without = match self.cut {
            Cut { least: 0, .. } => String::new(),
            Cut { least, greatest: 0 } => format!(", cut {least}"),
            Cut { least, .. } => format!(", median {least}"),
        };
        let basis = if self.basis == Some(GAME) { ", in game points" } else { "" };
        let forfeits = if self.forfeits == Forfeits::AsPlayed { ", with forfeits as played" } else { "" };
        format!("{}{basis}{without}{forfeits}", self.words().1)
    }

    /// Whether it gives only a place among those who are tied, and no value of its own.
    pub fn is_place(self) -> bool {
        matches!(self.measure, Measure::DirectEncounter | Measure::ExtendedDirectEncounter(_) | Measure::Boards(_))
    }

    pub fn is_whole_number(self) -> bool {
        use Measure::*;
        !matches!(
            self.measure,
            Progressive
                | Buchholz
                | ForeBuchholz
                | OpponentsBuchholz
                | SonnebornBerger
                | Koya
                | GamePoints
                | MatchPoints
                | OlympiadSonnebornBerger
                | ExtendedSonnebornBerger(..)
        )
    }

    pub fn needs_ratings(self) -> bool {
        use Measure::*;
        matches!(
            self.measure,
            OpponentsRating | Performance | PerfectPerformance | OpponentsPerformance | OpponentsPerfectPerformance
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reports_spellings_are_read_and_shown_in_one_form() {
        let shown = |text: &str| text.parse::<Tiebreak>().map_or("?".into(), |tiebreak| tiebreak.to_string());
        assert_eq!(["bh/c1", "BH:GP/M1/P", "EDET/P", "GE"].map(shown), ["BH-C1", "BH:GP-M1/P", "EDET/P", "REP"]);
        assert_eq!(["WIN-C1", "KS/L+1", "SSSC"].map(shown), ["?"; 3]);
    }
}
