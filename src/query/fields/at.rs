//! Where a field is read.

use std::cell::{OnceCell, RefCell};

use crate::chess::game::{Game, Node, Spot};
use crate::chess::notation::{Notation, fen};
use crate::chess::pgn::Header;
use crate::chess::repertoire::Departure;
use crate::chess::rules::{Color, End, Move, MoveKind, Position, Role};
use crate::query::classify::comment::Notes;
use crate::query::classify::mate::{self, Mate};
use crate::query::classify::opening::{self, Opening};
use crate::query::classify::review::{self, Review};
use crate::query::classify::{annotation, spent};

/// A game, seen from a side and at a move. What several fields share is worked out once, when the first asks.
pub(crate) struct At<'g> {
    pub game: &'g Game<'g>,
    /// The side whose fields are read. At a move, that is the mover.
    pub side: Color,
    pub before: Position,
    pub now: Spot,
    is_main: bool,
    end: OnceCell<End>,
    opening: OnceCell<Option<Opening>>,
    mate: OnceCell<Option<Mate>>,
    deviation: OnceCell<Option<Departure>>,
    notes: OnceCell<Vec<Notes>>,
    times_spent: OnceCell<Vec<Option<i64>>>,
    reviews: OnceCell<Vec<Option<Review>>>,
    victims: OnceCell<Vec<Option<Role>>>,
    /// The main line's nodes, and where the annotations on each ply end.
    annotations: OnceCell<(Vec<Node>, Vec<usize>)>,
    fens: OnceCell<Box<RefCell<fen::Writer>>>,
}

impl<'g> At<'g> {
    /// Stands at the start, from White's side.
    #[inline]
    pub fn new(game: &'g Game<'g>) -> Self {
        Self {
            game,
            side: Color::White,
            before: game.start,
            now: Spot::start(game),
            is_main: true,
            end: OnceCell::new(),
            opening: OnceCell::new(),
            mate: OnceCell::new(),
            deviation: OnceCell::new(),
            notes: OnceCell::new(),
            times_spent: OnceCell::new(),
            reviews: OnceCell::new(),
            victims: OnceCell::new(),
            annotations: OnceCell::new(),
            fens: OnceCell::new(),
        }
    }

