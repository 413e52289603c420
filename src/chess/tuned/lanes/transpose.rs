//! Between sixteen bytes of each game, and sixteen vectors with a byte of every game.

use super::squares::ranks;
use crate::chess::tuned::kernel::{Lane, PART};

/// The most lanes that a vector has. With 64, a block would have too few games of each length to fill them.
pub(super) const MOST_LANES: usize = 2 * PART;

/// Written out, so that the vectors can stay in registers.
macro_rules! sixteen {
    (|$index:ident| $value:expr) => {
        ranks!(|$index| $value; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
}

/// The vector of each lane's first byte, of its second, and so on.
#[inline(always)]
pub(super) fn gather<L: Lane>(any: L, bytes_of: impl Fn(usize) -> [u8; PART]) -> [L; PART] {
    transposed(sixteen!(|lane| any.joined(
        #[inline(always)]
        |part| bytes_of(PART * part + lane)
    )))
}

/// Hands each lane its bytes of the vectors.
#[inline(always)]
pub(super) fn scatter<L: Lane>(vectors: [L; PART], mut take: impl FnMut(usize, [u8; PART])) {
    for (lane, vector) in transposed(vectors).into_iter().enumerate() {
        for part in 0..L::WIDTH / PART {
            take(PART * part + lane, vector.part(part));
        }
    }
}

/// Each riffle rotates the bits of a byte's place by one, so that four exchange its vector's number with its lane's.
#[inline(always)]
fn transposed<L: Lane>(vectors: [L; PART]) -> [L; PART] {
    riffled(riffled(riffled(riffled(vectors))))
}

#[inline(always)]
fn riffled<L: Lane>(vectors: [L; PART]) -> [L; PART] {
    sixteen!(|index| vectors[index / 2].interleaved(vectors[PART / 2 + index / 2])[index % 2])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tuned::kernel::Kernel;
    use crate::chess::tuned::portable::Portable;

    #[test]
    fn each_lane_gets_back_the_bytes_that_were_gathered_from_it() {
        let bytes_of = |lane: usize| std::array::from_fn(|index| (PART * lane + index) as u8);
        let vectors = gather(Portable.lane(), bytes_of);
        assert_eq!(vectors[3].part(0)[..3], [3, 19, 35]);
        let mut scattered = Vec::new();
        scatter(vectors, |lane, bytes| scattered.push((lane, bytes)));
        assert_eq!(scattered, Vec::from_iter((0..PART).map(|lane| (lane, bytes_of(lane)))));
    }
}
