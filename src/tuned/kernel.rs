//! The two small vector types over which the index and the replay are written once.
//!
//! A vector is a proof that the CPU has its instructions: each constructor asks for a [`Kernel`], and only a check of
//! the CPU gives one.
//!
//! Code that is generic over them is `#[inline(always)]`, closures included, so that all of it lands inside a
//! [`Kernel::run`] that enables the instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// An instruction set that this machine has.
pub(super) trait Kernel: Copy {
    type Block: Block<Cpu = Self>;
    type Lane: Lane<Cpu = Self>;

    /// Compiles one stage for the instruction set, as a function of its own that has all registers to itself.
    fn run<R>(self, stage: impl FnOnce() -> R) -> R;
}

/// 64 bytes. Bit `i` of a mask stands for byte `i`.
pub(super) trait Block: Copy {
    type Cpu: Copy;

    fn load(cpu: Self::Cpu, bytes: &[u8; 64]) -> Self;
    fn equal(self, byte: u8) -> u64;
    fn same(self, other: Self) -> u64;
    fn at_most(self, byte: u8) -> u64;

    /// Bit `i` is the parity of the bits up to `i`.
    #[inline(always)]
    fn prefix_xor(_: Self::Cpu, mut mask: u64) -> u64 {
        for shift in [1, 2, 4, 8, 16, 32] {
            mask ^= mask << shift;
        }
        mask
    }
}

/// A few 64-bit numbers, one for each game. A truth value is all ones or all zeros. Shift counts are below 64.
/// A plain number as the right operand stands for that number in every lane.
pub(super) trait Lane:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<u64, Output = Self>
    + BitXor<u64, Output = Self>
    + Add<u64, Output = Self>
    + Sub<u64, Output = Self>
    + Shl<u64, Output = Self>
    + Shr<u64, Output = Self>
{
    type Cpu: Copy;
    const WIDTH: usize;

    fn cpu(self) -> Self::Cpu;
    fn all(cpu: Self::Cpu, value: u64) -> Self;
    /// These two use the first `WIDTH` places of the slice.
    fn load(cpu: Self::Cpu, values: &[u64]) -> Self;
    fn store(self, out: &mut [u64]);
    fn widen(cpu: Self::Cpu, values: &[u32]) -> Self;
    /// Stores the low halves of the lanes whose bits are set. What lands after them, up to `WIDTH`, has no meaning.
    fn store_some(self, lanes: u8, out: &mut [u32]);
    /// A bit for each lane of a truth value.
    fn bits(self) -> u8;
    /// The product of the low halves.
    fn times(self, factor: u32) -> Self;
    /// A number, or a pair of numbers, for each lane by its index. These are plain loads: since the microcode against
    /// Gather Data Sampling, a gather instruction is several times slower on many Intel CPUs.
    fn gather(cpu: Self::Cpu, number: impl Fn(usize) -> u64) -> Self;
    fn gather_pairs<'a>(cpu: Self::Cpu, pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self);
    fn is_zero(self) -> Self;
    /// Compares numbers below 2^63.
    fn above(self, other: Self) -> Self;
    fn any(self) -> bool;
    /// Whether the one bit of `flag` is set.
    fn has(self, flag: u32) -> Self;

    /// The highest of some squares on one rank, none of them on the h-file.
    fn highest(self) -> Self;
    /// The bytes in reverse order: a board turned upside down.
    fn flipped(self) -> Self;
    /// One of the bytes, in place of all eight.
    fn spread(self, byte: u8) -> Self;
    /// For each byte, the entry at its low four bits. A byte above 127 gives zero.
    fn look_up(self, table: [u8; 16]) -> Self;

    /// The number itself, where there is only one lane. A table then beats any arithmetic.
    #[inline(always)]
    fn single(self) -> Option<u64> {
        None
    }

    /// Another vector for the same CPU.
    #[inline(always)]
    fn filled(self, value: u64) -> Self {
        Self::all(self.cpu(), value)
    }

    /// The number of the one square in a set.
    #[inline(always)]
    fn square(self) -> Self {
        const BITS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        const NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        let below = self - 1;
        let bytes = (below & NIBBLES).look_up(BITS) + (below >> 4 & NIBBLES).look_up(BITS);
        (bytes + (bytes >> 32)).times(0x0101_0101) >> 24 & 63
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & (self.filled(0) - self)
    }

    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        self & yes | !self & no
    }
}

/// Implements the operators of [`Lane`], each from an expression in the two operands' contents.
macro_rules! lane_operators {
    ($Type:ident, |$a:ident, $b:ident| $($Op:ident $op:ident => $body:expr),* $(,)?) => {
        $(impl std::ops::$Op for $Type {
            type Output = Self;
            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body, self.1)
            }
        }

        impl std::ops::$Op<u64> for $Type {
            type Output = Self;
            #[inline(always)]
            fn $op(self, number: u64) -> Self {
                std::ops::$Op::$op(self, self.filled(number))
            }
        })*

        impl std::ops::Not for $Type {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ !0u64
            }
        }
    };
}
pub(super) use lane_operators;
