//! The lines of a report that say what results are worth.

use super::line::result_of;
use crate::analysis::tournament::event::{Event, Place};
use crate::analysis::tournament::scoring::RoundResult::{self, *};
use crate::analysis::tournament::scoring::{Scoring, parse_points};
use crate::chess::rules::Color::{self, Black, White};

/// A result, with one colour or either.
type Case = (RoundResult, Option<Color>);

/// The values that some lines have set. Those of byes and forfeits follow the win and the draw unless they are set too.
#[derive(Default, Clone)]
pub(super) struct Values(Vec<(Case, f64)>);

/// Line 299: other points for one kind of result, or else a bonus or a penalty.
#[derive(Clone)]
pub(super) struct Assignment {
    pub place: Place,
    pub result: Option<RoundResult>,
    pub match_points: f64,
    pub game_points: f64,
    /// The round, from 1; `None` for every round.
    round: Option<usize>,
    /// The entrants' numbers in the report; none for all.
    entrants: Vec<usize>,
}

/// The names of lines 162 and 362, of JaVaFo's line `XXS`, and the codes of bbpPairings.
fn cases(name: &str) -> Option<&'static [Case]> {
    Some(match name.to_ascii_uppercase().as_str() {
        "W" | "TW" | "BBW" => &[(Win, None)],
        "D" | "TD" | "BBD" => &[(Draw, None)],
        "L" | "TL" | "BBL" => &[(Loss, None)],
        "WW" => &[(Win, Some(White))],
        "BW" => &[(Win, Some(Black))],
        "WD" => &[(Draw, Some(White))],
        "BD" => &[(Draw, Some(Black))],
        "WL" => &[(Loss, Some(White))],
        "BL" => &[(Loss, Some(Black))],
        "A" => &[(ZeroPointBye, None), (ForfeitLoss, None)],
        "P" | "PAB" | "BBU" => &[(AllocatedBye, None)],
        "Z" | "ZPB" | "BBZ" => &[(ZeroPointBye, None)],
        "H" | "HPB" => &[(HalfPointBye, None)],
        "F" | "FPB" => &[(FullPointBye, None)],
        "FW" => &[(ForfeitWin, None)],
        "FL" | "BBF" => &[(ForfeitLoss, None)],
        "X" => &[(Unfinished, None)],
        _ => return None,
    })
}

impl Values {
    /// Reads names with their points, as in `W 3.0  D 1.0` or `W=3 D=1`.
    pub fn read(&mut self, text: &str) -> Result<(), String> {
        let is_between = |c: char| c.is_whitespace() || c == '=';
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (name, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
            let after = after.trim_start_matches(is_between);
            let (points, later) = after.split_once(char::is_whitespace).unwrap_or((after, ""));
            let word = rest.split(is_between).next().unwrap_or(rest);
            let cases = cases(name).ok_or_else(|| format!("`{word}` is no kind of result"))?;
            let points = parse_points(points).ok_or_else(|| format!("`{name}` has no number of points"))?;
            self.0.extend(cases.iter().map(|&case| (case, points)));
            rest = later.trim_start();
        }
        Ok(())
    }

    pub fn has(&self, result: RoundResult) -> bool {
        self.0.iter().any(|&((other, _), _)| other == result)
    }

    /// The scoring, with the values of `usual` where none is set.
    pub fn scoring(&self, usual: Scoring) -> Scoring {
        let set_all = |mut scoring: Scoring| {
            for &((result, color), points) in &self.0 {
                scoring.set(result, color, points);
            }
            scoring
        };
        let own = set_all(usual);
        set_all(Scoring::new(own.win(), own.draw(), own.points(Loss, None)))
    }
}

/// Line 162 for a scoring that has only a win, a draw and a loss of its own.
pub(super) fn line_of(scoring: &Scoring) -> String {
    let [win, draw, loss] = [Win, Draw, Loss].map(|result| format!("{:?}", scoring.points(result, None)));
    format!("162  W{win:>4}    D{draw:>4}    L{loss:>4}")
}

