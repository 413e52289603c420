//! Hash tables that waste little memory.

const SHARDS: usize = 256;

/// What a table holds. The default is a vacant slot.
pub(crate) trait Slot: Copy + Default {
    /// Evenly spread bits of its key.
    fn hash(self) -> u32;
    fn is_vacant(self) -> bool;
}

/// An open-addressed table that grows by an eighth, and so is always at least 77% full. A general hash table doubles,
/// which would break the bounds on the memory for each entry.
///
/// The entries stand in the order of their hashes, each at its home or as soon after it as there is room. So a search
/// ends at the first greater hash, however full the table is, and growing is one pass that moves the entries apart.
#[derive(Clone, Default)]
pub(crate) struct Shard<S> {
    /// Entries of the last homes may stand beyond them.
    slots: Vec<S>,
    homes: usize,
    used: usize,
}

/// A hash table in many parts, so that the growing of one needs little room.
#[derive(Default)]
pub(crate) struct Shards<S>(Vec<Shard<S>>);

impl<S: Slot> Shards<S> {
    /// Picks a shard. The bits must be others of the key than those that [`Slot::hash`] gives.
    pub fn pick(&mut self, bits: u32) -> &mut Shard<S> {
        self.0.resize_with(SHARDS, Shard::default);
        &mut self.0[bits as usize % SHARDS]
    }

    pub fn get(&self, bits: u32) -> Option<&Shard<S>> {
        self.0.get(bits as usize % SHARDS)
    }
}

impl<S: Slot> Shard<S> {
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.homes as u64) >> 32) as usize
    }

    /// Where the entries with a hash start, or would start.
    #[inline]
    fn place(&self, hash: u32) -> usize {
        let home = self.home(hash);
        home + self.slots[home..].iter().take_while(|slot| !slot.is_vacant() && slot.hash() < hash).count()
    }

    /// Has the CPU fetch a hash's part of the table. Several fetches in a row overlap, while searches would wait in turn.
    #[inline]
    pub fn prefetch(&self, hash: u32) {
        std::hint::black_box(self.slots.get(self.home(hash)).map(|slot| slot.hash()));
    }

    /// The entries with a hash, the earliest first.
    #[inline]
    pub fn with_hash(&self, hash: u32) -> impl Iterator<Item = S> {
        self.run(self.place(hash), hash)
    }

    /// The slots, of which some are vacant. Entries with one hash stand together.
    pub fn slots(&self) -> &[S] {
        &self.slots
    }

    /// The entries with a hash, from its place on.
    #[inline]
    fn run(&self, place: usize, hash: u32) -> impl Iterator<Item = S> {
        self.slots[place..].iter().copied().take_while(move |slot| slot.hash() == hash && !slot.is_vacant())
    }

    /// The place among [`Shard::slots`] of the first entry with a hash that is wanted.
    #[inline]
    pub fn position(&self, hash: u32, is_wanted: impl Fn(S) -> bool) -> Option<usize> {
        let place = self.place(hash);
        Some(place + self.run(place, hash).position(is_wanted)?)
    }

    #[inline]
    pub fn find_mut(&mut self, hash: u32, is_wanted: impl Fn(S) -> bool) -> Option<&mut S> {
        self.position(hash, is_wanted).map(|place| &mut self.slots[place])
    }

    pub fn insert(&mut self, mut entry: S) {
        if self.used * 100 >= self.homes * 87 {
            self.grow();
        }
        self.used += 1;
        let first = self.place(entry.hash());
        let place = first + self.run(first, entry.hash()).count();
        for slot in &mut self.slots[place..] {
            std::mem::swap(slot, &mut entry);
            if entry.is_vacant() {
                return;
            }
        }
        self.slots.reserve_exact(1);
        self.slots.push(entry);
    }

    /// Adds many entries in one pass, which costs less than inserting them one by one once they are a tenth of all.
    /// They are best in the order of their hashes.
    pub fn extend(&mut self, entries: &[S]) {
        if entries.is_empty() {
            return;
        }
        self.used += entries.len();
        let mut all = std::mem::take(&mut self.slots);
        all.retain(|slot| !slot.is_vacant());
        all.extend_from_slice(entries);
        all.sort_by_key(|entry| entry.hash());
        self.homes = self.used * 100 / 85 + 8;
        let end = all.iter().fold(0, |next: usize, entry| next.max(self.home(entry.hash())) + 1);
        self.spread(&all, end.saturating_sub(self.homes));
    }

    fn grow(&mut self) {
        let beyond_homes = self.slots.len() - self.homes;
        self.homes = self.homes * 9 / 8 + 8;
        let all = std::mem::take(&mut self.slots);
        self.spread(&all, beyond_homes);
    }

    /// Puts entries that are in order at their homes. At most so many will stand beyond those.
    fn spread(&mut self, entries: &[S], beyond_homes: usize) {
        // The spare slot at the end may take a vacant one's default.
        self.slots = vec![S::default(); self.homes + beyond_homes + 1];
        let mut next = 0;
        for &entry in entries {
            let place = if entry.is_vacant() { next } else { next.max(self.home(entry.hash())) };
            self.slots[place] = entry;
            next = place + usize::from(!entry.is_vacant());
        }
        self.slots.truncate(next.max(self.homes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A hash, and a number from 1.
    impl Slot for (u32, u32) {
        fn hash(self) -> u32 {
            self.0
        }

        fn is_vacant(self) -> bool {
            self.1 == 0
        }
    }

    #[test]
    fn every_entry_is_found_however_the_hashes_crowd() {
        let mut rng = fastrand::Rng::with_seed(1);
        for hashes in [0..=u32::MAX, 0..=9, u32::MAX - 9..=u32::MAX, u32::MAX / 10 * 9..=u32::MAX] {
            let entries: Vec<(u32, u32)> = (1..2000).map(|number| (rng.u32(hashes.clone()), number)).collect();
            let mut shard = Shard::default();
            for (singly, together) in entries.chunks(700).map(|some| some.split_at(300)) {
                singly.iter().for_each(|&entry| shard.insert(entry));
                shard.extend(together);
            }
            for &entry in &entries {
                assert!(shard.with_hash(entry.0).eq(entries.iter().copied().filter(|other| other.0 == entry.0)));
                assert_eq!(shard.find_mut(entry.0, |other| other == entry).copied(), Some(entry));
            }
        }
    }
}
