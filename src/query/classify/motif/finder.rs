//! The motifs, and those of them that a single move or the last position shows.

use super::line::Line;
use super::tactics;
use crate::chess::rules::{Bitboard, MoveKind, Rank, Role};
use crate::query::classify::mate;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Motif {
    Mate,
    /// A mate in so many moves, where five stands for any more too.
    MateIn(usize),
    /// A pattern of mate, by the name of its theme.
    Pattern(&'static str),
    HangingPiece,
    Fork,
    Skewer,
    DiscoveredAttack,
    DiscoveredCheck,
    DoubleCheck,
    Pin,
    Deflection,
    Attraction,
    TrappedPiece,
    Sacrifice,
    Promotion,
    UnderPromotion,
    AdvancedPawn,
    EnPassant,
}

/// A motif, with what shows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub motif: Motif,
    /// The place in the line of our move that brings it about.
    pub at: usize,
    /// The enemy pieces that it is aimed at, where they stand after that move.
    pub targets: Bitboard,
}

impl Motif {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mate => "mate",
            Self::MateIn(moves) => ["mateIn1", "mateIn2", "mateIn3", "mateIn4", "mateIn5"][moves - 1],
            Self::Pattern(name) => name,
            Self::HangingPiece => "hangingPiece",
            Self::Fork => "fork",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discoveredAttack",
            Self::DiscoveredCheck => "discoveredCheck",
            Self::DoubleCheck => "doubleCheck",
            Self::Pin => "pin",
            Self::Deflection => "deflection",
            Self::Attraction => "attraction",
            Self::TrappedPiece => "trappedPiece",
            Self::Sacrifice => "sacrifice",
            Self::Promotion => "promotion",
            Self::UnderPromotion => "underPromotion",
            Self::AdvancedPawn => "advancedPawn",
            Self::EnPassant => "enPassant",
        }
    }
}

/// The patterns of `mate_pattern` that Lichess has a theme for.
const PATTERNS: [(&str, &str); 8] = [
    ("back-rank", "backRankMate"),
    ("smothered", "smotheredMate"),
    ("arabian", "arabianMate"),
    ("anastasia", "anastasiaMate"),
    ("boden", "bodenMate"),
    ("epaulette", "epauletteMate"),
    ("dovetail", "dovetailMate"),
    ("hook", "hookMate"),
];

/// Tests our move at some place of a line, and gives the place of the move that brings the motif about and its targets.
pub(super) type Test = fn(&Line, usize) -> Option<(usize, Bitboard)>;

/// The motifs other than mates, from the one that explains most to the one that explains least.
const TESTS: [(Motif, Test); 15] = [
    (Motif::HangingPiece, tactics::hanging_piece),
    (Motif::Fork, tactics::fork),
    (Motif::Skewer, tactics::skewer),
    (Motif::DiscoveredAttack, tactics::discovered_attack),
    (Motif::TrappedPiece, tactics::trapped_piece),
    (Motif::Deflection, tactics::deflection),
    (Motif::Attraction, tactics::attraction),
    (Motif::Pin, tactics::pin),
    (Motif::DoubleCheck, |line, at| plain(at, line.positions[at + 1].checkers().several())),
    (Motif::DiscoveredCheck, |line, at| plain(at, tactics::is_discovered_check(line, at))),
    (Motif::Promotion, |line, at| plain(at, line.moves[at].promotion().is_some())),
    (Motif::UnderPromotion, |line, at| plain(at, line.moves[at].promotion().is_some_and(|role| role != Role::Queen))),
    (Motif::Sacrifice, sacrifice),
    (Motif::AdvancedPawn, advanced_pawn),
    (Motif::EnPassant, |line, at| plain(at, line.moves[at].kind() == MoveKind::EnPassant)),
];

/// The outcome of a test for a motif that has no targets.
fn plain(at: usize, holds: bool) -> Option<(usize, Bitboard)> {
    holds.then_some((at, Bitboard::EMPTY))
}

/// After a later move of ours we are two pawns down, and not through a promotion of theirs.
fn sacrifice(line: &Line, at: usize) -> Option<(usize, Bitboard)> {
    let they_promote = line.moves.iter().skip(1).step_by(2).any(|reply| reply.promotion().is_some());
    plain(at.checked_sub(2)?, line.gain(at + 1) <= -2 && !they_promote)
}

