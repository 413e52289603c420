//! Which moves of a game belong to a tree.

use super::branch::key;
use crate::chess::game::{Branches, Game, Node, Setup};
use crate::chess::rules::{Bitboard, Color, MoveKind, Ply, Position, Rank, Role, Variant};

/// All that lies within some plies of a position.
pub(crate) struct Reach {
    root: Position,
    depth: usize,
}

fn unmoved_pawns(position: &Position) -> Bitboard {
    let of = |color: Color| position.pieces(color, Role::Pawn) & Bitboard::rank(color.rank(Rank::Second));
    of(Color::White) | of(Color::Black)
}

/// In chess, no pawn returns home, and no piece to the board.
#[inline]
fn may_lead_to(earlier: &Position, later: &Position) -> bool {
    let is_onward = || {
        (unmoved_pawns(later) & !unmoved_pawns(earlier)).is_empty()
            && later.occupied().len() <= earlier.occupied().len()
    };
    earlier.variant == later.variant && (!later.variant.is_chess() || is_onward())
}

impl Reach {
    pub fn new(root: &Position, depth: usize) -> Self {
        Self { root: root.identity(), depth }
    }

    pub fn variant(&self) -> Variant {
        self.root.variant
    }

    /// The plies of a game before it first has the root, and that position.
    #[inline]
    pub fn arrival(&self, game: &Game) -> Option<(usize, Position)> {
        let (mut position, mut plies) = (game.start, game.line.iter());
        while game.setup == Setup::Playable && may_lead_to(&position, &self.root) {
            if position.colors == self.root.colors && position.identity() == self.root {
                return Some((game.line.len() - plies.len(), position));
            }
            position.play_inline(plies.next()?.played());
        }
        None
    }

    /// Gives the [`key`] and the move of each position of the tree, at its first visit. A game that passes the root by may
    /// still come to its branches. `met` is only scratch.
    #[inline]
    pub fn each_move(
        &self,
        game: &Game,
        arrival: Option<(usize, Position)>,
        met: &mut Vec<u64>,
        mut take: impl FnMut(u64, Color, Ply),
    ) {
        let (mut position, plies) = match arrival {
            Some((before, root)) => (root, &game.line[before..game.line.len().min(before + self.depth)]),
            None if self.depth > 1 && game.setup == Setup::Playable => (game.start, &game.line[..]),
            None => return,
        };
        met.clear();
        for &ply in plies {
            if position.clock == 0 {
                met.clear();
            }
            if arrival.is_some() || self.may_hold(&position) {
                let key = key(&position);
                if !met.contains(&key) && ply.played().kind() != MoveKind::Pass {
                    take(key, position.turn, ply);
                }
                met.push(key);
            }
            position.play_inline(ply.played());
        }
    }

    /// Gives the [`key`] and the move of each position of the tree in a game's variations,
    /// and says whether any has the root. `game` needs its movetext. A move
    /// that several lines make is given for each.
    pub fn each_move_of_variations(&self, game: &Game, mut take: impl FnMut(u64, Ply)) -> bool {
        let since_root = |position: &Position| (position.identity() == self.root).then_some(0);
        let (mut walk, mut depths) = (game.walk(), Branches::new(since_root(&game.start)));
        let mut has_root = false;
        while let Some(node) = walk.next() {
            match node {
                Node::Move(ply) => {
                    let (before, depth) = (&walk.lines.before.position, depths.now);
                    let is_within = depth.map_or(self.depth > 1 && self.may_hold(before), |depth| depth < self.depth);
                    if is_within && !walk.lines.is_main() && ply.played().kind() != MoveKind::Pass {
                        take(key(before), ply);
                    }
                    *depths.advance() = since_root(&walk.lines.now.position).or(depth.map(|depth| depth + 1));
                    has_root |= depths.now.is_some();
                }
                Node::Unplayed(_) => *depths.advance() = None,
                Node::Open => depths.open(),
                Node::Close => depths.close(),
                Node::Comment(_) | Node::Nag(_) => {}
            }
        }
        has_root
    }

    /// Each of a side's moves fills one new square, and castling two.
    fn may_hold(&self, position: &Position) -> bool {
        let changed = |color: Color| (position.side(color) & !self.root.side(color)).len() as usize;
        may_lead_to(&self.root, position) && Color::BOTH.into_iter().all(|color| changed(color) <= self.depth / 2 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::Notation;
    use crate::chess::replay::game;

    fn moves(root: &str, depth: usize, moves: &str) -> String {
        let (reach, game, mut text) = (Reach::new(&game(root).last, depth), game(moves), String::new());
        reach.each_move(&game, reach.arrival(&game), &mut Vec::new(), |_, _, ply| {
            text.push(' ');
            Notation::STANDARD.write_ply(ply, &mut text);
        });
        text.trim().into()
    }

    #[test]
    fn a_game_counts_from_its_first_visit_by_any_order_of_moves() {
        assert_eq!(moves("1. d4 Nf6 2. c4 *", 2, "1. c4 Nf6 2. d4 e6 3. Nc3 Bb4 *"), "e6 Nc3");
        assert_eq!(moves("1. e4 e5 *", 9, "1. e4 e5 2. Nf3 Nf6 3. Ng1 Ng8 4. d4 d5 *"), "Nf3 Nf6 Ng1 Ng8 d5");
        assert_eq!(moves("1. e4 *", 1, "1. d4 e5 2. e4 d5 *"), "");
    }

    #[test]
    fn a_game_that_passes_the_root_by_counts_where_it_joins_the_tree() {
        assert_eq!(moves("1. d4 Nf6 *", 4, "1. c4 e6 2. d4 Nf6 3. Nc3 *"), "Nf6 Nc3");
    }

    #[test]
    fn variations_count_from_the_root_to_the_depth() {
        let (reach, mut moves) = (Reach::new(&game("1. e4 c5 *").last, 1), Vec::new());
        let game = game("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) d6) (1... e6) 2. d4 *");
        assert!(reach.each_move_of_variations(&game, |_, ply| moves.push(Notation::STANDARD.format_ply(ply))));
        assert_eq!(moves, ["Nf3", "c3"]);
    }
}
