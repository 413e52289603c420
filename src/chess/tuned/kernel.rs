//! The three small vector types over which the index and the replay are written once.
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
    type Numbers: Numbers<Cpu = Self>;
    type Lane: Lane;
    /// Without vector instructions, lines are replayed sooner one by one.
    const HAS_VECTORS: bool = true;

    /// All zeros, from which any other is made.
    fn lane(self) -> Self::Lane;

    /// Compiles one stage for the instruction set, as a function of its own that has all registers to itself.
    fn run<R>(self, stage: impl FnOnce() -> R) -> R;
}

/// A few ASCII bytes that differ in their low four bits, so that one lookup tells whether a byte is among them.
#[derive(Clone, Copy)]
pub(super) struct ByteSet(pub [u8; 16]);

impl ByteSet {
    pub const fn of(bytes: &[u8]) -> Self {
        // No byte equals an entry that has other low bits.
        let (mut table, mut index) = ([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], 0);
        while index < bytes.len() {
            let place = bytes[index] as usize % 16;
            assert!(bytes[index].is_ascii() && table[place] as usize % 16 != place);
            table[place] = bytes[index];
            index += 1;
        }
        Self(table)
    }

    /// A comparison with each member, which a compiler can do for many bytes at once, as it cannot a lookup.
    #[inline(always)]
    pub fn has(self, byte: u8) -> bool {
        self.0.iter().zip(0..).fold(false, |has, (&entry, place)| has | (entry % 16 == place) & (entry == byte))
    }
}

/// 64 bytes. Bit `i` of a mask stands for byte `i`.
pub(super) trait Block: Copy {
    type Cpu: Copy;

    fn load(cpu: Self::Cpu, bytes: &[u8; 64]) -> Self;
    fn equal(self, byte: u8) -> u64;
    fn same(self, other: Self) -> u64;
    fn among(self, set: ByteSet) -> u64;
    /// The block with this byte in place of all lower ones.
    fn at_least(self, byte: u8) -> Self;

    /// Bit `i` is the parity of the bits up to `i`.
    #[inline(always)]
    fn prefix_xor(_: Self::Cpu, mut mask: u64) -> u64 {
        for shift in [1, 2, 4, 8, 16, 32] {
            mask ^= mask << shift;
        }
        mask
    }
}

/// The arithmetic of a vector of `T`. A plain number as the right operand stands for that number in every lane. Sums
/// wrap around, and shifts are by less than a `T` has bits.
pub(super) trait Operators<T>:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<T, Output = Self>
    + BitOr<T, Output = Self>
    + BitXor<T, Output = Self>
    + Add<T, Output = Self>
    + Sub<T, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

/// A few 64-bit numbers, one for each token. A truth value is all ones or all zeros.
pub(super) trait Numbers: Operators<u64> {
    type Cpu: Copy;
    const WIDTH: usize;

    fn cpu(self) -> Self::Cpu;
    fn all(cpu: Self::Cpu, value: u64) -> Self;
    /// `load` and `store` use the first `WIDTH` places of the slice.
    fn load(cpu: Self::Cpu, values: &[u64]) -> Self;
    fn store(self, out: &mut [u64]);

    /// Stores the low half of each lane.
    fn store_halves(self, out: &mut [u32]);
    /// A bit for each lane of a truth value.
    fn bits(self) -> u8;
    /// The product of the low halves.
    fn times(self, factor: u32) -> Self;
    /// A pair of numbers for each lane by its index. These are plain loads: since the microcode against Gather Data
    /// Sampling, a gather instruction is several times slower on many Intel CPUs.
    fn gather_pairs<'a>(cpu: Self::Cpu, pair: impl Fn(usize) -> &'a [u64; 2]) -> (Self, Self);
    fn is_zero(self) -> Self;

    fn any(self) -> bool;

    /// A truth value for each byte.
    fn bytes_among(self, set: ByteSet) -> Self;

    /// Another vector for the same CPU.
    #[inline(always)]
    fn filled(self, value: u64) -> Self {
        Self::all(self.cpu(), value)
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        let mut lanes = [0; 8];
        self.store(&mut lanes);
        lanes.iter().sum()
    }
}

/// The lanes of one part of a [`Lane`].
pub(super) const PART: usize = 16;

/// A byte for each of many games. A truth value is all ones or all zeros.
pub(super) trait Lane: Operators<u8> {
    /// The number of lanes, which is one [`PART`] or two.
    const WIDTH: usize;

    /// Another vector for the same CPU, with this value in each lane.
    fn filled(self, value: u8) -> Self;
    fn joined(self, part: impl Fn(usize) -> [u8; PART]) -> Self;
    fn part(self, index: usize) -> [u8; PART];
    /// Within each part, the bytes of both vectors in turn: those of the first half, and those of the second.
    fn interleaved(self, other: Self) -> [Self; 2];

    fn equal(self, other: Self) -> Self;
    fn any(self) -> bool;
    /// A bit for each lane of a truth value.
    fn bits(self) -> u32;
    /// The entries at numbers below sixteen.
    fn look_up(self, table: [u8; 16]) -> Self;

    #[inline(always)]
    fn is(self, value: u8) -> Self {
        self.equal(self.filled(value))
    }

    /// Whether all bits of `flags` are set.
    #[inline(always)]
    fn has_all(self, flags: Self) -> Self {
        (self & flags).equal(flags)
    }

    #[inline(always)]
    fn has(self, flag: u8) -> Self {
        self.has_all(self.filled(flag))
    }

    /// Tests a bit of each lane, by its number.
    #[inline(always)]
    fn has_bit(self, number: usize) -> Self {
        self.has(1 << number)
    }

    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        self & yes | !self & no
    }

    /// Even numbers shifted down, with a truth value as their top bit.
    #[inline(always)]
    fn shifted_in(self, truth: Self) -> Self {
        self >> 1 | truth & 0x80
    }
}

/// Implements [`Operators`], each from an expression in the contents of its operands.
macro_rules! operators {
    (
        $Type:ident, $Number:ty, |$a:ident, $b:ident| $($Op:ident $op:ident => $body:expr),*;
        |$count:ident| $($Shift:ident $shift:ident => $shifted:expr),* $(,)?
    ) => {
        $(impl std::ops::$Op for $Type {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body, self.1)
            }
        }

        impl std::ops::$Op<$Number> for $Type {
            type Output = Self;

            #[inline(always)]
            fn $op(self, number: $Number) -> Self {
                std::ops::$Op::$op(self, self.filled(number))
            }
        })*

        $(impl std::ops::$Shift<u32> for $Type {
            type Output = Self;

            #[inline(always)]
            fn $shift(self, $count: u32) -> Self {
                let $a = self.0;
                Self($shifted, self.1)
            }
        })*

        impl std::ops::Not for $Type {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ <$Number>::MAX
            }
        }

        impl $crate::chess::tuned::kernel::Operators<$Number> for $Type {}
    };
}

pub(super) use operators;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_has_its_bytes_and_no_others() {
        for members in [&b"{}"[..], b" .}()", b"\0\x01"] {
            let set = ByteSet::of(members);
            for byte in 0..=u8::MAX {
                assert_eq!(set.has(byte), members.contains(&byte));
                assert_eq!(set.0[usize::from(byte % 16)] == byte, members.contains(&byte));
            }
        }
    }
}
