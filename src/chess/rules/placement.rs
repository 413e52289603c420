//! Where the pieces stand, without the state of play. Following a game so costs a fifth of following its positions.

use super::{Bitboard, Color, Move, MoveKind, Position, Role};

/// A form of the board that follows a game of any variant but atomic sooner than a [`Position`] does.
pub(crate) trait Follower: Copy {
    fn of(position: &Position) -> Self;

    /// Plays a legal move of one side.
    fn play(&mut self, played: Move, us: Color);
}

/// Three sets for the bits of each piece's number from 1, and one for Black.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Placement([u64; 4]);

/// By side and role, the sets that such a piece is in. Any three bits of a move are an index.
static SETS: [[[u64; 4]; 8]; 2] = {
    let (mut table, mut entry) = ([[[0; 4]; 8]; 2], 0);
    while entry < 2 * 6 * 4 {
        let (side, role, set) = (entry / 24, entry / 4 % 6, entry % 4);
        table[side][role][set] = if (side << 3 | (role + 1)) >> set & 1 == 1 { !0 } else { 0 };
        entry += 1;
    }
    table
};

impl Follower for Placement {
    #[inline]
    fn of(position: &Position) -> Self {
        let [pawns, knights, bishops, rooks, queens, kings] = position.roles;
        let sets =
            [pawns | bishops | queens, knights | bishops | kings, rooks | queens | kings, position.side(Color::Black)];
        Self(sets.map(|set| set.0))
    }

    #[inline(always)]
    fn play(&mut self, played: Move, us: Color) {
        if played.is_ordinary() {
            let role = (played.bits() >> Move::ROLE) as usize % 8;
            self.put(&SETS[us as usize][role], played.from().bit(), played.to().bit());
        } else {
            *self = self.after_special(played, us);
        }
    }
}

impl Placement {
    #[inline(always)]
    fn put(&mut self, sets: &[u64; 4], left: Bitboard, entered: Bitboard) {
        for (set, has_piece) in self.0.iter_mut().zip(sets) {
            *set = *set & !(left | entered).0 | entered.0 & has_piece;
        }
    }

    #[cold]
    fn after_special(mut self, played: Move, us: Color) -> Self {
        let (left, entered) = played.footprint(us);
        self.put(&SETS[us as usize][played.role_after() as usize], left, entered);
        if played.kind() == MoveKind::Castle {
            self.put(&SETS[us as usize][Role::Rook as usize], Bitboard::EMPTY, entered ^ played.landing().bit());
        }
        self
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        Bitboard(self.0[0] | self.0[1] | self.0[2])
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.occupied() & !Bitboard(self.0[3] ^ SETS[color as usize][0][3])
    }

    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        let [low, middle, high, _] = SETS[0][role as usize];
        !Bitboard(self.0[0] ^ low | self.0[1] ^ middle | self.0[2] ^ high)
    }

    /// A position without rights to castle or to capture en passant.
    #[inline(always)]
    pub fn position(&self, turn: Color) -> Position {
        let [low, middle, high, black] = self.0.map(Bitboard);
        let roles = [
            low & !(middle | high),
            middle & !(low | high),
            low & middle,
            high & !(low | middle),
            low & high,
            middle & high,
        ];
        Position { roles, colors: [(low | middle | high) ^ black, black], turn, ..Position::EMPTY }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen;

    #[test]
    fn every_kind_of_move_changes_it_as_it_does_the_position() {
        for text in ["r3k2r/1P6/8/3pP3/8/2N5/1B2Q3/R3K2R w KQkq d6", "1rk1r3/8/8/8/4Pp2/2n5/1p1q3b/6KR b eb e3"] {
            let before = fen::position(text);
            for played in before.legal_moves().into_iter().chain([Move::PASS]) {
                let (mut placement, after) = (Placement::of(&before), before.after(played));
                placement.play(played, before.turn);
                let found = placement.position(after.turn);
                assert_eq!((found.roles, found.colors), (after.roles, after.colors));
                assert_eq!(Role::ALL.map(|role| placement.role(role)), after.roles);
                assert_eq!(Color::BOTH.map(|color| placement.side(color)), after.colors);
            }
        }
    }
}
