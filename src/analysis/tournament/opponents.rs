//! The opponents' scores as Buchholz and Sonneborn-Berger count them, with C.07's rules for unplayed rounds.

use super::event::{EntrantRound, Event, System};
use super::tiebreak::{Cut, Tiebreak};
use crate::chess::pgn::Date;

/// The edition of C.07.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Rules {
    Of2024,
    Of2026,
}

/// One round's part of a sum.
#[derive(Clone, Copy)]
pub(super) struct Term {
    /// What makes it the least or the greatest.
    pub weight: f64,
    pub value: f64,
    pub is_voluntary: bool,
}

/// The scores of all entrants: as they are, and as their opponents count them.
pub(super) struct Opponents<'a> {
    event: &'a Event,
    rules: Rules,
    pub scores: Vec<f64>,
    adjusted: Vec<f64>,
}

impl Rules {
    pub fn of(event: &Event) -> Self {
        if event.about.began_before(Date { year: 2026, month: 3, day: 0 }) { Self::Of2024 } else { Self::Of2026 }
    }

    pub fn year(self) -> u16 {
        [2024, 2026][self as usize]
    }
}

impl<'a> Opponents<'a> {
    pub fn new(event: &'a Event, rules: Rules) -> Self {
        let scores: Vec<f64> = (0..event.entrants.len()).map(|entrant| event.points_of_rounds(entrant)).collect();
        // A bye after which one never came back counts as a draw.
        let adjust = |(entries, score): (&Vec<EntrantRound>, &f64)| {
            let last = entries.iter().rev().take_while(|entry| event.system == System::Swiss && entry.is_voluntary());
            last.filter(|entry| entry.opponent.is_none())
                .fold(*score, |score, bye| score - bye.points + event.scoring.draw())
        };
        Self { event, rules, adjusted: event.entries.iter().zip(&scores).map(adjust).collect(), scores }
    }

    /// The sum over an entrant's rounds of the opponent's score times a factor.
    pub fn sum(
        &self,
        entrant: usize,
        Tiebreak { cut, forfeits, .. }: Tiebreak,
        factor: impl Fn(&EntrantRound) -> f64,
    ) -> f64 {
        let term = |entry: &EntrantRound| {
            let is_met = self.event.met(entry, forfeits).is_some();
            let weight = if is_met { self.adjusted[entry.opponent?] } else { self.dummy(entrant, entry)? };
            let is_voluntary = !is_met && entry.is_voluntary();
            Some(Term { weight, value: weight * factor(entry), is_voluntary })
        };
        uncut(self.event.entries[entrant].iter().filter_map(term).collect(), cut).fold(0.0, |sum, value| sum + value)
    }

    /// In a Swiss, an unplayed round is a game against a dummy with this score.
    fn dummy(&self, entrant: usize, entry: &EntrantRound) -> Option<f64> {
        let (own, theirs) = (self.scores[entrant], entry.opponent.map(|opponent| self.adjusted[opponent]));
        match self.rules {
            _ if self.event.system == System::RoundRobin => None,
            Rules::Of2024 => Some(own),
            Rules::Of2026 => Some(own.min(theirs.unwrap_or(self.event.rounds() as f64 * self.event.scoring.draw()))),
        }
    }
}

/// The values that a cut leaves. For the least it takes the lowest voluntary one, unless the usual one is greater.
pub(super) fn uncut(mut terms: Vec<Term>, cut: Cut) -> impl Iterator<Item = f64> {
    terms.sort_by(|a, b| a.weight.total_cmp(&b.weight).then(a.value.total_cmp(&b.value)));
    for _ in 0..cut.least.min(terms.len()) {
        let voluntary = (0..terms.len())
            .filter(|&at| terms[at].is_voluntary)
            .min_by(|&a, &b| terms[a].value.total_cmp(&terms[b].value));
        terms.remove(voluntary.filter(|&at| terms[at].value >= terms[0].value).unwrap_or(0));
    }
    terms.truncate(terms.len().saturating_sub(cut.greatest));
    terms.into_iter().map(|term| term.value)
}
