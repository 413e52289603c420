//! The portable twin of the vector kernels, in safe code for any CPU.

use super::kernel::Block;

#[derive(Clone, Copy)]
pub(super) struct Bytes([u8; 64]);

impl Bytes {
    /// The compiler turns the first loop into whatever byte comparisons the CPU has.
    #[inline(always)]
    fn mask(self, test: impl Fn(u8) -> bool) -> u64 {
        let flags = self.0.map(|byte| u8::from(test(byte)));
        let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        flags.as_chunks().0.iter().enumerate().fold(0, |mask, (index, eight)| mask | gather(eight) << (8 * index))
    }
}

impl Block for Bytes {
    #[inline(always)]
    fn load(bytes: &[u8; 64]) -> Self {
        Self(*bytes)
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        self.mask(|other| other == byte)
    }

    #[inline(always)]
    fn at_most(self, byte: u8) -> u64 {
        self.mask(|other| other <= byte)
    }

    #[inline(always)]
    fn store_only(self, mask: u64, out: &mut [u8; 64]) {
        for ((out, eight), bits) in out.as_chunks_mut().0.iter_mut().zip(self.0.as_chunks().0).zip(mask.to_le_bytes()) {
            let spread = u64::from(bits).wrapping_mul(0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            let kept = ((spread + 0x7F7F_7F7F_7F7F_7F7F) >> 7 & 0x0101_0101_0101_0101) * 0xFF;
            *out = (u64::from_le_bytes(*eight) & kept).to_le_bytes();
        }
    }
}
