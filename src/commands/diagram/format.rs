//! The formats of diagrams.

use crate::render::diagram::text::Look;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum PictureFormat {
    Text(Look),
    Description,
    Latex,
    Svg,
    Html,
    #[cfg(feature = "raster")]
    Png,
    /// An animation, with the hundredths of a second for each frame.
    #[cfg(feature = "raster")]
    Gif(u16),
    #[cfg(feature = "pdf")]
    Pdf,
}

impl PictureFormat {
    /// Whether several diagrams can simply follow each other.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text(_) | Self::Description | Self::Latex)
    }

    /// Whether the format is binary. It then needs our font for its captions, and is of no use on a terminal.
    pub fn is_binary(self) -> bool {
        !self.is_text() && !matches!(self, Self::Svg | Self::Html)
    }

    pub fn is_animated(self) -> bool {
        #[cfg(feature = "raster")]
        if let Self::Gif(_) = self {
            return true;
        }
        false
    }

    pub fn has_pages(self) -> bool {
        #[cfg(feature = "pdf")]
        if self == Self::Pdf {
            return true;
        }
        self == Self::Html
    }
}
