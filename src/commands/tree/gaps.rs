//! `tree --repertoire`: the moves that opponents play, and to which the repertoire has no answer.

use std::cmp::Reverse;
use std::io::{self, Write};

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::rows::{Row, san};
use crate::analysis::tree::{Moves, Played, Reach, Step, TableBuilder, Visit, key};
use crate::chess::game::{Game, Layout, Needs, Node};
use crate::chess::notation::write;
use crate::chess::pgn::Key;
use crate::chess::repertoire::{Departure, Repertoire};
use crate::chess::rules::{Color, MoveKind, Ply, Position};
use crate::commands::run::Run;
use crate::query::classify::{Name, tags};
use crate::query::select::Marks;
use crate::run::pipeline::Job;
use crate::run::session::Error;
use crate::support::text::counted;

/// An opponent's move without an answer.
pub(super) struct Gap {
    pub step: Step,
    /// The moves from the root to its position, in the first game that got there.
    pub path: Vec<Ply>,
    /// The moves that the repertoire has in its place, in SAN.
    pub expected: String,
}

impl Gap {
    pub fn row(&self) -> Row {
        let line = self.path.iter().copied().chain([self.step.branch.ply]).map(san).collect();
        Row { step: self.step.clone(), line, expected: Some(self.expected.clone()).filter(|moves| !moves.is_empty()) }
    }
}

/// A position in which an opponent's move has no answer.
struct Fork {
    position: Position,
    path: Vec<Ply>,
    /// The side whose repertoire it is, if that is known.
    side: Option<Color>,
}

#[derive(Default)]
struct Part {
    played: Vec<(Played, Fork)>,
    games: u64,
}

struct FindGaps<'a> {
    repertoire: &'a Repertoire,
    reach: Reach,
    depth: usize,
    players: Vec<Name>,
}

impl FindGaps<'_> {
    /// The sides whose opponents count in a game. `None` stands for a game in which either side may be the opponent.
    fn sides(&self, game: &Game) -> Vec<Option<Color>> {
        match tags::side_of(game.header(), &self.players) {
            Some(side) => Vec::from_iter(self.repertoire.serves(side).then_some(Some(side))),
            None if self.repertoire.parts.iter().any(|part| part.side.is_none()) => vec![None],
            None => Color::BOTH.into_iter().filter(|&side| self.repertoire.serves(side)).map(Some).collect(),
        }
    }

    fn add(&self, game: &Game, part: &mut Part) {
        let Some((skipped, root)) = self.reach.arrival(game).filter(|_| game.repertoire().is_some()) else { return };
        let header = game.header();
        let ratings = Color::BOTH.map(|color| tags::rating(header, color));
        let visit = Visit::new(game.result, ratings, header.date().map_or(0, |date| date.year));
        let line = &game.line[skipped..];
        let sides = self.sides(game);
        part.games += u64::from(!sides.is_empty());
        let first = part.played.len();
        for side in sides {
            for Departure { ply, before, played } in self.repertoire.gaps(&root, line, side) {
                let scorer = side.filter(|_| !self.players.is_empty()).unwrap_or(before.turn);
                let new = Played::new(key(&before), played, visit.seen_by(scorer));
                let is_repeated = part.played[first..].iter().any(|(known, _)| known.identity() == new.identity());
                if ply <= self.depth && !is_repeated && played.played().kind() != MoveKind::Pass {
                    part.played.push((new, Fork { position: before, path: line[..ply - 1].into(), side }));
                }
            }
        }
    }
}

impl Job for FindGaps<'_> {
    type State = ();
    type Part = Part;

    fn needs(&self) -> Needs {
        Needs::TAGS | Needs::MOVES
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Part> {
        let mut part = Part::default();
        games.iter().for_each(|game| self.add(game, &mut part));
        Ok(part)
    }

    fn prints(_: &Part) -> bool {
        false
    }
}

/// The gaps within so many plies of a root, commonest first, and the number of games that were compared.
pub(super) fn find(
    run: &mut Run,
    repertoire: &Repertoire,
    root: &Position,
    depth: usize,
) -> Result<(Vec<Gap>, u64), Error> {
    let job = FindGaps { repertoire, reach: Reach::new(root, depth), depth, players: run.selector.players() };
    let table = TableBuilder::default();
    let mut forks = IndexMap::<u64, Fork, RandomState>::default();
    let mut games = 0;
    run.execute(&job, |part| {
        games += part.games;
        table.add(&Vec::from_iter(part.played.iter().map(|&(played, _)| played)))?;
        for (played, fork) in part.played {
            forks.entry(played.identity().0).or_insert(fork);
        }
        Ok(())
    })?;
    let table = table.finish()?;
    let mut gaps = Vec::new();
    for Fork { position, path, side } in forks.into_values() {
        let mut expected = String::new();
        write::choices(&position, &repertoire.moves(&position, side), &mut expected);
        let mut branches = table.of(&position).map_err(Error::Input)?;
        branches.sort_by_key(|branch| branch.ply.bits());
        for branch in branches {
            let after = position.after(branch.ply.played());
            let step = Step { branch, before: position, after, goes_on: false, transposes: false };
            gaps.push(Gap { step, path: path.clone(), expected: expected.clone() });
        }
    }
    gaps.sort_by_key(|gap| (Reverse(gap.step.branch.size()), gap.path.len()));
    Ok((gaps, games))
}

/// Writes a game for each gap, in which an answer can be added. `root` is a game that ends at the root.
pub(super) fn write_pgn(gaps: &[Gap], root: &Game, out: &mut impl Write) -> io::Result<()> {
    for Gap { step, path, .. } in gaps {
        let mut game = root.clone();
        let comment = Node::Comment(game.store(&counted(step.branch.size(), "game")));
        let plies = root.line.iter().chain(path).chain([&step.branch.ply]);
        game.replace_nodes(plies.map(|&ply| Node::Move(ply)).chain([comment]).collect());
        game.set_tag(
            Key::Event.name(),
            &format!("No answer to {}", write::numbered(&step.before, step.branch.ply.played())),
        );
        game.standardise();
        let mut text = String::new();
        game.write_pgn(Some(Layout::STANDARD), &mut text);
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}
