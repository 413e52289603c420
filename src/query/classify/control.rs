//! Time controls, and their classes.

use arrayvec::ArrayVec;
use nom::Parser;
use nom::character::complete::{char, u16};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;

use super::comment::first_clock;
use crate::chess::pgn::{Header, Key};
use crate::chess::rules::Color;

pub(crate) const SPEEDS: [&str; 7] =
    ["ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence", "unknown"];
/// The seconds for [`USUAL_MOVES`] from which each class after the first starts.
const SPEED_LIMITS: [f64; 5] = [30.0, 180.0, 480.0, 1500.0, 21_600.0];
const USUAL_MOVES: u32 = 40;
/// No control has a first period of more minutes than this.
const MOST_MINUTES: f64 = 180.0;

/// One period of a time control, in seconds.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Period {
    /// `None` for the rest of the game.
    pub moves: Option<u32>,
    pub base: f64,
    pub increment: f64,
}

pub(super) type Periods = ArrayVec<Period, 6>;

/// A side's periods, as far as they can be read.
pub(super) fn periods(header: Header, color: Color) -> Periods {
    let mut periods = match header.raw(Key::TimeControl) {
        Some(text) => parse(text),
        None => header
            .named(color.pick("WhiteTimeControl", "BlackTimeControl"))
            .map(|text| parse(&text))
            .unwrap_or_default(),
    };
    // Organisers write `90+30` for minutes and seconds, which the first clock gives away.
    let may_be_minutes = periods.first().map(|first| first.base).filter(|&base| base <= MOST_MINUTES);
    let shows_minutes = |base: f64| {
        first_clock(header.text).is_some_and(|clock| (0.5..1.5).contains(&(clock as f64 / 60_000.0 / base)))
    };
    if may_be_minutes.is_some_and(shows_minutes) {
        for period in &mut periods {
            period.base *= 60.0;
        }
    }
    periods
}

fn parse(text: &str) -> Periods {
    if let Ok((_, (base, increment))) =
        all_consuming(separated_pair(u16::<_, ()>, char('+'), u16)).parse(text.as_bytes())
    {
        return [Period { moves: None, base: base.into(), increment: increment.into() }].into_iter().collect();
    }
    let standard: Periods = text.split(':').map_while(standard_period).take(6).collect();
    if standard.is_empty() { in_words(text).into_iter().collect() } else { standard }
}

fn seconds(text: &str) -> Option<f64> {
    let text = text.trim_ascii();
    text.parse::<u32>().map(f64::from).or_else(|_| text.parse()).ok().filter(|seconds| (0.0..1e9).contains(seconds))
}

/// `300+3`, `40/7200`, `10+0.05`, `*180`, or an engine's `0.1/move`.
fn standard_period(text: &str) -> Option<Period> {
    let (moves, time) = match text.split_once('/') {
        Some((time, "move")) => (Some(1), time),
        Some((moves, time)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), time),
        None => (None, text),
    };
    let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
    Some(Period { moves, base: seconds(base.trim_start_matches('*'))?, increment: seconds(increment)? })
}

/// `90 min + 30 sec`, `3 days per move`, `1h 30m`, `15'+10"` or `G/90+30`.
fn in_words(text: &str) -> Option<Period> {
    let text = text.to_lowercase();
    let (base, increment) = text.split_once(['+', ';']).unwrap_or((&text, ""));
    let per_move =
        increment.is_empty() && ["per move", "/move", "a move", "pro zug"].iter().any(|words| base.contains(words));
    let base = duration(base, base.starts_with("g/").then_some(60.0))?;
    Some(Period { moves: per_move.then_some(1), base, increment: duration(increment, Some(1.0)).unwrap_or(0.0) })
}