fn advanced_pawn(line: &Line, at: usize) -> Option<(usize, Bitboard)> {
    let played = line.moves[at];
    plain(at, played.role() == Role::Pawn && line.us().rank(played.to().rank()) >= Rank::Seventh)
}

/// Each motif of a line once, with the mates first and then in the order of [`TESTS`]. Variants have only mates.
pub(crate) fn find(line: &Line) -> Vec<Found> {
    let mut all = Vec::new();
    if line.ends_in_mate() {
        let at = line.moves.len() - 1;
        let mate = mate::in_position(&line.positions[at + 1], Some(line.moves[at]), u32::MAX);
        let has = |name: &str| mate.as_ref().is_some_and(|mate| mate.patterns.contains(&name));
        let patterns = PATTERNS.into_iter().filter(|(name, _)| has(name)).map(|(_, theme)| Motif::Pattern(theme));
        let motifs = [Motif::Mate, Motif::MateIn((at / 2 + 1).min(5))].into_iter().chain(patterns);
        all.extend(motifs.map(|motif| Found { motif, at, targets: Bitboard::EMPTY }));
    }
    for (motif, test) in TESTS.into_iter().filter(|_| line.positions[0].variant.is_chess()) {
        let own_moves = line.own().filter(|&at| line.moves[at].kind() != MoveKind::Pass);
        all.extend(own_moves.filter_map(|at| test(line, at)).map(|(at, targets)| Found { motif, at, targets }).next());
    }
    all
}

/// The names of some motifs in alphabetical order, with spaces between them. `None` if there are none.
pub(crate) fn names(found: &[Found]) -> Option<String> {
    let mut names: Vec<&str> = found.iter().map(|found| found.motif.name()).collect();
    names.sort_unstable();
    (!names.is_empty()).then(|| names.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn each_motif_is_found_in_its_textbook_case_and_not_in_a_near_miss() {
        let cases = [
            ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nxa8", "fork"),
            ("r3k3/8/1b6/3N4/8/8/8/4K3 w", "Nc7+ Bxc7 Kd2", "sacrifice"),
            ("4k3/8/8/3n4/8/8/8/3RK3 w", "Rxd5", "hangingPiece"),
            ("4k3/8/4p3/3n4/8/8/8/3RK3 w", "Rxd5", ""),
            ("8/8/q3k3/8/8/8/8/4K2R w", "Rh6+ Kd5 Rxa6", "skewer"),
            ("3q2k1/7p/8/8/8/3B4/8/3RK3 w", "Bxh7+ Kxh7 Rxd8", "discoveredAttack"),
            ("4k3/8/4q3/8/8/8/8/3RK1R1 w", "Kd2 Kf7 Kc1", ""),
            ("4k3/8/4q3/8/8/8/3K4/3R2R1 w", "Rge1 Kf7 Rxe6", "pin"),
            ("3qk3/5p2/8/8/2B5/8/8/3QK3 w", "Bxf7+ Kxf7 Qxd8", "deflection"),
            ("6k1/8/8/8/8/8/6q1/K2N2R1 w", "Ne3 Kf7 Nxg2", "pin"),
            ("6k1/3q4/8/8/4N3/8/8/K6R w", "Rh8+ Kxh8 Nf6 Qd1+ Kb2", "sacrifice"),
            ("6k1/4q3/8/8/5N2/8/8/K6R w", "Rh8+ Kxh8 Ng6+ Kg7 Nxe7", "attraction fork sacrifice"),
            ("4k3/P7/8/8/8/8/8/4K3 w", "a8=R+", "advancedPawn promotion underPromotion"),
            ("4k3/8/8/8/4N3/8/8/K3R3 w", "Nf6+", "doubleCheck"),
            ("n3k3/8/8/P2P4/8/8/8/2R1K2B w", "d6 Kd7 Bxa8", "discoveredAttack trappedPiece"),
            ("6rk/6pp/7N/8/8/8/8/K7 w", "Nf7#", "mate mateIn1 smotheredMate"),
        ];
        for (fen, moves, expected) in cases {
            let text = format!("[FEN \"{fen}\"] {moves} *");
            let game = game(&text);
            assert_eq!(game.first_error(), None, "{text}");
            assert_eq!(
                names(&find(&Line::new(None, game.start, game.moves()))).unwrap_or_default(),
                expected,
                "{text}"
            );
        }
    }
}
