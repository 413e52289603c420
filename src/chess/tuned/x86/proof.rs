//! Proofs that the CPU has an instruction set. Their fields are private to this file, so `detect` is their only source.

use std::arch::x86_64::*;

macro_rules! proof {
    ($Proof:ident: $($feature:tt)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub(crate) struct $Proof(());

        impl $Proof {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }

            /// Runs a stage that is compiled for the instruction set.
            #[inline(always)]
            pub(super) fn enable<R>(self, stage: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                #[inline(never)]
                fn enabled<R>(stage: impl FnOnce() -> R) -> R {
                    stage()
                }
                // SAFETY: `self` exists only where exactly these features were detected.
                unsafe { enabled(stage) }
            }
        }
    };
}

proof!(Avx2: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt" "pclmulqdq");
proof!(Avx512: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt" "pclmulqdq" "avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl");

impl Avx512 {
    /// The proof of AVX2, all of whose features AVX-512 includes.
    #[inline(always)]
    pub(super) fn avx2(self) -> Avx2 {
        Avx2(())
    }
}

/// What both kernels use.
impl Avx2 {
    /// A carry-less product with all ones is a running parity.
    #[inline(always)]
    pub(super) fn prefix_xor(self, mask: u64) -> u64 {
        // SAFETY: `self` proves PCLMULQDQ.
        unsafe {
            _mm_cvtsi128_si64(_mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(mask as i64), _mm_set1_epi8(-1))) as u64
        }
    }

    #[inline(always)]
    pub(super) fn two_pairs(self, low: &[u64; 2], high: &[u64; 2]) -> __m256i {
        // SAFETY: `self` proves AVX, and each pair has the 16 bytes that are read.
        unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) }
    }

    #[inline(always)]
    pub(super) fn table(self, bytes: [u8; 16]) -> __m128i {
        // SAFETY: the array has the 16 bytes that are read, with an instruction that every x86-64 has.
        unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
    }
}