/// The seconds in some numbers with their units. A number without one counts only if there is a `usual` unit.
fn duration(mut text: &str, usual: Option<f64>) -> Option<f64> {
    const UNITS: [(&str, f64); 12] = [
        ("''", 1.0),
        ("\"", 1.0),
        ("\\\"", 1.0),
        ("'", 60.0),
        ("move", 0.0),
        ("std", 3600.0),
        ("stun", 3600.0),
        ("s", 1.0),
        ("m", 60.0),
        ("h", 3600.0),
        ("day", 86_400.0),
        ("tag", 86_400.0),
    ];
    let mut total = None;
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        let length = text[start..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len() - start);
        let number = seconds(&text[start..start + length])?;
        text = text[start + length..].trim_start();
        let unit = UNITS.iter().find(|(name, _)| text.starts_with(name)).map(|&(_, unit)| unit);
        if let Some(unit) = unit.or(usual.filter(|_| total.is_none())).filter(|&unit| unit > 0.0) {
            *total.get_or_insert(0.0) += number * unit;
        }
    }
    total
}

/// The seconds that a player has for so many moves. Periods follow in order, and only the last repeats.
fn time_for(mut left: u32, periods: &[Period]) -> Option<f64> {
    let mut total = 0.0;
    for (index, period) in periods.iter().enumerate() {
        let moves = period.moves.unwrap_or(left).min(left);
        let repeats = if index + 1 == periods.len() { f64::from(left) / f64::from(moves) } else { 1.0 };
        total += repeats * (period.base + f64::from(moves) * period.increment);
        left -= moves;
        if left == 0 {
            break;
        }
    }
    (!periods.is_empty()).then_some(total)
}

/// Whether FIDE rates a control as rapid or blitz: it gives under an hour for 60 moves. No rated game has a first period
/// of under three minutes, so a small number is one of minutes.
pub(crate) fn is_rapid_or_blitz(text: &str) -> Option<bool> {
    let mut periods = parse(text);
    let unit = if periods.first()?.base < 180.0 { 60.0 } else { 1.0 };
    for period in &mut periods {
        period.base *= unit;
    }
    Some(time_for(60, &periods)? < 3600.0)
}

/// Lichess's classes. Where the sides' controls differ, their mean counts.
pub(crate) fn speed(header: Header) -> &'static str {
    let time = |color| time_for(USUAL_MOVES, &periods(header, color));
    let seconds = match header.raw(Key::TimeControl) {
        Some("-") => return "correspondence",
        Some(_) => time(Color::White),
        None => time(Color::White).and_then(|white| Some(white.midpoint(time(Color::Black)?))),
    };
    seconds.map_or("unknown", |seconds| SPEEDS[SPEED_LIMITS.into_iter().filter(|&limit| seconds >= limit).count()])
}

#[cfg(test)]
mod tests {
    use super::{USUAL_MOVES, parse, speed, time_for};
    use crate::chess::replay::game;

    #[test]
    fn each_way_to_write_a_control_gives_its_seconds_for_forty_moves() {
        let controls = [
            ("300+3", 420),
            ("20/900:300", 1200),
            ("20/900", 1800),
            ("50/7200:3600", 7200),
            ("5/move", 200),
            ("90 min + 30 sec", 6600),
            ("1h 30m", 5400),
            ("15'+10''", 1300),
            ("G/90;30", 6600),
            ("40 moves in 2 hours", 7200),
            ("1 day per move", 3_456_000),
        ];
        for (text, seconds) in controls {
            assert_eq!(time_for(USUAL_MOVES, &parse(text)), Some(f64::from(seconds)), "{text}");
        }
        assert_eq!(time_for(USUAL_MOVES, &parse("round 3")), None);
    }

    #[test]
    fn the_first_clock_says_whether_a_control_is_in_minutes() {
        let with = |clock| speed(game(&format!("[TimeControl \"90+30\"]\n1. e4 {{[%clk {clock}]}} *")).header());
        assert_eq!([with("1:30:20"), with("0:01:30")], ["classical", "rapid"]);
    }

    #[test]
    fn under_an_hour_for_sixty_moves_is_rapid_or_blitz() {
        let controls = ["180+2", "15+10", "25 min + 10 sec", "90+30", "1800+30", "?"];
        assert_eq!(
            controls.map(super::is_rapid_or_blitz),
            [Some(true), Some(true), Some(true), Some(false), Some(false), None]
        );
    }
}
