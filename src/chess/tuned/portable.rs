//! The portable twin of the vector kernels, in safe code for any CPU.

use super::kernel::{Block, ByteSet, Kernel, Lane, Numbers, PART, operators};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    type Block = Bytes;
    type Numbers = One;
    type Lane = Sixteen;
    const HAS_VECTORS: bool = false;

    #[inline(always)]
    fn lane(self) -> Sixteen {
        Sixteen(0, self)
    }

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
    fn among(self, set: ByteSet) -> u64 {
        self.mask(self, |byte, _| set.has(byte))
    }

    #[inline(always)]
    fn at_least(self, byte: u8) -> Self {
        Self(self.0.map(|own| own.max(byte)))
    }
}

/// A single number.
#[derive(Clone, Copy)]
pub(super) struct One(pub u64, Portable);

operators!(One, u64, |a, b|
    BitAnd bitand => a & b,
    BitOr bitor => a | b,
    BitXor bitxor => a ^ b,
    Add add => a.wrapping_add(b),
    Sub sub => a.wrapping_sub(b);
    |count|
    Shl shl => a << count,
    Shr shr => a >> count,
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

impl Numbers for One {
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
    fn store_halves(self, out: &mut [u32]) {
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
    fn gather_pairs<'a>(_: Portable, pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self) {
        (Self::new(pair(0)[0]), Self::new(pair(0)[1]))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self::truth(self.0 == 0)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    fn bytes_among(self, set: ByteSet) -> Self {
        Self::new(u64::from_le_bytes(self.0.to_le_bytes().map(|byte| u8::from(set.has(byte)).wrapping_neg())))
    }
}

/// The bytes of one wide number. It is too slow for the replay, and serves as the standard for the other lanes.
#[derive(Clone, Copy)]
pub(super) struct Sixteen(u128, Portable);

#[inline(always)]
const fn each(byte: u8) -> u128 {
    u128::from_le_bytes([byte; PART])
}

/// Sums are taken without these bits, so that no byte carries into the next.
const TOPS: u128 = each(0x80);

operators!(Sixteen, u8, |a, b|
    BitAnd bitand => a & b,
    BitOr bitor => a | b,
    BitXor bitxor => a ^ b,
    Add add => ((a & !TOPS) + (b & !TOPS)) ^ (a ^ b) & TOPS,
    Sub sub => ((a | TOPS) - (b & !TOPS)) ^ (a ^ !b) & TOPS;
    |count|
    Shl shl => a << count & each(0xFF << count),
    Shr shr => a >> count & each(0xFF >> count),
);

impl Lane for Sixteen {
    const WIDTH: usize = PART;

    #[inline(always)]
    fn filled(self, value: u8) -> Self {
        Self(each(value), self.1)
    }

    #[inline(always)]
    fn joined(self, part: impl Fn(usize) -> [u8; PART]) -> Self {
        Self(u128::from_le_bytes(part(0)), self.1)
    }

    #[inline(always)]
    fn part(self, _: usize) -> [u8; PART] {
        self.0.to_le_bytes()
    }

    fn interleaved(self, other: Self) -> [Self; 2] {
        let both = [self.part(0), other.part(0)];
        [0, PART / 2].map(|half| self.joined(|_| std::array::from_fn(|lane| both[lane % 2][half + lane / 2])))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        let differences = self.0 ^ other.0;
        let tops = !(((differences & !TOPS) + !TOPS) | differences) & TOPS;
        Self(tops | (tops - (tops >> 7)), self.1)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != 0
    }

    fn bits(self) -> u32 {
        self.part(0).into_iter().rfold(0, |bits, truth| bits << 1 | u32::from(truth & 1))
    }

    fn look_up(self, table: [u8; 16]) -> Self {
        self.joined(|_| self.part(0).map(|index| table[usize::from(index % 16)]))
    }
}
