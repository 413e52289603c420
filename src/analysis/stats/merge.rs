//! Adding up what was counted apart.

use std::collections::BTreeMap;

/// Something that two tallies can add up.
pub(crate) trait Merge {
    fn absorb(&mut self, other: Self);
}

impl Merge for u64 {
    fn absorb(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl<K: Ord, V: Merge + Default> Merge for BTreeMap<K, V> {
    fn absorb(&mut self, other: Self) {
        for (key, value) in other {
            self.entry(key).or_default().absorb(value);
        }
    }
}

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn absorb(&mut self, other: Self) {
        for (ours, theirs) in self.iter_mut().zip(other) {
            ours.absorb(theirs);
        }
    }
}

/// A list that is still empty takes the other.
impl<T: Merge> Merge for Vec<T> {
    fn absorb(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
            return;
        }
        for (ours, theirs) in self.iter_mut().zip(other) {
            ours.absorb(theirs);
        }
    }
}

/// Declares a struct whose fields all merge.
macro_rules! mergeable {
    ($(#[$meta:meta])* struct $Name:ident { $($(#[$doc:meta])* $field:ident: $Type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $Name { $($(#[$doc])* pub $field: $Type,)* }

        impl $crate::analysis::stats::Merge for $Name {
            fn absorb(&mut self, other: Self) {
                $($crate::analysis::stats::Merge::absorb(&mut self.$field, other.$field);)*
            }
        }
    };
}
pub(super) use mergeable;
