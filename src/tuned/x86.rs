//! The AVX2 and AVX-512 kernels: the only `unsafe` code in the crate.
//!
//! Safety, for every block below: outside this file the vector types can be named only through a [`Kernel`], by code
//! that holds its proof from `detect` that the CPU has the instructions. Loads and stores go through arrays or slices
//! that are first cut to the vector's length, and none needs alignment.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{Block, Kernel, Lane, lane_operators};

macro_rules! kernel {
    ($Proof:ident, $Bytes:ident, $Numbers:ident, $($feature:tt),*) => {
        /// Proof that the CPU has this instruction set.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub(crate) struct $Proof(());

        impl $Proof {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        impl Kernel for $Proof {
            type Block = $Bytes;
            type Lane = $Numbers;

            #[inline(always)]
            fn run<R>(self, stage: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                #[inline(never)]
                fn enabled<R>(stage: impl FnOnce() -> R) -> R {
                    stage()
                }
                // SAFETY: `self` exists only where the features were detected.
                unsafe { enabled(stage) }
            }
        }
    };
}

kernel!(Avx2, TwoHalves, Four, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "pclmulqdq");
kernel!(
    Avx512,
    Whole,
    Eight,
    "avx512f",
    "avx512bw",
    "avx512cd",
    "avx512dq",
    "avx512vl",
    "bmi1",
    "bmi2",
    "lzcnt",
    "popcnt",
    "pclmulqdq"
);

/// A carry-less product with all ones is a running parity.
#[inline(always)]
fn carryless_prefix_xor(mask: u64) -> u64 {
    unsafe { _mm_cvtsi128_si64(_mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(mask as i64), _mm_set1_epi8(-1))) as u64 }
}

#[derive(Clone, Copy)]
pub(super) struct TwoHalves(__m256i, __m256i);

#[inline(always)]
fn mask_of(low: __m256i, high: __m256i) -> u64 {
    unsafe { u64::from(_mm256_movemask_epi8(low) as u32) | u64::from(_mm256_movemask_epi8(high) as u32) << 32 }
}

impl Block for TwoHalves {
    #[inline(always)]
    fn load(bytes: &[u8; 64]) -> Self {
        unsafe { Self(_mm256_loadu_si256(bytes.as_ptr().cast()), _mm256_loadu_si256(bytes[32..].as_ptr().cast())) }
    }

