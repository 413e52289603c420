//! All that there is to say of one position.

use std::io;

use serde_json::{Map, Value, json};

use super::perft::Perft;
use crate::chess::game::{Finding, Game, Needs, Setup, Severity, Verdict};
use crate::chess::notation::{Language, Notation, fen, write};
use crate::chess::replay::{self, Options};
use crate::chess::rules::{Color, End, Position, Role};
use crate::commands::diagnostic::Diagnostic;
use crate::query::select::Marks;
use crate::render::diagram::text::{self, Look};
use crate::render::diagram::{Figure, Style};
use crate::run::output::panel::{DIM, styled, wrapped};
use crate::run::pipeline::Job;
use crate::support::text::{listed, printable, thousands};

pub(crate) struct Describe<'a> {
    /// Moves to play first.
    pub play: Option<&'a str>,
    pub language: Option<&'static Language>,
    pub color: bool,
}

/// The last position of a game or row.
pub(crate) struct Subject {
    pub game: Game<'static>,
    /// The findings, as diagnostics.
    reasons: String,
}

impl Job for Describe<'_> {
    type State = ();
    type Part = Vec<Subject>;

    fn needs(&self) -> Needs {
        Needs::TAGS | Needs::MOVES
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Vec<Subject>> {
        Ok(games.iter_mut().map(|game| self.subject(game)).collect())
    }
}

impl Describe<'_> {
    fn subject(&self, game: &mut Game) -> Subject {
        let show = |diagnostic: Diagnostic| diagnostic.without_board().human(self.color);
        let mut reasons: String = game.findings.iter().map(|finding| show(Diagnostic::new(game, finding))).collect();
        if let Some(moves) = self.play.filter(|_| game.verdict == Verdict::Valid)
            && let Some(error) =
                replay::play_on(game, moves, &Options { language: self.language, ..Options::default() })
        {
            reasons += &show(Diagnostic::in_text("--play", moves.as_bytes(), &error));
            game.findings.push(error);
            game.verdict = Verdict::Invalid;
        }
        Subject { game: game.clone().into_owned(), reasons }
    }
}

impl Subject {
    pub fn playable(&self) -> Option<&Position> {
        (self.game.setup == Setup::Playable).then_some(&self.game.last)
    }

    fn known(&self) -> Option<&Position> {
        (self.game.setup != Setup::Unknown).then_some(&self.game.last)
    }

    /// The legal moves in SAN and in UCI, in the order of their SAN.
    fn moves(&self) -> (Vec<String>, Vec<String>) {
        let format = |position: &Position, legal| {
            (Notation::STANDARD.format(position, legal), self.game.notation(Notation::Uci).format(position, legal))
        };
        let mut moves: Vec<_> = self
            .playable()
            .iter()
            .flat_map(|position| position.legal_moves().into_iter().map(|legal| format(position, legal)))
            .collect();
        moves.sort();
        moves.into_iter().unzip()
    }

    pub fn json(&self, perft: Option<&Perft>) -> Value {
        let (game, (san, uci)) = (&self.game, self.moves());
        let finding = |Finding { code, article, message, .. }: &Finding| {
            let (severity, article) = (code.severity().name(), Some(article).filter(|article| !article.is_empty()));
            json!({ "severity": severity, "code": code.name(), "article": article, "message": message })
        };
        let material =
            |it: &Position| json!({ "white": it.material(Color::White), "black": it.material(Color::Black) });
        let checkers: Vec<&str> =
            self.playable().into_iter().flat_map(Position::checkers).map(|square| square.text()).collect();
        let mut value = json!({
            "verdict": game.verdict.name(), "fen": self.known().map(fen::to_string),
            "turn": self.known().map(|it| it.turn.name()), "end": game.end().name(),
            "check": !checkers.is_empty(), "checkers": checkers,
            "cannot_mate": game.cannot_mate().map(|sides| sides.name()), "material": self.known().map(material),
            "moves": san, "uci": uci, "findings": game.findings.iter().map(finding).collect::<Vec<_>>(),
            "variant": game.variant_name(),
        });
        if let Some(Perft { total, divided, .. }) = perft {
            value["perft"] = json!(total);
            if let Some(branches) = divided {
                value["divide"] =
                    branches.iter().map(|(uci, count)| (uci.clone(), json!(count))).collect::<Map<_, _>>().into();
            }
        }
        value
    }

