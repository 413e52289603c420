//! Replays a wave: sorts its lines by length and plays them in batches, or else one by one.

mod attacks;
mod batch;
mod boards;
mod fitting;
mod play;
mod played;
mod rays;
mod reach;
mod recurrence;
mod scalar;
mod squares;
pub(super) mod start;
mod transpose;
mod written;

use batch::{Batch, Record};
use start::Start;

use super::code;
use super::kernel::{Kernel, Lane};
use super::memory::Aligned;
use super::wave::{LONGEST, Line, Wave};
use crate::chess::rules::{Ply, Position};

/// A line of legal moves whose marks are true.
pub(super) struct Finish<'a> {
    pub start: &'a Start,
    pub last: &'a Position,
    pub mate: bool,
    /// The line's plies. They have no meaning, unless the line is recorded or `may_overrun`.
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
    record: Aligned<u8>,
    order: Order,
    /// The lines that are replayed one by one.
    alone: Vec<u32>,
}

impl Lanes {
    /// Fills in the starts of the next wave.
    pub fn replay<K: Kernel, R: Referee>(&mut self, cpu: K, wave: &mut Wave, forks: &mut Vec<Start>, referee: &mut R) {
        let Wave { lines, starts, codes, plies, .. } = wave;
        forks.resize(forks.len().max(wave.forks as usize), Start::USUAL);
        plies.resize(codes.len(), Ply::from_bits(0));
        let setup = |line: &Line| (line.start > 0 || !R::IS_MAIN).then(|| &starts[line.start as usize]);
        for (line, index) in lines.iter().zip(0..).filter(|(line, _)| referee.wants(line)) {
            if K::HAS_VECTORS && batch::can_hold(line, setup(line)) {
                self.order.add(index, line.length as usize);
            } else {
                self.alone.push(index);
            }
        }
        for members in self.order.longest_first().chunks(K::Lane::WIDTH) {
            let members = || members.iter().map(|&index| (index, &lines[index as usize])).enumerate();
            let mut batch = Batch::new(record(&mut self.record));
            for (lane, (_, line)) in members() {
                batch.place(lane, line, codes, setup(line));
            }
            play(cpu, &mut batch, forks);
            cpu.run(
                #[inline(always)]
                || {
                    for (lane, (index, line)) in members() {
                        let (start, plies) = (&starts[line.start as usize], &mut plies[line.codes()]);
                        if finish(&batch, lane, line, &codes[line.codes()], start, plies, referee).is_none() {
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
                    let last = scalar::replay(
                        &start.position(),
                        &codes[line.codes()],
                        plies,
                        &mut forks[line.first_fork as usize..],
                    );
                    let has_pass = R::IS_MAIN && codes[line.codes()].iter().any(|&code| code::is_pass(code));
                    let is_mark_true = !line.says_mate || plies.last().is_some_and(|ply| ply.gives_mate());
                    match last.filter(|_| is_mark_true && !has_pass) {
                        Some(last) => {
                            let mate = last.is_checkmate();
                            referee.accept(line, Finish { start, last: &last, mate, plies, may_overrun: true })
                        }
                        None => referee.refuse(line),
                    }
                }
            },
        );
    }
}

fn play<K: Kernel>(cpu: K, batch: &mut Batch, forks: &mut [Start]) {
    match batch.is_recorded {
        true => cpu.run(
            #[inline(always)]
            || batch.play::<_, true>(cpu.lane(), forks),
        ),
        false => cpu.run(
            #[inline(always)]
            || batch.play::<_, false>(cpu.lane(), forks),
        ),
    }
}

/// `None` if the line has to be replayed alone, as where judging the end takes plies that were not recorded.
#[inline(always)]
fn finish<R: Referee>(
    batch: &Batch,
    lane: usize,
    line: &Line,
    codes: &[u32],
    start: &Start,
    plies: &mut [Ply],
    referee: &mut R,
) -> Option<()> {
    if batch.is_crowded(lane) {
        return None;
    }
    if batch.doubts(lane) {
        // A variation may hold a pass, and any line a move by its squares alone.
        let has_fault = R::IS_MAIN && !codes.iter().any(|&code| code::is_by_squares(code));
        return has_fault.then(|| referee.refuse(line));
    }
    if !(R::IS_MAIN || line.is_recorded || line.says_mate) {
        return Some(());
    }
    let last = batch.last(lane);
    let (mate, may_overrun) = (last.is_checkmate_inline(), R::IS_MAIN && batch.may_overrun(lane, &last));
    if line.says_mate && !mate || may_overrun && !line.is_recorded {
        return None;
    }
    if line.is_recorded {
        batch.copy_plies(lane, plies);
        if let Some(ply) = plies.last_mut() {
            *ply = ply.mating(mate);
        }
    }
    referee.accept(line, Finish { start, last: &last, mate, plies, may_overrun });
    Some(())
}

fn record(memory: &mut Aligned<u8>) -> &mut Record {
    &mut memory.items(size_of::<Record>()).as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0[0]
}

/// A counting sort, which has no comparisons to mispredict.
#[derive(Default)]
struct Order {
    /// Each line's index and its length.
    added: Vec<(u32, u16)>,
    sorted: Vec<u32>,
}

impl Order {
    #[inline(always)]
    fn add(&mut self, index: u32, length: usize) {
        self.added.push((index, length as u16));
    }

    /// Takes all that have been added.
    fn longest_first(&mut self) -> &[u32] {
        let mut places = [0u32; LONGEST + 1];
        for &(_, length) in &self.added {
            places[usize::from(length)] += 1;
        }
        let mut longer = 0;
        for place in places.iter_mut().rev() {
            longer += std::mem::replace(place, longer);
        }
        self.sorted.resize(self.added.len(), 0);
        for (index, length) in self.added.drain(..) {
            self.sorted[places[usize::from(length)] as usize] = index;
            places[usize::from(length)] += 1;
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
        for (index, length) in [(0, 3), (1, LONGEST), (2, 0), (3, 3)] {
            order.add(index, length);
        }
        assert_eq!(order.longest_first(), [1, 0, 3, 2]);
        assert!(order.longest_first().is_empty());
    }
}
