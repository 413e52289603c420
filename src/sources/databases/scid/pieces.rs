//! Scid's code of a move: the piece's place in its side's list in the high four bits, and its target in the low four.

use crate::chess::rules::{Color, File, Move, MoveKind, Position, Rank, Role, Square, Wing};
use crate::sources::databases::moves::{self, Stored};

/// The squares of one side's pieces. The king is always the first.
#[derive(Clone, Copy)]
struct List {
    squares: [Square; 16],
    count: usize,
}

/// The lists of both sides.
#[derive(Clone, Copy)]
pub(super) struct Pieces([List; 2]);

impl List {
    /// `None` for more pieces than a list holds, or without a king.
    fn new(squares: impl Iterator<Item = Square>, king: Square) -> Option<Self> {
        let mut list = Self { squares: [king; 16], count: 0 };
        for square in squares {
            *list.squares.get_mut(list.count)? = square;
            list.count += 1;
        }
        let place = list.place_of(king)?;
        list.squares.swap(0, place);
        Some(list)
    }

    fn place_of(&self, square: Square) -> Option<usize> {
        self.squares[..self.count].iter().position(|&other| other == square)
    }
}

/// By a pawn's target divided by three, what it becomes. The last is for the double step.
const PROMOTIONS: [Option<Role>; 6] =
    [None, Some(Role::Queen), Some(Role::Rook), Some(Role::Bishop), Some(Role::Knight), None];

/// How far a piece goes for a target, or zero for one that it lacks. Which piece moves cannot be predicted, so this is
/// worked out for all of them.
#[inline(always)]
fn offset(role: Role, us: Color, from: Square, target: u8) -> i8 {
    const PAWN: [i8; 16] = [7, 8, 9, 7, 8, 9, 7, 8, 9, 7, 8, 9, 7, 8, 9, 16];
    const KNIGHT: [i8; 16] = [0, -17, -15, -10, -6, 6, 10, 15, 17, 0, 0, 0, 0, 0, 0, 0];
    const KING: [i8; 16] = [0, -9, -8, -7, -1, 1, 7, 8, 9, 0, 0, 0, 0, 0, 0, 0];
    let (index, half) = (usize::from(target % 16), usize::from(target >= 8));
    let (files, ranks) = ((target % 8) as i8 - from.file() as i8, (target % 8) as i8 - from.rank() as i8);
    let (diagonal, straight) = (files * [9, -7][half], [files, 8 * ranks][half]);
    [us.pick(1, -1) * PAWN[index], KNIGHT[index], diagonal, straight, straight, KING[index]][role as usize]
}

impl Pieces {
    /// From the usual start, the officers come from a to h, and then the pawns.
    pub fn usual() -> Self {
        Self(Color::BOTH.map(|color| {
            let rank = |rank| move |file| Square::at(File::new(file), color.rank(rank));
            let officers = [4, 0, 1, 2, 3, 5, 6, 7].map(rank(Rank::First));
            let pawns = [0, 1, 2, 3, 4, 5, 6, 7].map(rank(Rank::Second));
            List { squares: std::array::from_fn(|place| [officers, pawns][place / 8][place % 8]), count: 16 }
        }))
    }

    /// From a FEN, the pieces come in its order, and the king then changes places with the first.
    pub fn set_up(position: &Position) -> Option<Self> {
        let list = |color| {
            let in_order = (0..64).map(|index| Square::new(index ^ 56));
            List::new(in_order.filter(|&square| position.side(color).has(square)), position.king(color))
        };
        Some(Self([list(Color::White)?, list(Color::Black)?]))
    }

    /// Reads the move that starts with `code`. That of a queen on a diagonal takes one more byte from `rest`.
    #[inline(always)]
    pub fn decode(&self, position: &Position, code: u8, rest: &mut &[u8]) -> Option<Stored> {
        let list = &self.0[position.turn as usize];
        let from = *list.squares[..list.count].get(usize::from(code >> 4))?;
        let target = code & 15;
        let role = position.role_at(from)?;
        if (role == Role::King) & matches!(target, 0 | 9 | 10) {
            return Some(if target == 0 { Stored::Pass } else { Stored::Castle(Wing::BOTH[usize::from(target == 9)]) });
        }
        let is_on_diagonal = (role == Role::Queen) & (target == from.file() as u8);
        let to = match is_on_diagonal {
            true => i32::from(*rest.split_off_first()?) - 64,
            false => from.index() as i32 + i32::from(offset(role, position.turn, from, target)),
        };
        let promotion = PROMOTIONS[usize::from(target / 3) * usize::from(role == Role::Pawn)];
        (0..64).contains(&to).then(|| Stored::Step { role, from, to: Square::new(to as u32), promotion })
    }

    /// Follows a legal move that starts with `code`. The last piece of a list takes the place of one that is captured.
    #[inline(always)]
    pub fn play(&mut self, before: &Position, code: u8, played: Move) {
        if let Some(victim) = moves::victim(before, played) {
            let theirs = &mut self.0[!before.turn as usize];
            if let Some(place) = theirs.place_of(victim) {
                theirs.count -= 1;
                theirs.squares[place] = theirs.squares[theirs.count];
            }
        }
        let ours = &mut self.0[before.turn as usize];
        if let Some(wing) = played.wing()
            && let Some(rook) = ours.place_of(played.to())
        {
            ours.squares[rook] = wing.targets(played.to().rank()).1;
        }
        if played.kind() != MoveKind::Pass {
            ours.squares[usize::from(code >> 4)] = played.landing();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen;

    fn step(pieces: &Pieces, position: &Position, bytes: &[u8]) -> String {
        match pieces.decode(position, bytes[0], &mut &bytes[1..]) {
            Some(Stored::Step { from, to, .. }) => format!("{from}{to}"),
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn codes_from_the_usual_start_name_their_pieces() {
        let steps = [&[0xCF][..], &[0x67], &[0x52], &[0x5A], &[0x43, 64 + 39], &[0x1B], &[0x21]];
        assert_eq!(
            steps.map(|bytes| step(&Pieces::usual(), &Position::START, bytes)),
            ["e2e4", "g1f3", "None", "f1c4", "d1h5", "a1a4", "None"]
        );
    }

    #[test]
    fn after_a_set_up_the_king_and_the_first_piece_change_places() {
        let position = fen::position("rnb1k3/1p6/8/8/8/8/8/2K5 b - - 0 1");
        let pieces = Pieces::set_up(&position).unwrap();
        assert_eq!([0x02, 0x38].map(|code| step(&pieces, &position, &[code])), ["e8e7", "a8a1"]);
    }
}
