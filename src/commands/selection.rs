//! The games that a command works on: where they are, how they are read, and which of them count.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::repertoire::RepertoireFiles;
use crate::chess::replay::Options;
use crate::chess::tuned::Isa;
use crate::query::select::Criteria;
use crate::sources::input::Input;
use crate::sources::records::Hints;

#[derive(Clone, Default)]
pub(crate) struct Selection {
    pub inputs: Vec<Input>,
    pub reading: Reading,
    pub criteria: Criteria,
}

#[derive(Clone, Default)]
pub(crate) struct Reading {
    pub options: Options,
    /// The encoding of all inputs. By default, each input's encoding is detected.
    pub encoding: Option<&'static Encoding>,
    pub hints: Hints,
    /// The folders of Syzygy tables.
    pub syzygy: Vec<PathBuf>,
    pub repertoire: RepertoireFiles,
    /// The instruction set. By default, the fastest is used.
    pub isa: Option<Isa>,
}

impl Selection {
    pub(super) fn isa(&self) -> Isa {
        self.reading.isa.unwrap_or_else(Isa::best)
    }
}
