//! The tags that both families keep as numbers.

use crate::chess::game::GameBuilder;
use crate::chess::pgn::{Date, Outcome};

/// The seven tags that every game has.
pub(super) struct Roster<'a> {
    pub event: &'a str,
    pub site: &'a str,
    pub date: Date,
    pub round: &'a str,
    pub white: &'a str,
    pub black: &'a str,
    pub result: Outcome,
}

impl Roster<'_> {
    pub fn write(&self, game: &mut GameBuilder) {
        let date = self.date.standard();
        let tags = [
            ("Event", self.event),
            ("Site", self.site),
            ("Date", &date),
            ("Round", self.round),
            ("White", self.white),
            ("Black", self.black),
            ("Result", self.result.text()),
        ];
        for (name, value) in tags {
            game.tag(name, if value.is_empty() { "?" } else { value });
        }
    }
}

/// A date with its day in the lowest five bits, its month in the next four, and then its year.
pub(super) fn date(bits: u32) -> Date {
    Date { year: (bits >> 9 & 0xFFF) as u16, month: (bits >> 5 & 15) as u8, day: (bits & 31) as u8 }
}

/// The code of an opening, counted from A00.
pub(super) fn eco(number: u32) -> Option<String> {
    let volume = ['A', 'B', 'C', 'D', 'E'].get(number as usize / 100)?;
    Some([*volume, char::from_digit(number / 10 % 10, 10)?, char::from_digit(number % 10, 10)?].iter().collect())
}

/// Adds a tag, unless its number is zero.
pub(super) fn write_number(name: &str, number: u32, game: &mut GameBuilder) {
    if number > 0 {
        game.tag(name, itoa::Buffer::new().format(number));
    }
}

/// Adds a tag, unless its date is unknown.
pub(super) fn write_date(name: &str, date: Date, game: &mut GameBuilder) {
    if date.year > 0 {
        game.tag(name, &date.standard());
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_and_openings_are_unpacked() {
        assert_eq!(super::date(2022 << 9 | 12 << 5 | 19).standard(), "2022.12.19");
        assert_eq!(super::date(1978 << 9).standard(), "1978.??.??");
        assert_eq!(
            [0, 190, 499, 500].map(super::eco),
            [Some("A00".into()), Some("B90".into()), Some("E99".into()), None]
        );
    }
}
