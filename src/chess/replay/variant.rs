//! The rules of variants in a player's words: why a move breaks one, and how one has ended the game.

use crate::chess::game::{Code, Finding};
use crate::chess::pgn::Span;
use crate::chess::rules::{Breach, End, Ending, Move, Position, Role};

/// What has ended the game, such as `White's king has exploded`.
pub(crate) fn fact(position: &Position, ending: Ending) -> String {
    let turn = position.turn;
    let Some(winner) = ending.winner else {
        return match ending.end {
            End::EighthRank => "both kings have reached the eighth rank".into(),
            _ => format!("{turn} has no move, and both sides have as many pieces"),
        };
    };
    match ending.end {
        End::KingExploded => format!("{}'s king has exploded", !winner),
        End::ThirdCheck => format!("{winner} has given the third check"),
        End::KingInCentre => format!("{winner}'s king has reached the centre"),
        End::EighthRank => format!("{winner}'s king has won the race to the eighth rank"),
        End::NoPieces => format!("{turn} has no piece left, and so {winner} has won"),
        _ => format!("{turn} has no move, and so {winner} has won"),
    }
}

/// The finding for a move that a variant forbids. It has no place yet.
pub(super) fn finding(now: &Position, candidate: Move, breach: Breach) -> Finding {
    let (us, role, to) = (now.turn, candidate.role(), candidate.to());
    let own_king = now.pieces(us, Role::King);
    let (code, marks, message) = match breach {
        Breach::MustCapture(capture) => (
            Code::CaptureCompulsory,
            capture.from().bit() | capture.to().bit(),
            format!("a capture is compulsory, and {} can take on {}", now.the(capture.from()), capture.to()),
        ),
        Breach::KingCaptures => {
            (Code::OwnKingExplodes, own_king | to.bit(), "a king cannot capture, since it would explode".into())
        }
        Breach::OwnKingExplodes => {
            (Code::OwnKingExplodes, own_king | to.bit(), format!("the explosion would take {us}'s own king"))
        }
        Breach::Exposes { by } => (
            Code::PiecePinned,
            own_king | by.bit() | to.bit(),
            format!("the explosion would open the line from {} to the king", now.the(by)),
        ),
        Breach::GivesCheck { by } => (
            Code::CheckForbidden,
            now.pieces(!us, Role::King) | by.bit(),
            format!("no move may give check, and {} would", now.after(candidate).the(by)),
        ),
        Breach::NoDrops => (Code::UnreadableMove, to.bit(), "only crazyhouse has drops".into()),
        Breach::NotInHand => (Code::NotInHand, to.bit(), format!("{us} has no {role} in hand")),
        Breach::DropOnPiece => {
            (Code::IllegalDrop, to.bit(), format!("a piece is dropped on an empty square, not on {}", now.the(to)))
        }
        Breach::PawnDropOnBackRank => {
            (Code::IllegalDrop, to.bit(), "a pawn is never dropped on the first or last rank".into())
        }
    };
    Finding::new(code, Span::default(), message).article("").showing(now, marks)
}

#[cfg(test)]
pub(crate) mod tests {
    use crate::chess::notation::fen;
    use crate::chess::replay::game;

    /// The first finding about some moves of a variant, or else their last position and its end.
    pub fn outcome(variant: &str, start: &str, moves: &str) -> String {
        let start = if start.is_empty() { String::new() } else { format!("[FEN \"{start}\"]") };
        let result = if moves.ends_with("1-0") || moves.ends_with("1/2") { "" } else { " *" };
        let text = format!("[Variant \"{variant}\"]{start}\n{moves}{result}");
        let game = game(&text);
        let finding = game.findings.first().map(|finding| finding.message.clone());
        finding.unwrap_or_else(|| format!("{}: {}", fen::to_string(&game.last), game.end().name()))
    }

    #[test]
    fn each_breach_is_told_with_its_pieces() {
        for (variant, start, moves, reason) in [
            ("Antichess", "", "e3 e6 Bc4 a6 Nf3", "a capture is compulsory, and the bishop on c4 can take on a6"),
            ("Atomic", "4k3/8/8/8/8/8/R2p4/4K3 w - - 0 1", "Rxd2", "the explosion would take White's own king"),
            ("Atomic", "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1", "Kxe2", "a king cannot capture, since it would explode"),
            (
                "Atomic",
                "4r1k1/8/8/R2p4/4N3/8/8/4K3 w - - 0 1",
                "Rxd5",
                "the explosion would open the line from the rook on e8 to the king",
            ),
            ("Atomic", "", "N@f3", "only crazyhouse has drops"),
            ("Crazyhouse", "", "e4 N@f6", "Black has no knight in hand"),
            (
                "Crazyhouse",
                "4k3/8/8/8/8/8/8/4K3[P] w - - 0 1",
                "@a8",
                "a pawn is never dropped on the first or last rank",
            ),
            ("Crazyhouse", "4k3/4r3/8/8/8/8/8/4K3[N] w - - 0 1", "N@a3", "the rook on e7 still gives check"),
            ("Racing Kings", "", "Nc3", "no move may give check, and the knight on c3 would"),
        ] {
            let message = outcome(variant, start, moves);
            assert_eq!(message.split_once(": ").map(|(_, reason)| reason), Some(reason), "{message}");
        }
    }
}
