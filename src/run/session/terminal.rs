//! What the caller knows of the user's terminal.

use crate::render::diagram::text::Look;

#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) enum Coloring {
    #[default]
    Never,
    OnTerminal,
    Always,
}

#[derive(Clone, Copy)]
pub(crate) struct Terminal {
    /// Whether outputs are coloured.
    pub coloring: Coloring,
    pub colors_notes: bool,
    /// The terminal shows colours of 24 bits.
    pub has_true_color: bool,
    pub has_unicode: bool,
    /// The terminal's columns and lines.
    pub size: (usize, usize),
}

impl Default for Terminal {
    fn default() -> Self {
        Self {
            coloring: Coloring::Never,
            colors_notes: false,
            has_true_color: false,
            has_unicode: true,
            size: (80, 24),
        }
    }
}

impl Terminal {
    pub fn colors(self, is_terminal: bool) -> bool {
        self.coloring == Coloring::Always || self.coloring == Coloring::OnTerminal && is_terminal
    }

    /// The best board of characters for an output.
    pub fn look(self, is_terminal: bool) -> Look {
        match self.has_unicode {
            _ if self.colors(is_terminal) => Look::Colored { true_color: self.has_true_color },
            true => Look::Unicode,
            false => Look::Ascii,
        }
    }
}
