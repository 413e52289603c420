//! The vector index, token table and fast replay in front of `replay`.
//!
//! This path may only prove that a game's moves are legal and its marks true, and hand over what it has read. The
//! judge adds its findings to such a game. Any other is read again by the plain path, so every message has one source.

mod code;
mod comments;
mod copy;
mod decode;
mod dialect;
mod index;
mod isa;
mod kernel;
mod lanes;
mod meaning;
mod memory;
mod movetext;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod numbering;
mod portable;
mod result;
mod scan;
mod scanned;
mod scanner;
mod separators;
mod sketch;
mod table;
mod tags;
mod tokens;
mod untagged;
mod values;
mod verdicts;
mod wave;

#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use isa::Isa;
pub(crate) use memory::Aligned;
pub(crate) use scanned::Scanned;
pub(crate) use scanner::Scanner;
pub(crate) use tags::JUDGED_TAGS;
pub(crate) use verdicts::Status;
