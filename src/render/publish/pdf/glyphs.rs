//! Takes the glyphs out of a line that Parley has set.

use super::fonts;
use super::galley::{Glyph, Run};
use super::hyphens::SOFT_HYPHEN;

pub(super) fn is_figurine(letter: char) -> bool {
    ('♔'..='♟').contains(&letter)
}

/// The fonts draw figurines with hairlines, in bold too. These strokes, in ems, make them as heavy as the letters.
const REGULAR_STROKE: f32 = 0.012;
const BOLD_STROKE: f32 = 0.028;

/// The runs of a line of `text`, which starts at `left`. A character that no font has is noted.
pub(super) fn runs(line: &parley::Line<()>, text: &str, mut left: f32, missing_letter: &mut Option<char>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for shaped in line.runs() {
        let (size, whole) = (shaped.font_size(), shaped.text_range());
        let font = fonts::index(shaped.font());
        let mut run = Run { left, font, size, stroke: 0.0, text: text[whole.clone()].into(), glyphs: Vec::new() };
        if run.text.starts_with(is_figurine) {
            run.stroke = size * if fonts::is_bold(font) { BOLD_STROKE } else { REGULAR_STROKE };
        }
        for cluster in shaped.visual_clusters() {
            let range = cluster.text_range();
            let [start, end] = [range.start, range.end]
                .map(|at| run.text.floor_char_boundary((at - whole.start).min(u16::MAX.into())) as u16);
            let letter = text[range].chars().next();
            // Justification adds to the advance of a cluster, and its last glyph takes that.
            let mut rest = cluster.advance();
            for glyph in cluster.glyphs().filter(|_| letter != Some(SOFT_HYPHEN)) {
                *missing_letter = missing_letter.or(letter.filter(|_| glyph.id == 0));
                let offset = [glyph.x / size, glyph.y / size];
                run.glyphs.push(Glyph {
                    id: glyph.id as u16,
                    text: [start, end],
                    advance: glyph.advance / size,
                    offset,
                });
                rest -= glyph.advance;
            }
            if let Some(last) = run.glyphs.last_mut() {
                last.advance += rest / size;
                // The later letters of a ligature have no glyph of their own.
                if cluster.is_ligature_continuation() {
                    last.text = [last.text[0].min(start), last.text[1].max(end)];
                }
            }
            left += cluster.advance();
        }
        runs.push(run);
    }
    if let Some(last) = runs.last_mut().filter(|last| last.text.ends_with(SOFT_HYPHEN)) {
        add_hyphen(last);
    }
    runs
}

/// The hyphen of a parted word hangs into the margin.
fn add_hyphen(run: &mut Run) {
    let (Some((id, advance)), Ok(end)) = (fonts::hyphen(run.font), u16::try_from(run.text.len() + 1)) else { return };
    run.text.push('-');
    run.glyphs.push(Glyph { id, text: [end - 1, end], advance, offset: [0.0; 2] });
}
