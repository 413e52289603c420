//! Pictures of positions. The SVG is the one drawing; PNG, GIF and PDF are rendered from its layers.

mod beside;
mod figure;
#[cfg(all(feature = "cli", feature = "raster"))]
pub(crate) mod gif;
#[cfg(feature = "cli")]
pub(crate) mod graph;
#[cfg(feature = "cli")]
pub(crate) mod latex;
mod lettering;
#[cfg(feature = "cli")]
pub(crate) mod live;
#[cfg(feature = "cli")]
mod marks;
#[cfg(feature = "cli")]
pub(crate) mod page;
#[cfg(all(feature = "cli", feature = "pdf"))]
mod paper;
#[cfg(all(feature = "cli", feature = "pdf"))]
pub(crate) mod pdf;
#[cfg(feature = "cli")]
mod phrases;
mod pieces;
#[cfg(feature = "raster")]
mod raster;
#[cfg(feature = "cli")]
pub(crate) mod sheet;
#[cfg(all(feature = "cli", feature = "pdf"))]
pub(crate) mod stencil;
#[cfg(feature = "cli")]
mod stops;
mod style;
mod svg;
mod terminal;
pub(crate) mod text;
pub(crate) mod words;

#[cfg(feature = "cli")]
pub(crate) use figure::Ink;
pub(crate) use figure::{Figure, Mark};
#[cfg(feature = "cli")]
pub(crate) use lettering::missing_letter;
#[cfg(feature = "cli")]
pub(crate) use marks::{is_diagram, prose};
#[cfg(feature = "cli")]
pub(crate) use phrases::Phrase;
pub(crate) use pieces::Pieces;
#[cfg(feature = "raster")]
pub(crate) use raster::Painter;
#[cfg(feature = "cli")]
pub(crate) use stops::{Stop, stops};
#[cfg(feature = "cli")]
pub(crate) use style::Paper;
pub(crate) use style::{Rgb, SIZES, Style, Theme};
pub(crate) use svg::Svg;
