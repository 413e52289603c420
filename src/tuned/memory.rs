//! Large buffers. A vector that straddles two cache lines costs two accesses, so they start on one.

const LINE: usize = 64;

/// Zeros whose pages are not touched until they are used.
pub(crate) struct Aligned<T>(Vec<T>);

impl<T> Default for Aligned<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + Default> Aligned<T> {
    /// So many items. They keep their values until more are asked for than ever before.
    #[inline(always)]
    pub fn items(&mut self, count: usize) -> &mut [T] {
        let spare = LINE / size_of::<T>();
        if self.0.len() < count + spare {
            self.0 = vec![T::default(); count + spare];
        }
        let skipped = self.0.as_ptr().align_offset(LINE).min(spare);
        &mut self.0[skipped..][..count]
    }

    #[inline(always)]
    pub(super) fn array<const N: usize>(&mut self) -> &mut [T; N] {
        &mut self.items(N).as_chunks_mut().0[0]
    }
}