impl Assignment {
    /// Drafts of the format have these fields in other columns, so they are read as words. Only the match points may be
    /// blank, which shows by the first number standing in the columns of the game points.
    pub fn read(line: &str, place: Place) -> Result<Self, String> {
        const GAME_POINTS: usize = 12;
        let kind = line.chars().nth(4).filter(|&kind| kind != ' ');
        let result =
            kind.map(|kind| result_of(kind).ok_or_else(|| format!("`{kind}` is no kind of result"))).transpose()?;
        let fields: String = line.chars().skip(5).collect();
        let lacks_match_points = fields.chars().take(GAME_POINTS - 5).all(char::is_whitespace);
        let mut words = lacks_match_points.then_some("0").into_iter().chain(fields.split_whitespace());
        let mut points = || words.next().and_then(parse_points).ok_or("match points and game points are wanted here");
        let (match_points, game_points) = (points()?, points()?);
        let numbers =
            words.map(|word| word.parse().map_err(|_| format!("`{word}` is no round and no starting number")));
        let mut entrants = numbers.collect::<Result<Vec<usize>, _>>()?;
        let round = (!entrants.is_empty()).then(|| entrants.remove(0)).filter(|&round| round > 0);
        entrants.retain(|&number| number > 0);
        Ok(Self { place, result, match_points, game_points, round, entrants })
    }

    /// `index` gives an entrant's place in the event by the number. Players have only the game points.
    pub fn apply(&self, event: &mut Event, index: impl Fn(usize) -> Result<usize, String>) -> Result<(), String> {
        let points = [if event.is_of_teams { self.match_points } else { self.game_points }, self.game_points];
        let named = self.entrants.iter().map(|&number| index(number)).collect::<Result<Vec<_>, _>>()?;
        for entrant in if named.is_empty() { (0..event.entrants.len()).collect() } else { named } {
            let Some(result) = self.result else {
                let bonus = &mut event.entrants[entrant].bonus;
                *bonus = [bonus[0] + points[0], bonus[1] + points[1]];
                continue;
            };
            let mut is_applied = false;
            for (round, entry) in (1..).zip(&mut event.entries[entrant]) {
                if entry.result == result && self.round.is_none_or(|wanted| wanted == round) {
                    [entry.points, entry.game_points] = points;
                    is_applied = true;
                }
            }
            if let Some(round) = self.round.filter(|_| !is_applied && !self.entrants.is_empty()) {
                return Err(format!("{} has no such result in round {round}", event.entrants[entrant].name));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tournament::System;
    use crate::analysis::tournament::event::tests::event;

    #[test]
    fn each_dialect_sets_its_values_and_the_others_follow() {
        for text in ["W 3.0    D 1.0    P 1.0", "PAB=1 D=1 W=3", "BBW  3.0 BBD 1 BBU 1", "W3,0 D 1 P 1"] {
            let mut values = Values::default();
            values.read(text).unwrap();
            let scoring = values.scoring(Scoring::OF_GAMES);
            let points = [ForfeitWin, HalfPointBye, AllocatedBye, Loss].map(|result| scoring.points(result, None));
            assert_eq!(points, [3.0, 1.0, 1.0, 0.0], "{text}");
        }
        assert_eq!(Values::default().read("W 3.0 Q 1.0").unwrap_err(), "`Q` is no kind of result");
    }

    #[test]
    fn an_assignment_is_a_penalty_or_the_value_of_a_result() {
        let points = |line: &str| {
            let mut event = event(&["2w+ 2b1", "1b- 1w0"], System::Swiss);
            let assignment = Assignment::read(line, Place { file: "a".into(), line: 1 })?;
            assignment.apply(&mut event, |number| Ok(number - 1)).map(|()| [event.points(0), event.points(1)])
        };
        assert_eq!(points("299          -0.5  000    1"), Ok([1.5, 0.0]));
        assert_eq!(points("299 -   0.0   0.5"), Ok([2.0, 0.5]));
        assert_eq!(points("299 +   0.0   0.5    2    1"), Err("1 has no such result in round 2".into()));
    }
}
