//! The tie-breaks of FIDE's regulation C.07, by their acronyms.

use std::fmt;
use std::str::FromStr;

use super::event::{Event, System};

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
    GamePoints,
    OlympiadSonnebornBerger,
}

const MEASURES: [(Measure, &str, &str); 19] = [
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
    (Measure::GamePoints, "GP", "game points"),
    (Measure::OlympiadSonnebornBerger, "OSB", "Olympiad Sonneborn-Berger"),
];

/// How many terms go, of the least and of the greatest.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(super) struct Cut {
    pub least: usize,
    pub greatest: usize,
}

const CUTS: [(&str, Cut); 5] = [
    ("", Cut { least: 0, greatest: 0 }),
    ("-C1", Cut { least: 1, greatest: 0 }),
    ("-C2", Cut { least: 2, greatest: 0 }),
    ("-M1", Cut { least: 1, greatest: 1 }),
    ("-M2", Cut { least: 2, greatest: 2 }),
];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Tiebreak {
    pub(super) measure: Measure,
    pub(super) cut: Cut,
}

impl FromStr for Tiebreak {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        use Measure::{Buchholz, ForeBuchholz, OpponentsRating, Progressive, SonnebornBerger};
        let may_cut =
            |measure| matches!(measure, Buchholz | ForeBuchholz | SonnebornBerger | Progressive | OpponentsRating);
        let all = MEASURES.iter().flat_map(|&(measure, ..)| CUTS.map(|(_, cut)| Self { measure, cut }));
        let written = text.trim().replace('/', "-");
        let mut known = all.filter(|it| may_cut(it.measure) || it.cut == Cut::default());
        known.find(|it| it.to_string().eq_ignore_ascii_case(&written)).ok_or_else(|| {
            format!(
                "the tie-breaks are {}; BH, FB, SB, PS and ARO may end in -C1, -C2, -M1 or -M2",
                MEASURES.map(|(_, name, _)| name).join(", ")
            )
        })
    }
}

impl fmt::Display for Tiebreak {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ending = CUTS.iter().find(|(_, cut)| *cut == self.cut).map_or("", |(ending, _)| ending);
        write!(out, "{}{ending}", MEASURES[self.measure as usize].1)
    }
}

impl Tiebreak {
    pub fn usual(event: &Event) -> Vec<Self> {
        let names = match (event.is_of_teams, event.system) {
            (false, System::RoundRobin) => "DE WIN SB KS",
            (false, System::Swiss) => "BH-C1 BH SB DE",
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
        format!("{}{without}", MEASURES[self.measure as usize].2)
    }

    pub fn is_direct(self) -> bool {
        self.measure == Measure::DirectEncounter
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
                | OlympiadSonnebornBerger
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
