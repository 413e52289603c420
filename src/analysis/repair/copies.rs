//! One game from both players' scoresheets.

use super::advice::LONGEST;
use super::alignment::Cell;
use super::changes::{Change, Comparison};
use super::decode::{Effort, decode};
use super::mending::{Repair, RepairMode};
use super::played::really_played;
use super::rewrite::{Rewritten, Splices};
use super::sheet::Sheet;
use crate::chess::game::{Game, Setup};
use crate::chess::pgn::{Kind, Span, Token, reader};
use crate::chess::replay;

/// Two copies of a game agree in over half of their moves even after scanning, and two games in about a tenth.
const LEAST_AGREEMENT: f32 = 0.3;
/// The moves that it takes to tell, from the start and after a common opening.
const FEWEST: usize = 4;
const FEWEST_AFTER_OPENING: usize = 14;

/// The game of two copies, as a repair of the longer.
pub(crate) struct Reconciled<'a> {
    pub repair: Repair<'a>,
    /// Which of the two that is.
    pub longer: usize,
    other: Sheet<'a>,
}

/// Why two games are not made one.
pub(crate) enum Refusal {
    /// The copies are different games from this move on.
    Different(u32),
    Unreadable,
}

pub(crate) fn reconcile<'a>(games: [&'a Game; 2]) -> Result<Reconciled<'a>, Refusal> {
    let written = games.map(replay::written_moves);
    let is_readable = |copy: usize| {
        games[copy].setup == Setup::Playable && games[copy].damage.is_none() && written[copy].len() <= LONGEST
    };
    if !is_readable(0) || !is_readable(1) {
        return Err(Refusal::Unreadable);
    }
    let mut sheets = [0, 1].map(|copy| Sheet::new(games[copy], &written[copy]));
    let start = &games[0].start;
    if let Some(plies) = parting(&sheets).or((start.identity() != games[1].start.identity()).then_some(0)) {
        return Err(Refusal::Different(start.fullmove.saturating_add((plies as u32 + start.turn as u32) / 2)));
    }
    let length =
        |sheet: &Sheet| sheet.entries.iter().map(|entry| entry.skipped.saturating_add(1)).fold(0, i64::saturating_add);
    let longer = usize::from(length(&sheets[1]) > length(&sheets[0]) || sheets[0].entries.is_empty());
    sheets.swap(0, longer);
    let [sheet, other] = sheets;
    let reading = decode([&sheet, &other], start, Effort::Thorough);
    let played = really_played(&sheet, 0, *start)
        .filter(|_| other.entries.len() <= games[longer].line.len() || really_played(&other, 0, *start).is_some());
    let mut repair = Repair::new(sheet, reading);
    if let Some(reason) = played {
        repair.changes.clear();
        repair.stop = Some(reason);
    }
    Ok(Reconciled { repair, longer, other })
}

/// After how many plies two sheets part, if they are plainly of different games.
fn parting(sheets: &[Sheet; 2]) -> Option<usize> {
    if sheets[0].language.is_descriptive() != sheets[1].language.is_descriptive() {
        return None;
    }
    let [first, second] =
        sheets.each_ref().map(|sheet| sheet.entries.iter().map(|entry| entry.spelling.target()).collect::<Vec<_>>());
    let opening = first.iter().zip(&second).take_while(|(ours, theirs)| ours == theirs).count();
    let (first, second) = (&first[opening..], &second[opening..]);
    let (shorter, longer) = if first.len() < second.len() { (first, second) } else { (second, first) };
    // An entry agrees if the other sheet has it, and one of the next two, in that order near the same place.
    let agrees = |at: usize| {
        let near =
            longer.iter().enumerate().filter(|&(there, _)| there.abs_diff(at) <= longer.len() - shorter.len() + 8);
        near.filter(|&(_, word)| *word == shorter[at])
            .any(|(there, _)| (1..=2).any(|ahead| shorter.get(at + ahead) == longer.get(there + ahead)))
    };
    let agreeing = (0..shorter.len()).filter(|&at| agrees(at)).count();
    let is_enough = shorter.len() >= if opening == 0 { FEWEST } else { FEWEST_AFTER_OPENING };
    (is_enough && (agreeing as f32) < LEAST_AGREEMENT * shorter.len() as f32).then_some(opening)
}

