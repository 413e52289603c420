//! `stats`: counts games, and presents the tally.

pub(crate) mod groups;
pub(crate) mod overview;
pub(crate) mod report;

use std::io;

use crate::fields::{At, Field};
use crate::game::{Game, Needs};
use crate::pipeline::Job;
use crate::rules::Color;
use crate::stats::{Grouping, Groups, Tally};

pub(crate) struct Stats {
    pub grouping: Grouping,
    pub include_invalid: bool,
}

impl Job for Stats {
    /// Totals stay with the workers until the end, since merging them would cost as much as counting a block.
    type State = Option<Tally>;
    type Part = Groups;

    fn needs(&self) -> Needs {
        Needs::TAGS | Needs::MOVES
    }

    fn fields(&self) -> Vec<&Field> {
        self.grouping.keys.iter().collect()
    }

    fn work(&self, tally: &mut Option<Tally>, games: &mut [Game]) -> io::Result<Groups> {
        let tally = tally.get_or_insert_with(|| Tally::new(&self.grouping, self.include_invalid));
        for game in games {
            let plays = |&side: &Color| {
                self.grouping.profile.as_deref().is_none_or(|name| {
                    crate::classify::tags::plays(game.header(), side, &crate::classify::Name::new(name))
                })
            };
            let sides: Vec<Color> =
                Color::BOTH.into_iter().take(1 + usize::from(self.grouping.is_personal())).filter(plays).collect();
            tally.add(&mut At::new(game), &sides, &self.grouping);
        }
        Ok(std::mem::take(&mut tally.groups))
    }

    fn prints(_: &Groups) -> bool {
        false
    }
}
