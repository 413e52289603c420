//! `names`: the spellings in some games, and the table of those that are probably one name.

use std::io;

use crate::classify::tags;
use crate::curate::NameTags;
use crate::curate::names::{Census, Mention, Proposal};
use crate::game::{Game, Needs};
use crate::output::Column;
use crate::pipeline::Job;
use crate::rules::Color;
use crate::value::{Type, Value};

pub(crate) struct Names(pub NameTags);

impl Job for Names {
    type State = ();
    type Part = Census;

    fn needs(&self) -> Needs {
        Needs::TAGS
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<Census> {
        let mut census = Census::default();
        for game in games {
            let (header, is_account) = (game.header(), self.0.are_players() && game.address().is_some());
            let ids = Color::BOTH.map(|color| tags::fide_id(header, color).filter(|_| self.0.are_players()));
            let mut places =
                self.0.values(header).into_iter().zip(ids.into_iter().chain([None])).map(|(name, fide_id)| {
                    Some(census.add(Mention {
                        name: &name.filter(|name| !tags::is_nobody(name))?,
                        fide_id,
                        is_account,
                    }))
                });
            if let [Some(white), Some(black), _] = [(); 3].map(|()| places.next().flatten()) {
                census.add_meeting([white, black]);
            }
        }
        Ok(census)
    }

    fn prints(_: &Census) -> bool {
        false
    }
}

pub(crate) fn columns() -> Vec<Column> {
    let (text, integer) = (|name| Column::new(name, Type::Text), |name| Column::new(name, Type::Integer));
    vec![text("old"), text("new"), integer("old_games"), integer("new_games"), text("reason")]
}

pub(crate) fn cells<'a>(proposal: &'a Proposal) -> [Value<'a>; 5] {
    let (new, new_games) = proposal.new.unzip();
    let reason = Some(&proposal.reason).filter(|reason| !reason.is_empty());
    [
        Value::Text(proposal.old.into()),
        Value::text(new),
        Value::integer(Some(proposal.games)),
        Value::integer(new_games),
        Value::text(reason),
    ]
}
