//! A PDF with text that can be searched. Workers set each game's lines, which are then dealt onto pages and drawn.

mod book;
mod draw;
mod flow;
mod fonts;
mod galley;
mod glyphs;
mod hyphens;
mod table;
mod typeset;

pub(crate) use draw::write;
pub(crate) use galley::Galley;
pub(crate) use typeset::Typesetter;
