//! The AVX-512 kernel.

use std::arch::x86_64::*;

use super::lane::ThirtyTwo;
use super::proof::Avx512;
use crate::chess::tuned::kernel::{Block, ByteSet, Kernel, Numbers, operators};

impl Kernel for Avx512 {
    type Block = Bytes;
    type Numbers = Eight;
    type Lane = ThirtyTwo;

    #[inline(always)]
    fn lane(self) -> ThirtyTwo {
        ThirtyTwo::zeros(self.avx2())
    }

    #[inline(always)]
    fn run<R>(self, stage: impl FnOnce() -> R) -> R {
        self.enable(stage)
    }
}

#[derive(Clone, Copy)]
pub(in crate::chess::tuned) struct Bytes(__m512i, Avx512);

impl Block for Bytes {
    type Cpu = Avx512;

    #[inline(always)]
    fn load(cpu: Avx512, bytes: &[u8; 64]) -> Self {
        // SAFETY: `cpu` proves AVX-512, and the array has the 64 bytes that are read.
        unsafe { Self(_mm512_loadu_si512(bytes.as_ptr().cast()), cpu) }
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { self.same(Self(_mm512_set1_epi8(byte as i8), self.1)) }
    }

    #[inline(always)]
    fn same(self, other: Self) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_cmpeq_epi8_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn among(self, set: ByteSet) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let table = _mm512_broadcast_i32x4(self.1.avx2().table(set.0));
            self.same(Self(_mm512_shuffle_epi8(table, self.0), self.1))
        }
    }

    #[inline(always)]
    fn at_least(self, byte: u8) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(_mm512_max_epu8(self.0, _mm512_set1_epi8(byte as i8)), self.1) }
    }

    #[inline(always)]
    fn prefix_xor(cpu: Avx512, mask: u64) -> u64 {
        cpu.avx2().prefix_xor(mask)
    }
}

#[derive(Clone, Copy)]
pub(in crate::chess::tuned) struct Eight(__m512i, Avx512);

operators!(Eight, u64, |a, b|
    // SAFETY: the operands prove AVX-512.
    BitAnd bitand => unsafe { _mm512_and_si512(a, b) },
    // SAFETY: the operands prove AVX-512.
    BitOr bitor => unsafe { _mm512_or_si512(a, b) },
    // SAFETY: the operands prove AVX-512.
    BitXor bitxor => unsafe { _mm512_xor_si512(a, b) },
    // SAFETY: the operands prove AVX-512.
    Add add => unsafe { _mm512_add_epi64(a, b) },
    // SAFETY: the operands prove AVX-512.
    Sub sub => unsafe { _mm512_sub_epi64(a, b) };
    |count|
    // SAFETY: the operand proves AVX-512.
    Shl shl => unsafe { _mm512_sll_epi64(a, _mm_cvtsi32_si128(count as i32)) },
    // SAFETY: the operand proves AVX-512.
    Shr shr => unsafe { _mm512_srl_epi64(a, _mm_cvtsi32_si128(count as i32)) },
);

impl Numbers for Eight {
    type Cpu = Avx512;
    const WIDTH: usize = 8;

    #[inline(always)]
    fn cpu(self) -> Avx512 {
        self.1
    }

    #[inline(always)]
    fn all(cpu: Avx512, value: u64) -> Self {
        // SAFETY: `cpu` proves AVX-512.
        unsafe { Self(_mm512_set1_epi64(value as i64), cpu) }
    }

    #[inline(always)]
    fn load(cpu: Avx512, values: &[u64]) -> Self {
        // SAFETY: `cpu` proves AVX-512, and the slice is cut to the 64 bytes that are read.
        unsafe { Self(_mm512_loadu_si512(values[..8].as_ptr().cast()), cpu) }
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: `self` proves AVX-512, and the slice is cut to the 64 bytes that are written.
        unsafe { _mm512_storeu_si512(out[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_halves(self, out: &mut [u32]) {
        // SAFETY: `self` proves AVX-512, and the slice is cut to the 32 bytes that are written.
        unsafe { _mm256_storeu_si256(out[..8].as_mut_ptr().cast(), _mm512_cvtepi64_epi32(self.0)) }
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_movepi64_mask(self.0) }
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(_mm512_mul_epu32(self.0, self.filled(factor.into()).0), self.1) }
    }

    #[inline(always)]
    fn gather_pairs<'a>(cpu: Avx512, pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self) {
        let avx2 = cpu.avx2();
        // SAFETY: `cpu` proves AVX-512.
        unsafe {
            let even = _mm512_inserti64x4::<1>(
                _mm512_castsi256_si512(avx2.two_pairs(pair(0), pair(2))),
                avx2.two_pairs(pair(4), pair(6)),
            );
            let odd = _mm512_inserti64x4::<1>(
                _mm512_castsi256_si512(avx2.two_pairs(pair(1), pair(3))),
                avx2.two_pairs(pair(5), pair(7)),
            );
            (Self(_mm512_unpacklo_epi64(even, odd), cpu), Self(_mm512_unpackhi_epi64(even, odd), cpu))
        }
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0)), self.1) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn bytes_among(self, set: ByteSet) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(_mm512_movm_epi8(Bytes(self.0, self.1).among(set)), self.1) }
    }
}
