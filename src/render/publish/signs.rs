//! NAGs as the signs that books print.

use std::borrow::Cow;

/// Where a sign stands, seen from its move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Before,
    /// Right after it, as `!` does.
    Attached,
    After,
}

/// A NAG's sign, and where it stands. A NAG without a sign keeps its number.
pub(super) fn of(nag: u32) -> (Place, Cow<'static, str>) {
    let sign = match nag {
        0 => "",
        1..=6 => ["!", "?", "!!", "??", "!?", "?!"][nag as usize - 1],
        7 | 8 => "□",
        10..=12 | 144 => "=",
        13 => "∞",
        14..=19 => ["⩲", "⩱", "±", "∓", "+−", "−+"][nag as usize - 14],
        20 => "+−−",
        21 => "−−+",
        22 | 23 => "⊙",
        26 | 27 => "○",
        32 | 33 => "⟳",
        36 | 37 => "↑",
        40 | 41 => "→",
        44 | 45 => "=∞",
        132 | 133 => "⇆",
        136..=139 => "⊕",
        140..=143 => ["∆", "∇", "⌓", "≤"][nag as usize - 140],
        145 => "RR",
        146 => "N",
        _ => return (Place::After, format!("${nag}").into()),
    };
    let place = match nag {
        0..=8 => Place::Attached,
        140..=145 => Place::Before,
        _ => Place::After,
    };
    (place, sign.into())
}
