//! Which tags the columns of a table of games give.
//!
//! Each column is a tag of its own name. One that has a usual name for a standard tag, such as `white_id`, gives that tag
//! too.

use super::dates;
use super::headings::{Headings, Meaning, NESTING, tag_name};
use super::hints::{DateOrder, Hints};
use super::results::{self, ResultColumn};
use crate::chess::pgn::{Date, Key};
use crate::chess::rules::Color;

/// The tags that a column may give under another name.
const KEYS: [Key; 11] = [
    Key::Event,
    Key::Date,
    Key::Round,
    Key::White,
    Key::Black,
    Key::WhiteElo,
    Key::BlackElo,
    Key::Eco,
    Key::Opening,
    Key::Variant,
    Key::Link,
];

/// The columns that bear on the board.
pub(super) struct Board {
    pub game: usize,
    pub start: Option<usize>,
    /// The columns named `fen` that hold the last position.
    pub finals: Vec<usize>,
}

/// Where a tag's value is.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Source {
    Cell(usize),
    /// In a table of one person's games: the person's cell if the person had this side, and else the opponent's.
    BySide {
        side: Color,
        players_color: usize,
        own: Option<usize>,
        other: Option<usize>,
    },
}

/// How a cell becomes a tag's value.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Form {
    Text,
    Rating,
    Date(Option<DateOrder>),
    /// The row's result. A cell that cannot be understood stays as it is if `is_own`, and else gives no tag.
    Result {
        is_own: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct TagColumn {
    pub name: String,
    pub key: Key,
    pub source: Source,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(super) game: usize,
    pub(super) tags: Vec<TagColumn>,
    pub(super) players: [Option<Source>; 2],
    pub(super) result: Option<ResultColumn>,
    /// The table is that of Chess.com's API, whose PGN says all that the other columns do.
    pub(super) is_of_chess_com: bool,
    pub(super) warnings: Vec<String>,
}

impl Source {
    pub fn cell(self, row: &[impl AsRef<str>]) -> &str {
        let column = match self {
            Self::Cell(column) => Some(column),
            Self::BySide { side, players_color, own, other } => {
                results::color(row[players_color].as_ref()).and_then(|color| if color == side { own } else { other })
            }
        };
        column.map_or("", |column| row[column].as_ref())
    }

    /// The columns that [`Self::cell`] looks at.
    pub fn columns(self) -> impl Iterator<Item = usize> {
        let columns = match self {
            Self::Cell(column) => [Some(column), None, None],
            Self::BySide { players_color, own, other, .. } => [Some(players_color), own, other],
        };
        columns.into_iter().flatten()
    }
}

/// A table's heading and first rows, while its layout is worked out.
struct Survey<'a> {
    headings: &'a Headings,
    sample: &'a [Vec<String>],
    /// In a table of one person's games, the column that names that person's side.
    players_color: Option<usize>,
    hints: &'a Hints,
    warnings: Vec<String>,
}

impl Layout {
    /// `given` are the names that the table itself has for its columns.
    pub(super) fn new(
        headings: &Headings,
        board: Board,
        sample: &[Vec<String>],
        hints: &Hints,
        given: &[String],
    ) -> Self {
        let names_sides = |&column: &usize| sample.iter().any(|row| results::color(&row[column]).is_some());
        let players_color = headings.all(Meaning::PlayersColor).into_iter().find(names_sides);
        let mut survey = Survey { headings, sample, players_color, hints, warnings: hints.missing(given).collect() };
        let players = [Key::White, Key::Black].map(|key| survey.source_of(key));
        if players == [None; 2] {
            survey.warn_of_sides();
        }
        let result = survey.result(players);
        let own = survey.own_tags(&board, result.as_ref());
        let is_missing = |key: Key| !own.iter().any(|tag| tag.key == key);
        let mut tags = Vec::new();
        for key in KEYS.into_iter().filter(|&key| is_missing(key)) {
            tags.extend(survey.source_of(key).map(|source| survey.tag(key.name(), source)));
        }
        if let Some(result) = result.as_ref().filter(|_| is_missing(Key::Result)) {
            tags.push(TagColumn {
                form: Form::Result { is_own: false },
                ..survey.tag("Result", Source::Cell(result.column))
            });
        }
        if let Some(start) = board.start.filter(|_| is_missing(Key::Fen)) {
            tags.push(survey.tag("FEN", Source::Cell(start)));
        }
        tags.extend(own);
        let is_of_chess_com = ["time_class", "rules"].iter().all(|name| headings.names.iter().any(|it| it == name));
        Self { game: board.game, tags, players, result, is_of_chess_com, warnings: survey.warnings }
    }

    pub(super) fn has_players_and_results(&self) -> bool {
        self.players.iter().all(Option::is_some) && self.result.is_some()
    }
}

pub(super) fn names_of_players(players: [Option<Source>; 2], row: &[impl AsRef<str>]) -> [&str; 2] {
    players.map(|source| source.map_or("", |source| source.cell(row)))
}

