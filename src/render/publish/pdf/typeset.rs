//! From paragraphs to lines of glyphs. Parley shapes the text and breaks the lines.

use std::ops::Range;

use parley::{
    FontContext, FontFamily, FontWeight, Layout, LayoutContext, Line, OverflowWrap, StyleProperty, TextWrapMode,
};

use super::flow::Frame;
use super::fonts;
use super::galley::{Content, Galley, Glyph, Row, Run};
use crate::render::diagram::{graph, missing_letter};
use crate::render::publish::Design;
use crate::render::publish::article::{Article, Block, Kind, Span};

const LEADING: f32 = 1.32;
/// The font's figurines are small beside its letters.
const FIGURINE: f32 = 1.22;
const INDENT: f32 = 11.0;
const BOARD: f32 = 190.0;
/// A longer word is no move, and may be parted.
const LONGEST_MOVE: usize = 28;
/// Signs that the fonts may lack, and how else books print them.
const SUBSTITUTES: [(&str, &str); 3] = [("⩲", "+="), ("⩱", "=+"), ("⌓", "≥")];

/// How a paragraph is set.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub size: f32,
    pub is_bold: bool,
    pub is_centred: bool,
    pub indent: f32,
    pub space_above: f32,
    /// The text is a heading, and so stays with what follows.
    pub is_heading: bool,
}

impl Setting {
    pub const TEXT: Self =
        Self { size: 9.8, is_bold: false, is_centred: false, indent: 0.0, space_above: 3.5, is_heading: false };
    pub const HEADING: Self = Self { size: 11.5, is_bold: true, space_above: 20.0, is_heading: true, ..Self::TEXT };
    pub const SMALL: Self = Self { size: 8.6, space_above: 0.0, ..Self::TEXT };
}

pub(crate) struct Typesetter {
    fonts: FontContext,
    scratch: LayoutContext<()>,
    layout: Layout<()>,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self { fonts: fonts::context(), scratch: LayoutContext::new(), layout: Layout::new() }
    }
}

fn with_substitutes(text: &str) -> String {
    let lacking = SUBSTITUTES.iter().filter(|(sign, _)| text.contains(sign) && missing_letter(sign).is_some());
    lacking.fold(text.into(), |text, (sign, other)| text.replace(sign, other))
}

impl Typesetter {
    /// All but the heading's first line, which has the game's number.
    pub fn article(&mut self, article: &Article, design: &Design) -> Galley {
        let (width, mut galley) = (Frame::new(design, design.columns).width, Galley::default());
        for details in article.heading.details.iter().filter(|details| !details.is_empty()) {
            self.set(
                details,
                &[],
                Setting { is_heading: !article.blocks.is_empty(), ..Setting::SMALL },
                width,
                &mut galley,
            );
        }
        for (index, block) in article.blocks.iter().enumerate() {
            // A note starts in the column of its move, and a graph stands in that of the result.
            if let (Block::Paragraph(Kind::Note, _) | Block::Graph(_), Some(last), 1..) =
                (block, galley.rows.last_mut(), index)
            {
                last.keeps_with_next = true;
            }
            match block {
                Block::Paragraph(kind, spans) => self.paragraph(*kind, spans, width, &mut galley),
                Block::Graph(graph) => {
                    let height = width * graph::SIZE[1] as f32 / graph::SIZE[0] as f32;
                    let content = Content::Graph(graph.clone());
                    galley.rows.push(Row { space_above: 6.0, height, keeps_with_next: false, content });
                }
                Block::Diagram(figure) => {
                    let content = Content::Board { left: (width - BOARD) / 2.0, figure: Box::new(figure.clone()) };
                    galley.rows.push(Row { space_above: 2.0, height: BOARD, keeps_with_next: true, content });
                    self.set(
                        figure.caption.as_deref().unwrap_or(""),
                        &[],
                        Setting { is_centred: true, ..Setting::SMALL },
                        width,
                        &mut galley,
                    );
                }
            }
        }
        galley
    }

