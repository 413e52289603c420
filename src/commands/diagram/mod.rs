//! `diagram`: picks positions from games and rows, and draws them.

mod bind;
mod deliver;
mod format;

mod pick;
mod render;

pub(crate) use bind::Binding;
pub(crate) use deliver::{Delivery, Target};
pub(crate) use format::PictureFormat;
pub(crate) use pick::{Count, Moment, Pick};
pub(crate) use render::Renderer;
