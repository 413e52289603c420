//! Replays a wave: sorts its lines by length and plays them in batches, or else one by one.

use super::batch::{BATCH, Batch, Rows};
use super::code;
use super::kernel::Kernel;
use super::memory::Aligned;
use super::scalar;
use super::wave::{LONGEST, Line, Wave};
use crate::rules::{Ply, Position};

/// A line of legal moves whose marks are true.
pub(super) struct Finish<'a> {
    pub start: &'a Position,
    pub last: &'a Position,
    pub mate: bool,
    /// They have no meaning, unless the line is recorded or `may_overrun`.
    pub plies: &'a [Ply],
    /// The game may have ended early, by a repetition, a move count or a dead position.
    pub may_overrun: bool,
}

/// Whoever has lines replayed.
pub(super) trait Referee {
    /// Only main lines end a game, and so only they need their last position.
    const IS_MAIN: bool;

    fn wants(&self, line: &Line) -> bool;
    fn accept(&mut self, line: &Line, finish: Finish);
    fn refuse(&mut self, line: &Line);
}

#[derive(Default)]
pub(super) struct Lanes {
    signatures: Aligned<u64>,
    plies: Aligned<u64>,
    order: Order,
    /// The lines that are replayed one by one.
    alone: Vec<u32>,
}

impl Lanes {
    /// Fills in the starts of the next wave.
    pub fn replay<K: Kernel, R: Referee>(
        &mut self,
        cpu: K,
        wave: &mut Wave,
        forks: &mut Vec<Position>,
        referee: &mut R,
    ) {
        let Wave { lines, starts, codes, plies, .. } = wave;
        forks.resize(forks.len().max(wave.forks as usize), Position::EMPTY);
        plies.resize(codes.len(), Ply::from_bits(0));
        let setup = |line: &Line| (line.start > 0 || !R::IS_MAIN).then(|| &starts[line.start as usize]);
        for (line, index) in lines.iter().zip(0..).filter(|(line, _)| referee.wants(line)) {
            let rows = line.length as usize + setup(line).map_or(0, |start| start.turn as usize);
            if rows <= LONGEST && setup(line).is_none_or(Position::castles_classically) {
                self.order.add(index, rows);
            } else {
                self.alone.push(index);
            }
        }
        for members in self.order.longest_first().chunks(BATCH) {
            let members = || members.iter().map(|&index| (index, &lines[index as usize])).enumerate();
            let mut batch = Batch::new(rows(&mut self.signatures), rows(&mut self.plies));
            for (column, (_, line)) in members() {
                batch.place(column, line, codes, setup(line));
            }
            cpu.run(
                #[inline(always)]
                || batch.play::<K::Lane>(cpu, forks),
            );
            cpu.run(
                #[inline(always)]
                || {
                    for (column, (index, line)) in members() {
                        if finish(&batch, column, line, &starts[line.start as usize], &mut plies[line.codes()], referee)
                            .is_none()
                        {
                            self.alone.push(index);
                        }
                    }
                },
            );
        }
        cpu.run(
            #[inline(always)]
            || {
                for line in self.alone.drain(..).map(|index| &lines[index as usize]) {
                    let (start, plies) = (&starts[line.start as usize], &mut plies[line.codes()]);
                    let last =
                        scalar::replay(start, &codes[line.codes()], plies, &mut forks[line.first_fork as usize..]);
                    let has_pass = R::IS_MAIN && codes[line.codes()].iter().any(|&code| code::is_pass(code));
                    match last
                        .map(|last| (last, last.is_checkmate()))
                        .filter(|&(_, mate)| (mate || !line.says_mate) && !has_pass)
                    {
                        Some((last, mate)) => {
                            referee.accept(line, Finish { start, last: &last, mate, plies, may_overrun: true })
                        }
                        None => referee.refuse(line),
                    }
                }
            },
        );
    }
}

/// `None` if the line has to be replayed alone, as where judging the end takes plies that were not recorded.
#[inline(always)]
fn finish<R: Referee>(
    batch: &Batch,
    column: usize,
    line: &Line,
    start: &Position,
    plies: &mut [Ply],
    referee: &mut R,
) -> Option<()> {
    if batch.is_crowded(column) {
        return None;
    }
    if batch.doubts(column) {
        // A variation may hold a pass, but a main line has a fault.
        return R::IS_MAIN.then(|| referee.refuse(line));
    }
    if !(R::IS_MAIN || line.is_recorded || line.says_mate) {
        return Some(());
    }
    let last = batch.last(column);
    let (mate, may_overrun) = (last.is_checkmate_inline(), R::IS_MAIN && batch.may_overrun(column, &last));
    if line.says_mate && !mate || may_overrun && !line.is_recorded {
        return None;
    }
    if line.is_recorded {
        batch.copy_plies(column, plies);
        if let Some(ply) = plies.last_mut() {
            *ply = ply.mating(mate);
        }
    }
    referee.accept(line, Finish { start, last: &last, mate, plies, may_overrun });
    Some(())
}

fn rows(memory: &mut Aligned<u64>) -> &mut Rows {
    &mut memory.items(size_of::<Rows>() / 8).as_chunks_mut().0.as_chunks_mut().0[0]
}

/// A counting sort, which has no comparisons to mispredict.
#[derive(Default)]
struct Order {
    /// Each line's index and its rows.
    added: Vec<(u32, u16)>,
    sorted: Vec<u32>,
}

impl Order {
    #[inline(always)]
    fn add(&mut self, index: u32, rows: usize) {
        self.added.push((index, rows as u16));
    }

    /// Takes all that have been added.
    fn longest_first(&mut self) -> &[u32] {
        let mut places = [0u32; LONGEST + 1];
        for &(_, rows) in &self.added {
            places[usize::from(rows)] += 1;
        }
        let mut longer = 0;
        for place in places.iter_mut().rev() {
            longer += std::mem::replace(place, longer);
        }
        self.sorted.resize(self.added.len(), 0);
        for (index, rows) in self.added.drain(..) {
            self.sorted[places[usize::from(rows)] as usize] = index;
            places[usize::from(rows)] += 1;
        }
        &self.sorted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_sorted_from_the_longest_and_then_forgotten() {
        let mut order = Order::default();
        for (index, rows) in [(0, 3), (1, LONGEST), (2, 0), (3, 3)] {
            order.add(index, rows);
        }
        assert_eq!(order.longest_first(), [1, 0, 3, 2]);
        assert!(order.longest_first().is_empty());
    }
}
