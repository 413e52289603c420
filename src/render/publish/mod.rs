//! Games and tables for people to read. A game becomes an article, which each format only spells or sets.

mod article;
mod compose;
mod design;
mod heading;
pub(crate) mod html;
pub(crate) mod latex;
pub(crate) mod markdown;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
mod publication;
mod signs;
pub(crate) mod table;

pub(crate) use article::Article;
pub(crate) use compose::compose;
pub(crate) use design::{Design, Diagrams, Nesting};
pub(crate) use heading::Heading;
pub(crate) use publication::Publication;
