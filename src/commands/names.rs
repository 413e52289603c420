//! `names`: the spellings in some games, and the table of those that are probably one name.

use std::hash::BuildHasher;
use std::io;

use foldhash::quality::FixedState;

use super::run::Run;
use super::{Report, Selection};
use crate::analysis::curate::NameTags;
use crate::analysis::curate::names::{Census, Mention, Proposal, Spelling, propose};
use crate::chess::game::{Game, Needs};
use crate::chess::pgn::{Header, Key};
use crate::chess::rules::Color;
use crate::query::classify::tags;
use crate::query::select::Marks;
use crate::query::value::{Type, Value};
use crate::run::output::{Columns, Sink, Table, TableStyle};
use crate::run::pipeline::Job;
use crate::run::session::{Error, Session};
use crate::support::text::{counted, thousands};

pub(crate) struct Options {
    /// The tag whose values are compared, in place of the players.
    pub of: Option<String>,
    /// The spellings that stay are listed too.
    pub all: bool,
    pub style: TableStyle,
}

pub(crate) fn names(session: &Session, selection: &Selection, options: &Options, sink: Sink) -> Result<Report, Error> {
    let job = Names(NameTags::new(options.of.as_deref()));
    let schema = columns().schema(options.style);
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let mut table = Table::new(&schema, files.open(sink)?)?;
        let mut census = Census::default();
        run.execute(&job, |part| {
            census.absorb(&part);
            Ok(())
        })?;
        let proposals = propose(&census, job.0.name_people());
        let columns = columns();
        for proposal in proposals.iter().filter(|proposal| options.all || proposal.new.is_some()) {
            table.push(columns.cells(proposal))?;
        }
        let report = run.commit(files, [table.finish()?])?;
        session.remark(&summary(census.len() as u64, &proposals, options));
        Ok(report)
    })
}

fn summary(spellings: u64, proposals: &[Proposal], options: &Options) -> String {
    let renamed = proposals.iter().filter(|proposal| proposal.new.is_some()).count() as u64;
    let counts = format!("{}, {} to rename", counted(spellings, "spelling"), thousands(renamed));
    match proposals.iter().filter(|proposal| proposal.is_ambiguous).count() as u64 {
        0 if spellings == 0 => {
            format!("{counts}: no game has a value for {}", options.of.as_deref().unwrap_or("White or Black"))
        }
        0 => counts,
        ambiguous => format!("{counts}, and {} that could be several people, which --all shows", thousands(ambiguous)),
    }
}

struct Names(NameTags);

impl Job for Names {
    type State = ();
    type Part = Census;

    fn needs(&self) -> Needs {
        Needs::TAGS
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Census> {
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

fn columns<'a>() -> Columns<'static, Proposal<'a>> {
    fn years(spelling: &Spelling) -> Option<String> {
        spelling.years.map(|years| years.to_string())
    }
    let mut columns = Columns::<Proposal>::new();
    columns.add("old", Type::Text, |it| Value::Text(it.old.name.into()));
    columns.add("new", Type::Text, |it| Value::text(it.new.map(|new| new.name)));
    columns.add("old_games", Type::Integer, |it| Value::integer(Some(it.old.games)));
    columns.add("new_games", Type::Integer, |it| Value::integer(it.new.map(|new| new.games)));
    columns.add("reason", Type::Text, |it| Value::text(Some(&it.reason).filter(|reason| !reason.is_empty())));
    columns.add("old_years", Type::Text, |it| Value::text(years(&it.old)));
    columns.add("new_years", Type::Text, |it| Value::text(it.new.as_ref().and_then(years)));
    columns
}
