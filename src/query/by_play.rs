//! The tests that need a game's moves.

use super::by_tags::any_of;
use super::{Material, Pattern};
use crate::classify::annotation::Notes;
use crate::classify::{fold, mate, opening, tags};
use crate::pgn::{Key, Kind, reader};
use crate::pipeline::Record;
use crate::replay::{Options, Setup, Severity, judge};
use crate::rules::{Color, Move, MoveKind, Position, Role, Wing};

/// Something that a game may have: its name, and the test.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Feature(pub &'static str, fn(&Record) -> bool);

impl Feature {
    pub const ALL: [Self; 14] = [
        Self("en-passant", |record| has_move(record, |played| played.kind() == MoveKind::EnPassant)),
        Self("promotion", |record| has_move(record, |played| played.promotion().is_some())),
        Self("underpromotion", |record| {
            has_move(record, |played| played.promotion().is_some_and(|role| role != Role::Queen))
        }),
        Self("castling", |record| has_move(record, |played| played.wing().is_some())),
        Self("opposite-castling", |record| {
            Wing::BOTH.into_iter().all(|wing| has_move(record, |played| played.wing() == Some(wing)))
        }),
        Self("null-move", |record| has_move(record, |played| played.kind() == MoveKind::Pass)),
        Self("comments", |record| has_token(record, b"{;(", |kind| kind == Kind::Comment)),
        Self("variations", |record| has_token(record, b"(", |kind| kind == Kind::Open)),
        Self("nags", |record| record.game().tokens.iter().any(|token| matches!(token.kind, Kind::Nag(_)))),
        Self("clocks", |record| has_note(record, |notes| notes.clock.or(notes.spent).is_some())),
        Self("evals", |record| has_note(record, |notes| notes.eval.is_some())),
        Self("fen", |record| record.header().known(Key::Fen).is_some()),
        Self("ratings", |record| Color::BOTH.into_iter().all(|color| tags::rating(record.header(), color).is_some())),
        Self("warnings", |record| {
            record.judged.findings.iter().any(|finding| finding.code.severity() != Severity::Error)
        }),
    ];
}

fn has_move(record: &Record, test: impl Fn(Move) -> bool) -> bool {
    record.judged.line.iter().any(|ply| test(ply.played()))
}

/// The game is parsed only if it holds one of the bytes that such a token starts with.
fn has_token(record: &Record, starts: &[u8], test: impl Fn(Kind) -> bool) -> bool {
    starts.iter().any(|start| record.text.contains(start)) && record.game().tokens.iter().any(|token| test(token.kind))
}

fn has_note(record: &Record, test: impl Fn(Notes) -> bool) -> bool {
    let says = |comment| {
        let mut notes = Notes::default();
        notes.read(comment);
        test(notes)
    };
    record.text.contains(&b'{')
        && record.game().tokens.iter().any(|token| token.kind == Kind::Comment && says(token.comment(record.text)))
}

/// Legal moves from the usual start, as in `1. e4 c5`.
pub(crate) fn parse_moves(text: &str) -> Result<Vec<Move>, String> {
    let judged = judge(text.as_bytes(), &reader::reparse(text.as_bytes(), false), &Options::default());
    match judged.first_error() {
        Some(error) => Err(error.message.clone()),
        None if judged.line.is_empty() => Err("write moves from the start position, as in \"1. e4 c5\"".into()),
        None => Ok(judged.line.iter().map(|ply| ply.played()).collect()),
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
    pub positions: Vec<Pattern>,
    pub materials: Vec<Material>,
    pub features: Vec<Feature>,
}

impl ByPlay {
    /// Whether the tests need the main line and the text, or only the verdict and the length.
    pub fn look_closely(&self) -> bool {
        [
            self.ends.len(),
            self.mates.len(),
            self.openings.len(),
            self.moves.len(),
            self.positions.len(),
            self.materials.len(),
            self.features.len(),
        ] != [0; 7]
    }

    pub fn hold(&self, record: &Record) -> bool {
        let judged = &record.judged;
        let reaches = |test: &dyn Fn(&Position) -> bool| {
            judged.setup != Setup::Unknown && judged.positions().any(|position| test(&position))
        };
        let starts_with =
            |moves: &Vec<Move>| judged.line.iter().map(|ply| ply.played()).take(moves.len()).eq(moves.iter().copied());
        let ends_so = |end: &String| if end == "checkmate" { judged.mate } else { judged.end().name() == end };
        (self.min_plies.unwrap_or(0)..=self.max_plies.unwrap_or(u32::MAX)).contains(&judged.plies)
            && any_of(&self.verdicts, |verdict| judged.verdict.name() == verdict)
            && any_of(&self.moves, |moves| starts_with(moves) && judged.start.identity() == Position::START)
            && any_of(&self.mates, |name| mate::of(judged).is_some_and(|mate| mate.patterns.contains(&name.as_str())))
            && any_of(&self.ends, ends_so)
            && any_of(&self.materials, |material| {
                material.may_precede(&judged.last) && reaches(&|position| material.matches(position))
            })
            && any_of(&self.positions, |pattern| reaches(&|position| pattern.matches(position)))
            && any_of(&self.openings, |name| is_named(record, name))
            && self.features.iter().all(|feature| feature.1(record))
    }
}

/// By the `Opening` and `Variation` tags, or by the name of the position.
fn is_named(record: &Record, wanted: &str) -> bool {
    let plain = |name: &str| fold(name).to_ascii_lowercase().replace("defence", "defense").replace('\'', "");
    let (wanted, header) = (plain(wanted), record.header());
    let mut tagged = [Key::Opening, Key::Variation].into_iter().filter_map(|key| header.get(key));
    tagged.any(|name| plain(&name).contains(&wanted))
        || opening::of(&record.judged).is_some_and(|opening| plain(opening.name).contains(&wanted))
}
