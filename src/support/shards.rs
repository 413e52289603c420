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
#[derive(Clone, Default)]
pub(crate) struct Shard<S> {
    slots: Vec<S>,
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
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The first slot from a hash's home on that is vacant or wanted.
    #[inline]
    fn seek(&mut self, hash: u32, is_wanted: impl Fn(S) -> bool) -> Option<&mut S> {
        let home = self.home(hash);
        let (before, after) = self.slots.split_at_mut(home);
        after.iter_mut().chain(before).find(|slot| slot.is_vacant() || is_wanted(**slot))
    }

    pub fn with_hash(&self, hash: u32) -> impl Iterator<Item = S> {
        let (before, after) = self.slots.split_at(self.home(hash));
        let run = after.iter().chain(before).copied().take_while(|entry| !entry.is_vacant());
        run.filter(move |entry| entry.hash() == hash)
    }

    #[inline]
    pub fn find_mut(&mut self, hash: u32, is_wanted: impl Fn(S) -> bool) -> Option<&mut S> {
        self.seek(hash, is_wanted).filter(|slot| !slot.is_vacant())
    }

    pub fn insert(&mut self, entry: S) {
        if self.used * 100 >= self.slots.len() * 87 {
            let slots = vec![S::default(); self.slots.len() * 9 / 8 + 8];
            for old in std::mem::replace(self, Self { slots, used: 0 }).slots.into_iter().filter(|old| !old.is_vacant())
            {
                self.insert(old);
            }
        }
        if let Some(slot) = self.seek(entry.hash(), |_| false) {
            *slot = entry;
            self.used += 1;
        }
    }
}
