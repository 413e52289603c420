//! All the games that a search has kept, as a graph; and from it the likeliest, with how sure each of its plies is.

use foldhash::HashMap;

use super::alignment::Cell;

use crate::chess::rules::{Move, Ply, Position};

/// A game that costs this much more than the best adds nothing to any share.
const NEGLIGIBLE: f32 = 14.0;

/// What one copy has for a move.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Record {
    pub cell: Cell,
    /// The sheet's entry names the move.
    pub is_named: bool,
}

/// A move from one node to another. The start is node 0, and every move leads to a higher one.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: u32,
    pub to: u32,
    pub played: Move,
    pub records: [Record; 2],
    /// The costs of the records, and of the move itself.
    pub fit: f32,
    pub sense: f32,
}

pub(super) struct Lattice {
    start: Position,
    nodes: u32,
    arcs: Vec<Arc>,
    /// The nodes at which a game may end, and what that costs.
    endings: Vec<(u32, f32)>,
    is_whole: bool,
}

/// A ply of the likeliest game.
pub(super) struct Turn {
    pub before: Position,
    pub ply: Ply,
    pub records: [Record; 2],
    pub fit: f32,
    /// The share of the games that have this move as this ply, however they line up with the sheets.
    pub share: f32,
}

/// A move that a cell may stand for, and its share of the probability.
#[derive(Clone, Copy)]
pub(super) struct Rival {
    pub ply: Ply,
    pub is_named: bool,
    pub share: f32,
}

/// The likeliest game, and what else its sheets may say.
pub(super) struct Reading {
    pub turns: Vec<Turn>,
    pub last: Position,
    /// The cost of the entries that are left over at its end.
    pub ending: f32,
    /// The cost of all games that were found together.
    cost: f32,
    /// There is no second copy.
    pub is_alone: bool,
    /// The reading goes to the sheets' end. Otherwise the search gave up.
    pub is_whole: bool,
    /// The search kept too few games to have tried the likely ways of filling two empty cells.
    pub is_narrow: bool,
    /// The other readings of each cell of each copy, the likeliest first.
    rivals: [HashMap<Cell, Vec<Rival>>; 2],
}

impl Arc {
    fn cost(&self) -> f64 {
        f64::from(self.fit + self.sense)
    }
}

impl Lattice {
    pub fn new(start: Position) -> Self {
        Self { start, nodes: 1, arcs: Vec::new(), endings: Vec::new(), is_whole: true }
    }

    pub fn add_node(&mut self) -> u32 {
        self.nodes += 1;
        self.nodes - 1
    }

    pub fn add(&mut self, arc: Arc) {
        self.arcs.push(arc);
    }

    pub fn end(&mut self, node: u32, cost: f32) {
        self.endings.push((node, cost));
    }

    /// Ends all games at the last so many nodes.
    pub fn give_up(&mut self, nodes: usize) {
        self.endings = (self.nodes - nodes as u32..self.nodes).map(|node| (node, 0.0)).collect();
        self.is_whole = false;
    }

    pub fn read(mut self) -> Reading {
        self.trim();
        let plies = self.replay();
        let (to_node, from_node) = (self.forward(either), self.backward(either));
        let share = |arc: &Arc| {
            (from_node[0] - to_node[arc.from as usize] - arc.cost() - from_node[arc.to as usize]).exp() as f32
        };
        let shares: Vec<f32> = self.arcs.iter().map(share).collect();
        let rivals = [0, 1].map(|copy| self.rivals(copy, &plies, &shares));
        let (mut turns, ending) = self.likeliest(&plies);
        let mut depths = vec![0; self.nodes as usize];
        for (arc, share) in self.arcs.iter().zip(shares) {
            let depth = depths[arc.from as usize];
            depths[arc.to as usize] = depth + 1;
            if let Some(turn) = turns.get_mut(depth).filter(|turn| turn.ply.played() == arc.played) {
                turn.share += share;
            }
        }
        let last = turns.last().map_or(self.start, |turn| turn.before.after(turn.ply.played()));
        Reading {
            turns,
            last,
            ending,
            cost: from_node[0] as f32,
            is_alone: rivals[1].is_empty(),
            is_whole: self.is_whole,
            is_narrow: false,
            rivals,
        }
    }

