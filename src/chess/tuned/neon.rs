//! The NEON kernel.
//!
//! This file is compiled only for targets that are sure to have NEON, so an intrinsic is safe wherever its memory is in
//! bounds. Memory is cut to the vector's length before it is touched, and no access needs alignment.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::kernel::{Block, ByteSet, Kernel, Lane, Numbers, PART, operators};

/// Calls intrinsics that touch no memory.
macro_rules! in_registers {
    ($call:expr) => {
        // SAFETY: the target has NEON.
        unsafe { $call }
    };
}

#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Kernel for Neon {
    type Block = Bytes;
    type Numbers = Two;
    type Lane = Sixteen;

    #[inline(always)]
    fn lane(self) -> Sixteen {
        Sixteen(in_registers!(vdupq_n_u8(0)), self)
    }

    #[inline(never)]
    fn run<R>(self, stage: impl FnOnce() -> R) -> R {
        stage()
    }
}

/// A truth value for each byte.
#[inline(always)]
fn among(bytes: uint8x16_t, set: ByteSet) -> uint8x16_t {
    // SAFETY: the array has the 16 bytes that are read.
    let table = unsafe { vld1q_u8(set.0.as_ptr()) };
    in_registers!(vceqq_u8(vqtbl1q_u8(table, vandq_u8(bytes, vdupq_n_u8(15))), bytes))
}

/// A block dealt out in turn to four vectors, the order from which a mask takes the fewest steps.
#[derive(Clone, Copy)]
pub(super) struct Bytes([uint8x16_t; 4]);

impl Bytes {
    #[inline(always)]
    fn all(byte: u8) -> Self {
        Self([in_registers!(vdupq_n_u8(byte)); 4])
    }

    /// NEON has no instruction for it. Four neighbours' bits are shifted into both halves of a byte, and the middle
    /// of each two bytes is kept.
    #[inline(always)]
    fn mask(self, other: Self, test: impl Fn(uint8x16_t, uint8x16_t) -> uint8x16_t) -> u64 {
        let [first, second, third, fourth] = std::array::from_fn(|part| test(self.0[part], other.0[part]));
        let four = in_registers!(vsriq_n_u8::<2>(vsriq_n_u8::<1>(fourth, third), vsriq_n_u8::<1>(second, first)));
        let twice = in_registers!(vreinterpretq_u16_u8(vsriq_n_u8::<4>(four, four)));
        in_registers!(vget_lane_u64::<0>(vreinterpret_u64_u8(vshrn_n_u16::<4>(twice))))
    }
}

impl Block for Bytes {
    type Cpu = Neon;

    #[inline(always)]
    fn load(_: Neon, bytes: &[u8; 64]) -> Self {
        // SAFETY: the array has the 64 bytes that are read.
        let parts = unsafe { vld4q_u8(bytes.as_ptr()) };
        Self([parts.0, parts.1, parts.2, parts.3])
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        self.same(Self::all(byte))
    }

    #[inline(always)]
    fn same(self, other: Self) -> u64 {
        self.mask(other, |ours, theirs| in_registers!(vceqq_u8(ours, theirs)))
    }

    #[inline(always)]
    fn among(self, set: ByteSet) -> u64 {
        self.mask(self, |bytes, _| among(bytes, set))
    }

    #[inline(always)]
    fn at_least(self, byte: u8) -> Self {
        Self(self.0.map(|bytes| in_registers!(vmaxq_u8(bytes, vdupq_n_u8(byte)))))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Two(uint64x2_t, Neon);

operators!(Two, u64, |a, b|
    BitAnd bitand => in_registers!(vandq_u64(a, b)),
    BitOr bitor => in_registers!(vorrq_u64(a, b)),
    BitXor bitxor => in_registers!(veorq_u64(a, b)),
    Add add => in_registers!(vaddq_u64(a, b)),
    Sub sub => in_registers!(vsubq_u64(a, b));
    |count|
    Shl shl => in_registers!(vshlq_u64(a, vdupq_n_s64(count.into()))),
    Shr shr => in_registers!(vshlq_u64(a, vdupq_n_s64(-i64::from(count)))),
);

impl Two {
    #[inline(always)]
    fn new(vector: uint64x2_t) -> Self {
        Self(vector, Neon)
    }

    #[inline(always)]
    fn numbers(self) -> [u64; 2] {
        in_registers!([vgetq_lane_u64::<0>(self.0), vgetq_lane_u64::<1>(self.0)])
    }

    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        in_registers!(vreinterpretq_u8_u64(self.0))
    }

    #[inline(always)]
    fn from_bytes(bytes: uint8x16_t) -> Self {
        Self::new(in_registers!(vreinterpretq_u64_u8(bytes)))
    }
}

impl Numbers for Two {
    type Cpu = Neon;
    const WIDTH: usize = 2;

