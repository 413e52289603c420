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

pub(super) fn is_bold(font: usize) -> bool {
    font % 2 == 1
}

/// The glyph of a font's hyphen, and its advance in ems.
pub(super) fn hyphen(font: usize) -> Option<(u16, f32)> {
    let face = ttf_parser::Face::parse(files()[font], 0).ok()?;
    let glyph = face.glyph_index('-')?;
    Some((glyph.0, f32::from(face.glyph_hor_advance(glyph)?) / f32::from(face.units_per_em())))
}
