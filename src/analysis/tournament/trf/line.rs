//! Lines of fixed columns, and that of a player.

use std::ops::RangeInclusive;

use crate::analysis::tournament::event::{Entrant, EntrantRound};
use crate::analysis::tournament::scoring::{RoundResult, parse_points};
use crate::chess::rules::Color;

/// Columns count from 1.
const NAME_END: usize = 47;
const POINTS: RangeInclusive<usize> = 81..=84;
const RANK_END: usize = 89;
const FIRST_ROUND: usize = 92;
const ROUND: usize = 10;

/// A column, and what is wrong there.
pub(super) type Fault = (usize, String);

pub(super) struct Player {
    pub number: usize,
    pub entrant: Entrant,
    /// Opponents are still numbers.
    pub entries: Vec<EntrantRound>,
    /// The total that the line itself has.
    pub points: Option<f64>,
    pub line: Line,
}

/// The code of each result. Those of games that are not rated, `W`, `D` and `L`, stand for the first three too.
const CODES: [(char, RoundResult); 10] = [
    ('1', RoundResult::Win),
    ('=', RoundResult::Draw),
    ('0', RoundResult::Loss),
    ('+', RoundResult::ForfeitWin),
    ('-', RoundResult::ForfeitLoss),
    ('U', RoundResult::AllocatedBye),
    ('F', RoundResult::FullPointBye),
    ('H', RoundResult::HalfPointBye),
    ('Z', RoundResult::ZeroPointBye),
    ('?', RoundResult::Unfinished),
];

pub(super) fn code_of(result: RoundResult) -> char {
    CODES[result as usize].0
}

pub(super) fn result_of(code: char) -> Option<RoundResult> {
    let code = match code.to_ascii_uppercase() {
        'W' => '1',
        'D' | '½' => '=',
        'L' => '0',
        '*' => '?',
        other => other,
    };
    CODES.iter().find(|(known, _)| *known == code).map(|&(_, result)| result)
}

/// The columns from a player's points to the rank.
pub(super) fn standing(points: f64, rank: usize) -> String {
    let decimals = if points.abs() < 100.0 { 1 + usize::from((10.0 * points).fract() != 0.0) } else { 0 };
    format!("{:>4.4} {rank:4}", format!("{points:.decimals$}"))
}

pub(super) fn column_of(round: usize) -> usize {
    FIRST_ROUND + ROUND * round
}

#[derive(Clone)]
pub(super) struct Line(Vec<char>);

pub(super) fn player(text: &str) -> Result<Player, Fault> {
    Line::read(text, NAME_END, Line::player)
}

impl Line {
    pub fn new(text: &str) -> Self {
        Self(text.trim_end().chars().collect())
    }

    /// Reads a line with a name that ends in some column. Some programs pad a name to its width in bytes, which pulls all
    /// after it to the left.
    pub fn read<T>(text: &str, name_end: usize, read: impl Fn(&Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut line = Self::new(text);
        read(&line).or_else(|fault| {
            let end = text.floor_char_boundary(name_end);
            let characters = text[..end].chars().count().min(line.0.len());
            line.0.splice(characters..characters, vec![' '; end - characters]);
            read(&line).map_err(|_| fault)
        })
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A player's line with other points and another rank.
    pub fn with_standing(&self, points: f64, rank: usize) -> String {
        let mut characters = self.0.clone();
        characters.resize(characters.len().max(RANK_END), ' ');
        characters.splice(POINTS.start() - 1..RANK_END, standing(points, rank).chars());
        characters.into_iter().collect()
    }

    /// `None` for a blank.
    pub fn points(&self, columns: RangeInclusive<usize>) -> Result<Option<f64>, Fault> {
        let (start, text) = (*columns.start(), self.text(columns));
        let points = || parse_points(&text).ok_or_else(|| (start, format!("`{text}` is no number of points")));
        (!text.is_empty()).then(points).transpose()
    }

    pub fn text(&self, columns: RangeInclusive<usize>) -> String {
        self.0
            .get(columns.start() - 1..self.0.len().min(*columns.end()))
            .unwrap_or(&[])
            .iter()
            .collect::<String>()
            .trim()
            .into()
    }

    /// A blank is 0. The column before must be blank, or the line is out of place.
    pub fn number(&self, columns: RangeInclusive<usize>, what: &str) -> Result<u32, Fault> {
        let (start, text) = (*columns.start(), self.text(columns));
        self.blank(start - 1)?;
        if text.is_empty() { Ok(0) } else { text.parse().map_err(|_| (start, format!("`{text}` is no {what}"))) }
    }

    fn blank(&self, column: usize) -> Result<(), Fault> {
        match self.text(column..=column).as_str() {
            "" => Ok(()),
            text => Err((column, format!("`{text}` stands where a space belongs, so the columns have slipped"))),
        }
    }

    fn player(&self) -> Result<Player, Fault> {
        let number = self.number(5..=8, "starting number")? as usize;
        let name = self.text(15..=NAME_END);
        if number == 0 || name.is_empty() {
            return Err(if number == 0 {
                (5, "the starting number is missing".into())
            } else {
                (15, "the name is missing".into())
            });
        }
        let entrant = Entrant {
            name,
            rating: Some(self.number(49..=52, "rating")?).filter(|&rating| rating > 0),
            title: title(self.text(11..=13)),
            federation: self.text(54..=56),
            fide_id: self.text(58..=68).parse().ok().filter(|&id| id > 0),
            ..Entrant::default()
        };
        let starts = (0..).map(column_of).take_while(|&start| start <= self.len());
        let entries = starts.map(|start| self.entry(start)).collect::<Result<_, _>>()?;
        // The total is only compared, so one that cannot be read costs nothing.
        Ok(Player { number, entrant, entries, points: self.points(POINTS).unwrap_or(None), line: self.clone() })
    }

    fn entry(&self, start: usize) -> Result<EntrantRound, Fault> {
        let opponent = Some(self.number(start..=start + 3, "opponent's number")? as usize).filter(|&number| number > 0);
        [start + 4, start + 6, start + 8].into_iter().try_for_each(|column| self.blank(column))?;
        let [color, result] = [start + 5, start + 7].map(|column| self.text(column..=column));
        let color = match color.as_str() {
            "w" | "W" => Some(Color::White),
            "b" | "B" | "s" => Some(Color::Black),
            "-" | "" => None,
            _ => return Err((start + 5, format!("`{color}` is no colour: write w, b or -"))),
        };
        let code = result.chars().next().unwrap_or(if opponent.is_some() { '?' } else { 'Z' });
        let no_result = || (start + 7, format!("`{code}` is no result: write 1, =, 0, +, -, W, D, L, U, F, H, Z or ?"));
        let result = result_of(code).ok_or_else(no_result)?;
        let is_played =
            opponent.is_some() && matches!(result, RoundResult::Win | RoundResult::Draw | RoundResult::Loss);
        Ok(EntrantRound {
            opponent,
            color: color.filter(|_| opponent.is_some()),
            is_played,
            is_rated: is_played && !code.is_ascii_alphabetic(),
            result: if is_played { result } else { result.unplayed(opponent.is_some()) },
            ..EntrantRound::default()
        })
    }
}

/// Older reports have letters for titles.
fn title(written: String) -> String {
    let titles = [
        ("g", "GM"),
        ("m", "IM"),
        ("f", "FM"),
        ("c", "CM"),
        ("wg", "WGM"),
        ("wm", "WIM"),
        ("wf", "WFM"),
        ("wc", "WCM"),
    ];
    titles.into_iter().find(|(old, _)| *old == written).map_or(written, |(_, title)| title.into())
}
