//! What each piece can ever reach behind locked pawns, and whether that leaves any way to mate.
//!
//! The analysis grows a set of squares for every piece until nothing changes. Each step errs towards "possible", so
//! a mate that it rules out cannot happen. It follows the idea of Miguel Ambrona's "A Practical Algorithm for Chess
//! Unwinnability" (2022).

use arrayvec::ArrayVec;

use super::{Bitboard, Color, Position, Role, Square, attacks};

#[derive(Clone, Copy, PartialEq)]
struct Unit {
    color: Color,
    role: Role,
    home: Square,
    /// Every square that it may ever stand on. For a pawn that may promote, the whole board.
    range: Bitboard,
    may_be_taken: bool,
}

impl Unit {
    /// Whether the piece stays on its square for the rest of the game.
    fn is_wall(&self) -> bool {
        !self.may_be_taken && !self.range.several()
    }

    fn promotes(&self) -> bool {
        self.role == Role::Pawn && (self.range & Bitboard::BACK_RANKS).any()
    }

    /// A pawn that is never taken and never leaves its file, so that no enemy pawn gets past it there.
    fn bars_file(&self) -> bool {
        self.role == Role::Pawn && !self.may_be_taken && (self.range & !Bitboard::file(self.home.file())).is_empty()
    }

    /// The squares one step away from any of `from`. A slide is a series of such steps.
    fn steps(&self, from: Bitboard) -> Bitboard {
        let vertical = |set: Bitboard| set.ahead(Color::White) | set.ahead(Color::Black);
        let two_ranks = |set: Bitboard| Bitboard(set.0 << 16 | set.0 >> 16);
        match self.role {
            Role::Pawn if self.promotes() => Bitboard::ALL,
            Role::Pawn => from.ahead(self.color).beside(),
            Role::Knight => two_ranks(from.beside()) | vertical(from.east().east() | from.west().west()),
            Role::Bishop => vertical(from.beside()),
            Role::Rook => vertical(from) | from.beside(),
            Role::Queen | Role::King => vertical(from | from.beside()) | from.beside(),
        }
    }
}

/// The future of a position, as far as geometry bounds it.
pub(super) struct Reach {
    units: ArrayVec<Unit, 64>,
    walls: Bitboard,
}

impl Reach {
    /// `None` where the analysis does not apply, or shows that a pawn may promote on both sides.
    pub fn of(position: &Position) -> Option<Self> {
        if position.castling.any() || position.legal_en_passant().is_some() {
            return None;
        }
        let unit = |home: Square| {
            let piece = position.piece_at(home)?;
            Some(Unit { color: piece.color, role: piece.role, home, range: home.bit(), may_be_taken: false })
        };
        let mut reach =
            Self { units: position.occupied().into_iter().filter_map(unit).collect(), walls: Bitboard::EMPTY };
        while reach.grow() {
            if Color::BOTH.into_iter().all(|color| reach.side(color).any(Unit::promotes)) {
                return None;
            }
        }
        Some(reach)
    }

    fn side(&self, color: Color) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.color == color)
    }

    fn union(&self, color: Color, squares: impl Fn(&Unit) -> Bitboard) -> Bitboard {
        self.side(color).fold(Bitboard::EMPTY, |all, unit| all | squares(unit))
    }

    /// The squares that a side's walls attack for ever.
    fn guarded(&self, color: Color) -> Bitboard {
        self.union(color, |unit| if unit.is_wall() { unit.steps(unit.range) } else { Bitboard::EMPTY })
    }

    /// One round of growth. Says whether anything changed.
    fn grow(&mut self) -> bool {
        self.walls = self.units.iter().filter(|unit| unit.is_wall()).map(|unit| unit.home).collect();
        let mut changed = false;
        for color in Color::BOTH {
            let guarded = self.guarded(!color);
            let prey = self.union(!color, |unit| if unit.role == Role::King { Bitboard::EMPTY } else { unit.range });
            let barriers: Bitboard = self.side(!color).filter(|unit| unit.bars_file()).map(|unit| unit.home).collect();
            let (mut strikes, mut pawn_strikes) = (Bitboard::EMPTY, Bitboard::EMPTY);
            for unit in self.units.iter_mut().filter(|unit| unit.color == color) {
                let before = unit.range;
                let allowed = if unit.role == Role::King { !guarded } else { Bitboard::ALL };
                if unit.role == Role::Pawn {
                    unit.range = pawn_range(unit, self.walls, barriers, prey);
                    pawn_strikes |= unit.steps(unit.range);
                } else {
                    unit.range = flood(unit.range, |range| unit.steps(range) & allowed & !self.walls);
                }
                strikes |= unit.steps(unit.range) & allowed;
                changed |= unit.range != before;
            }
            for enemy in self.units.iter_mut().filter(|unit| unit.color != color && unit.role != Role::King) {
                // A pawn that may still make a double step stands, for en passant, on the square that it crosses too.
                let taken = (enemy.range & (strikes | pawn_strikes)).any();
                changed |= taken && !enemy.may_be_taken;
                enemy.may_be_taken |= taken;
            }
        }
        changed
    }

    /// Whether some square of the loser's king can be checked while all its neighbours are covered or filled.
    pub fn allows_mate_by(&self, winner: Color) -> bool {
        let kings =
            |color| self.union(color, |unit| if unit.role == Role::King { unit.range } else { Bitboard::EMPTY });
        let checks =
            self.union(winner, |unit| if unit.role == Role::King { Bitboard::EMPTY } else { unit.steps(unit.range) });
        (kings(!winner) & checks).into_iter().any(|king| self.can_be_mated_on(king, winner, kings(winner), checks))
    }

    fn can_be_mated_on(&self, king: Square, winner: Color, helper: Bitboard, covered: Bitboard) -> bool {
        let own_walls = self.union(!winner, |unit| unit.home.bit()) & self.walls;
        let flights = attacks::king(king) & !covered & !own_walls;
        let fillers: ArrayVec<Bitboard, 64> = (self.side(!winner))
            .filter(|unit| unit.role != Role::King && (unit.range & flights).any())
            .map(|unit| unit.range)
            .collect();
        let fillable = fillers.iter().fold(Bitboard::EMPTY, |all, &range| all | range);
        let posts = helper & !attacks::king(king) & !king.bit();
        // With no post, the winner's king covers nothing.
        posts.into_iter().map(attacks::king).chain([Bitboard::EMPTY]).any(|watched| {
            let open = flights & !watched;
            (open & !fillable).is_empty() && open.len() as usize <= fillers.len()
        })
    }
}

fn flood(mut range: Bitboard, next: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    loop {
        let grown = range | next(range);
        if grown == range {
            return range;
        }
        range = grown;
    }
}

/// A pawn advances up to a wall or to an enemy pawn that bars its file, and captures where an enemy may stand.
fn pawn_range(pawn: &Unit, walls: Bitboard, barriers: Bitboard, prey: Bitboard) -> Bitboard {
    let file = Bitboard::file(pawn.home.file());
    let range = flood(pawn.range, |range| {
        let ahead = range.ahead(pawn.color);
        let barred = if (range & !file).is_empty() { barriers } else { Bitboard::EMPTY };
        ahead & !walls & !barred | ahead.beside() & prey
    });
    if (range & Bitboard::BACK_RANKS).any() { Bitboard::ALL } else { range }
}
