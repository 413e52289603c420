//! The tables that stand before the games of a bulletin: each round's results, the standings and the cross-table.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::columns::Figure;
use super::command::{Ranking, gather, remark};
use super::cross::with_half;
use super::events::{Reading, of_records};
use super::table::{Layout, Standings};
use crate::analysis::tournament::{Entrant, Event, Place, Play, Record};
use crate::chess::notation::Language;
use crate::commands::run::Run;
use crate::query::select::Selector;
use crate::render::diagram::Phrase;
use crate::render::publish::table::{Cell, Column, Kind, PrintedTable};
use crate::run::session::{Error, Session};
use crate::support::text::{counted, printable};

pub(in crate::commands) struct Bulletin<'a> {
    pub ranking: &'a Ranking,
    /// The rounds whose results are listed. With none, the standings are those after all games.
    pub rounds: &'a [RangeInclusive<u64>],
    pub language: &'static Language,
}

impl Bulletin<'_> {
    /// The tables of each event that has one of the `published` games, and the event's name if there is only one.
    ///
    /// This reads the inputs again, and without selectors: the standings rest on all games of an event.
    pub fn tables(
        &self,
        run: &mut Run,
        published: &HashSet<Place>,
    ) -> Result<(Vec<PrintedTable>, Option<String>), Error> {
        run.selector = Selector::default();
        let mut sections = gather(run)?.take_sections(self.ranking.reading());
        sections.retain(|records| records.iter().any(|record| published.contains(&record.place)));
        let is_one_event = sections.len() == 1;
        let mut all_tables = Vec::new();
        let mut only_name = None;
        for records in sections {
            let (mut tables, name) = self.of_event(run.session, records).map_err(Error::Input)?;
            if is_one_event {
                only_name = Some(name).filter(|name| !name.is_empty());
            } else if !name.is_empty() {
                tables.iter_mut().for_each(|table| table.title.insert_str(0, &format!("{name}: ")));
            }
            all_tables.extend(tables);
        }
        Ok((all_tables, only_name))
    }

    fn of_event(&self, session: &Session, records: Vec<Record>) -> Result<(Vec<PrintedTable>, String), String> {
        let mut rounds = BTreeMap::<u32, Vec<&Record>>::new();
        for record in &records {
            if let Some(round) =
                record.round.filter(|&round| self.rounds.iter().any(|range| range.contains(&round.into())))
            {
                rounds.entry(round).or_default().push(record);
            }
        }
        let last_round = rounds.keys().next_back().copied();
        let round_title = |round| format!("{} {round}", Phrase::Round.of(self.language));
        let mut tables: Vec<_> = rounds.into_iter().map(|(round, games)| results(round_title(round), games)).collect();

        let event = self.event_after(last_round, records)?;
        let standings = Standings::new(&event, &self.ranking.regulations)?;
        let all = std::slice::from_ref(&standings);
        let layout = Layout::new(all, &[], false, true);
        remark(session, &standings, &layout, false);
        let title = match last_round {
            Some(round) => format!("{} {round}", Phrase::StandingsAfterRound.of(self.language)),
            None => Phrase::Standings.of(self.language).into(),
        };
        tables.push(PrintedTable { title, ..standings.listing(&layout).printed() });

        let figures = match event.is_of_teams {
            true => [Figure::Number, Figure::Team, Figure::MatchPoints],
            false => [Figure::Number, Figure::Player, Figure::Points],
        };
        let mut cross_table = standings.listing(&Layout::new(all, &figures, true, true)).printed();
        cross_table.title = Phrase::CrossTable.of(self.language).into();
        cross_table.summary.clear();
        cross_table.footnotes = vec![super::cross::legend(&event).into()];
        tables.push(cross_table);
        Ok((tables, printable(&event.about.name).into()))
    }

    /// The event as it stood after a round. Its later rounds still tell whether it is a round robin.
    fn event_after(&self, last_round: Option<u32>, mut records: Vec<Record>) -> Result<Event, String> {
        let reading = self.ranking.reading();
        let whole = of_records(&records, reading)?;
        let Some(last_round) = last_round else { return Ok(whole) };
        let without_round: Vec<Place> = records.extract_if(.., |it| it.round.is_none()).map(|it| it.place).collect();
        records.retain(|record| record.round <= Some(last_round));
        let mut event = of_records(&records, Reading { system: Some(whole.system), ..reading })?;
        if let Some(first) = without_round.first() {
            event.warn(
                first,
                format!("the standings leave out {} without a round", counted(without_round.len() as u64, "game")),
            );
        }
        Ok(event)
    }
}

/// The results of one round. Games are in the order of their boards, unless they belong to the matches of teams.
fn results(title: String, mut games: Vec<&Record>) -> PrintedTable {
    let sides = || games.iter().flat_map(|game| &game.sides);
    let has_teams = sides().any(|side| !side.team.is_empty());
    let has_ratings = sides().any(|side| side.rating.is_some());
    if !has_teams {
        games.sort_by_key(|game| game.board[0]);
    }
    let mut table = PrintedTable { title, rows: vec![Vec::new(); games.len()], ..PrintedTable::default() };
    let mut add = |heading: &str, kind, text: &dyn Fn(&Record) -> String| {
        table.columns.push(Column { heading: heading.to_string().into(), kind });
        for (row, game) in table.rows.iter_mut().zip(&games) {
            row.push(Cell::from(printable(&text(game)).into_owned()));
        }
    };
    for (side, color) in ["White", "Black"].into_iter().enumerate() {
        if side > 0 {
            add("Result", Kind::Results, &result);
        }
        add(color, Kind::Text, &|game| player(&game.sides[side]));
        if has_ratings {
            add("Rating", Kind::Number, &|game| game.sides[side].rating.map(|it| it.to_string()).unwrap_or_default());
        }
        if has_teams {
            add("Team", Kind::Text, &|game| game.sides[side].team.clone());
        }
    }
    table
}

fn player(side: &Entrant) -> String {
    if side.name.is_empty() { "bye".into() } else { format!("{} {}", side.title, side.name).trim().into() }
}

/// `1–0`; `+:−` for a forfeit, and `*` for a game that is not finished.
fn result(game: &Record) -> String {
    let is_forfeit = game.play == Play::Forfeit && game.sides.iter().all(|side| !side.name.is_empty());
    match game.results {
        None => "*".into(),
        Some(_) if is_forfeit && !game.game_points.contains(&0.5) => {
            game.game_points.map(|points| if points > 0.0 { "+" } else { "−" }).join(":")
        }
        Some(_) => game.game_points.map(with_half).join("–"),
    }
}
