//! The portable twin of the vector kernels, in safe code for any CPU.

use super::kernel::{Block, Kernel, Lane, lane_operators};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    type Block = Bytes;
    type Lane = One;

    #[inline(never)]
    fn run<R>(self, stage: impl FnOnce() -> R) -> R {
        stage()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bytes([u8; 64]);

impl Bytes {
    /// The compiler turns the loop into whatever byte comparisons the CPU has.
    #[inline(always)]
    fn mask(mut self, other: Self, test: impl Fn(u8, u8) -> bool) -> u64 {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours = u8::from(test(*ours, theirs)));
        let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        self.0.as_chunks().0.iter().enumerate().fold(0, |mask, (index, eight)| mask | gather(eight) << (8 * index))
    }
}

impl Block for Bytes {
    #[inline(always)]
    fn load(bytes: &[u8; 64]) -> Self {
        Self(*bytes)
    }

    #[inline(always)]
    fn all(byte: u8) -> Self {
        Self([byte; 64])
    }

    #[inline(always)]
    fn same(self, other: Self) -> u64 {
        self.mask(other, |ours, theirs| ours == theirs)
    }

    #[inline(always)]
    fn at_most(self, byte: u8) -> u64 {
        self.mask(Self::all(byte), |ours, most| ours <= most)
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

/// A single lane.
#[derive(Clone, Copy)]
pub(super) struct One(pub u64);

lane_operators!(One, |a, b|
    BitAnd bitand => a & b,
    BitOr bitor => a | b,
    BitXor bitxor => a ^ b,
    Add add => a.wrapping_add(b),
    Sub sub => a.wrapping_sub(b),
    Shl shl => a.wrapping_shl(b as u32),
    Shr shr => a.wrapping_shr(b as u32),
);

impl One {
    #[inline(always)]
    fn truth(holds: bool) -> Self {
        Self(u64::from(holds).wrapping_neg())
    }
}

impl Lane for One {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn all(value: u64) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn load(values: &[u64]) -> Self {
        Self(values[0])
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        out[0] = self.0;
    }

    #[inline(always)]
    fn widen(values: &[u32]) -> Self {
        Self(values[0].into())
    }

    #[inline(always)]
    fn store_some(self, _: u8, out: &mut [u32]) {
        out[0] = self.0 as u32;
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        self.0 as u8 & 1
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self(u64::from(self.0 as u32) * u64::from(factor))
    }

    #[inline(always)]
    fn gather(number: impl Fn(usize) -> u64) -> Self {
        Self(number(0))
    }

    #[inline(always)]
    fn gather_pairs<'a>(pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self) {
        (Self(pair(0)[0]), Self(pair(0)[1]))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self::truth(self.0 == 0)
    }

    #[inline(always)]
    fn above(self, other: Self) -> Self {
        Self::truth(self.0 > other.0)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    fn has(self, flag: u32) -> Self {
        Self::truth(self.0 & u64::from(flag) != 0)
    }

    #[inline(always)]
    fn highest(self, _: u64) -> Self {
        Self(self.0 & 1 << (self.0 | 1).ilog2())
    }
}
