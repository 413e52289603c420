//! A game's tags.

use std::borrow::Cow;

use super::{Date, Ruleset, Span};

macro_rules! keys {
    ($($key:ident $name:literal)*) => {
        /// The tags that have a meaning for us. The first seven are the standard's roster, in its order.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
        pub(crate) enum Key { $($key,)* Other }

        impl Key {
            pub const KNOWN: &[Self] = &[$(Self::$key),*];

            /// Finds a key by its name in the usual case.
            fn in_usual_case(name: &[u8]) -> Option<Self> {
                $(if name == $name.as_bytes() { return Some(Self::$key); })*
                None
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$key => $name,)* Self::Other => "" }
            }
        }
    };
}

keys! {
    Event "Event" Site "Site" Date "Date" Round "Round" White "White" Black "Black" Result "Result"
    Fen "FEN" SetUp "SetUp" Variant "Variant" PlyCount "PlyCount" UtcDate "UTCDate" WhiteElo "WhiteElo"
    BlackElo "BlackElo" Eco "ECO" Opening "Opening" Variation "Variation" TimeControl "TimeControl"
    Termination "Termination" Link "Link" WhiteFideId "WhiteFideId" BlackFideId "BlackFideId"
}

impl Key {
    pub const ROSTER: &[Self] = Self::KNOWN.split_at(7).0;

    pub fn of(name: &[u8]) -> Self {
        Self::in_usual_case(name).unwrap_or_else(|| {
            Self::KNOWN
                .iter()
                .copied()
                .find(|key| key.name().as_bytes().eq_ignore_ascii_case(name))
                .unwrap_or(Self::Other)
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Tag {
    pub key: Key,
    pub name: Span,
    pub value: Span,
    /// The value holds backslashes that escape.
    pub escaped: bool,
}

/// A game's tags with the text that they point into. Of a repeated tag, the last counts.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    pub text: &'a str,
    pub tags: &'a [Tag],
}

impl<'a> Header<'a> {
    #[inline]
    pub fn find(self, key: Key) -> Option<&'a Tag> {
        self.tags.iter().rfind(|tag| tag.key == key)
    }

    /// The tags of some keys, in one pass.
    #[inline(always)]
    pub fn find_each<const N: usize>(self, keys: [Key; N]) -> [Option<&'a Tag>; N] {
        let mut by_key = [None; Key::KNOWN.len() + 1];
        for tag in self.tags {
            by_key[tag.key as usize] = Some(tag);
        }
        keys.map(|key| by_key[key as usize])
    }

    /// A value as it is written.
    #[inline]
    pub fn raw(self, key: Key) -> Option<&'a str> {
        Some(self.find(key)?.value.text(self.text))
    }

    #[inline]
    pub fn value(self, tag: &Tag) -> Cow<'a, str> {
        let text = tag.value.text(self.text);
        if tag.escaped { Self::unescaped(text).into() } else { text.into() }
    }

    #[cold]
    fn unescaped(text: &str) -> String {
        let mut characters = text.chars().peekable();
        let unescaped = std::iter::from_fn(|| {
            let next = characters.next()?;
            Some(characters.next_if(|&after| next == '\\' && matches!(after, '"' | '\\')).unwrap_or(next))
        });
        unescaped.collect()
    }

    #[inline]
    pub fn get(self, key: Key) -> Option<Cow<'a, str>> {
        Some(self.value(self.find(key)?))
    }

    /// A value, unless it is one of the marks for "unknown".
    #[inline]
    pub fn known(self, key: Key) -> Option<Cow<'a, str>> {
        self.known_value(self.find(key)?)
    }

    #[inline]
    pub fn known_value(self, tag: &Tag) -> Option<Cow<'a, str>> {
        Some(self.value(tag)).filter(|value| !matches!(value.trim_ascii(), "" | "?" | "-"))
    }

    /// Any tag, by its name in any case.
    pub fn named(self, name: &str) -> Option<Cow<'a, str>> {
        Some(self.value(self.find_named(name)?))
    }

    #[inline]
    pub fn find_named(self, name: &str) -> Option<&'a Tag> {
        let mut alike = self.tags.iter().filter(|tag| tag.name.end.wrapping_sub(tag.name.start) as usize == name.len());
        alike.rfind(|tag| tag.name.of(self.text.as_bytes()).eq_ignore_ascii_case(name.as_bytes()))
    }

    pub fn pairs(self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        self.tags.iter().map(move |tag| (tag.name.text(self.text), self.value(tag)))
    }

    /// The rules of the game, given those of games that name none. `None` if they are not supported.
    pub fn ruleset(self, usual: Ruleset) -> Option<Ruleset> {
        usual.or_tagged(self.raw(Key::Variant).map(str::as_bytes))
    }

    /// Whether the `Variant` tag says Chess960.
    pub fn names_chess960(self) -> bool {
        self.ruleset(Ruleset::default()).is_some_and(|rules| rules.is_chess960)
    }

    /// `Date`, or `UTCDate` where that has no year.
    pub fn date(self) -> Option<Date> {
        let dated = |key| Date::parse(self.raw(key)?.as_bytes()).filter(|date| date.year > 0 && date.exists());
        dated(Key::Date).or_else(|| dated(Key::UtcDate))
    }
}
