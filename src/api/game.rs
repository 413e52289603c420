//! Games that have been replayed.

use super::Position;
use crate::chess::notation::Notation;

use crate::chess::game::{self, Code, Setup, Severity, Verdict};

/// A game with its verdict, as a [`Reader`](super::Reader) gives it.
#[derive(Clone, Debug)]
pub struct Game {
    game: game::Game<'static>,
    findings: Vec<Finding>,
}

/// One thing that is wrong with a game.
#[derive(Clone, Debug)]
pub struct Finding {
    code: Code,
    message: String,
    line: u64,
    column: u64,
}

impl Finding {
    pub(super) fn all_of(game: &game::Game) -> Vec<Self> {
        let finding = |finding: &game::Finding| {
            let place = game.place_of(finding);
            Self { code: finding.code, message: finding.message.clone(), line: place.line, column: place.column }
        };
        game.findings.iter().map(finding).collect()
    }

    /// The code, such as `piece-pinned`.
    pub fn code(&self) -> &str {
        self.code.name()
    }

    /// Whether it makes the game invalid. Otherwise it is a warning.
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    /// The reason, in a player's words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> u64 {
        self.column
    }
}

impl Game {
    /// `skipped` are the findings about the text before the game.
    pub(super) fn new(game: &game::Game, skipped: Vec<Finding>) -> Self {
        let findings = [skipped, Finding::all_of(game)].concat();
        let mut game = game.clone().into_owned();
        game.unescape_tags();
        Self { game, findings }
    }

    pub(super) fn note(&mut self, findings: Vec<Finding>) {
        self.findings.extend(findings);
    }

    /// The line of the input that the game starts on, from 1.
    pub fn line(&self) -> u64 {
        self.game.place.line
    }

    /// A tag's value, by its name in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().filter(|(known, _)| known.eq_ignore_ascii_case(name)).last().map(|(_, value)| value)
    }

    /// The names and values of all tags, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.game.tags.iter().map(|tag| (tag.name.text(&self.game.text), tag.value.text(&self.game.text)))
    }

    /// Whether every move, variations included, is legal.
    pub fn verdict(&self) -> Verdict {
        self.game.verdict
    }

    /// `chess`, `chess960`, `crazyhouse` and so on, or the `Variant` tag of a game that is not supported.
    pub fn variant(&self) -> Option<String> {
        self.game.variant_name().map(String::from)
    }

    /// The errors and warnings, in the order of the text.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// `1-0`, `0-1`, `1/2-1/2`, `*`, or an arbiter's `0-0`, `1/2-0` or `0-1/2`.
    pub fn result(&self) -> &str {
        self.game.result.text()
    }

    /// The main line in SAN, as far as it is legal.
    pub fn moves(&self) -> impl Iterator<Item = String> {
        self.game.positions().zip(&self.game.line).map(|(before, ply)| Notation::STANDARD.format(&before, ply.played()))
    }

    /// The start position and the position after each of those moves. None if the start cannot be played.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.game.positions().filter(|_| self.game.setup == Setup::Playable).map(Position)
    }

    /// The last of those positions.
    pub fn last_position(&self) -> Option<Position> {
        (self.game.setup == Setup::Playable).then_some(Position(self.game.last))
    }
}