    fn paragraph(&mut self, kind: Kind, spans: &[Span], width: f32, galley: &mut Galley) {
        let (mut text, mut moves) = (String::new(), Vec::new());
        for span in spans {
            text.extend((!text.is_empty()).then_some(' '));
            let start = text.len();
            text += &with_substitutes(span.text());
            moves.extend(
                (matches!(span, Span::Move(..)) && span.text().chars().count() <= LONGEST_MOVE)
                    .then_some(start..text.len()),
            );
        }
        let setting = match kind {
            Kind::MainLine => Setting { is_bold: true, ..Setting::TEXT },
            Kind::Note => Setting::TEXT,
            Kind::Variation(depth) => {
                Setting { size: 9.2, indent: INDENT * depth as f32, space_above: 2.0, ..Setting::TEXT }
            }
        };
        self.set(&text, &moves, setting, width, galley);
    }

    /// No line ends within one of the `unbroken` stretches, nor after a paragraph's first line or before its last.
    pub(super) fn set(
        &mut self,
        text: &str,
        unbroken: &[Range<usize>],
        setting: Setting,
        width: f32,
        galley: &mut Galley,
    ) {
        let mut builder = self.scratch.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(FontFamily::from(fonts::FAMILIES));
        builder.push_default(StyleProperty::FontSize(setting.size));
        builder.push_default(StyleProperty::FontWeight(if setting.is_bold {
            FontWeight::BOLD
        } else {
            FontWeight::NORMAL
        }));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        for range in unbroken {
            builder.push(StyleProperty::TextWrapMode(TextWrapMode::NoWrap), range.clone());
        }
        for (at, figurine) in text.match_indices(|c| ('♔'..='♟').contains(&c)) {
            builder.push(StyleProperty::FontSize(FIGURINE * setting.size), at..at + figurine.len());
        }
        builder.build_into(&mut self.layout, text);
        self.layout.break_all_lines(Some(width - setting.indent));
        let count = self.layout.len();
        for (index, line) in self.layout.lines().enumerate() {
            let left = if setting.is_centred { (width - line.metrics().advance) / 2.0 } else { setting.indent };
            let runs = runs(&line, text, left, &mut galley.missing_letter);
            galley.rows.push(Row {
                space_above: if index == 0 { setting.space_above } else { 0.0 },
                height: LEADING * setting.size,
                keeps_with_next: setting.is_heading || index + 2 == count || index == 0 && count > 1,
                content: Content::Line { baseline: setting.size, runs },
            });
        }
    }
}

fn runs(line: &Line<()>, text: &str, mut left: f32, missing_letter: &mut Option<char>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for shaped in line.runs() {
        let (size, whole) = (shaped.font_size(), shaped.text_range());
        let mut run = Run {
            left,
            font: fonts::index(shaped.font()),
            size,
            text: text[whole.clone()].into(),
            glyphs: Vec::with_capacity(shaped.len()),
        };
        for cluster in shaped.visual_clusters() {
            let range = cluster.text_range();
            let [start, end] = [range.start, range.end]
                .map(|at| run.text.floor_char_boundary((at - whole.start).min(u16::MAX.into())) as u16);
            // The later letters of a ligature have no glyph of their own.
            if let Some(last) = run.glyphs.last_mut().filter(|_| cluster.glyphs().next().is_none()) {
                last.text = [last.text[0].min(start), last.text[1].max(end)];
            }
            for glyph in cluster.glyphs() {
                *missing_letter =
                    missing_letter.or_else(|| text[range.clone()].chars().next().filter(|_| glyph.id == 0));
                run.glyphs.push(Glyph {
                    id: glyph.id as u16,
                    text: [start, end],
                    advance: glyph.advance / size,
                    offset: [glyph.x / size, glyph.y / size],
                });
                left += glyph.advance;
            }
        }
        runs.push(run);
    }
    runs
}
