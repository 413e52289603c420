//! The bundled fonts. No other is known, so every machine gives the same pages.

use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontData};

/// The text's face, and the one that has figurines and signs.
pub(super) const FAMILIES: &str = "text, signs";

pub(super) fn files() -> [&'static [u8]; 4] {
    [dejavu::serif_condensed::regular(), dejavu::serif_condensed::bold(), dejavu::sans::regular(), dejavu::sans::bold()]
}

pub(super) fn context() -> FontContext {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    for (file, family) in files().into_iter().zip(["text", "text", "signs", "signs"]) {
        collection.register_fonts(
            Blob::new(Arc::new(file)),
            Some(FontInfoOverride { family_name: Some(family), ..FontInfoOverride::default() }),
        );
    }
    FontContext { collection, source_cache: SourceCache::default() }
}

/// A font's place among the files, no two of which have one length.
pub(super) fn index(font: &FontData) -> usize {
    files().iter().position(|file| file.len() == font.data.len()).unwrap_or(0)
}
