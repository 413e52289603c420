//! `diagram`: picks positions from games and rows, and draws them.

mod bind;
mod command;
mod deliver;
mod format;
mod pick;
mod render;
mod solution;

pub(crate) use bind::Binding;
pub(crate) use command::{Options, Worksheet, diagram};
pub(crate) use format::PictureFormat;
pub(crate) use pick::{Bottom, Count, Moment};
use render::Renderer;
