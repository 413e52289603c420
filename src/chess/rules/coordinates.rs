//! Article 2.4: the files and ranks of the board.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum File {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
}

/// A rank as White counts them. [`super::Color::rank`] counts from either side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Rank {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

macro_rules! coordinate {
    ($Line:ident, $first:literal, $a:ident $b:ident $c:ident $d:ident $e:ident $f:ident $g:ident $h:ident) => {
        impl $Line {
            /// The one with this index from 0, of which the low three bits count.
            #[inline(always)]
            pub const fn new(index: u8) -> Self {
                match index & 7 {
                    0 => Self::$a,
                    1 => Self::$b,
                    2 => Self::$c,
                    3 => Self::$d,
                    4 => Self::$e,
                    5 => Self::$f,
                    6 => Self::$g,
                    _ => Self::$h,
                }
            }

            #[inline]
            pub fn from_char(name: char) -> Option<Self> {
                let index = u32::from(name).wrapping_sub($first.into());
                (index < 8).then(|| Self::new(index as u8))
            }

            #[inline(always)]
            pub const fn char(self) -> char {
                ($first + self as u8) as char
            }

            /// The one that is as far from the other edge.
            pub const fn mirrored(self) -> Self {
                Self::new(7 - self as u8)
            }

            pub const fn distance(self, other: Self) -> u8 {
                (self as u8).abs_diff(other as u8)
            }
        }

        impl fmt::Display for $Line {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.char().fmt(f)
            }
        }
    };
}

coordinate!(File, b'a', A B C D E F G H);
coordinate!(Rank, b'1', First Second Third Fourth Fifth Sixth Seventh Eighth);

impl Rank {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..8).map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_letters_and_ranks_are_digits() {
        assert_eq!(Rank::all().map(Rank::char).collect::<String>(), "12345678");
        assert_eq!(['0', '1', '8', '9'].map(Rank::from_char), [None, Some(Rank::First), Some(Rank::Eighth), None]);
        assert_eq!((File::B.mirrored(), Rank::Second.distance(Rank::Seventh)), (File::G, 5));
    }
}