    /// Goes on to the next move of the main line, and says whether there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        let Some(&ply) = self.game.line.get(self.now.ply as usize) else { return false };
        self.before = self.now.position;
        self.side = self.before.turn;
        self.now.play(ply);
        true
    }

    /// Goes to a move of the main line for the fields that see no board, and leaves the positions where they are.
    #[inline(always)]
    pub fn point_to(&mut self, ply: usize) {
        self.now.ply = ply as u32;
        self.now.played = self.game.line.get(ply.wrapping_sub(1)).copied();
    }

    /// Goes to a place that a walk has reached.
    pub fn go_to(&mut self, before: Position, now: Spot, is_main: bool) {
        self.before = before;
        self.side = !now.position.turn;
        self.now = now;
        self.is_main = is_main;
    }

    #[inline]
    pub fn header(&self) -> Header<'g> {
        self.game.header()
    }

    /// The move that led here, unless it was a pass.
    #[inline(always)]
    pub fn played(&self) -> Option<Move> {
        self.now.played.map(|ply| ply.played()).filter(|played| played.kind() != MoveKind::Pass)
    }

    /// The piece that this move took.
    #[inline(always)]
    pub fn captured(&self) -> Option<Role> {
        if !self.is_main {
            return self.before.captured_by(self.played()?);
        }
        *self.victims.get_or_init(|| self.game.victims().collect()).get(self.index()?)?
    }

    /// A number for each move of the main line. Where two are equal, in whatever games, so are all fields that are
    /// [told by the move](super::Field::is_told_by_move).
    pub fn move_keys(&self) -> impl Iterator<Item = u32> {
        let is_chess960 = self.game.notation(Notation::Uci) == Notation::Uci960;
        self.game.line.iter().zip(self.game.victims()).enumerate().map(move |(plies, (ply, victim))| {
            let victim = victim.map_or(Role::ALL.len() as u32, |role| role as u32);
            ply.bits() << 5 | victim << 2 | (self.game.turn_after(plies) as u32) << 1 | u32::from(is_chess960)
        })
    }

    pub fn end(&self) -> End {
        *self.end.get_or_init(|| self.game.end())
    }

    pub fn opening(&self) -> Option<Opening> {
        *self.opening.get_or_init(|| opening::of(self.game))
    }

    pub fn mate(&self) -> Option<&Mate> {
        self.mate.get_or_init(|| mate::of(self.game)).as_ref()
    }

    /// The move by which the main line leaves the repertoire.
    pub fn deviation(&self) -> Option<&Departure> {
        let Game { start, line, .. } = self.game;
        self.deviation.get_or_init(|| self.game.repertoire()?.deviation(start, line, None)).as_ref()
    }

    /// The place of this move in the main line.
    #[inline(always)]
    fn index(&self) -> Option<usize> {
        (self.now.ply as usize).checked_sub(1).filter(|_| self.is_main)
    }

    /// What the comments say of a move of the main line.
    #[inline(always)]
    pub fn notes(&self) -> Option<&Notes> {
        let index = self.index()?;
        self.all_notes().get(index)
    }

    /// The milliseconds that a move of the main line took.
    #[inline(always)]
    pub fn time_spent(&self) -> Option<i64> {
        let index = self.index()?;
        *self.times_spent.get_or_init(|| spent::main_line(self.game, self.all_notes())).get(index)?
    }

    #[inline(always)]
    pub fn all_notes(&self) -> &[Notes] {
        self.notes.get_or_init(|| annotation::main_line(self.game))
    }

    /// What an analysis says of this move, if it is an error of the main line.
    pub fn review(&self) -> Option<&Review> {
        let index = self.index()?;
        self.reviews.get_or_init(|| review::main_line(self.game, self.all_notes())).get(index)?.as_ref()
    }

    /// The notes of the side's own moves.
    pub fn own_notes(&self) -> impl Iterator<Item = &Notes> {
        self.all_notes().iter().skip(usize::from(self.side != self.game.start.turn)).step_by(2)
    }

    /// The comments and NAGs that follow a move of the main line.
    pub fn annotations(&self) -> &[Node] {
        let (nodes, ends) = self.annotations.get_or_init(|| {
            let nodes: Vec<Node> = self.game.main_nodes().collect();
            let moves = (0..nodes.len()).filter(|&index| matches!(nodes[index], Node::Move(_) | Node::Unplayed(_)));
            let ends = moves.chain([nodes.len()]).collect();
            (nodes, ends)
        });
        let ply = self.now.ply as usize;
        let Some(&end) = ends.get(ply).filter(|_| self.is_main) else { return &[] };
        &nodes[ply.checked_sub(1).map_or(0, |before| ends[before] + 1)..end]
    }

    /// Whether the game ends here, in mate.
    pub fn is_checkmate(&self) -> bool {
        if self.is_main {
            return self.game.mate && self.now.ply == self.game.plies;
        }
        self.now.position.is_checkmate()
    }

    /// Along a game, only the ranks that changed are spelt again.
    pub fn write_fen(&self, position: &Position, out: &mut String) {
        self.fens.get_or_init(|| Box::new(fen::Writer::new().into())).borrow_mut().write(position, out);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::query::fields::{Field, Scope};

    #[test]
    fn equal_keys_mean_equal_fields() {
        let names = crate::query::fields::REGISTRY.iter().map(|entry| entry.name);
        let fields = names.filter_map(|name| Field::named(name, Scope::Move).ok()).filter(Field::is_told_by_move);
        let (fields, mut known, mut repeats): (Vec<_>, _, _) = (fields.collect(), HashMap::new(), 0);
        for text in [
            "1. e4 e5 2. Nf3 d5 3. Bc4 dxe4 4. O-O exf3 *",
            "[Variant \"Chess960\"]\n1. e4 e5 2. Nf3 d5 3. Bc4 dxe4 4. O-O exf3 *",
            "1. e4 e5 2. Qf3 d5 3. Bc4 dxe4 4. Nh3 exf3 *",
            "[FEN \"r3k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n1. Ra4 Kd7 2. Rb4 Ra4 3. Kd2 Ra1 4. Rb1 Ra4 *",
            "[FEN \"R7/3k4/8/8/8/8/8/r3K3 w - - 0 1\"]\n1. Kd2 Ra4 *",
        ] {
            let game = crate::chess::replay::game(text);
            let mut at = At::new(&game);
            for key in at.move_keys().collect::<Vec<_>>() {
                at.advance();
                let cells: Vec<_> = fields.iter().map(|field| field.text(&at)).collect();
                repeats += usize::from(known.contains_key(&key));
                assert_eq!(*known.entry(key).or_insert(cells.clone()), cells, "{text}");
            }
        }
        assert!(fields.len() > 10 && repeats >= 5);
    }
}
