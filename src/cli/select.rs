//! The selectors, which mean the same in every command that reads games.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::choices::one_of;
use super::explain;
use crate::chess::game::{Code, Severity, Verdict};
use crate::chess::pgn::{Date, Outcome};
use crate::chess::rules::{End, Move};
use crate::query::classify::control;
use crate::query::classify::{Name, mate};
use crate::query::expression::Query;
use crate::query::fields::Field;
use crate::query::select::{self, Criteria, EcoRange, Lines, Material, Pattern, Sameness, Window};
use crate::run::session::Error;

/// Under another name, since clap would take a list for several values.
type Moves = Vec<Move>;

#[derive(clap::Args)]
pub(super) struct Select {
    #[command(flatten)]
    tags: Tags,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    place: Places,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Select by tags")]
struct Tags {
    /// Games of this player; case, accents and the order of names are ignored, and =NAME matches only that name
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Games with this player as White
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    white: Vec<String>,
    /// Games with this player as Black
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    black: Vec<String>,
    /// 1-0, 0-1, 1/2-1/2 or *; also white, black, draw
    #[arg(long, value_delimiter = ',', value_parser = result, hide_short_help = true)]
    result: Vec<Outcome>,
    /// Both players are rated at least this
    #[arg(long, value_name = "N")]
    min_elo: Option<u32>,
    /// Both players are rated at most this
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_elo: Option<u32>,
    /// One player within --min-elo and --max-elo is enough
    #[arg(long, hide_short_help = true)]
    either: bool,
    /// Played on or after this day, month or year
    #[arg(long, value_name = "DATE", value_parser = date)]
    since: Option<Date>,
    /// Played on or before this day, month or year
    #[arg(long, value_name = "DATE", value_parser = date, hide_short_help = true)]
    until: Option<Date>,
    /// Rounds, by the number that starts the Round tag, such as 3 or 1-7
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = numbers)]
    round: Vec<RangeInclusive<u64>>,
    /// ECO codes, such as B20-B99 or C4
    #[arg(long, value_name = "RANGE", value_delimiter = ',', hide_short_help = true)]
    eco: Vec<EcoRange>,
    /// The opening's name contains this
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    opening: Vec<String>,
    /// The class of the time control
    #[arg(long, value_name = "CLASS", value_delimiter = ',', value_parser = control::SPEEDS, hide_short_help = true)]
    speed: Vec<String>,
    /// A test of any tag, CSV column or field, with = != < <= > >=, or ~ and !~ for a regular expression
    #[arg(long, value_name = "'NAME OP VALUE'", value_parser = select::parse_condition, hide_short_help = true)]
    tag: Vec<Query>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Select by play")]
struct Play {
    /// Somewhere this holds, such as 'our knight attacking their queen' or 'we play Bxh7+ then they play Kxh7'
    #[arg(long = "where", value_name = "QUERY", allow_hyphen_values = true)]
    queries: Vec<String>,
    /// At least this many half-moves
    #[arg(long, value_name = "N", hide_short_help = true)]
    min_plies: Option<u32>,
    /// At most this many half-moves
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_plies: Option<u32>,
    /// What the last position is
    #[arg(long, value_delimiter = ',', value_parser = End::NAMES, hide_short_help = true)]
    end: Vec<String>,
    /// Ends in this mate
    #[arg(long, value_name = "PATTERN", value_delimiter = ',', value_parser = PossibleValuesParser::new(mate::pattern_names()), hide_short_help = true)]
    mate: Vec<String>,
    /// Starts with these moves, such as "1. e4 c5"
    #[arg(long, value_parser = select::parse_moves, hide_short_help = true)]
    moves: Vec<Moves>,
    /// Starts with a line of this file, in any move order; the file has one a line, or is PGN
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    lines: Vec<PathBuf>,
    /// Starts with no line of this file
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    not_lines: Vec<PathBuf>,
    /// Reaches this position by any move order; ? stands for any square
    #[arg(long, value_name = "FEN", hide_short_help = true)]
    position: Vec<Pattern>,
    /// Reaches this material, such as KRPvKR, with either colour
    #[arg(long, value_name = "PIECES", value_delimiter = ',', hide_short_help = true)]
    material: Vec<Material>,
    /// Has all of these: Boolean fields, true somewhere in the game
    #[arg(long, value_name = "FEATURE", value_delimiter = ',', value_parser = feature(), hide_short_help = true)]
    has: Vec<Field>,
    /// Has this verdict
    #[arg(long, value_delimiter = ',', value_parser = Verdict::NAMES, hide_short_help = true)]
    verdict: Vec<String>,
    /// Has a finding of this code, which `arbiter explain` lists
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = finding, hide_short_help = true)]
    finding: Vec<Code>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Select by place")]
