//! The lanes of both x86 kernels. Twice as many would often idle, since a block has only a few hundred games.

use std::arch::x86_64::*;

use super::proof::Avx2;
use crate::chess::tuned::kernel::{Lane, PART, operators};

/// Calls intrinsics that touch no memory, where a vector or a proof is at hand.
macro_rules! in_registers {
    ($call:expr) => {
        // SAFETY: every use is in a function that is given a `ThirtyTwo` or an `Avx2`, and either proves AVX2.
        unsafe { $call }
    };
}

#[derive(Clone, Copy)]
pub(in crate::chess::tuned) struct ThirtyTwo(__m256i, Avx2);

operators!(ThirtyTwo, u8, |a, b|
    BitAnd bitand => in_registers!(_mm256_and_si256(a, b)),
    BitOr bitor => in_registers!(_mm256_or_si256(a, b)),
    BitXor bitxor => in_registers!(_mm256_xor_si256(a, b)),
    Add add => in_registers!(_mm256_add_epi8(a, b)),
    Sub sub => in_registers!(_mm256_sub_epi8(a, b));
    // Only pairs of bytes can be shifted, so what has crossed over is cleared.
    |count|
    Shl shl => in_registers!(match count {
        1 => _mm256_add_epi8(a, a),
        _ => _mm256_and_si256(_mm256_sll_epi16(a, _mm_cvtsi32_si128(count as i32)), _mm256_set1_epi8(-1 << count)),
    }),
    Shr shr => in_registers!({
        let kept = _mm256_set1_epi8((0xFF_u8 >> count) as i8);
        _mm256_and_si256(_mm256_srl_epi16(a, _mm_cvtsi32_si128(count as i32)), kept)
    }),
);

impl ThirtyTwo {
    #[inline(always)]
    pub(super) fn zeros(cpu: Avx2) -> Self {
        Self(in_registers!(_mm256_setzero_si256()), cpu)
    }
}

impl Lane for ThirtyTwo {
    const WIDTH: usize = 2 * PART;

    #[inline(always)]
    fn filled(self, value: u8) -> Self {
        Self(in_registers!(_mm256_set1_epi8(value as i8)), self.1)
    }

    #[inline(always)]
    fn joined(self, part: impl Fn(usize) -> [u8; PART]) -> Self {
        let (low, high) = (self.1.table(part(0)), self.1.table(part(1)));
        Self(in_registers!(_mm256_set_m128i(high, low)), self.1)
    }

    #[inline(always)]
    fn part(self, index: usize) -> [u8; PART] {
        // SAFETY: both types are 32 bytes of which any value is valid.
        unsafe { std::mem::transmute::<__m256i, [[u8; PART]; 2]>(self.0)[index] }
    }

    #[inline(always)]
    fn interleaved(self, other: Self) -> [Self; 2] {
        let first = in_registers!(_mm256_unpacklo_epi8(self.0, other.0));
        let second = in_registers!(_mm256_unpackhi_epi8(self.0, other.0));
        [Self(first, self.1), Self(second, self.1)]
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        Self(in_registers!(_mm256_cmpeq_epi8(self.0, other.0)), self.1)
    }

    #[inline(always)]
    fn any(self) -> bool {
        in_registers!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        in_registers!(_mm256_movemask_epi8(self.0)) as u32
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        let table = self.1.table(table);
        Self(in_registers!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), self.0)), self.1)
    }

    /// The top bit is all that [`Lane::pick`] looks at, so the compiler drops the comparison before it.
    #[inline(always)]
    fn has_bit(self, number: usize) -> Self {
        let on_top = in_registers!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(7 - number as i32)));
        Self(in_registers!(_mm256_cmpgt_epi8(_mm256_setzero_si256(), on_top)), self.1)
    }

    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        Self(in_registers!(_mm256_blendv_epi8(no.0, yes.0, self.0)), self.1)
    }

    /// The mean with 255, rounded up, is half the number and 128.
    #[inline(always)]
    fn shifted_in(self, truth: Self) -> Self {
        Self(in_registers!(_mm256_avg_epu8(self.0, truth.0)), self.1)
    }
}
