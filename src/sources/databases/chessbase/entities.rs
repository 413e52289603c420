//! The files of players, tournaments, annotators, sources and teams. All have records of a fixed size, found by their ids.

use std::io;

use crate::chess::pgn::Date;
use crate::sources::databases::bytes::{before_zero, little_endian};
use crate::sources::databases::files::Files;
use crate::sources::databases::names::Names;
use crate::sources::databases::tags::date;
use crate::sources::storage::{Storage, Window};

pub(super) const HEADER_BYTES: usize = 28;
pub(super) const MAGIC: u32 = 1_234_567_890;
/// Each record starts with its links in a search tree.
pub(super) const LINK_BYTES: usize = 9;
/// An id has three bytes.
const MOST_RECORDS: u64 = 1 << 24;

const TOURNAMENT_KINDS: [&str; 9] = ["", "game", "match", "tourn", "swiss", "team", "k.o.", "simul", "schev"];

pub(super) struct Tournament {
    pub start: Date,
    kind: u8,
    pub rounds: u8,
}

impl Tournament {
    /// The kind of event and its speed, in the words of ChessBase's own PGN.
    pub fn kind(&self) -> String {
        let kind = TOURNAMENT_KINDS.get(usize::from(self.kind & 31)).unwrap_or(&"");
        let speed = match self.kind >> 5 {
            1 => " (blitz)",
            2 => " (rapid)",
            4 => " (corr)",
            _ => "",
        };
        [kind, speed].concat().trim_start().into()
    }
}

#[derive(Default)]
pub(super) struct Entities {
    pub players: Names,
    /// These three go by the id of a tournament.
    pub events: Names,
    pub sites: Names,
    pub tournaments: Vec<Tournament>,
    pub annotators: Names,
    pub sources: Names,
    pub teams: Names,
}

impl Entities {
    pub fn read(files: &mut Files) -> io::Result<Self> {
        let mut all = Self::default();
        let players = files.required("cbp", "players")?;
        each_record(&players, 50, |record| all.players.push(&player(record))).map_err(|it| files.damaged("cbp", it))?;
        let tournaments = files.required("cbt", "tournaments")?;
        each_record(&tournaments, 81, |record| all.add_tournament(record)).map_err(|it| files.damaged("cbt", it))?;
        for (ending, content, length, names) in
            [("cbc", "annotators", 45, &mut all.annotators), ("cbs", "sources", 25, &mut all.sources)]
        {
            let file = files.required(ending, content)?;
            each_record(&file, length, |name| names.push(text(name))).map_err(|it| files.damaged(ending, it))?;
        }
        if let Some(teams) = files.optional("cbe")? {
            each_record(&teams, 49, |record| all.teams.push(&team(record))).map_err(|it| files.damaged("cbe", it))?;
        }
        Ok(all)
    }

    fn add_tournament(&mut self, record: &[u8]) {
        self.events.push(text(&record[..40]));
        self.sites.push(text(&record[40..70]));
        self.tournaments.push(Tournament {
            start: date(little_endian(&record[70..74])),
            kind: record[74],
            rounds: record[80],
        });
    }

    pub fn sample(&self, sample: &mut Vec<u8>) {
        for names in [&self.players, &self.events, &self.sites, &self.annotators, &self.sources, &self.teams] {
            names.sample(sample);
        }
    }
}

/// A field's text. What follows its zero is left over from earlier ones.
fn text(field: &[u8]) -> &[u8] {
    before_zero(field).trim_ascii()
}

fn player(record: &[u8]) -> Vec<u8> {
    match [text(&record[..30]), text(&record[30..])] {
        [only, []] | [[], only] => only.into(),
        names => names.join(&b", "[..]),
    }
}

/// A club's teams have one title, and a number each.
fn team(record: &[u8]) -> Vec<u8> {
    match little_endian(&record[45..]) {
        0 => text(&record[..45]).into(),
        number => [text(&record[..45]), format!(" {number}").as_bytes()].concat(),
    }
}

/// Gives the first `length` bytes of each record's data. A file that is cut off gives the records that it still has.
fn each_record(file: &Storage, length: usize, mut take: impl FnMut(&[u8])) -> Result<(), &'static str> {
    let mut window = Window::new(file);
    let header = window.get(0, HEADER_BYTES).map_err(|_| "it ends too soon")?;
    let word = |index: usize| u64::from(little_endian(&header[4 * index..4 * index + 4]));
    let count = word(0).min(MOST_RECORDS);
    let data_bytes = word(3);
    let first = (HEADER_BYTES + LINK_BYTES) as u64 + word(6);
    if word(2) != u64::from(MAGIC) || count > 0 && data_bytes < length as u64 {
        return Err("it does not start as ChessBase's lists of names do");
    }
    for id in 0..count {
        let Ok(record) = window.get(first + id * (LINK_BYTES as u64 + data_bytes), length) else { break };
        take(record);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_is_the_surname_and_any_given_name() {
        let mut record = [0; 50];
        record[..8].copy_from_slice(b"Tal\0vich");
        assert_eq!(player(&record), b"Tal");
        record[30] = b'M';
        assert_eq!(player(&record), b"Tal, M");
        assert_eq!(Tournament { start: Date::default(), kind: 64 | 4, rounds: 9 }.kind(), "swiss (rapid)");
    }
}
