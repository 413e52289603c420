//! The two small vector types over which the index and the replay are written once.
//!
//! Code that is generic over them is `#[inline(always)]`, closures included, so that all of it lands inside a
//! [`Kernel::run`] that enables the instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::rays::Spot;

/// An instruction set that this machine has.
pub(super) trait Kernel: Copy {
    type Block: Block;
    type Lane: Lane;

    /// Compiles one stage for the instruction set, as a function of its own that has all registers to itself.
    fn run<R>(self, stage: impl FnOnce() -> R) -> R;
}

/// 64 bytes. Bit `i` of a mask stands for byte `i`.
pub(super) trait Block: Copy {
    fn load(bytes: &[u8; 64]) -> Self;
    fn all(byte: u8) -> Self;
    fn same(self, other: Self) -> u64;
    fn at_most(self, byte: u8) -> u64;

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        self.same(Self::all(byte))
    }

    /// Bit `i` is the parity of the bits up to `i`.
    #[inline(always)]
    fn prefix_xor(mut mask: u64) -> u64 {
        for shift in [1, 2, 4, 8, 16, 32] {
            mask ^= mask << shift;
        }
        mask
    }
}

/// A few 64-bit numbers, one for each game. A truth value is all ones or all zeros. Shift counts are below 64.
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
{
    const WIDTH: usize;

    fn all(value: u64) -> Self;
    /// These two use the first `WIDTH` places of the slice.
    fn load(values: &[u64]) -> Self;
    fn store(self, out: &mut [u64]);
    fn widen(values: &[u32]) -> Self;
    /// Stores the low halves of the lanes whose bits are set. What lands after them, up to `WIDTH`, has no meaning.
    fn store_some(self, lanes: u8, out: &mut [u32]);
    /// A bit for each lane of a truth value.
    fn bits(self) -> u8;
    /// The product of the low halves.
    fn times(self, factor: u32) -> Self;
    /// A number, or a pair of numbers, for each lane by its index. These are plain loads: since the microcode against
    /// Gather Data Sampling, a gather instruction is several times slower on many Intel CPUs.
    fn gather(number: impl Fn(usize) -> u64) -> Self;
    fn gather_pairs<'a>(pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self);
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

    #[inline(always)]
    fn spot(self) -> Spot<Self> {
        Spot::new(self)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & (Self::all(0) - self)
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
                Self($body)
            }
        })*

        impl std::ops::Not for $Type {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::all(!0)
            }
        }
    };
}
pub(super) use lane_operators;