impl Reconciled<'_> {
    fn second(&self) -> Comparison<'_> {
        Comparison { sheet: &self.other, reading: &self.repair.reading, copy: 1 }
    }

    /// Whether either copy is not the game as it was played.
    pub fn copies_differ(&self) -> bool {
        let second = self.second();
        self.repair.spoken().next().is_some() || second.changes().iter().any(|change| !second.only_settles(change))
    }

    /// Whether the copies differ somewhere that the game does not settle.
    pub fn is_in_doubt(&self) -> bool {
        let is_open =
            |change: &Change| !change.is_certain && self.second().cell(change.plies.start) != Some(Cell::Ended);
        !self.repair.is_certain() || self.second().changes().iter().any(is_open)
    }

    /// The longer copy with its repairs, and a comment for all that the other says otherwise.
    pub fn rewrite(&self, mode: RepairMode) -> Rewritten {
        let names = ["the first copy", "the second copy"];
        let (repair, second, other_name) = (&self.repair, self.second(), names[1 - self.longer]);
        let mut splices = repair.splices(mode, names[self.longer]);
        for change in repair.changes.iter().filter(|change| !mode.allows(change)) {
            let turns = &repair.reading.turns[change.plies.clone()];
            if !turns.is_empty() && turns.iter().all(|turn| turn.records[1].is_named) {
                let words = second.new_words(change).join(" ");
                splices.comment(&repair.sheet, change.entries.clone(), &format!("arbiter: {other_name} has {words}"));
            }
        }
        for change in second.changes().iter().filter(|change| change.share < 1.0 || !second.only_settles(change)) {
            let ply = if change.entries.is_empty() && second.cell(change.plies.start) == Some(Cell::Ended) {
                change.plies.start + 1
            } else {
                change.plies.end
            };
            self.comment(&mut splices, ply, &format!("arbiter: {}", second.note(change, other_name)));
        }
        self.carry_over(&mut splices, other_name);
        splices.apply(repair.sheet.text)
    }

    /// Puts a comment after so many plies.
    fn comment(&self, splices: &mut Splices, plies: usize, text: &str) {
        let end = self.repair.sheet.entries.len();
        let entries = match plies.checked_sub(1).map(|last| self.repair.comparison().cell(last)) {
            None => 0..0,
            Some(Some(Cell::Entry(at))) => at.into()..usize::from(at) + 1,
            Some(Some(Cell::Parted(at))) => at.into()..usize::from(at) + 2,
            Some(Some(Cell::Empty(at))) => at.into()..at.into(),
            Some(Some(Cell::Ended) | None) => end..end,
        };
        splices.comment(&self.repair.sheet, entries, text);
    }

    /// Keeps the other copy's comments, signs and variations, and what the search did not reach of its moves.
    fn carry_over(&self, splices: &mut Splices, name: &str) {
        let (Sheet { text, entries, .. }, turns) = (&self.other, &self.repair.reading.turns);
        let tokens = reader::reparse(text.as_bytes(), false).tokens;
        let read = turns.iter().enumerate().filter_map(|(ply, turn)| match turn.records[1].cell {
            Cell::Entry(at) | Cell::Parted(at) => Some((usize::from(at), ply + 1)),
            Cell::Empty(_) | Cell::Ended => None,
        });
        let mut places: Vec<(usize, usize)> = read.collect();
        places.sort_unstable();
        let unread = entries.get(places.last().map_or(0, |(at, _)| at + 1)).filter(|_| !self.repair.reading.is_whole);
        let ends = places
            .iter()
            .map(|&(at, _)| entries[at].span.start)
            .chain([unread.map_or(u32::MAX, |entry| entry.span.start)]);
        let mut rest = &tokens[..];
        for (end, plies) in ends.zip([0].into_iter().chain(places.iter().map(|&(_, plies)| plies))) {
            let (between, later) = rest.split_at(rest.partition_point(|token| token.span.start < end));
            rest = later;
            if let Some(notes) =
                annotation(between).map(|span| span.text(text)).filter(|notes| !self.repair.sheet.text.contains(notes))
            {
                self.comment(splices, plies, &format!("{name}: {notes}"));
            }
        }
        if let Some(unread) = unread {
            self.comment(
                splices,
                turns.len(),
                &format!("arbiter: {name} goes on {}", text[unread.span.start as usize..].trim_end()),
            );
        }
    }
}

/// The text from the first comment, sign or variation among some tokens to the last.
fn annotation(tokens: &[Token]) -> Option<Span> {
    let is_note = |token: &&Token| matches!(token.kind, Kind::Comment | Kind::Nag(_) | Kind::Open | Kind::Close);
    Some(Span { start: tokens.iter().find(is_note)?.span.start, end: tokens.iter().rfind(is_note)?.span.end })
}
