//! `elo`: the results of some games, added up in their order.

pub(crate) mod tables;

use std::io;
use std::ops::Range;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::classify::tags;
use crate::game::{Game, Needs};
use crate::pgn::Outcome;
use crate::pipeline::{Job, ReadReport};
use crate::rating::{Circumstances, Contest, Matches, Pool};
use crate::rules::Color;
use crate::text::{counted, listed};
use crate::tournament::{Play, Record, trf};

pub(crate) struct Gather {
    pub wants_matches: bool,
}

#[derive(Default)]
pub(crate) struct Part {
    file: String,
    is_report: bool,
    /// All names, one after the other.
    names: String,
    games: Vec<Entry>,
}

struct Entry {
    names: [Range<usize>; 2],
    result: Outcome,
    play: Play,
    circumstances: Circumstances,
}

impl Part {
    fn add(&mut self, names: [&str; 2], result: Outcome, play: Play, circumstances: Circumstances) {
        let names = names.map(|name| {
            self.names.push_str(name);
            self.names.len() - name.len()..self.names.len()
        });
        self.games.push(Entry { names, result, play, circumstances });
    }

    fn of_report(name: &str, text: &str) -> Result<Self, String> {
        let mut part = Self { file: name.into(), is_report: true, ..Self::default() };
        for record in Record::all_of(&trf::read(name, text)?, &name.into()) {
            let result = match record.game_points {
                [1.0, 0.0] => Outcome::Win(Color::White),
                [0.0, 1.0] => Outcome::Win(Color::Black),
                [0.5, 0.5] => Outcome::Draw,
                _ => Outcome::DoubleForfeit,
            };
            part.add(record.sides.each_ref().map(|side| &*side.name), result, record.play, Circumstances::default());
        }
        Ok(part)
    }
}

impl Job for Gather {
    type State = ();
    type Part = Part;

    const READ_REPORT: Option<ReadReport<Part>> = Some(Part::of_report);

    fn needs(&self) -> Needs {
        if self.wants_matches { Needs::MOVETEXT } else { Needs::TAGS | Needs::VERDICT }
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<Part> {
        let mut part =
            Part { file: games.first().map(|game| game.origin.name.clone()).unwrap_or_default(), ..Part::default() };
        for game in games {
            let names = Color::BOTH.map(|color| tags::opponent(game.header(), color).unwrap_or_default());
            let circumstances = if self.wants_matches { Circumstances::of(game) } else { Circumstances::default() };
            part.add(names.each_ref().map(|name| name.trim()), game.result, Play::of(game), circumstances);
        }
        Ok(part)
    }

    fn prints(_: &Part) -> bool {
        false
    }
}

/// The games so far.
#[derive(Default)]
pub(crate) struct Results {
    pub names: IndexSet<Box<str>, RandomState>,
    pub pool: Pool,
    pub matches: Option<Matches>,
    pub has_reports: bool,
    file: File,
    /// What is left out.
    forfeits: u64,
    unfinished: u64,
    unnamed: u64,
}

/// Its games without moves are forfeits as soon as it has one with moves, and else a list of results.
#[derive(Default)]
struct File {
    name: String,
    has_moves: bool,
    waiting: Pool,
    count: u64,
}

impl Results {
    pub fn new(wants_matches: bool) -> Self {
        Self { matches: wants_matches.then(Matches::default), ..Self::default() }
    }

    pub fn add(&mut self, part: Part) {
        self.has_reports |= part.is_report;
        if !part.games.is_empty() && part.file != self.file.name {
            self.end_file();
            self.file.name = part.file;
        }
        for game in part.games {
            self.file.has_moves |= matches!(game.play, Play::Moves(_));
            let contest = self.contest(game.names.map(|name| &part.names[name]), game.result, game.play);
            match (contest, &mut self.matches) {
                (Some(contest), Some(matches)) => matches.add(contest, game.circumstances),
                (None, Some(matches)) => matches.skip(),
                (Some(contest), None) if game.play == Play::NoMoves => {
                    self.file.waiting.add(contest);
                    self.file.count += 1;
                }
                (Some(contest), None) => self.pool.add(contest),
                (None, None) => {}
            }
        }
    }

    fn contest(&mut self, names: [&str; 2], result: Outcome, play: Play) -> Option<Contest> {
        let left_out = match result {
            Outcome::Unknown => &mut self.unfinished,
            _ if names.contains(&"") || names[0] == names[1] => &mut self.unnamed,
            Outcome::Win(_) | Outcome::Draw if play != Play::Forfeit || self.matches.is_some() => {
                let number = |name: &str| {
                    self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0) as u32
                };
                let [white, black] = names.map(number);
                return Some(Contest {
                    white,
                    black,
                    half_points: if let Outcome::Win(color) = result { color.pick(2, 0) } else { 1 },
                });
            }
            _ => &mut self.forfeits,
        };
        *left_out += 1;
        None
    }

    fn end_file(&mut self) {
        let file = std::mem::take(&mut self.file);
        if file.has_moves { self.forfeits += file.count } else { self.pool.absorb(file.waiting) }
    }

    /// Must come after the last part.
    pub fn finish(&mut self) {
        self.end_file();
        self.matches.iter_mut().for_each(Matches::finish);
    }

    pub fn left_out(&self) -> Option<String> {
        let kinds = [
            (self.forfeits, "forfeit", ""),
            (self.unfinished, "unfinished game", ""),
            (self.unnamed, "game", " without two players"),
        ];
        let parts: Vec<String> = kinds
            .into_iter()
            .filter(|&(count, ..)| count > 0)
            .map(|(count, noun, rest)| counted(count, noun) + rest)
            .collect();
        (!parts.is_empty()).then(|| format!("left out {}", listed(parts, "and")))
    }
}