impl Survey<'_> {
    fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.sample.iter().map(move |row| row[column].as_str()).filter(|value| !value.is_empty())
    }

    /// Where the value of a standard tag is, if any column has it.
    fn source_of(&self, key: Key) -> Option<Source> {
        let is_date = |value: &str| dates::read(value, None).or_else(|| Date::parse(value.as_bytes())).is_some();
        // A column such as `start_time` may hold only the time of day, and `rules` anything.
        let fits = |&column: &usize| match key {
            Key::Date => self.values(column).any(is_date),
            Key::Variant => self.values(column).any(|value| value == "chess"),
            _ => true,
        };
        let candidates = self.headings.all(Meaning::Tag(key));
        let has_utc_date = key == Key::Date && candidates.iter().any(|&it| self.headings.is_named(it, &["utcdate"]));
        let named = candidates.into_iter().filter(|_| !has_utc_date).find(fits);
        named.map(Source::Cell).or_else(|| self.by_side(key))
    }

    fn by_side(&self, key: Key) -> Option<Source> {
        let (side, own, other) = match key {
            Key::White => (Color::White, Meaning::Player, Meaning::Opponent),
            Key::Black => (Color::Black, Meaning::Player, Meaning::Opponent),
            Key::WhiteElo => (Color::White, Meaning::PlayerRating, Meaning::OpponentRating),
            Key::BlackElo => (Color::Black, Meaning::PlayerRating, Meaning::OpponentRating),
            _ => return None,
        };
        let other = Some(self.headings.first(other)?);
        Some(Source::BySide { side, players_color: self.players_color?, own: self.headings.first(own), other })
    }

    fn warn_of_sides(&mut self) {
        let players = self.headings.matching(|it| matches!(it, Meaning::Either | Meaning::Player | Meaning::Opponent));
        if let [first, second] = players[..] {
            let [first, second] = [first, second].map(|column| &self.headings.names[column]);
            self.warnings.push(format!(
                "the columns `{first}` and `{second}` do not say who had White, so the players are unknown; \
                 if it was the first, give --read-as '{first}=White' --read-as '{second}=Black'"
            ));
        }
    }

    /// The surest column of results, among those that are understood in most rows.
    fn result(&mut self, players: [Option<Source>; 2]) -> Option<ResultColumn> {
        let columns =
            self.headings.matching(|it| matches!(it, Meaning::Result | Meaning::ResultOf(_) | Meaning::Winner));
        let all =
            columns.into_iter().map(|column| ResultColumn::new(self.headings, column, self.sample, self.players_color));
        let unread = |result: &ResultColumn| -> Vec<&str> {
            let rows = self.sample.iter().filter(|row| result.read(row, names_of_players(players, row)).is_none());
            rows.map(|row| row[result.column].as_str()).collect()
        };
        let best = all.min_by_key(|result| unread(result).len())?;
        let unread = unread(&best);
        // A column `score` or `points` that holds no results is about something else.
        if self.headings.is_named(best.column, &["score", "points"]) && unread.iter().any(|value| !value.is_empty()) {
            return None;
        }
        let name = &self.headings.names[best.column];
        let advice = unread.into_iter().find_map(|value| best.advice(name, value));
        self.warnings.extend(advice);
        Some(best)
    }

    /// The tags that the columns are under their own names. A member of a nested object is none.
    fn own_tags(&mut self, board: &Board, result: Option<&ResultColumn>) -> Vec<TagColumn> {
        let mut tags = Vec::new();
        let headings = self.headings;
        for (column, name) in headings.names.iter().enumerate() {
            let is_result = result.is_some_and(|result| result.column == column);
            let name = match tag_name(name) {
                _ if column == board.game || name.is_empty() || name.contains(NESTING) => continue,
                _ if board.finals.contains(&column) => "FinalFEN",
                "Result" if !is_result && result.is_some() => "ResultText",
                name => name,
            };
            let mut tag = self.tag(name, Source::Cell(column));
            if tag.key == Key::Result && is_result {
                tag.form = Form::Result { is_own: true };
            }
            tags.push(tag);
        }
        tags
    }

    fn tag(&mut self, name: &str, source: Source) -> TagColumn {
        let form = match source {
            _ if name.ends_with("Elo") => Form::Rating,
            Source::Cell(column) if name.ends_with("Date") => Form::Date(self.date_order(column)),
            _ => Form::Text,
        };
        TagColumn { name: name.into(), key: Key::of(name.as_bytes()), source, form }
    }

    fn date_order(&mut self, column: usize) -> Option<DateOrder> {
        let value = match dates::order_of(self.values(column)) {
            _ if self.hints.date_order.is_some() => return self.hints.date_order,
            Ok(order) => return order,
            Err(value) => value,
        };
        let name = &self.headings.names[column];
        let warning = format!(
            "the first rows of the column `{name}` do not tell day from month, so only the year of `{value}` is known; \
             give --date-order dmy or mdy"
        );
        self.warnings.push(warning);
        None
    }
}