    #[inline(always)]
    fn cpu(self) -> Neon {
        self.1
    }

    #[inline(always)]
    fn all(_: Neon, value: u64) -> Self {
        Self::new(in_registers!(vdupq_n_u64(value)))
    }

    #[inline(always)]
    fn load(_: Neon, values: &[u64]) -> Self {
        // SAFETY: the slice is cut to the 16 bytes that are read.
        Self::new(unsafe { vld1q_u64(values[..2].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: the slice is cut to the 16 bytes that are written.
        unsafe { vst1q_u64(out[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn store_halves(self, out: &mut [u32]) {
        out[..2].copy_from_slice(&self.numbers().map(|number| number as u32));
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        let [first, second] = self.numbers();
        (first & 1 | second & 2) as u8
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self::new(in_registers!(vmull_n_u32(vmovn_u64(self.0), factor)))
    }

    #[inline(always)]
    fn gather_pairs<'a>(cpu: Neon, pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self) {
        let (first, second) = (Self::load(cpu, pair(0)).0, Self::load(cpu, pair(1)).0);
        in_registers!((Self::new(vzip1q_u64(first, second)), Self::new(vzip2q_u64(first, second))))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self::new(in_registers!(vceqzq_u64(self.0)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        in_registers!(vmaxvq_u32(vreinterpretq_u32_u64(self.0))) != 0
    }

    #[inline(always)]
    fn bytes_among(self, set: ByteSet) -> Self {
        Self::from_bytes(among(self.bytes(), set))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sixteen(uint8x16_t, Neon);

operators!(Sixteen, u8, |a, b|
    BitAnd bitand => in_registers!(vandq_u8(a, b)),
    BitOr bitor => in_registers!(vorrq_u8(a, b)),
    BitXor bitxor => in_registers!(veorq_u8(a, b)),
    Add add => in_registers!(vaddq_u8(a, b)),
    Sub sub => in_registers!(vsubq_u8(a, b));
    |count|
    Shl shl => in_registers!(vshlq_u8(a, vdupq_n_s8(count as i8))),
    Shr shr => in_registers!(vshlq_u8(a, vdupq_n_s8(-(count as i8)))),
);

impl Lane for Sixteen {
    const WIDTH: usize = PART;

    #[inline(always)]
    fn filled(self, value: u8) -> Self {
        Self(in_registers!(vdupq_n_u8(value)), self.1)
    }

    #[inline(always)]
    fn joined(self, part: impl Fn(usize) -> [u8; PART]) -> Self {
        let bytes = part(0);
        // SAFETY: the array has the 16 bytes that are read.
        Self(unsafe { vld1q_u8(bytes.as_ptr()) }, self.1)
    }

    #[inline(always)]
    fn part(self, _: usize) -> [u8; PART] {
        let mut bytes = [0; PART];
        // SAFETY: the array has the 16 bytes that are written.
        unsafe { vst1q_u8(bytes.as_mut_ptr(), self.0) };
        bytes
    }

    #[inline(always)]
    fn interleaved(self, other: Self) -> [Self; 2] {
        in_registers!([Self(vzip1q_u8(self.0, other.0), self.1), Self(vzip2q_u8(self.0, other.0), self.1)])
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        Self(in_registers!(vceqq_u8(self.0, other.0)), self.1)
    }

    #[inline(always)]
    fn any(self) -> bool {
        in_registers!(vmaxvq_u32(vreinterpretq_u32_u8(self.0))) != 0
    }

    /// Each lane keeps a bit of its own, and each half's are added up.
    #[inline(always)]
    fn bits(self) -> u32 {
        let own = self & self.joined(|_| std::array::from_fn(|lane| 1 << (lane % 8)));
        let halves = in_registers!([vaddv_u8(vget_low_u8(own.0)), vaddv_u8(vget_high_u8(own.0))]);
        u16::from_le_bytes(halves).into()
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        let table = self.joined(|_| table);
        Self(in_registers!(vqtbl1q_u8(table.0, self.0)), self.1)
    }

    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        Self(in_registers!(vbslq_u8(self.0, yes.0, no.0)), self.1)
    }

    #[inline(always)]
    fn shifted_in(self, truth: Self) -> Self {
        Self(in_registers!(vsriq_n_u8::<1>(truth.0, self.0)), self.1)
    }
}
