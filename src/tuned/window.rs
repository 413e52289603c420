//! Text in pieces of a fixed length, also where it ends.

use std::cell::OnceCell;

const LENGTH: usize = 64;

type Window = [u8; LENGTH];

/// A copy of a text's last bytes up to the middle, and `[` after them. It is made when first needed.
#[derive(Default)]
pub(super) struct Tail(OnceCell<[u8; 2 * LENGTH]>);

impl Tail {
    /// The bytes from `at` on, of a text that is the same in every call. `None` if `at` is past its end.
    #[inline(always)]
    pub fn window<'a>(&'a self, text: &'a [u8], at: usize) -> Option<&'a Window> {
        match text.get(at..at + LENGTH) {
            Some(bytes) => bytes.first_chunk(),
            None => self.padded(text, at),
        }
    }

    #[cold]
    #[inline(never)]
    fn padded(&self, text: &[u8], at: usize) -> Option<&Window> {
        let copy = self.0.get_or_init(|| {
            let (mut copy, last) = ([b'['; _], &text[text.len().saturating_sub(LENGTH)..]);
            copy[LENGTH - last.len()..LENGTH].copy_from_slice(last);
            copy
        });
        copy.get(LENGTH + at - text.len()..)?.first_chunk()
    }
}
