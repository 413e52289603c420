//! `names`: the spellings in some games, and the table of those that are probably one name.

use std::hash::BuildHasher;
use std::io;

use foldhash::quality::FixedState;

use crate::classify::tags;
use crate::curate::NameTags;
use crate::curate::names::{Census, Mention, Proposal, Spelling};
use crate::game::{Game, Needs};
use crate::output::Column;
use crate::pgn::{Header, Key};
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
            let year = header.date().map(|date| date.year);
            let ids = Color::BOTH.map(|color| tags::fide_id(header, color).filter(|_| self.0.are_players()));
            let mut places = [None; 3];
            for (index, name) in self.0.values(header).into_iter().enumerate() {
                if let Some(name) = name.filter(|name| !tags::is_nobody(name)) {
                    let fide_id = ids.get(index).copied().flatten();
                    places[index] = Some(census.add(Mention { name: &name, fide_id, year, is_account }));
                }
            }
            if let [Some(white), Some(black), _] = places {
                census.add_meeting([white, black], round_key(header));
            }
        }
        Ok(census)
    }

    fn prints(_: &Census) -> bool {
        false
    }
}

/// Equal for the games of one round of one event. The month tells apart events that are held again under one name.
fn round_key(header: Header) -> Option<u32> {
    let event = header.known(Key::Event)?.trim().to_lowercase();
    let month = header.date().map(|date| (date.year, date.month));
    Some(FixedState::default().hash_one((event, month, tags::round_number(header)?)) as u32)
}

pub(crate) fn columns() -> Vec<Column> {
    let (text, integer) = (|name| Column::new(name, Type::Text), |name| Column::new(name, Type::Integer));
    let spellings = [text("old"), text("new"), integer("old_games"), integer("new_games")];
    spellings.into_iter().chain([text("reason"), text("old_years"), text("new_years")]).collect()
}

pub(crate) fn cells<'a>(Proposal { old, new, reason, .. }: &'a Proposal) -> [Value<'a>; 7] {
    let years = |spelling: &Spelling| spelling.years.map(|years| years.to_string());
    [
        Value::Text(old.name.into()),
        Value::text(new.map(|new| new.name)),
        Value::integer(Some(old.games)),
        Value::integer(new.map(|new| new.games)),
        Value::text(Some(reason).filter(|reason| !reason.is_empty())),
        Value::text(years(old)),
        Value::text(new.as_ref().and_then(years)),
    ]
}
