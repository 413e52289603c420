//! The results among some players, in memory that grows with the pairs and not with the games.

use foldhash::HashMap;

/// A game between two players, by their numbers.
#[derive(Clone, Copy)]
pub(crate) struct Contest {
    pub white: u32,
    pub black: u32,
    /// White's: 0, 1 or 2.
    pub half_points: u8,
}

/// For each White and Black, White's losses, draws and wins.
#[derive(Default)]
pub(crate) struct Pool(pub(super) HashMap<[u32; 2], [u32; 3]>);

/// All games with one White and one Black.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub players: [u32; 2],
    pub games: f64,
    pub draws: f64,
    /// White's.
    pub points: f64,
}

impl Pool {
    #[inline]
    pub fn add(&mut self, Contest { white, black, half_points }: Contest) {
        self.0.entry([white, black]).or_default()[usize::from(half_points)] += 1;
    }

    pub fn absorb(&mut self, other: Self) {
        for (players, counts) in other.0 {
            let ours = self.0.entry(players).or_default();
            *ours = std::array::from_fn(|result| ours[result] + counts[result]);
        }
    }

    /// The pairings in a fixed order, so that sums of floats repeat.
    pub(super) fn into_pairings(self) -> Vec<Pairing> {
        let mut pairs: Vec<([u32; 2], [u32; 3])> = self.0.into_iter().collect();
        pairs.sort_unstable_by_key(|&([white, black], _)| u64::from(white) << 32 | u64::from(black));
        let pairing = |(players, counts): ([u32; 2], [u32; 3])| {
            let [losses, draws, wins] = counts.map(f64::from);
            Pairing { players, games: losses + draws + wins, draws, points: wins + draws / 2.0 }
        };
        pairs.into_iter().map(pairing).collect()
    }
}
