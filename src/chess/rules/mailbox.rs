//! The board as a number for each square, which is how models and arrays take it.

use super::{Color, Follower, Move, Piece, Position, Role, Square};

/// From a1 to h8: 0 for an empty square, 1 to 6 for White's pawn to king, and 7 to 12 for Black's.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Mailbox(pub [u8; 64]);

#[inline(always)]
fn number(piece: Piece) -> u8 {
    1 + piece.index() as u8
}

/// All bits on one square, and none on the others.
#[inline(always)]
fn only(square: Square) -> &'static [u8] {
    static MIDDLE: [u8; 128] = {
        let mut bytes = [0; _];
        bytes[64] = !0;
        bytes
    };
    &MIDDLE[64 - square.index()..][..64]
}

impl Follower for Mailbox {
    fn of(position: &Position) -> Self {
        let mut numbers = [0; 64];
        for piece in Piece::all() {
            for square in position.pieces(piece.color, piece.role) {
                numbers[square.index()] = number(piece);
            }
        }
        Self(numbers)
    }

    /// Every square gets the same treatment, which the compiler does a vector at a time. Copying a board just after
    /// single bytes of it were written would hold up the processor.
    #[inline(always)]
    fn play(&mut self, played: Move, us: Color) {
        if !played.is_ordinary() {
            return self.play_special(played, us);
        }
        let mover = number(played.role().of(us));
        for ((square, left), entered) in self.0.iter_mut().zip(only(played.from())).zip(only(played.to())) {
            *square = *square & !(left | entered) | entered & mover;
        }
    }
}

impl Mailbox {
    #[cold]
    fn play_special(&mut self, played: Move, us: Color) {
        let (left, entered) = played.footprint(us);
        for square in left {
            self.0[square.index()] = 0;
        }
        for square in entered {
            let role = if square == played.landing() { played.role_after() } else { Role::Rook };
            self.0[square.index()] = number(role.of(us));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen;

    #[test]
    fn each_square_has_the_number_of_its_piece() {
        let Mailbox(numbers) = Mailbox::of(&fen::position("rnbqk3/7p/8/8/8/8/P7/3KQBNR w"));
        assert_eq!(numbers[..9], [0, 0, 0, 6, 5, 3, 2, 4, 1]);
        assert_eq!(numbers[9..55], [0; 46]);
        assert_eq!(numbers[55..], [7, 10, 8, 9, 11, 12, 0, 0, 0]);
    }

    #[test]
    fn every_kind_of_move_changes_it_as_it_does_the_position() {
        let drop = Move::drop(Role::Knight, Square::new(24));
        for text in ["r3k2r/1P6/8/3pP3/8/2N5/1B2Q3/R3K2R w KQkq d6", "1rk1r3/8/8/8/4Pp2/2n5/1p1q3b/6KR b eb e3"] {
            let before = fen::position(text);
            for played in before.legal_moves().into_iter().chain([Move::PASS, drop]) {
                let mut mailbox = Mailbox::of(&before);
                mailbox.play(played, before.turn);
                assert_eq!(mailbox, Mailbox::of(&before.after(played)));
            }
        }
    }
}