    /// What each cell of a copy stands for in any game, the likeliest first.
    fn rivals(&self, copy: usize, plies: &[Ply], shares: &[f32]) -> HashMap<Cell, Vec<Rival>> {
        let mut by_cell: HashMap<Cell, Vec<Rival>> = HashMap::default();
        for ((arc, &ply), &share) in self.arcs.iter().zip(plies).zip(shares) {
            let Record { cell, is_named } = arc.records[copy];
            if cell == Cell::Ended {
                continue;
            }
            let rivals = by_cell.entry(cell).or_default();
            match rivals.iter_mut().find(|known| known.is_like(ply, is_named)) {
                Some(known) => known.share += share,
                None => rivals.push(Rival { ply, is_named, share }),
            }
        }
        for rivals in by_cell.values_mut() {
            rivals.sort_by(|a, b| b.share.total_cmp(&a.share));
        }
        by_cell
    }

    /// The cost of getting to each node, with the ways to it joined by `join`.
    fn forward(&self, join: fn(f64, f64) -> f64) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.nodes as usize];
        costs[0] = 0.0;
        for arc in &self.arcs {
            costs[arc.to as usize] = join(costs[arc.to as usize], costs[arc.from as usize] + arc.cost());
        }
        costs
    }

    /// The cost of getting from each node to an end.
    fn backward(&self, join: fn(f64, f64) -> f64) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.nodes as usize];
        for &(node, cost) in &self.endings {
            costs[node as usize] = cost.into();
        }
        for arc in self.arcs.iter().rev() {
            costs[arc.from as usize] = join(costs[arc.from as usize], costs[arc.to as usize] + arc.cost());
        }
        costs
    }

    /// Drops the arcs of no likely game, and sorts the others by where they start.
    fn trim(&mut self) {
        let (to_node, from_node) = (self.forward(f64::min), self.backward(f64::min));
        let most = from_node[0] + f64::from(NEGLIGIBLE);
        self.arcs.retain(|arc| to_node[arc.from as usize] + arc.cost() + from_node[arc.to as usize] <= most);
        self.arcs.sort_by_key(|arc| arc.from);
    }

    /// Each arc's move as it would be written.
    fn replay(&self) -> Vec<Ply> {
        let mut boards: HashMap<u32, Position> = [(0, self.start)].into_iter().collect();
        let mut plies = Vec::with_capacity(self.arcs.len());
        for arcs in self.arcs.chunk_by(|a, b| a.from == b.from) {
            // Rounding can keep an arc and drop those that lead to it. It then has no share.
            let Some(before) = boards.remove(&arcs[0].from) else {
                plies.extend(arcs.iter().map(|arc| Ply::from_bits(arc.played.bits())));
                continue;
            };
            for arc in arcs {
                let after = boards.entry(arc.to).or_insert_with(|| before.after(arc.played));
                plies.push(Ply::new(&before, arc.played, after));
            }
        }
        plies
    }

    /// The cheapest game, and the cost of ending there.
    fn likeliest(&self, plies: &[Ply]) -> (Vec<Turn>, f32) {
        let from_node = self.backward(f64::min);
        let (mut turns, mut node, mut before) = (Vec::new(), 0, self.start);
        for (arc, &ply) in self.arcs.iter().zip(plies) {
            if arc.from == node && from_node[arc.to as usize] + arc.cost() == from_node[node as usize] {
                turns.push(Turn { before, ply, records: arc.records, fit: arc.fit, share: 0.0 });
                before.play(arc.played);
                node = arc.to;
            }
        }
        (turns, from_node[node as usize] as f32)
    }
}

