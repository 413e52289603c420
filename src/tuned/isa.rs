//! The choice of instruction set.

use super::kernel::Kernel;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::rules::Position;

/// An instruction set that this machine can run.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Isa {
    /// No tuned path at all.
    Plain,
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

/// Evaluates an expression with the [`Kernel`] of an instruction set.
macro_rules! with_kernel {
    ($isa:expr, |$cpu:ident| $body:expr) => {
        match ($isa, $crate::tuned::portable::Portable) {
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx2($cpu), _) => $body,
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx512($cpu), _) => $body,
            (Isa::Plain | Isa::Portable, $cpu) => $body,
        }
    };
}
pub(super) use with_kernel;

impl Isa {
    /// From the slowest to the fastest.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let vectors = [x86::Avx2::detect().map(Self::Avx2), x86::Avx512::detect().map(Self::Avx512)];
        #[cfg(not(target_arch = "x86_64"))]
        let vectors = [None];
        [Self::Plain, Self::Portable].into_iter().chain(vectors.into_iter().flatten()).collect()
    }

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    /// Perft, compiled with the bit instructions that come with this set.
    pub fn perft(self, position: &Position, depth: u32) -> u64 {
        fn count(cpu: impl Kernel, position: &Position, depth: u32) -> u64 {
            cpu.run(
                #[inline(always)]
                || position.perft_with(depth, |next, depth| count(cpu, next, depth)),
            )
        }
        with_kernel!(self, |cpu| count(cpu, position, depth))
    }

    #[cfg(feature = "cli")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }
}
