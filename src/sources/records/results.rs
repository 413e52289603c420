//! Results as tables have them: as words, as points, or as the winner's name.

use super::headings::{Headings, Meaning, plain};
use crate::chess::pgn::Outcome;
use crate::chess::rules::Color;

// The last words of these three lists are those of Chess.com.
const DRAWS: &str = "draw drawn drew d tie tied remis nulle tablas patta stalemate agreed repetition insufficient 50move \
    timevsinsufficient";
const WINS: &str = "win won wins w victory";
const LOSSES: &str = "loss lost lose loses l defeat checkmated resigned timeout abandoned";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// What the numbers of a column stand for.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Numbers {
    /// 1, ½ and 0.
    Points,
    /// 1, 0 and -1.
    Signs,
    Unknown,
}

/// Who a word such as "win" is said of.
#[derive(Clone, Copy, PartialEq, Debug)]
enum View {
    Of(Color),
    /// The side that this column names.
    OfColumn(usize),
    /// The table does not say. Points are then White's, as they always are in a list of games.
    Unknown,
}

/// The column that a table's results are read from.
#[derive(Clone, Debug)]
pub(super) struct ResultColumn {
    pub column: usize,
    numbers: Numbers,
    view: View,
    /// A `w` is White, and no win.
    names_sides: bool,
    status: Option<usize>,
}

fn number(value: &str) -> Option<f64> {
    if value == "½" { Some(0.5) } else { value.replace(',', ".").parse().ok() }
}

/// The side that a cell names.
pub(super) fn color(value: &str) -> Option<Color> {
    match plain(value).as_str() {
        "white" | "w" => Some(Color::White),
        "black" | "b" => Some(Color::Black),
        _ => None,
    }
}

impl ResultColumn {
    /// `players_color` is the column that says which side the table's own player had.
    pub fn new(headings: &Headings, column: usize, sample: &[Vec<String>], players_color: Option<usize>) -> Self {
        let values = || sample.iter().map(|row| row[column].as_str());
        let only = |allowed: [f64; 3]| values().filter_map(number).all(|number| allowed.contains(&number));
        let numbers = if only([0.0, 0.5, 1.0]) {
            Numbers::Points
        } else if only([-1.0, 0.0, 1.0]) {
            Numbers::Signs
        } else {
            Numbers::Unknown
        };
        let is_winner = headings.meaning(column) == Some(Meaning::Winner);
        let view = match headings.meaning(column) {
            Some(Meaning::ResultOf(color)) => View::Of(color),
            _ => players_color.map_or(View::Unknown, View::OfColumn),
        };
        Self {
            column,
            // In a column of winners, a number is somebody's id or a code of its own.
            numbers: if is_winner && numbers == Numbers::Points { Numbers::Unknown } else { numbers },
            view,
            names_sides: is_winner || values().any(|value| value.eq_ignore_ascii_case("b")),
            status: headings.first(Meaning::Status).filter(|_| is_winner),
        }
    }