    pub fn text(&self, perft: Option<&Perft>, look: Look, color: bool, width: usize) -> String {
        let Some(&position) = self.known() else {
            return if self.reasons.is_empty() {
                "This variant is not supported.\n".into()
            } else {
                self.reasons.trim_end().to_string() + "\n"
            };
        };
        let figure = Figure { last_move: self.game.line.last().map(|ply| ply.played()), ..Figure::new(position) };
        let mut text = self.reasons.clone() + &text::board(&figure, &Style::default(), look) + "\n";
        for (label, value) in self
            .facts(&position)
            .into_iter()
            .chain(perft.map(|it| ("Perft", format!("{} at depth {}", thousands(it.total), it.depth))))
        {
            let value = if label == "FEN" {
                value + "\n"
            } else {
                wrapped(&printable(&value), width.saturating_sub(13).max(20))
            };
            text += &format!(
                "{}{}\n",
                styled(&format!("{label:12}"), DIM, color),
                value.trim_end().replace('\n', "\n            ")
            );
        }
        text.extend(
            perft.iter().flat_map(|it| it.divided.iter().flatten()).map(|(uci, count)| format!("{uci}: {count}\n")),
        );
        text
    }

    fn facts(&self, position: &Position) -> Vec<(&'static str, String)> {
        let game = &self.game;
        let errors =
            game.findings.iter().filter(|it| it.code.severity() == Severity::Error).map(|it| it.message.as_str());
        let verdict = [game.verdict.name()].into_iter().chain(errors).collect::<Vec<_>>().join(": ");
        let material =
            Color::BOTH.map(|color| format!("{color} {} ({})", army(position, color), position.material(color)));
        let mut facts = vec![("FEN", fen::to_string(position)), ("Verdict", verdict)];
        facts.extend((!game.variant().is_chess()).then(|| ("Variant", game.variant().name().into())));
        facts.extend(
            (1..=20)
                .contains(&game.line.len())
                .then(|| ("After", write::line(&game.start, game.line.iter().map(|ply| ply.played())))),
        );
        facts.extend([("To move", position.turn.to_string()), ("Material", material.join(", "))]);
        if self.playable().is_some() {
            let (checkers, (san, uci)) =
                (position.checkers().into_iter().map(|square| position.the(square)), self.moves());
            facts.push((
                "Check",
                if position.in_check() { format!("by {}", listed(checkers, "and")) } else { "no".into() },
            ));
            facts.push((
                "End",
                match (game.end(), position.ending()) {
                    (End::None, _) => "none: play goes on".into(),
                    (end, Some(ending)) => format!("{}: {}", end.name(), replay::variant::fact(position, ending)),
                    (end, None) => end.name().into(),
                },
            ));
            facts.extend(
                game.cannot_mate()
                    .map(|sides| sides.name())
                    .filter(|&sides| sides != "none" && !game.mate)
                    .map(|sides| ("Cannot mate", sides.into())),
            );
            facts.push((
                "Moves",
                if san.is_empty() { "none".into() } else { format!("{}: {}", san.len(), san.join(" ")) },
            ));
            facts.extend((!uci.is_empty()).then(|| ("UCI", uci.join(" "))));
        }
        facts
    }
}

/// `KRRB+5P`.
fn army(position: &Position, color: Color) -> String {
    let count = |role| position.pieces(color, role).len() as usize;
    let pieces: String =
        Role::ALL[1..].iter().rev().flat_map(|&role| std::iter::repeat_n(role.letter(), count(role))).collect();
    if count(Role::Pawn) == 0 { pieces } else { format!("{pieces}+{}P", count(Role::Pawn)) }
}
