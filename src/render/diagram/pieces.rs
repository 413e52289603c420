//! The chessmen: our own set, drawn on a square of 100 units, or a user's.

use std::io;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::chess::rules::{Color, Piece};

struct Drawing {
    /// Filled and outlined, from back to front.
    parts: &'static [&'static str],
    /// Lines on both colours.
    features: &'static str,
    /// Light lines that show where the parts of a black piece meet.
    seams: &'static str,
}

const BASE: &str = "M18 90v-4q0-8 9-8h46q9 0 9 8v4z";
const BAND: &str = "M29 68h42a5 5 0 0 1 0 10H29a5 5 0 0 1 0-10z";

/// The pieces, in the order of `Role`.
const DRAWINGS: [Drawing; 6] = [
    Drawing {
        parts: &[
            "M40 54C40 65 35 73 28 80h44C65 73 60 65 60 54z",
            "M36 35a14 14 0 1 0 28 0a14 14 0 1 0-28 0z",
            "M36 47h28a4.5 4.5 0 0 1 0 9H36a4.5 4.5 0 0 1 0-9z",
            "M23 90v-4q0-8 9-8h36q9 0 9 8v4z",
        ],
        features: "",
        seams: "",
    },
    Drawing {
        parts: &[
            "M26 79C26 66 38 61 44 53q3-4 3-8C43 49 38 50 34 52 30 55 30 61 24 61 18 61 11 56 10 51\
             c-.5-3 2-6 4-9 4-6 8-10 10-15q3-6 10-9L35 7l12 8C71 15 85 37 78 79z",
            BASE,
        ],
        features: "M31 32l4-2M17.5 50.5l.5-.8M53 24.5C67 29 72.5 46 70 69",
        seams: "M29 78.5h46",
    },
    Drawing {
        parts: &[
            "M42 72C38 81 26 77 16 82l2 8C29 86 42 93 50 83c8 10 21 3 32 7l2-8C74 77 62 81 58 72z",
            "M50 17C65 26 75 37 75 49Q75 59 66 66H34Q25 59 25 49C25 37 35 26 50 17z",
            "M44.5 12a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z",
            "M34 64h32a5.5 5.5 0 0 1 0 11H34a5.5 5.5 0 0 1 0-11z",
        ],
        features: "M50 34v21M41 43h18",
        seams: "M36 64h28M39 75h22",
    },
    Drawing {
        parts: &["M31 37L29 70h42L69 37z", "M22 13h13v10h8.5V13h13v10H65V13h13v18l-9 8H31l-9-8z", BAND, BASE],
        features: "",
        seams: "M30 78.5h40M33 68h34M33 39h34",
    },
    Drawing {
        parts: &[
            "M28 70L12 31l19 19-1-30L43 45 50 16l7 29 13-25-1 30L88 31 72 70z",
            "M6.5 27a5 5 0 1 0 10 0a5 5 0 1 0-10 0zM25 17a5 5 0 1 0 10 0a5 5 0 1 0-10 0z\
             M45 12a5 5 0 1 0 10 0a5 5 0 1 0-10 0zM65 17a5 5 0 1 0 10 0a5 5 0 1 0-10 0z\
             M83.5 27a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
            BAND,
            BASE,
        ],
        features: "M32 60.5q18-5 36 0",
        seams: "M30 78.5h40M32 68.5h36",
    },
    Drawing {
        parts: &[
            "M46 5h8v7h8v8h-8v14h-8V20h-8v-8h8z",
            "M29 70C25 61 11 57 11 45c0-9 8-14 18-14 9 0 16 4 21 10 5-6 12-10 21-10 10 0 18 5 18 14 0 12-14 16-18 25z",
            "M50 27c7 0 10 4 10 10 0 9-8 16-10 31-2-15-10-22-10-31 0-6 3-10 10-10z",
            BAND,
            BASE,
        ],
        features: "",
        seams: "M30 78.5h40M32 68.5h36M44 62C43 49 37 38 28.5 38c-6 0-10 3-10 7 0 6 9 10 14 17z\
                M56 62c1-13 7-24 15.5-24 6 0 10 3 10 7 0 6-9 10-14 17z",
    },
];

#[derive(Clone, Debug)]
pub(crate) enum Pieces {
    Own,
    /// Each file in base 64, by `Piece::index`. As an image, a file can neither run a script nor clash with our ids.
    Loaded(Vec<String>),
}

/// `wK`, `bP`: a piece's id in an SVG, and the stem of its file.
pub(super) fn id(piece: Piece) -> &'static str {
    ["wP", "wN", "wB", "wR", "wQ", "wK", "bP", "bN", "bB", "bR", "bQ", "bK"][piece.index()]
}

impl Pieces {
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
        if let Self::Loaded(images) = self {
            let image = &images[piece.index()];
            return format!(
                r#"<image id="{id}" width="100" height="100" xlink:href="data:image/svg+xml;base64,{image}"/>"#
            );
        }
        let Drawing { parts, features, seams } = DRAWINGS[piece.role as usize];
        let mut svg = format!(
            r##"<g id="{id}" fill="{}" stroke="#151312" stroke-width="4" stroke-linejoin="round" stroke-linecap="round">"##,
            piece.color.pick("#fff", "#24211f")
        );
        if halo {
            svg += &format!(r##"<path fill="#fff" stroke="#fff" stroke-width="12" d="{}"/>"##, parts.concat());
        }
        for part in parts {
            svg.extend([r#"<path d=""#, part, r#""/>"#]);
        }
        match piece.color {
            Color::White if features.is_empty() => {}
            Color::White => svg += &format!(r#"<path fill="none" d="{features}"/>"#),
            Color::Black => {
                svg += &format!(r##"<path fill="none" stroke="#f4f2ee" stroke-width="3" d="{features}{seams}"/>"##)
            }
        }
        svg + "</g>"
    }
}

/// A broken file would otherwise be drawn as an empty square.
fn validate(bytes: &[u8]) -> io::Result<()> {
    #[cfg(feature = "raster")]
    resvg::usvg::Tree::from_data(bytes, &resvg::usvg::Options::default()).map_err(io::Error::other)?;
    memchr::memmem::find(bytes, b"<svg").map(drop).ok_or_else(|| io::Error::other("this is not an SVG picture"))
}
