//! A player's line of a report.

use std::ops::RangeInclusive;

use crate::rules::Color;
use crate::tournament::event::{Entrant, Entry};

/// Columns count from 1.
const NAME_END: usize = 47;
const FIRST_ROUND: usize = 92;
const ROUND: usize = 10;

/// A column, and what is wrong there.
pub(super) type Fault = (usize, String);

pub(super) struct Player {
    pub number: usize,
    pub entrant: Entrant,
    /// Opponents are still numbers.
    pub entries: Vec<Entry>,
    /// The rounds with an opponent and no result, from 0.
    pub unfinished: Vec<usize>,
}

pub(super) fn column_of(round: usize) -> usize {
    FIRST_ROUND + ROUND * round
}

struct Line(Vec<char>);

/// Some programs pad a name to its width in bytes, which pulls all after it to the left.
pub(super) fn player(text: &str) -> Result<Player, Fault> {
    let mut line = Line(text.trim_end().chars().collect());
    line.player().or_else(|fault| {
        let end = text.floor_char_boundary(NAME_END);
        let characters = text[..end].chars().count().min(line.0.len());
        line.0.splice(characters..characters, vec![' '; end - characters]);
        line.player().map_err(|_| fault)
    })
}

impl Line {
    fn text(&self, columns: RangeInclusive<usize>) -> String {
        self.0
            .get(columns.start() - 1..self.0.len().min(*columns.end()))
            .unwrap_or(&[])
            .iter()
            .collect::<String>()
            .trim()
            .into()
    }

    /// A blank is 0. The column before must be blank, or the line is out of place.
    fn number(&self, columns: RangeInclusive<usize>, what: &str) -> Result<u32, Fault> {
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
            team: String::new(),
        };
        let mut player = Player { number, entrant, entries: Vec::new(), unfinished: Vec::new() };
        for round in (0..).take_while(|&round| column_of(round) <= self.0.len()) {
            let entry = self.entry(column_of(round))?;
            player.unfinished.extend(entry.is_none().then_some(round));
            player.entries.push(entry.unwrap_or_default());
        }
        Ok(player)
    }

    /// `None` for a game without a result.
    fn entry(&self, start: usize) -> Result<Option<Entry>, Fault> {
        let opponent = Some(self.number(start..=start + 3, "opponent's number")? as usize).filter(|&number| number > 0);
        [start + 4, start + 6, start + 8].into_iter().try_for_each(|column| self.blank(column))?;
        let [color, result] = [start + 5, start + 7].map(|column| self.text(column..=column));
        let color = match color.as_str() {
            "w" | "W" => Some(Color::White),
            "b" | "B" | "s" => Some(Color::Black),
            "-" | "" => None,
            _ => return Err((start + 5, format!("`{color}` is no colour: write w, b or -"))),
        };
        let code = result.to_ascii_uppercase();
        let points = match code.as_str() {
            "" | "*" if opponent.is_some() => return Ok(None),
            "1" | "W" | "+" | "U" | "F" => 1.0,
            "=" | "D" | "H" | "½" => 0.5,
            "0" | "L" | "-" | "Z" | "" => 0.0,
            _ => {
                return Err((
                    start + 7,
                    format!("`{result}` is no result: write 1, =, 0, +, -, W, D, L, U, F, H or Z"),
                ));
            }
        };
        let is_rated = opponent.is_some() && code.contains(['1', '=', '½', '0']);
        let is_played = is_rated || opponent.is_some() && code.contains(['W', 'D', 'L']);
        Ok(Some(Entry {
            opponent,
            color: color.filter(|_| opponent.is_some()),
            is_played,
            is_rated,
            points,
            game_points: points,
        }))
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
