//! The chessmen: our own set, drawn on a square of 100 units, or a user's.

#[cfg(feature = "cli")]
use std::io;
#[cfg(feature = "cli")]
use std::path::Path;

#[cfg(feature = "cli")]
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::rules::{Color, Piece};

struct Drawing {
    /// Filled and outlined, from back to front.
    parts: &'static [&'static str],
    /// Lines on both colours.
    features: &'static str,
    /// Light lines that show where the parts of a black piece meet.
    seams: &'static str,
}

const BASE: &str = "M22 89v-4q0-7 8-7h40q8 0 8 7v4z";
const BAND: &str = "M32 69h36a4.5 4.5 0 0 1 0 9H32a4.5 4.5 0 0 1 0-9z";

/// In the order of `Role`.
const DRAWINGS: [Drawing; 6] = [
    Drawing {
        parts: &[
            "M42 50C42 63 38 72 32 79h36C62 72 58 63 58 50z",
            "M37.5 32a12.5 12.5 0 1 0 25 0a12.5 12.5 0 1 0-25 0z",
            "M38 43h24a4 4 0 0 1 0 8H38a4 4 0 0 1 0-8z",
            "M26 89v-4q0-7 8-7h32q8 0 8 7v4z",
        ],
        features: "",
        seams: "M36 78.5h28M42 51h16",
    },
    Drawing {
        parts: &[
            "M30 79C29 66 40 60 46 52q3-4 2.5-8.5C45 48 40 49 36.5 51 33 53 32 58 27.5 58.5 23 59 17 55 16 51\
             c-.7-3 1-5 3-8 4-6 7-10 9-15q3-6 10-8.5L38 9l10 8C68 17 80 37 74 79z",
            BASE,
        ],
        features: "M34.5 32l3-1.5M22.5 49.5l.5-.8M53 25.5C65 30 69.5 46 67 70",
        seams: "M33 78.5h38",
    },
    Drawing {
        parts: &[
            "M42 63C42 71 39 75 33 79h34C61 75 58 71 58 63z",
            "M50 18C61 26 68 35 68 44.5Q68 53 60 59H40Q32 53 32 44.5C32 35 39 26 50 18z",
            "M45.5 14a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            "M38 58h24a4 4 0 0 1 0 8H38a4 4 0 0 1 0-8z",
            "M24 89v-4q0-7 8-7h36q8 0 8 7v4z",
        ],
        features: "M57 32L48.5 44",
        seams: "M35 78.5h30M41.5 58h17",
    },
    Drawing {
        parts: &["M35.5 37L33 70h34L64.5 37z", "M27 15h11v9h6.5v-9h11v9H62v-9h11v16l-8 8H35l-8-8z", BAND, BASE],
        features: "",
        seams: "M33 78.5h34M37 69h26M37 38.5h26",
    },
    Drawing {
        parts: &[
            "M32 70L16 31l18.5 19-2-29L44.5 46 50 16l5.5 30 12-25-2 29L84 31 68 70z",
            "M10.5 28a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0zM27.5 18a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z\
             M45.5 13a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0zM63.5 18a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z\
             M80.5 28a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            BAND,
            BASE,
        ],
        features: "M36 61.5q14-4 28 0",
        seams: "M33 78.5h34M35 69.5h30",
    },
    Drawing {
        parts: &[
            "M46.5 6h7v7h7.5v7h-7.5v14h-7V20H39v-7h7.5z",
            "M32 70C29 61 17 56 17 45c0-8 7-13 15-13 8 0 14 4 18 9 4-5 10-9 18-9 8 0 15 5 15 13 0 11-12 16-15 25z",
            "M50 28c6 0 9 4 9 9 0 9-7 16-9 31-2-15-9-22-9-31 0-5 3-9 9-9z",
            BAND,
            BASE,
        ],
        features: "",
        seams: "M33 78.5h34M35 69.5h30M45 63C44 50 39 38.5 31.5 38.5c-5 0-8 3-8 7 0 6 8 11 12 17.5z\
                M55 63c1-13 6-24.5 13.5-24.5 5 0 8 3 8 7 0 6-8 11-12 17.5z",
    },
];

#[derive(Clone, Debug)]
pub(crate) enum Pieces {
    Own,
    /// Each file in base 64, by `Piece::index`. As an image, a file can neither run a script nor clash with our ids.
    #[cfg(feature = "cli")]
    Loaded(Vec<String>),
}

/// `wK`, `bP`: a piece's id in an SVG, and the stem of its file.
pub(super) fn id(piece: Piece) -> &'static str {
    ["wP", "wN", "wB", "wR", "wQ", "wK", "bP", "bN", "bB", "bR", "bQ", "bK"][piece.index()]
}

impl Pieces {
    #[cfg(feature = "cli")]
    pub fn load(folder: &Path) -> io::Result<Self> {
        let read = |piece| {
            let path = folder.join(format!("{}.svg", id(piece)));
            let image = std::fs::read(&path).and_then(|bytes| validate(&bytes).map(|()| BASE64_STANDARD.encode(bytes)));
            image.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
        };
        Piece::all().map(read).collect::<io::Result<_>>().map(Self::Loaded)
    }

    /// The SVG element that defines a piece. A `halo` of white keeps hatching away from it.
    pub(super) fn definition(&self, piece: Piece, halo: bool) -> String {
        let id = id(piece);
        #[cfg(feature = "cli")]
        if let Self::Loaded(images) = self {
            let image = &images[piece.index()];
            return format!(
                r#"<image id="{id}" width="100" height="100" xlink:href="data:image/svg+xml;base64,{image}"/>"#
            );
        }
        let Drawing { parts, features, seams } = DRAWINGS[piece.role as usize];
        let mut svg = format!(
            r##"<g id="{id}" fill="{}" stroke="#151312" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">"##,
            piece.color.pick("#fff", "#24211f")
        );
        if halo {
            svg += &format!(r##"<path fill="#fff" stroke="#fff" stroke-width="11" d="{}"/>"##, parts.concat());
        }
        for part in parts {
            svg.extend([r#"<path d=""#, part, r#""/>"#]);
        }
        match piece.color {
            Color::White if features.is_empty() => {}
            Color::White => svg += &format!(r#"<path fill="none" d="{features}"/>"#),
            Color::Black => {
                svg += &format!(r##"<path fill="none" stroke="#f4f2ee" stroke-width="2.4" d="{features}{seams}"/>"##)
            }
        }
        svg + "</g>"
    }
}

/// A broken file would otherwise be drawn as an empty square.
#[cfg(feature = "cli")]
fn validate(bytes: &[u8]) -> io::Result<()> {
    #[cfg(feature = "raster")]
    resvg::usvg::Tree::from_data(bytes, &resvg::usvg::Options::default()).map_err(io::Error::other)?;
    memchr::memmem::find(bytes, b"<svg").map(drop).ok_or_else(|| io::Error::other("this is not an SVG picture"))
}
