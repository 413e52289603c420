//! The tests that need a game's moves.

use super::by_tags::any_of;
use super::{Lines, Material, Pattern};
use crate::classify::annotation::Annotation;
use crate::classify::{fold, mate, opening, tags};
use crate::game::{Code, Game, Needs, Node, Setup};
use crate::pgn::Key;
use crate::replay::{self, Options};
use crate::rules::{Color, Move, MoveKind, Repetitions, Role, Wing};

/// Something that a game may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Feature {
    pub name: &'static str,
    needs: Needs,
    test: fn(&Game) -> bool,
    pub(super) annotation: Option<Annotation>,
}

impl Feature {
    pub const ALL: [Self; 16] = [
        Self::new("en-passant", Needs::MOVES, |game| game.moves().any(|played| played.kind() == MoveKind::EnPassant)),
        Self::new("promotion", Needs::MOVES, |game| game.moves().any(|played| played.promotion().is_some())),
        Self::new("underpromotion", Needs::MOVES, |game| {
            game.moves().filter_map(Move::promotion).any(|role| role != Role::Queen)
        }),
        Self::new("castling", Needs::MOVES, |game| game.moves().any(|played| played.wing().is_some())),
        Self::new("opposite-castling", Needs::MOVES, |game| {
            Wing::BOTH.into_iter().all(|wing| game.moves().any(|played| played.wing() == Some(wing)))
        }),
        Self::new("null-move", Needs::MOVES, |game| game.moves().any(|played| played.kind() == MoveKind::Pass)),
        Self::new("repetition", Needs::MOVES, |game| {
            let mut repetitions = Repetitions::default();
            game.positions().any(|position| repetitions.visit(&position) >= 3)
        }),
        Self::new("fifty-moves", Needs::MOVES, |game| game.positions().any(|position| position.clock >= 100)),
        Self::new("comments", Needs::MOVETEXT, |game| game.comments().next().is_some()),
        Self::new("variations", Needs::MOVETEXT, |game| game.nodes.contains(&Node::Open)),
        Self::new("nags", Needs::MOVETEXT, |game| game.nodes.iter().any(|node| matches!(node, Node::Nag(_)))),
        Self {
            annotation: Some(Annotation::Clocks),
            ..Self::new("clocks", Needs::MOVETEXT, |game| Annotation::Clocks.is_in(game))
        },
        Self {
            annotation: Some(Annotation::Evaluations),
            ..Self::new("evals", Needs::MOVETEXT, |game| Annotation::Evaluations.is_in(game))
        },
        Self::new("fen", Needs::TAGS, |game| game.header().known(Key::Fen).is_some()),
        Self::new("ratings", Needs::TAGS, |game| {
            Color::BOTH.into_iter().all(|color| tags::rating(game.header(), color).is_some())
        }),
        Self::new("warnings", Needs::VERDICT, |game| game.findings.iter().any(|finding| !finding.is_error())),
    ];

    const fn new(name: &'static str, needs: Needs, test: fn(&Game) -> bool) -> Self {
        Self { name, needs, test, annotation: None }
    }
}

/// Legal moves from the usual start, as in `1. e4 c5`.
pub(crate) fn parse_moves(text: &str) -> Result<Vec<Move>, String> {
    let game = replay::read(text, &Options::default());
    match game.first_error() {
        Some(error) => Err(error.message.clone()),
        None if game.line.is_empty() => Err("write moves from the start position, as in \"1. e4 c5\"".into()),
        None => Ok(game.moves().collect()),
    }
}

/// A game must have all of `features`. Within each other list, any one will do.
#[derive(Clone, Debug, Default)]
pub(crate) struct ByPlay {
    pub min_plies: Option<u32>,
    pub max_plies: Option<u32>,
    pub verdicts: Vec<String>,
    pub ends: Vec<String>,
    pub mates: Vec<String>,
    pub openings: Vec<String>,
    pub moves: Vec<Vec<Move>>,
    /// Openings to take, and to leave.
    pub lines: Lines,
    pub not_lines: Lines,
    pub findings: Vec<Code>,
    pub positions: Vec<Pattern>,
    pub materials: Vec<Material>,
    pub features: Vec<Feature>,
}

impl ByPlay {
    pub fn needs(&self) -> Needs {
        let on_line =
            self.ends.len() + self.mates.len() + self.moves.len() + self.positions.len() + self.materials.len();
        let asked = [
            (self.min_plies.or(self.max_plies).is_some() || !self.verdicts.is_empty(), Needs::VERDICT),
            (!self.findings.is_empty(), Needs::VERDICT),
            (on_line > 0 || !self.lines.is_empty() || !self.not_lines.is_empty(), Needs::MOVES),
            (!self.openings.is_empty(), Needs::MOVES | Needs::TAGS),
        ];
        let of_tests = asked.into_iter().filter_map(|(is_asked, needs)| is_asked.then_some(needs));
        of_tests.chain(self.features.iter().map(|feature| feature.needs)).collect()
    }

    pub fn hold(&self, game: &Game) -> bool {
        let has_board = game.setup != Setup::Unknown;
        let starts_with = |moves: &Vec<Move>| game.moves().take(moves.len()).eq(moves.iter().copied());
        let ends_so = |end: &String| if end == "checkmate" { game.mate } else { game.end().name() == end };
        (self.min_plies.unwrap_or(0)..=self.max_plies.unwrap_or(u32::MAX)).contains(&game.plies)
            && any_of(&self.verdicts, |verdict| game.verdict.name() == verdict)
            && any_of(&self.moves, |moves| starts_with(moves) && game.has_usual_start())
            && any_of(&self.findings, |&code| game.findings.iter().any(|finding| finding.code == code))
            && (self.lines.is_empty() || self.lines.open(game))
            && (self.not_lines.is_empty() || !self.not_lines.open(game))
            && any_of(&self.mates, |name| mate::of(game).is_some_and(|mate| mate.patterns.contains(&name.as_str())))
            && any_of(&self.ends, ends_so)
            && any_of(&self.materials, |material| has_board && material.is_reached_in(game))
            && any_of(&self.positions, |pattern| has_board && pattern.is_reached_in(game))
            && any_of(&self.openings, |name| is_named(game, name))
            && self.features.iter().all(|feature| (feature.test)(game))
    }
}

/// By the `Opening` and `Variation` tags, or by the name of the position.
fn is_named(game: &Game, wanted: &str) -> bool {
    let plain = |name: &str| fold(name).to_ascii_lowercase().replace("defence", "defense").replace('\'', "");
    let (wanted, header) = (plain(wanted), game.header());
    let mut tagged = [Key::Opening, Key::Variation].into_iter().filter_map(|key| header.get(key));
    tagged.any(|name| plain(&name).contains(&wanted))
        || opening::of(game).is_some_and(|opening| plain(opening.name).contains(&wanted))
}
