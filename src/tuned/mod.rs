//! The vector index, token table and fast replay in front of `replay`.
//!
//! This path may only say "this game is valid, has nothing to remark, and here it is". Any other game is read again
//! by the plain path, which owns every message.

mod batch;
mod boards;
mod code;
mod decode;
mod dialect;
mod engine;
mod index;
mod isa;
mod kernel;
mod lanes;
mod meaning;
mod memory;
mod movetext;
mod portable;
mod rays;
mod result;
mod row;
mod scalar;
mod scan;
mod scanned;
mod table;
mod tags;
mod tokens;
mod untagged;
mod values;
mod wave;
mod window;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use engine::{Engine, Fate};
pub(crate) use isa::Isa;
#[cfg(feature = "cli")]
pub(crate) use memory::Aligned;
pub(crate) use scanned::Scanned;