    /// The columns that [`Self::read`] looks at.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        let view = if let View::OfColumn(column) = self.view { Some(column) } else { None };
        [Some(self.column), self.status, view].into_iter().flatten()
    }

    /// The result of a row with these players, if its cell can be understood.
    pub fn read(&self, row: &[impl AsRef<str>], [white, black]: [&str; 2]) -> Option<Outcome> {
        let value = row[self.column].as_ref();
        if let Some(outcome) = Outcome::from_tag(value.as_bytes()) {
            return Some(outcome);
        }
        if value.is_empty() {
            return self.status.filter(|&status| is_among(&plain(row[status].as_ref()), DRAWS)).map(|_| Outcome::Draw);
        }
        if self.names_sides && white != black && [white, black].contains(&value) {
            return Some(Outcome::Win(if value == white { Color::White } else { Color::Black }));
        }
        let view = match self.view {
            View::Of(color) => Some(color),
            View::OfColumn(column) => Some(color(row[column].as_ref())?),
            View::Unknown => None,
        };
        match number(value) {
            Some(number) => self.of_number(number, view.unwrap_or(Color::White)),
            None => self.of_word(&plain(value), view),
        }
    }

    fn of_number(&self, number: f64, us: Color) -> Option<Outcome> {
        let values = match self.numbers {
            Numbers::Points => [1.0, 0.5, 0.0],
            Numbers::Signs => [1.0, 0.0, -1.0],
            Numbers::Unknown => return None,
        };
        Some([Outcome::Win(us), Outcome::Draw, Outcome::Win(!us)][values.iter().position(|&it| it == number)?])
    }

    fn of_word(&self, word: &str, us: Option<Color>) -> Option<Outcome> {
        for side in Color::BOTH {
            let is_side = |rest: &str| rest.is_empty() || is_among(rest, WINS);
            if word.strip_prefix(side.name()).is_some_and(is_side) || self.names_sides && word == &side.name()[..1] {
                return Some(Outcome::Win(side));
            }
        }
        match word {
            // This is what a spreadsheet makes of `1-0`.
            "jan00" => Some(Outcome::Win(Color::White)),
            _ if is_among(word, DRAWS) => Some(Outcome::Draw),
            _ if is_among(word, WINS) => us.map(Outcome::Win),
            _ if is_among(word, LOSSES) => us.map(|us| Outcome::Win(!us)),
            _ => None,
        }
    }

    /// What a user can do about a cell that could not be understood, if it is a result at all.
    pub fn advice(&self, name: &str, value: &str) -> Option<String> {
        let word = plain(value);
        if self.view == View::Unknown && (is_among(&word, WINS) || is_among(&word, LOSSES)) {
            return Some(format!(
                "the column `{name}` has `{value}`, but does not say whose, so such results are unknown; \
                 if they are White's, give --read-as '{name}=white_result'"
            ));
        }
        let is_code = number(value).is_some() && self.numbers == Numbers::Unknown;
        is_code.then(|| {
            format!(
                "the numbers in the column `{name}` are not the points 1, 0.5 and 0, so the results are unknown; \
                 if another column has them, give --read-as COLUMN=result"
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The results of some rows, each of which has the cell and the player's colour.
    fn results(name: &str, rows: &[[&str; 2]], players_color: Option<usize>) -> String {
        let sample: Vec<Vec<String>> = rows.iter().map(|row| row.map(String::from).into()).collect();
        let column = ResultColumn::new(&Headings::new(vec![name.into(), "status".into()]), 0, &sample, players_color);
        let texts: Vec<&str> =
            sample.iter().map(|row| column.read(row, ["ann", "bob"]).map_or("?", Outcome::text)).collect();
        texts.join(" ")
    }

    #[test]
    fn the_whole_column_tells_what_a_zero_means() {
        assert_eq!(results("result", &[["1", ""], ["0,5", ""], ["0", ""]], None), "1-0 1/2-1/2 0-1");
        assert_eq!(results("result", &[["1", ""], ["0", ""], ["-1", ""]], None), "1-0 1/2-1/2 0-1");
        assert_eq!(results("result", &[["1", ""], ["0", ""], ["2", ""]], None), "? ? ?");
    }

    #[test]
    fn a_win_counts_only_where_the_table_says_whose_it_is() {
        let rows = [["Win", "black"], ["loss", "black"], ["draw", "white"], ["1", "Black"]];
        assert_eq!(results("result", &rows, Some(1)), "0-1 1-0 1/2-1/2 0-1");
        assert_eq!(results("result", &rows, None), "? ? 1/2-1/2 1-0");
        assert_eq!(results("black_result", &[["checkmated", ""], ["W", ""]], None), "1-0 0-1");
    }

    #[test]
    fn a_winner_is_a_side_or_a_name() {
        let rows = [["White wins", ""], ["b", ""], ["bob", ""], ["", "stalemate"], ["", "started"], ["1", ""]];
        assert_eq!(results("winner", &rows, None), "1-0 0-1 0-1 1/2-1/2 ? ?");
    }
}