struct Places {
    /// Games by their number in each file, such as 3,10-20 or 100-
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = numbers)]
    game: Vec<RangeInclusive<u64>>,
    /// Pass over the first N selected games
    #[arg(long, value_name = "N", hide_short_help = true)]
    skip: Option<u64>,
    /// Stop reading after N selected games
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Keep each game with this chance, such as 0.01 or 1%
    #[arg(long, value_name = "P", value_parser = chance, hide_short_help = true)]
    sample: Option<f64>,
    /// Which sample to draw [default: 0]
    #[arg(long, value_name = "S", requires = "sample", hide_short_help = true)]
    seed: Option<u64>,
    /// Keep one of games with the same moves and players, with the same moves, or that are similar
    #[arg(long, value_name = "SAME", num_args = 0..=1, require_equals = true, default_missing_value = "players")]
    #[arg(value_parser = one_of(Sameness::ALL, Sameness::name))]
    unique: Option<Sameness>,
    /// Select exactly the games that the other selectors leave out
    #[arg(long, hide_short_help = true)]
    invert: bool,
}

fn feature() -> impl TypedValueParser<Value = Field> {
    let names = Field::features().map(|(name, field)| PossibleValue::new(name).alias(field.name));
    PossibleValuesParser::new(names).try_map(|given| {
        Field::features()
            .find(|(name, field)| [name, &field.name].contains(&&given))
            .map(|(_, field)| field)
            .ok_or("unknown name")
    })
}

fn result(text: &str) -> Result<Outcome, &'static str> {
    let score = [("white", "1-0"), ("black", "0-1"), ("draw", "1/2")]
        .into_iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(text));
    Outcome::from_tag(score.map_or(text, |(_, score)| score).as_bytes()).ok_or("write 1-0, 0-1, 1/2-1/2 or *")
}

fn finding(name: &str) -> Result<Code, String> {
    let code = explain::code(name)?;
    (code.severity() != Severity::Form).then_some(code).ok_or("only `check --pedantic` finds this".into())
}

fn lines(paths: &[PathBuf]) -> Result<Lines, Error> {
    let mut lines = Lines::default();
    for path in paths {
        let text = crate::sources::input::read_text(path).map_err(Error::in_file(path.display()))?;
        lines.read(&text).map_err(Error::in_file(path.display()))?;
    }
    Ok(lines)
}

fn date(text: &str) -> Result<Date, &'static str> {
    let year_first = text.bytes().take_while(u8::is_ascii_digit).count() == 4;
    Date::parse(text.as_bytes())
        .filter(|date| year_first && date.exists())
        .ok_or("write a date as 2024, 2024-03 or 2024-03-09")
}

fn numbers(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(u64::MAX) } else { last.trim().parse() };
    let range = first.trim().parse().ok().zip(last.ok()).filter(|&(first, last)| 1 <= first && first <= last);
    range.map(|(first, last)| first..=last).ok_or("numbers start at 1: write 3, 10-20 or 100-")
}

fn chance(text: &str) -> Result<f64, &'static str> {
    let share = text
        .strip_suffix('%')
        .map_or_else(|| text.parse(), |percent| percent.parse().map(|percent: f64| percent / 100.0));
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("write a share from 0 to 1, or a percentage such as 5%")
}

impl Select {
    pub fn criteria(self) -> Result<Criteria, Error> {
        let queries: Result<Vec<Query>, String> = self.play.queries.iter().map(|query| query.parse()).collect();
        let query = queries.map_err(Error::in_option("where"))?.into_iter().reduce(Query::and);
        let Self { tags, play, place } = self;
        let names = |names: &[String]| names.iter().map(|name| Name::new(name)).collect();
        Ok(Criteria {
            players: names(&tags.player),
            white: names(&tags.white),
            black: names(&tags.black),
            results: tags.result,
            min_elo: tags.min_elo,
            max_elo: tags.max_elo,
            either: tags.either,
            since: tags.since,
            until: tags.until,
            rounds: tags.round,
            eco: tags.eco,
            openings: tags.opening,
            speeds: tags.speed,
            conditions: tags.tag,
            query,
            min_plies: play.min_plies,
            max_plies: play.max_plies,
            ends: play.end,
            mates: play.mate,
            moves: play.moves,
            lines: lines(&play.lines)?,
            not_lines: lines(&play.not_lines)?,
            positions: play.position,
            materials: play.material,
            features: play.has,
            verdicts: play.verdict,
            findings: play.finding,
            games: place.game,
            sample: place.sample.map(|share| (share, place.seed.unwrap_or(0))),
            unique: place.unique,
            window: Window { skip: place.skip.unwrap_or(0), limit: place.limit },
            invert: place.invert,
        })
    }
}
