//! The clocks and evaluations that a run asks about, and whether any game has them.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::chess::game::Game;
use crate::query::classify::annotation::Annotation;

pub(super) struct Sought {
    /// Each with whether it has been found.
    annotations: Vec<(Annotation, AtomicBool)>,
    has_games: AtomicBool,
}

impl Sought {
    pub fn new(annotations: BTreeSet<Annotation>) -> Self {
        let annotations = annotations.into_iter().map(|annotation| (annotation, AtomicBool::new(false))).collect();
        Self { annotations, has_games: AtomicBool::new(false) }
    }

    pub fn look_in(&self, games: &[Game]) {
        for (annotation, is_found) in self.annotations.iter().filter(|(_, is_found)| !is_found.load(Relaxed)) {
            self.has_games.fetch_or(!games.is_empty(), Relaxed);
            is_found.fetch_or(games.iter().any(|game| annotation.is_in(game)), Relaxed);
        }
    }

    /// The annotations that none of the games had, if there were any games.
    pub fn missing(&self) -> Vec<Annotation> {
        let missing = self.annotations.iter().filter(|(_, is_found)| !is_found.load(Relaxed));
        missing.map(|&(annotation, _)| annotation).filter(|_| self.has_games.load(Relaxed)).collect()
    }
}
