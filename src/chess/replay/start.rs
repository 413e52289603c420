//! The position that a game starts from, and what is wrong with it.

use crate::chess::game::{Code, Finding, Setup};
use crate::chess::notation::fen::{self, Fault, Fen};
use crate::chess::pgn::{Ruleset, Span};
use crate::chess::rules::{Bitboard, Flaw, Position, Role};
use crate::support::text::{counted, listed};

/// Whether [`from_fen`] would have nothing to say of a FEN that could be read.
#[inline(always)]
pub(crate) fn is_flawless(fen: &Fen) -> bool {
    fen.stale_castling.is_none() && fen.stale_en_passant.is_none() && fen.position.flaws().is_empty()
}

/// Reads the FEN at `span`. With `must_be_reachable`, the flaws of composed positions are errors too.
pub(crate) fn from_fen(
    text: &[u8],
    span: Span,
    rules: Ruleset,
    must_be_reachable: bool,
    findings: &mut Vec<Finding>,
) -> (Position, Setup) {
    let finding = |code, fault: Fault| {
        let start = span.start as usize;
        Finding::new(code, Span::new(start + fault.span.start..start + fault.span.end), fault.message)
    };
    let fen = match fen::parse_as(span.of(text), rules.variant, rules.is_chess960) {
        Ok(fen) => fen,
        Err(fault) => {
            findings.push(finding(Code::InvalidFen, fault));
            return (Position { variant: rules.variant, ..Position::EMPTY }, Setup::Unknown);
        }
    };
    if is_flawless(&fen) {
        return (fen.position, Setup::Playable);
    }
    let (position, flaws) = (fen.position, fen.position.flaws());
    let playable = !flaws.iter().any(|flaw| flaw.stops_play());
    findings.extend(flaws.into_iter().map(|flaw| {
        let code =
            if flaw.stops_play() || must_be_reachable { Code::ImpossiblePosition } else { Code::ComposedPosition };
        describe(&position, flaw, Finding::new(code, span, ""))
    }));
    if playable {
        let is_x_fen =
            || fen::parse_as(span.of(text), rules.variant, true).is_ok_and(|fen| fen.stale_castling.is_none());
        let advise = |stale: Finding| {
            if is_x_fen() { stale.help("if this is Chess960, give `--chess960` or a Variant tag") } else { stale }
        };
        findings.extend(fen.stale_castling.map(|fault| advise(finding(Code::StaleCastlingRight, fault))));
        findings.extend(fen.stale_en_passant.map(|fault| finding(Code::StaleEnPassant, fault)));
    }
    (position, if playable { Setup::Playable } else { Setup::Impossible })
}

fn describe(position: &Position, flaw: Flaw, mut finding: Finding) -> Finding {
    let (message, marks) = match flaw {
        Flaw::Kings { color, count: 0 } => (format!("{color} has no king"), Bitboard::EMPTY),
        Flaw::Kings { color, count: 1 } => (format!("{color} has a king"), position.pieces(color, Role::King)),
        Flaw::Kings { color, count } => (format!("{color} has {count} kings"), position.pieces(color, Role::King)),
        Flaw::PawnOnBackRank(square) => (format!("a pawn stands on {square}, in rank {}", square.rank()), square.bit()),
        Flaw::WaitingSideInCheck { by } => {
            let waiting = !position.turn;
            if position.with_turn_passed().is_playable() {
                finding = finding.help(format!(
                    "the side to move may be wrong: with `{}` the position is playable",
                    waiting.pick('w', 'b')
                ));
            }
            (
                format!("{waiting} is in check from {}, but it is {}'s move", position.the(by), position.turn),
                by.bit() | position.king(waiting).bit(),
            )
        }
        Flaw::ImpossibleCheck(checkers) => {
            let pieces = listed(checkers.into_iter().map(|square| position.the(square)), "and");
            (format!("no single move gives check with {pieces}"), checkers)
        }
        Flaw::TooMuchMaterial { color, pawns, promoted: 0 } => {
            (format!("{color} has {pawns} pawns"), position.pieces(color, Role::Pawn))
        }
        Flaw::TooMuchMaterial { color, pawns, promoted } => {
            let (pawns, promoted) = (counted(pawns.into(), "pawn"), counted(promoted.into(), "promoted piece"));
            (format!("{color} has {pawns} and {promoted}, but started with 8 pawns"), Bitboard::EMPTY)
        }
    };
    Finding { message, ..finding }.showing(position, marks)
}
