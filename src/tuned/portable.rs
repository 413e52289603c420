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
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            *ours = u8::from(test(*ours, theirs));
        }
        let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        self.0.as_chunks().0.iter().enumerate().fold(0, |mask, (index, eight)| mask | gather(eight) << (8 * index))
    }
}

impl Block for Bytes {
    type Cpu = Portable;

    #[inline(always)]
    fn load(_: Portable, bytes: &[u8; 64]) -> Self {
        Self(*bytes)
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        self.same(Self([byte; 64]))
    }

    #[inline(always)]
    fn same(self, other: Self) -> u64 {
        self.mask(other, |ours, theirs| ours == theirs)
    }

    #[inline(always)]
    fn at_most(self, byte: u8) -> u64 {
        self.mask(Self([byte; 64]), |ours, most| ours <= most)
    }
}

/// A single lane.
#[derive(Clone, Copy)]
pub(super) struct One(pub u64, Portable);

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
    pub fn new(number: u64) -> Self {
        Self(number, Portable)
    }

    #[inline(always)]
    fn truth(holds: bool) -> Self {
        Self::new(u64::from(holds).wrapping_neg())
    }
}

impl Lane for One {
    type Cpu = Portable;
    const WIDTH: usize = 1;

    #[inline(always)]
    fn cpu(self) -> Portable {
        self.1
    }

    #[inline(always)]
    fn all(_: Portable, value: u64) -> Self {
        Self::new(value)
    }

    #[inline(always)]
    fn load(_: Portable, values: &[u64]) -> Self {
        Self::new(values[0])
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        out[0] = self.0;
    }

    #[inline(always)]
    fn widen(_: Portable, values: &[u32]) -> Self {
        Self::new(values[0].into())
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
        Self::new(u64::from(self.0 as u32) * u64::from(factor))
    }

    #[inline(always)]
    fn gather(_: Portable, number: impl Fn(usize) -> u64) -> Self {
        Self::new(number(0))
    }

    #[inline(always)]
    fn gather_pairs<'a>(_: Portable, pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self) {
        (Self::new(pair(0)[0]), Self::new(pair(0)[1]))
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
    fn highest(self) -> Self {
        Self::new(self.0 & 1 << (self.0 | 1).ilog2())
    }

    #[inline(always)]
    fn square(self) -> Self {
        Self::new(self.0.trailing_zeros().into())
    }

    #[inline(always)]
    fn flipped(self) -> Self {
        Self::new(self.0.swap_bytes())
    }

    #[inline(always)]
    fn spread(self, byte: u8) -> Self {
        Self::new(u64::from_le_bytes([(self.0 >> (8 * byte)) as u8; 8]))
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self::new(u64::from_le_bytes(
            self.0.to_le_bytes().map(|byte| table[usize::from(byte & 15)] * u8::from(byte < 128)),
        ))
    }

    #[inline(always)]
    fn single(self) -> Option<u64> {
        Some(self.0)
    }
}
