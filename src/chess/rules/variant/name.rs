//! The variants, and what they are called.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(crate) enum Variant {
    /// Chess960 is chess too, from another start.
    #[default]
    Chess,
    Crazyhouse,
    Atomic,
    Antichess,
    /// Antichess with castling.
    Giveaway,
    /// Antichess in which the side with fewer pieces wins a stalemate.
    Suicide,
    Horde,
    RacingKings,
    ThreeCheck,
    KingOfTheHill,
}

struct Names {
    own: &'static str,
    /// The value of the `Variant` tag.
    tag: &'static str,
    /// The value of an engine's option `UCI_Variant`.
    uci: &'static str,
}

impl Variant {
    pub const ALL: [Self; 10] = [
        Self::Chess,
        Self::Crazyhouse,
        Self::Atomic,
        Self::Antichess,
        Self::Giveaway,
        Self::Suicide,
        Self::Horde,
        Self::RacingKings,
        Self::ThreeCheck,
        Self::KingOfTheHill,
    ];

    #[inline(always)]
    pub const fn is_chess(self) -> bool {
        matches!(self, Self::Chess)
    }

    fn names(self) -> Names {
        let names = |own, tag, uci| Names { own, tag, uci };
        match self {
            Self::Chess => names("chess", "Standard", "chess"),
            Self::Crazyhouse => names("crazyhouse", "Crazyhouse", "crazyhouse"),
            Self::Atomic => names("atomic", "Atomic", "atomic"),
            Self::Antichess => names("antichess", "Antichess", "antichess"),
            Self::Giveaway => names("giveaway", "Giveaway", "giveaway"),
            Self::Suicide => names("suicide", "Suicide", "suicide"),
            Self::Horde => names("horde", "Horde", "horde"),
            Self::RacingKings => names("racing-kings", "Racing Kings", "racingkings"),
            Self::ThreeCheck => names("three-check", "Three-check", "3check"),
            Self::KingOfTheHill => names("king-of-the-hill", "King of the Hill", "kingofthehill"),
        }
    }

    pub fn name(self) -> &'static str {
        self.names().own
    }

    pub fn tag(self) -> &'static str {
        self.names().tag
    }

    pub fn uci_name(self) -> &'static str {
        self.names().uci
    }

    /// The variant that this one is counted as.
    pub fn family(self) -> Self {
        if matches!(self, Self::Giveaway | Self::Suicide) { Self::Antichess } else { self }
    }
}
