//! The lines of a report about teams: who plays for each, and the rounds that the players' lines cannot tell.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::line::{Fault, Line, result_of};
use super::points::Values;
use crate::analysis::tournament::event::Place;
use crate::analysis::tournament::scoring::RoundResult;

/// The width of a team's name.
pub(super) const TEAM_NAME: usize = 32;
/// The most teams, which are as many as there can be players.
const MOST_TEAMS: usize = 9999;

#[derive(Clone)]
pub(super) struct Squad {
    pub place: Place,
    pub number: usize,
    pub name: String,
    /// The players' numbers, in the order of their boards.
    pub members: Vec<usize>,
    /// The match points and game points that the line itself has.
    pub totals: [Option<f64>; 2],
}

/// A bye, or a match that was forfeited.
pub(super) struct Unplayed {
    pub place: Place,
    /// The round, from 1.
    pub round: usize,
    /// The numbers of one or two teams with their results. In an event without teams, they are players' numbers.
    pub sides: Vec<(usize, RoundResult)>,
}

#[derive(Default)]
pub(super) struct TeamLines {
    /// The teams from lines 310, and from the older lines 013.
    numbered: Vec<Squad>,
    listed: Vec<Squad>,
    pub unplayed: Vec<Unplayed>,
    /// The byes in the teams' summaries, lines 802. They count only for rounds that no other line tells of.
    pub summarised_byes: Vec<Unplayed>,
    /// The match points and game points of a bye that the pairing gave.
    pub allocated_bye: [Option<f64>; 2],
    pub match_values: Values,
    pub boards: Option<usize>,
    /// By round and team, where a team did not play in its usual order: the player on each board, or 0 for nobody.
    pub line_ups: HashMap<[usize; 2], Vec<usize>>,
}

/// The numbers in some columns of a line.
fn numbers(line: &Line, columns: RangeInclusive<usize>) -> Result<Vec<usize>, Fault> {
    let start = *columns.start();
    let number = |word: &str| word.parse().map_err(|_| (start, format!("`{word}` is no number")));
    line.text(columns).split_whitespace().map(number).collect()
}

impl TeamLines {
    pub fn squads(&self) -> &[Squad] {
        if self.numbered.is_empty() { &self.listed } else { &self.numbered }
    }

    /// A team's name, with its number, if another team has the same name.
    pub fn name(&self, squad: &Squad) -> String {
        let has_namesake = self.squads().iter().any(|other| other.name == squad.name && other.number != squad.number);
        if has_namesake || squad.name.is_empty() {
            format!("{} ({})", squad.name, squad.number)
        } else {
            squad.name.clone()
        }
    }

    /// Says whether the code is that of such a line.
    pub fn read(&mut self, code: &str, text: &str, place: Place) -> Result<bool, Fault> {
        let line = Line::new(text);
        let from = |column: usize| numbers(&line, column..=line.len());
        match code {
            "013" | "310" if self.listed.len().max(self.numbered.len()) == MOST_TEAMS => {
                return Err((1, "the report has too many teams".into()));
            }
            "013" => {
                let (number, name) = (self.listed.len() + 1, line.text(5..=4 + TEAM_NAME));
                self.listed.push(Squad { place, number, name, members: from(5 + TEAM_NAME)?, totals: [None; 2] });
            }
            "310" => self.numbered.push(Line::read(text, 8 + TEAM_NAME, |line| numbered_squad(line, &place))?),
            "240" => {
                let kind = line.text(5..=5).chars().next().unwrap_or('Z');
                let result = result_of(kind).filter(|_| "FHZ".contains(kind.to_ascii_uppercase()));
                let result = result.ok_or((5, format!("`{kind}` is no bye: write F, H or Z")))?;
                let numbers = from(6)?;
                let (&round, takers) = numbers.split_first().ok_or((7, "the round is missing".to_string()))?;
                let bye = |&number: &usize| Unplayed { place: place.clone(), round, sides: vec![(number, result)] };
                self.unplayed.extend(takers.iter().filter(|&&number| number > 0).map(bye));
            }
            "320" => {
                self.allocated_bye = [line.points(5..=8)?, line.points(10..=13)?];
                for (round, start) in (1..).zip((15..=line.len()).step_by(4)) {
                    let number = line.number(start..=start + 2, "team's number")? as usize;
                    let sides = vec![(number, RoundResult::AllocatedBye)];
                    self.unplayed.extend((number > 0).then(|| Unplayed { place: place.clone(), round, sides }));
                }
            }
            "330" => self.unplayed.push(forfeit(&line, place)?),
            "802" => self.summarised_byes.extend(summarised_byes(&line, &place)),
            "300" => match from(5)?[..] {
                [round, team, _, ref players @ ..] => drop(self.line_ups.insert([round, team], players.into())),
                _ => return Err((5, "a round and two teams are wanted here".into())),
            },
            "352" => self.boards = Some(line.text(5..=line.len()).len()).filter(|&boards| boards > 0),
            "362" => self.match_values.read(&line.text(4..=line.len())).map_err(|cause| (5, cause))?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn numbered_squad(line: &Line, place: &Place) -> Result<Squad, Fault> {
    let number = line.number(5..=7, "team's number")? as usize;
    let totals = [line.points(55..=60)?, line.points(62..=67)?];
    line.number(69..=71, "rank")?;
    line.number(73..=73, "number")?;
    Ok(Squad {
        place: place.clone(),
        number,
        name: line.text(9..=8 + TEAM_NAME),
        members: numbers(line, 73..=line.len())?,
        totals,
    })
}

/// `802  47 DEN     13   24.5   34 w  3.5   HPB    2.0`. The line only repeats others, so what is unclear is passed over.
fn summarised_byes(line: &Line, place: &Place) -> Vec<Unplayed> {
    let Ok(number) = line.text(5..=7).parse() else { return Vec::new() };
    let bye = |(round, start): (usize, usize)| {
        let result = match line.text(start..=start + 3).as_str() {
            "PAB" => RoundResult::AllocatedBye,
            "FPB" => result_of('F')?,
            "HPB" => result_of('H')?,
            _ => return None,
        };
        Some(Unplayed { place: place.clone(), round, sides: vec![(number, result)] })
    };
    (1..).zip((28..=line.len()).step_by(13)).filter_map(bye).collect()
}

/// `330 +-   4  23  33`.
fn forfeit(line: &Line, place: Place) -> Result<Unplayed, Fault> {
    let result = |code: char| match code.to_ascii_uppercase() {
        '+' | 'W' | '1' => Some(RoundResult::ForfeitWin),
        '-' | 'L' | 'Z' | '0' => Some(RoundResult::ForfeitLoss),
        _ => None,
    };
    let codes = line.text(5..=6);
    let results: Option<Vec<RoundResult>> = codes.chars().map(result).collect();
    match (results.as_deref(), &numbers(line, 7..=line.len())?[..]) {
        (Some(&[first, second]), &[round, white, black]) if white != black => {
            Ok(Unplayed { place, round, sides: vec![(white, first), (black, second)] })
        }
        (Some([_, _]), _) => Err((8, "a round and two teams are wanted here".into())),
        _ => Err((5, format!("`{codes}` is no forfeit: write +-, -+ or --"))),
    }
}
