//! Large buffers. A vector that straddles two cache lines costs two accesses, so they start on one.

const LINE: usize = 64;

/// Zeros whose pages are not touched until they are used.
pub(crate) struct Aligned<T> {
    all: Vec<T>,
    /// The items before the first line.
    skipped: usize,
}

impl<T> Default for Aligned<T> {
    fn default() -> Self {
        Self { all: Vec::new(), skipped: 0 }
    }
}

impl<T: Clone + Default> Aligned<T> {
    /// Gives room for some items. They keep their values until more are asked for than ever before.
    #[inline(always)]
    pub fn items(&mut self, count: usize) -> &mut [T] {
        if self.all.len() < self.skipped + count {
            self.grow(count);
        }
        &mut self.all[self.skipped..self.skipped + count]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let spare = LINE / size_of::<T>();
        self.all = vec![T::default(); count + spare];
        self.skipped = self.all.as_ptr().align_offset(LINE).min(spare);
    }

    #[inline(always)]
    pub(super) fn array<const N: usize>(&mut self) -> &mut [T; N] {
        &mut self.items(N).as_chunks_mut().0[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_start_on_a_line_and_last_until_they_grow() {
        let mut numbers = Aligned::<u64>::default();
        numbers.items(100)[99] = 7;
        assert!(numbers.items(5).as_ptr().addr().is_multiple_of(LINE));
        assert_eq!(numbers.items(100)[99], 7);
        assert_eq!(numbers.items(1000)[99], 0);
    }
}
