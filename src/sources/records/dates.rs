//! Dates as spreadsheets and programs export them.

use chrono::{DateTime, Datelike, NaiveDate};

use super::hints::DateOrder;
use crate::chess::pgn::Date;

/// The day that spreadsheets give the first of January 1970.
const SERIAL_OF_1970: i32 = 25_569;

/// The three numbers of a date such as `03/09/2024` or `3-9-2024`, whose order it does not say. With dots, the day is
/// always first.
fn open_parts(value: &str) -> Option<(u8, u8, u16)> {
    let date = value.split([' ', 'T', ',']).next()?;
    let mut parts = date.split(['/', '-']);
    let first = parts.next().filter(|part| part.len() <= 2)?.parse().ok()?;
    let second = parts.next()?.parse().ok()?;
    Some((first, second, parts.next().filter(|part| part.len() == 4)?.parse().ok()?))
}

/// The order that some dates prove, and else the first of them that could be read in two ways.
pub(super) fn order_of<'a>(values: impl Iterator<Item = &'a str>) -> Result<Option<DateOrder>, &'a str> {
    let mut has_day_first = false;
    let mut has_month_first = false;
    let mut ambiguous = None;
    for value in values {
        let Some((first, second, _)) = open_parts(value) else { continue };
        has_day_first |= first > 12;
        has_month_first |= second > 12;
        ambiguous = ambiguous.or((first.max(second) <= 12 && first != second).then_some(value));
    }
    match (has_day_first, has_month_first) {
        (true, false) => Ok(Some(DateOrder::DayFirst)),
        (false, true) => Ok(Some(DateOrder::MonthFirst)),
        _ => ambiguous.map_or(Ok(None), Err),
    }
}

/// The date of a cell that PGN would write in another way. `None` if the cell can stay, or holds no date.
pub(super) fn read(value: &str, order: Option<DateOrder>) -> Option<Date> {
    if Date::is_standard(value) {
        return None;
    }
    if let Ok(number) = value.parse::<f64>() {
        return of_number(number);
    }
    match (open_parts(value), order) {
        (Some((day, month @ ..=12, year)), Some(DateOrder::DayFirst)) => Some(Date { year, month, day }),
        (Some((month @ ..=12, day, year)), Some(DateOrder::MonthFirst)) => Some(Date { year, month, day }),
        _ if value.as_bytes().get(4) == Some(&b'-') => Date::parse(value.as_bytes()),
        _ => None,
    }
}

/// A number's size tells what it counts. Those under 3,000 are years, and stay.
fn of_number(number: f64) -> Option<Date> {
    let whole = number as i64;
    let day = match whole {
        3_000..100_000 => NaiveDate::from_epoch_days(whole as i32 - SERIAL_OF_1970)?,
        14_000_000..30_000_000 => {
            return Some(Date {
                year: (whole / 10_000) as u16,
                month: (whole / 100 % 100) as u8,
                day: (whole % 100) as u8,
            });
        }
        100_000_000..10_000_000_000 => DateTime::from_timestamp(whole, 0)?.date_naive(),
        100_000_000_000..10_000_000_000_000 => DateTime::from_timestamp_millis(whole)?.date_naive(),
        _ => return None,
    };
    Some(Date { year: day.year() as u16, month: day.month() as u8, day: day.day() as u8 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_day_above_twelve_proves_the_order_of_a_column() {
        let order = |values: &[&'static str]| order_of(values.iter().copied());
        assert_eq!(order(&["09/03/2024", "16/03/2024"]), Ok(Some(DateOrder::DayFirst)));
        assert_eq!(order(&["3/16/2024 14:00", "3/9/2024"]), Ok(Some(DateOrder::MonthFirst)));
        assert_eq!(order(&["03/03/2024", "2024-03-09", "9.3.2024"]), Ok(None));
        assert_eq!(order(&["16/03/2024", "03/16/2024", "09/03/2024"]), Err("09/03/2024"));
    }

    #[test]
    fn serial_days_and_counts_of_seconds_are_dates() {
        for value in
            ["45360", "45360.75", "20240309", "1709985600", "1.7099856E+12", "2024-03-09T12:00:00Z", "09/03/2024"]
        {
            assert_eq!(read(value, Some(DateOrder::DayFirst)).map(Date::iso).as_deref(), Some("2024-03-09"), "{value}");
        }
        for value in ["2024", "2024.03", "2024.03.09", "09/03/2024", "spring", "NaN"] {
            assert_eq!(read(value, None), None, "{value}");
        }
    }
}
