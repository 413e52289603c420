//! When a game began.

use chrono::{Datelike, NaiveDate};

use crate::chess::pgn::{Date, Header, Key};

pub(crate) const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// The tags that may hold the time at which a game began. The first that does counts.
const TIME_TAGS: [&str; 4] = ["UTCTime", "StartTime", "GameStartTime", "Time"];

/// The second of the day at which a game began.
pub(crate) fn second(header: Header) -> Option<u32> {
    TIME_TAGS.iter().find_map(|name| second_of_day(&header.named(name)?))
}

/// The second of the day in `14:30`, `14:30:05`, `2:30:05 PM` or `2024-03-09T14:30:05 +0100`.
fn second_of_day(text: &str) -> Option<u32> {
    let (before, after) = text.split_once(':')?;
    let hours: u8 = before.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    let minutes: u8 = after.get(..2)?.parse().ok()?;
    let seconds: u8 = after[2..].strip_prefix(':').and_then(|rest| rest.get(..2)?.parse().ok()).unwrap_or(0);
    let hours = match after.to_ascii_uppercase() {
        after if after.contains("PM") => hours % 12 + 12,
        after if after.contains("AM") => hours % 12,
        _ => hours,
    };
    (hours < 24).then(|| 3600 * u32::from(hours) + 60 * u32::from(minutes) + u32::from(seconds))
}

/// The day of the week. Where the time is in UTC, so is the day, since the local one may be another.
pub(crate) fn weekday(header: Header) -> Option<&'static str> {
    let day = |date: Date| NaiveDate::from_ymd_opt(date.year.into(), date.month.into(), date.day.into());
    let in_utc = header.named("UTCTime").and(header.raw(Key::UtcDate)).and_then(|date| Date::parse(date.as_bytes()));
    let day = in_utc.filter(|date| date.year > 0).and_then(day).or_else(|| day(header.date()?))?;
    Some(WEEKDAYS[day.weekday().num_days_from_monday() as usize])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn the_day_belongs_to_the_time() {
        for (tags, day, hour) in [
            (r#"[Date "2024.03.09"][Time "9:05 PM"]"#, Some("saturday"), Some(21)),
            (r#"[Date "2024.03.09"][UTCDate "2024.03.10"][UTCTime "00:30:00"]"#, Some("sunday"), Some(0)),
            (r#"[Date "2024.03.09"][UTCDate "2024.03.10"]"#, Some("saturday"), None),
            (r#"[Time "12:10 am"]"#, None, Some(0)),
            (r#"[Date "2024.03.??"][Time "??:??:??"]"#, None, None),
        ] {
            let text = format!("{tags} 1. e4 *");
            let game = game(&text);
            assert_eq!((weekday(game.header()), second(game.header()).map(|it| it / 3600)), (day, hour), "{tags}");
        }
    }
}
