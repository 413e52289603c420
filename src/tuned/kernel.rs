//! The two small vector types over which the index and the replay are written once.
//!
//! Code that is generic over them is `#[inline(always)]` and calls them from no closure, so that all of it lands
//! inside the entry point that enables the instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// 64 bytes. Bit `i` of a mask stands for byte `i`.
pub(super) trait Block: Copy {
    fn load(bytes: &[u8; 64]) -> Self;
    fn equal(self, byte: u8) -> u64;
    fn at_most(self, byte: u8) -> u64;
    /// Stores the bytes of the mask, and zeros for the others.
    fn store_only(self, mask: u64, out: &mut [u8; 64]);

    /// Bit `i` is the parity of the bits up to `i`.
    #[inline(always)]
    fn prefix_xor(mut mask: u64) -> u64 {
        for shift in [1, 2, 4, 8, 16, 32] {
            mask ^= mask << shift;
        }
        mask
    }

    /// Lists the set bits, each plus `base`. What lands in `out` after them has no meaning.
    #[inline(always)]
    fn list(mut mask: u64, base: u16, out: &mut [u16; 64]) {
        for group in out.chunks_exact_mut(8) {
            for place in group {
                *place = base.wrapping_add(mask.trailing_zeros() as u16);
                mask &= mask.wrapping_sub(1);
            }
            if mask == 0 {
                break;
            }
        }
    }

    /// The bytes from `at` on, with spaces after the end of the text.
    #[inline(always)]
    fn at(text: &[u8], at: usize) -> Self {
        let rest = &text[at.min(text.len())..];
        if let Some(bytes) = rest.first_chunk() {
            return Self::load(bytes);
        }
        let mut padded = [b' '; 64];
        padded[..rest.len()].copy_from_slice(rest);
        Self::load(&padded)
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
    /// These three use the first `WIDTH` places of the slice.
    fn load(values: &[u64]) -> Self;
    fn widen(values: &[u32]) -> Self;
    fn store(self, out: &mut [u64]);
    fn is_zero(self) -> Self;
    /// Compares without sign.
    fn above(self, other: Self) -> Self;
    fn any(self) -> bool;
    /// Whether the one bit of `flag` is set.
    fn has(self, flag: u32) -> Self;

    /// The highest bit, of a set whose bits are all a multiple of `step` apart and span at most 7 steps.
    #[inline(always)]
    fn highest(self, step: u64) -> Self {
        let mut below = self >> Self::all(step);
        below = below | below >> Self::all(step);
        below = below | below >> Self::all(2 * step);
        self & !(below | below >> Self::all(4 * step))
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
