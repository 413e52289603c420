//! The AVX2 kernel.

use std::arch::x86_64::*;

use super::lane::ThirtyTwo;
use super::proof::Avx2;
use crate::chess::tuned::kernel::{Block, ByteSet, Kernel, Numbers, operators};

impl Kernel for Avx2 {
    type Block = Bytes;
    type Numbers = Four;
    type Lane = ThirtyTwo;

    #[inline(always)]
    fn lane(self) -> ThirtyTwo {
        ThirtyTwo::zeros(self)
    }

    #[inline(always)]
    fn run<R>(self, stage: impl FnOnce() -> R) -> R {
        self.enable(stage)
    }
}

/// Two halves of a block.
#[derive(Clone, Copy)]
pub(in crate::chess::tuned) struct Bytes(__m256i, __m256i, Avx2);

impl Block for Bytes {
    type Cpu = Avx2;

    #[inline(always)]
    fn load(cpu: Avx2, bytes: &[u8; 64]) -> Self {
        // SAFETY: `cpu` proves AVX2, and each load reads 32 of the 64 bytes.
        unsafe { Self(_mm256_loadu_si256(bytes.as_ptr().cast()), _mm256_loadu_si256(bytes[32..].as_ptr().cast()), cpu) }
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe { self.same(Self(_mm256_set1_epi8(byte as i8), _mm256_set1_epi8(byte as i8), self.2)) }
    }

    #[inline(always)]
    fn same(self, other: Self) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, other.0));
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.1, other.1));
            let mut mask = u64::from(low as u32) | u64::from(high as u32) << 32;
            // This is no instruction. It keeps the compiler from taking the number for 64 truth values, which it would
            // carry from one round of a loop to the next one by one.
            std::arch::asm!("/* {} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
            mask
        }
    }

    #[inline(always)]
    fn among(self, set: ByteSet) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let table = _mm256_broadcastsi128_si256(self.2.table(set.0));
            self.same(Self(_mm256_shuffle_epi8(table, self.0), _mm256_shuffle_epi8(table, self.1), self.2))
        }
    }

    #[inline(always)]
    fn at_least(self, byte: u8) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let least = _mm256_set1_epi8(byte as i8);
            Self(_mm256_max_epu8(self.0, least), _mm256_max_epu8(self.1, least), self.2)
        }
    }

    #[inline(always)]
    fn prefix_xor(cpu: Avx2, mask: u64) -> u64 {
        cpu.prefix_xor(mask)
    }
}

#[derive(Clone, Copy)]
pub(in crate::chess::tuned) struct Four(__m256i, Avx2);

operators!(Four, u64, |a, b|
    // SAFETY: the operands prove AVX2.
    BitAnd bitand => unsafe { _mm256_and_si256(a, b) },
    // SAFETY: the operands prove AVX2.
    BitOr bitor => unsafe { _mm256_or_si256(a, b) },
    // SAFETY: the operands prove AVX2.
    BitXor bitxor => unsafe { _mm256_xor_si256(a, b) },
    // SAFETY: the operands prove AVX2.
    Add add => unsafe { _mm256_add_epi64(a, b) },
    // SAFETY: the operands prove AVX2.
    Sub sub => unsafe { _mm256_sub_epi64(a, b) };
    |count|
    // SAFETY: the operand proves AVX2.
    Shl shl => unsafe { _mm256_sll_epi64(a, _mm_cvtsi32_si128(count as i32)) },
    // SAFETY: the operand proves AVX2.
    Shr shr => unsafe { _mm256_srl_epi64(a, _mm_cvtsi32_si128(count as i32)) },
);

impl Numbers for Four {
    type Cpu = Avx2;
    const WIDTH: usize = 4;

    #[inline(always)]
    fn cpu(self) -> Avx2 {
        self.1
    }

    #[inline(always)]
    fn all(cpu: Avx2, value: u64) -> Self {
        // SAFETY: `cpu` proves AVX2.
        unsafe { Self(_mm256_set1_epi64x(value as i64), cpu) }
    }

    #[inline(always)]
    fn load(cpu: Avx2, values: &[u64]) -> Self {
        // SAFETY: `cpu` proves AVX2, and the slice is cut to the 32 bytes that are read.
        unsafe { Self(_mm256_loadu_si256(values[..4].as_ptr().cast()), cpu) }
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: `self` proves AVX2, and the slice is cut to the 32 bytes that are written.
        unsafe { _mm256_storeu_si256(out[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_halves(self, out: &mut [u32]) {
        // SAFETY: `self` proves AVX2, and the slice is cut to the 16 bytes that are written.
        unsafe {
            let halves = _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0));
            _mm_storeu_si128(out[..4].as_mut_ptr().cast(), _mm256_castsi256_si128(halves));
        }
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u8 }
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_mul_epu32(self.0, self.filled(factor.into()).0), self.1) }
    }

    #[inline(always)]
    fn gather_pairs<'a>(cpu: Avx2, pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self) {
        let (even, odd) = (cpu.two_pairs(pair(0), pair(2)), cpu.two_pairs(pair(1), pair(3)));
        // SAFETY: `cpu` proves AVX2.
        unsafe { (Self(_mm256_unpacklo_epi64(even, odd), cpu), Self(_mm256_unpackhi_epi64(even, odd), cpu)) }
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()), self.1) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn bytes_among(self, set: ByteSet) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let table = _mm256_broadcastsi128_si256(self.1.table(set.0));
            Self(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, self.0), self.0), self.1)
        }
    }
}