/// The cost of one thing or another.
fn either(first: f64, second: f64) -> f64 {
    let (less, more) = (first.min(second), first.max(second));
    if more.is_finite() { less - (less - more).exp().ln_1p() } else { less }
}

impl Turn {
    pub fn is_unwritten(&self) -> bool {
        self.records.iter().all(|record| matches!(record.cell, Cell::Empty(_) | Cell::Ended))
    }

    /// Whether some copy has the move as it was.
    pub fn is_named(&self) -> bool {
        self.records.iter().any(|record| record.is_named)
    }
}

impl Rival {
    /// Whether they call for the same text, in whatever position.
    fn is_like(&self, ply: Ply, is_named: bool) -> bool {
        let shown = |ply: Ply| {
            let (played, (file, rank)) = (ply.played(), ply.hints());
            let origin = (file.then(|| played.from().file()), rank.then(|| played.from().rank()));
            (played.role(), origin, played.to(), played.promotion(), played.wing())
        };
        self.is_named == is_named && (is_named || shown(self.ply) == shown(ply))
    }
}

impl Reading {
    /// The likelier of two searches' readings. Where they differ, the other takes its share of the probability.
    pub fn or(self, other: Self) -> Self {
        let is_ours = self.is_whole && (!other.is_whole || self.cost < other.cost);
        let (mut kept, other) = if is_ours { (self, other) } else { (other, self) };
        let share = 1.0 / (1.0 + (kept.cost - other.cost).exp());
        let is_shared =
            |turn: &Turn| other.turns.iter().any(|theirs| (theirs.records, theirs.ply) == (turn.records, turn.ply));
        for turn in kept.turns.iter_mut().filter(|turn| other.is_whole && !is_shared(turn)) {
            turn.share *= share;
            for rival in kept.rivals[0].get_mut(&turn.records[0].cell).into_iter().flatten() {
                rival.share *= share;
            }
        }
        kept
    }

    /// Gives up after so many plies.
    pub fn cut(&mut self, plies: usize) {
        self.last = self.turns.get(plies).map_or(self.last, |turn| turn.before);
        self.turns.truncate(plies);
        self.is_whole = false;
    }

    pub fn rivals(&self, copy: usize, cell: Cell) -> &[Rival] {
        self.rivals[copy].get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The probability that a copy's cell stands for the move that the likeliest game has there.
    pub fn share(&self, copy: usize, turn: &Turn) -> f32 {
        let Record { cell, is_named } = turn.records[copy];
        let rival = self.rivals(copy, cell).iter().find(|rival| rival.is_like(turn.ply, is_named));
        rival.map_or(0.0, |rival| rival.share.min(1.0))
    }

    /// The probability that an entry stands for no move.
    pub fn share_of_none(&self, copy: usize, entry: u16) -> f32 {
        let cells = [Cell::Entry(entry), Cell::Parted(entry), Cell::Parted(entry.wrapping_sub(1))];
        1.0 - cells.iter().flat_map(|&cell| self.rivals(copy, cell)).map(|rival| rival.share).sum::<f32>().min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_that_meet_again_share_the_probability_by_their_costs() {
        let first_moves = Position::START.legal_moves();
        let mut lattice = Lattice::new(Position::START);
        let to = lattice.add_node();
        let records = [Cell::Entry(0), Cell::Ended].map(|cell| Record { cell, is_named: false });
        for (played, fit) in [(first_moves[0], 3f32.ln()), (first_moves[1], 0.0), (first_moves[2], 30.0)] {
            lattice.add(Arc { from: 0, to, played, records, fit, sense: 1.0 });
        }
        lattice.end(to, 0.0);
        let reading = lattice.read();
        assert_eq!(reading.turns[0].ply.played(), first_moves[1]);
        let percents: Vec<f32> =
            reading.rivals(0, Cell::Entry(0)).iter().map(|it| (100.0 * it.share).round()).collect();
        assert_eq!(percents, [75.0, 25.0]);
    }
}
