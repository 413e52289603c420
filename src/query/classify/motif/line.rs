//! A line of moves, as seen by the side that plays its first.

use crate::chess::rules::{Color, Move, Position, Role};

/// A gain that comes later than this is no longer the point of an engine's line.
const FARTHEST_GAIN: usize = 9;
/// The worth of a knight or a bishop.
const PIECE: i32 = 3;

#[derive(Clone)]
pub(crate) struct Line {
    /// The opponent's move that led to the start, with the position before it.
    pub(super) lead_in: Option<(Position, Move)>,
    pub moves: Vec<Move>,
    /// The position before each move, and the last.
    pub positions: Vec<Position>,
}

impl Line {
    pub fn new(lead_in: Option<(Position, Move)>, start: Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut line = Self { lead_in, moves: moves.into_iter().collect(), positions: vec![start] };
        for &played in &line.moves {
            line.positions.push(line.positions[line.positions.len() - 1].after(played));
        }
        line
    }

    pub fn us(&self) -> Color {
        self.positions[0].turn
    }

    /// The places of our own moves.
    pub(super) fn own(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.moves.len()).step_by(2)
    }

    pub fn ends_in_mate(&self) -> bool {
        self.moves.len() % 2 == 1 && self.positions[self.moves.len()].is_checkmate()
    }

    /// The piece that the move at some place takes.
    pub fn captured(&self, at: usize) -> Option<Role> {
        self.positions[at].captured_by(self.moves[at])
    }

    /// Our lead in material in a position, in pawns.
    pub fn lead_in_material(&self, position: &Position) -> i32 {
        position.material(self.us()) - position.material(!self.us())
    }

    /// What we have won after so many plies.
    pub(super) fn gain(&self, plies: usize) -> i32 {
        self.lead_in_material(&self.positions[plies]) - self.lead_in_material(&self.positions[0])
    }

    /// Whether no exchange is under way after so many plies. At the line's end, the last piece must be safe from capture
    /// if it has just taken one.
    fn is_settled(&self, plies: usize) -> bool {
        let changes_material = |played: Move| played.is_capture() || played.promotion().is_some();
        let position = &self.positions[plies];
        match (self.moves.get(plies), plies.checked_sub(1).map(|last| self.moves[last])) {
            (Some(&next), _) => !changes_material(next) && (!position.in_check() || self.is_settled(plies + 1)),
            (None, Some(last)) if changes_material(last) => !position.any_move(|reply| reply.to() == last.to()),
            (None, _) => true,
        }
    }

    /// What we have won since the position `base`, at the last place where no exchange is under way.
    pub fn settled_gain(&self, base: &Position) -> i32 {
        let plies = (0..=self.moves.len()).rfind(|&plies| self.is_settled(plies)).unwrap_or(0);
        self.lead_in_material(&self.positions[plies]) - self.lead_in_material(base)
    }

    /// The position before the opponent's last move, if that was a capture and one of our moves takes back.
    pub fn before_exchange(&self) -> Option<&Position> {
        let (before, theirs) = self.lead_in.as_ref()?;
        (theirs.is_capture() && self.own().any(|at| self.moves[at].to() == theirs.to())).then_some(before)
    }

    /// How many of our moves within so many plies neither capture, promote nor check.
    fn quiet_moves(&self, plies: usize) -> usize {
        let is_quiet =
            |&at: &usize| at < plies && self.gain(at + 1) == self.gain(at) && !self.positions[at + 1].in_check();
        self.own().filter(is_quiet).count()
    }

    /// The mate in one that our first move threatens, with the position in which it would be played.
    pub fn threatened_mate(&self) -> Option<(Position, Move)> {
        let again = self.positions.get(1).filter(|after| !after.in_check())?.after(Move::PASS);
        let mate = again.legal_moves().into_iter().find(|&threat| again.after(threat).is_checkmate())?;
        Some((again, mate))
    }

    /// The start of an engine's line that makes its point: all of it if it mates, and else up to where we have won
    /// material for good. That is counted from the position `base`. `None` if the line wins nothing.
    pub fn point(&self, base: &Position) -> Option<Self> {
        if self.ends_in_mate() {
            return Some(self.clone());
        }
        // Material has another worth in each variant.
        base.variant.is_chess().then_some(())?;
        let gain = |plies: usize| self.lead_in_material(&self.positions[plies]) - self.lead_in_material(base);
        let settled: Vec<usize> = (1..=self.moves.len()).filter(|&plies| self.is_settled(plies)).collect();
        let is_most_of = |part: i32, whole: i32| 3 * part >= 2 * whole;
        let is_kept = |plies: usize| settled.iter().all(|&later| later < plies || is_most_of(gain(later), gain(plies)));
        // Each quiet move leaves the opponent more choice, and so makes the engine's line less of a proof.
        let is_forced = |plies: usize| self.quiet_moves(plies) <= if gain(plies) >= PIECE { 2 } else { 1 };
        let is_won = |&plies: &usize| plies <= FARTHEST_GAIN && gain(plies) > 0 && is_kept(plies) && is_forced(plies);
        let lasting = settled.iter().copied().filter(is_won);
        // What falls long after a piece is no part of the point.
        let most = lasting.clone().map(gain).max()?;
        let end = lasting.clone().find(|&plies| gain(plies) >= PIECE || is_most_of(gain(plies), most))?;
        let changes = |&plies: &usize| self.gain(plies) != self.gain(plies - 1);
        let end = (1..=end).rfind(changes)?;
        Some(Self::new(self.lead_in, self.positions[0], self.moves[..end].iter().copied()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    /// The plies up to the point of a game's moves from some ply on.
    fn point(text: &str, from: usize) -> Option<usize> {
        let game = game(text);
        let start = game.positions().nth(from).unwrap();
        Line::new(None, start, game.moves().skip(from)).point(&start).map(|line| line.moves.len())
    }

    #[test]
    fn a_line_ends_where_material_is_won_for_good() {
        assert_eq!(point("1. e4 e5 2. Nf3 Qg5 3. Nxg5 d6 4. d4 h6 *", 4), Some(1));
        assert_eq!(point("1. e4 e5 2. Nf3 Nf6 3. Nxe5 d6 4. Nf3 Nxe4 5. d4 *", 4), None);
        assert_eq!(point("1. e4 d5 2. exd5 *", 2), None);
        assert_eq!(point("1. e4 e5 2. Nf3 a6 3. Nxe5 a5 *", 2), Some(3));
        assert_eq!(point("1. e4 e5 2. Nf3 a6 3. a3 h6 4. Nxe5 a5 *", 2), None);
        assert_eq!(point("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# *", 4), Some(3));
    }
}