    #[inline(always)]
    fn all(byte: u8) -> Self {
        unsafe { Self(_mm256_set1_epi8(byte as i8), _mm256_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    fn same(self, other: Self) -> u64 {
        unsafe { mask_of(_mm256_cmpeq_epi8(self.0, other.0), _mm256_cmpeq_epi8(self.1, other.1)) }
    }

    #[inline(always)]
    fn at_most(self, byte: u8) -> u64 {
        unsafe {
            let most = _mm256_set1_epi8(byte as i8);
            Self(_mm256_max_epu8(self.0, most), _mm256_max_epu8(self.1, most)).equal(byte)
        }
    }

    #[inline(always)]
    fn prefix_xor(mask: u64) -> u64 {
        carryless_prefix_xor(mask)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Whole(__m512i);

impl Block for Whole {
    #[inline(always)]
    fn load(bytes: &[u8; 64]) -> Self {
        unsafe { Self(_mm512_loadu_si512(bytes.as_ptr().cast())) }
    }

    #[inline(always)]
    fn all(byte: u8) -> Self {
        unsafe { Self(_mm512_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    fn same(self, other: Self) -> u64 {
        unsafe { _mm512_cmpeq_epi8_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn at_most(self, byte: u8) -> u64 {
        unsafe { _mm512_cmple_epu8_mask(self.0, _mm512_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    fn prefix_xor(mask: u64) -> u64 {
        carryless_prefix_xor(mask)
    }
}

#[inline(always)]
fn two_pairs(low: &[u64; 2], high: &[u64; 2]) -> __m256i {
    unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) }
}

#[inline(always)]
fn two_halves(low: __m256i, high: __m256i) -> __m512i {
    unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
}

#[derive(Clone, Copy)]
pub(super) struct Four(__m256i);

lane_operators!(Four, |a, b|
    BitAnd bitand => unsafe { _mm256_and_si256(a, b) },
    BitOr bitor => unsafe { _mm256_or_si256(a, b) },
    BitXor bitxor => unsafe { _mm256_xor_si256(a, b) },
    Add add => unsafe { _mm256_add_epi64(a, b) },
    Sub sub => unsafe { _mm256_sub_epi64(a, b) },
    Shl shl => unsafe { _mm256_sllv_epi64(a, b) },
    Shr shr => unsafe { _mm256_srlv_epi64(a, b) },
);

/// A shuffle's indices for two lanes, from those for one.
#[inline(always)]
fn byte_order(order: [u8; 8]) -> __m128i {
    let order = i64::from_le_bytes(order);
    unsafe { _mm_set_epi64x(order + 0x0808_0808_0808_0808, order) }
}

const REVERSED: [u8; 8] = [7, 6, 5, 4, 3, 2, 1, 0];

impl Lane for Four {
    const WIDTH: usize = 4;

    /// By bytes, since a choice of whole lanes is compiled to a masked store, which is slow on AMD's processors.
    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        unsafe { Self(_mm256_blendv_epi8(no.0, yes.0, self.0)) }
    }

    /// A float without its mantissa is a power of two.
    #[inline(always)]
    fn highest(self) -> Self {
        unsafe {
            let exponent = _mm256_castsi256_ps(_mm256_set1_epi32(0x7F80_0000));
            Self(_mm256_cvttps_epi32(_mm256_and_ps(_mm256_cvtepi32_ps(self.0), exponent)))
        }
    }

    #[inline(always)]
    fn flipped(self) -> Self {
        unsafe { Self(_mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(byte_order(REVERSED)))) }
    }

    #[inline(always)]
    fn spread(self, byte: u8) -> Self {
        unsafe { Self(_mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(byte_order([byte; 8])))) }
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        unsafe {
            Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())), self.0))
        }
    }

    #[inline(always)]
    fn store_some(self, lanes: u8, out: &mut [u32]) {
        static PICKS: [[u32; 4]; 16] = {
            let (mut table, mut entry) = ([[0; 4]; 16], 0);
            while entry < 64 {
                let (lanes, lane) = (entry / 4, entry % 4);
                table[lanes][(lanes & ((1 << lane) - 1)).count_ones() as usize] = 2 * lane as u32;
                entry += 1;
            }
            table
        };
        unsafe {
            let picks = _mm256_castsi128_si256(_mm_loadu_si128(PICKS[usize::from(lanes & 15)].as_ptr().cast()));
            _mm_storeu_si128(
                out[..4].as_mut_ptr().cast(),
                _mm256_castsi256_si128(_mm256_permutevar8x32_epi32(self.0, picks)),
            );
        }
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u8 }
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        unsafe { Self(_mm256_mul_epu32(self.0, Self::all(factor.into()).0)) }
    }

    #[inline(always)]
    fn gather(number: impl Fn(usize) -> u64) -> Self {
        Self::load(&[number(0), number(1), number(2), number(3)])
    }

    #[inline(always)]
    fn gather_pairs<'a>(pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self) {
        let (even, odd) = (two_pairs(pair(0), pair(2)), two_pairs(pair(1), pair(3)));
        unsafe { (Self(_mm256_unpacklo_epi64(even, odd)), Self(_mm256_unpackhi_epi64(even, odd))) }
    }

    #[inline(always)]
    fn all(value: u64) -> Self {
        unsafe { Self(_mm256_set1_epi64x(value as i64)) }
    }

    #[inline(always)]
    fn load(values: &[u64]) -> Self {
        unsafe { Self(_mm256_loadu_si256(values[..4].as_ptr().cast())) }
    }

    #[inline(always)]
    fn widen(values: &[u32]) -> Self {
        unsafe { Self(_mm256_cvtepu32_epi64(_mm_loadu_si128(values[..4].as_ptr().cast()))) }
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        unsafe { _mm256_storeu_si256(out[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        unsafe { Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
    }

    #[inline(always)]
    fn above(self, other: Self) -> Self {
        unsafe { Self(_mm256_cmpgt_epi64(self.0, other.0)) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn has(self, flag: u32) -> Self {
        let flag = Self::all(flag.into());
        unsafe { Self(_mm256_cmpeq_epi64((self & flag).0, flag.0)) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Eight(__m512i);

lane_operators!(Eight, |a, b|
    BitAnd bitand => unsafe { _mm512_and_si512(a, b) },
    BitOr bitor => unsafe { _mm512_or_si512(a, b) },
    BitXor bitxor => unsafe { _mm512_xor_si512(a, b) },
    Add add => unsafe { _mm512_add_epi64(a, b) },
    Sub sub => unsafe { _mm512_sub_epi64(a, b) },
    Shl shl => unsafe { _mm512_sllv_epi64(a, b) },
    Shr shr => unsafe { _mm512_srlv_epi64(a, b) },
);

impl Lane for Eight {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn store_some(self, lanes: u8, out: &mut [u32]) {
        unsafe {
            _mm256_storeu_si256(
                out[..8].as_mut_ptr().cast(),
                _mm512_cvtepi64_epi32(_mm512_mask_compress_epi64(self.0, lanes, self.0)),
            )
        }
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        unsafe { _mm512_movepi64_mask(self.0) }
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        unsafe { Self(_mm512_mul_epu32(self.0, Self::all(factor.into()).0)) }
    }

    #[inline(always)]
    fn gather(number: impl Fn(usize) -> u64) -> Self {
        Self::load(&[number(0), number(1), number(2), number(3), number(4), number(5), number(6), number(7)])
    }

    #[inline(always)]
    fn gather_pairs<'a>(pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self) {
        let even = two_halves(two_pairs(pair(0), pair(2)), two_pairs(pair(4), pair(6)));
        let odd = two_halves(two_pairs(pair(1), pair(3)), two_pairs(pair(5), pair(7)));
        unsafe { (Self(_mm512_unpacklo_epi64(even, odd)), Self(_mm512_unpackhi_epi64(even, odd))) }
    }

    #[inline(always)]
    fn all(value: u64) -> Self {
        unsafe { Self(_mm512_set1_epi64(value as i64)) }
    }

    #[inline(always)]
    fn load(values: &[u64]) -> Self {
        unsafe { Self(_mm512_loadu_si512(values[..8].as_ptr().cast())) }
    }

    #[inline(always)]
    fn widen(values: &[u32]) -> Self {
        unsafe { Self(_mm512_cvtepu32_epi64(_mm256_loadu_si256(values[..8].as_ptr().cast()))) }
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        unsafe { _mm512_storeu_si512(out[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        unsafe { Self(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0))) }
    }

    #[inline(always)]
    fn above(self, other: Self) -> Self {
        unsafe { Self(_mm512_movm_epi64(_mm512_cmpgt_epu64_mask(self.0, other.0))) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn has(self, flag: u32) -> Self {
        unsafe { Self(_mm512_movm_epi64(_mm512_test_epi64_mask(self.0, Self::all(flag.into()).0))) }
    }

    /// An empty set has 64 leading zeros, and this instruction set shifts by 64 to zero.
    #[inline(always)]
    fn highest(self) -> Self {
        unsafe { Self::all(1 << 63) >> Self(_mm512_lzcnt_epi64(self.0)) }
    }

    #[inline(always)]
    fn flipped(self) -> Self {
        unsafe { Self(_mm512_shuffle_epi8(self.0, _mm512_broadcast_i32x4(byte_order(REVERSED)))) }
    }

    #[inline(always)]
    fn spread(self, byte: u8) -> Self {
        unsafe { Self(_mm512_shuffle_epi8(self.0, _mm512_broadcast_i32x4(byte_order([byte; 8])))) }
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        unsafe { Self(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())), self.0)) }
    }
}
