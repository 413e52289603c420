//! The results of some games, added up in their order.

use std::io;
use std::ops::Range;

use foldhash::HashSet;

use crate::analysis::rating::{Circumstances, Contest, Matches, Pool};
use crate::analysis::tournament::{Entrant, Play, trf};
use crate::chess::game::{Game, Needs};
use crate::chess::pgn::{Header, Outcome};
use crate::chess::rules::Color;
use crate::query::classify::{Roll, tags};
use crate::query::select::Marks;
use crate::run::pipeline::{Job, ReadReport};
use crate::support::text::{counted, listed};

pub(crate) struct Gather {
    pub wants_matches: bool,
}

#[derive(Default)]
pub(crate) struct Part {
    file: String,
    is_report: bool,
    /// All names, one after the other.
    names: String,
    games: Vec<RatedGame>,
    /// The entrants of a tournament report, whose games name their players by their places in this list.
    entrants: Vec<Entrant>,
}

struct RatedGame {
    sides: [Side; 2],
    result: Outcome,
    play: Play,
    circumstances: Circumstances,
}

enum Side {
    /// The name is empty for a bye.
    Named {
        name: Range<usize>,
        fide_id: Option<u32>,
    },
    Listed(usize),
}

impl Part {
    fn side(&mut self, header: Header, color: Color) -> Side {
        let start = self.names.len();
        self.names.push_str(tags::opponent(header, color).unwrap_or_default().trim());
        Side::Named { name: start..self.names.len(), fide_id: tags::fide_id(header, color) }
    }

    fn of_report(name: &str, text: &str) -> Result<Self, String> {
        let event = trf::read(name, text)?.event;
        let entry = |(round, players): (usize, [usize; 2])| {
            let [white, black] = players.map(|player| event.entries[player][round]);
            let result = match [white.result.score(), black.result.score()] {
                [1.0, 0.0] => Outcome::Win(Color::White),
                [0.0, 1.0] => Outcome::Win(Color::Black),
                [0.5, 0.5] => Outcome::Draw,
                _ => Outcome::DoubleForfeit,
            };
            let play = if white.is_played { Play::Moves(0) } else { Play::Forfeit };
            RatedGame { sides: players.map(Side::Listed), result, play, circumstances: Circumstances::default() }
        };
        let games = event.pairings().map(entry).collect();
        Ok(Self { file: name.into(), is_report: true, games, entrants: event.entrants, ..Self::default() })
    }
}

impl Job for Gather {
    type State = ();
    type Part = Part;

    const READ_REPORT: Option<ReadReport<Part>> = Some(Part::of_report);

    fn needs(&self) -> Needs {
        if self.wants_matches { Needs::MOVETEXT } else { Needs::TAGS | Needs::VERDICT }
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Part> {
        let mut part =
            Part { file: games.first().map(|game| game.origin.name.clone()).unwrap_or_default(), ..Part::default() };
        for game in games {
            let sides = Color::BOTH.map(|color| part.side(game.header(), color));
            let circumstances = if self.wants_matches { Circumstances::of(game) } else { Circumstances::default() };
            part.games.push(RatedGame { sides, result: game.result, play: Play::of(game), circumstances });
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
    pub roll: Roll,
    pub pool: Pool,
    pub matches: Option<Matches>,
    pub has_reports: bool,
    file: File,
    /// What is left out.
    forfeits: u64,
    unfinished: u64,
    unnamed: u64,
}

/// One input. Its games without moves are forfeits if it has any game with moves, and else a list of results.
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
        let listed = self.enter_all(&part.entrants);
        for game in part.games {
            self.file.has_moves |= matches!(game.play, Play::Moves(_));
            let players = game.sides.map(|side| match side {
                Side::Named { name, fide_id } => {
                    (!name.is_empty()).then(|| self.roll.enter(&part.names[name], fide_id))
                }
                Side::Listed(place) => Some(listed[place]),
            });
            let contest = self.contest(players, game.result, game.play);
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

    /// The entrants of one report are different people, whatever their names.
    fn enter_all(&mut self, entrants: &[Entrant]) -> Vec<u32> {
        let (mut players, mut taken) = (Vec::new(), HashSet::default());
        for Entrant { name, fide_id, .. } in entrants {
            let player = self.roll.enter(name, *fide_id);
            players.push(if taken.insert(player) { player } else { self.roll.add(name, *fide_id) });
        }
        players
    }

    fn contest(&mut self, players: [Option<u32>; 2], result: Outcome, play: Play) -> Option<Contest> {
        let left_out = match (result, players[0].zip(players[1]).filter(|(white, black)| white != black)) {
            (Outcome::Unknown, _) => &mut self.unfinished,
            (_, None) => &mut self.unnamed,
            (Outcome::Win(_) | Outcome::Draw, Some((white, black)))
                if play != Play::Forfeit || self.matches.is_some() =>
            {
                let half_points = if let Outcome::Win(color) = result { color.pick(2, 0) } else { 1 };
                return Some(Contest { white, black, half_points });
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
