//! What tasks hand to the fold, and the job that they work for.

use std::any::Any;
use std::io;
use std::sync::Arc;

use super::slot::Slot;
use super::sought::Sought;
use crate::chess::game::{Detached, Game, Needs};
use crate::query::select::{Edit, Mark, Marks};
use crate::sources::read::CleanGames;
use crate::sources::records::LeftOut;

/// An input of which something is lost.
pub(crate) struct Problem {
    pub name: String,
    pub cause: String,
}

pub(super) struct AnyPart {
    pub part: Box<dyn Any + Send>,
    pub prints: bool,
}

/// A game that is a piece of work by itself.
pub(super) type HeavyGame = Slot<(Detached, Mark), io::Result<AnyPart>>;

pub(super) enum Piece {
    Part(io::Result<AnyPart>),
    Heavy(HeavyGame),
    /// Follows the parts of a block. With `is_final`, no later game is wanted.
    BlockEnd {
        light_games: u64,
        strays: u64,
        is_final: bool,
    },
    /// Records of a database that are no games to read.
    LeftOut(Vec<LeftOut>),
    Problem(Problem),
}

impl Piece {
    pub fn heavy_game(&self) -> Option<&HeavyGame> {
        if let Self::Heavy(game) = self { Some(game) } else { None }
    }
}

pub(super) type ReadAnyReport<'a> = dyn Fn(&str, &str) -> Result<AnyPart, String> + Sync + 'a;

pub(super) type CountClean<'a> = dyn Fn(CleanGames) -> AnyPart + Sync + 'a;

type Work<'a> = dyn Fn(&mut [Game], Marks) -> io::Result<AnyPart> + Sync + 'a;

/// Any job behind one type, so that the pipeline is compiled once.
pub(super) struct AnyJob<'a> {
    pub needs: Needs,
    pub block_games: usize,
    pub sought: Sought,
    pub edit: Option<&'a Edit<'a>>,
    pub first_heavy: &'a (dyn Fn(&[Game]) -> Option<usize> + Sync),
    pub waits_for_earlier: &'a (dyn Fn(&[Game]) -> bool + Sync),
    pub work: &'a Work<'a>,
    pub count_clean: Option<&'a CountClean<'a>>,
    pub read_report: Option<&'a ReadAnyReport<'a>>,
}

impl AnyJob<'_> {
    /// Works on the light games of a block, and leaves each heavy one as a piece of work. Counts the heavy ones.
    pub fn work_on_block(&self, mut games: &mut [Game], mut marks: Marks, pieces: &mut Vec<Piece>) -> u64 {
        let (mut origin, mut count) = (None, 0);
        loop {
            let (light, rest) = games.split_at_mut((self.first_heavy)(games).unwrap_or(games.len()));
            if !light.is_empty() {
                pieces.push(Piece::Part((self.work)(light, marks)));
            }
            let Some((heavy, later)) = rest.split_first_mut() else { return count };
            let origin = origin.get_or_insert_with(|| Arc::new(heavy.origin.clone()));
            pieces.push(Piece::Heavy(Slot::new((Detached::new(heavy, origin), marks.of(light.len()).clone()))));
            count += 1;
            games = later;
            marks = marks.after(light.len() + 1);
        }
    }

    pub fn work_on_heavy(&self, (game, mark): (Detached, Mark)) -> io::Result<AnyPart> {
        (self.work)(&mut [game.to_game()], Marks(&[mark]))
    }
}
