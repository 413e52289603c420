//! From paragraphs to lines of glyphs. Parley shapes the text, and breaks and justifies the lines.

use std::ops::Range;

use parley::{
    Alignment, AlignmentOptions, FontContext, FontFamily, FontFeatures, FontWeight, Layout, LayoutContext,
    OverflowWrap, StyleProperty, TextWrapMode,
};

use super::flow::Frame;
use super::fonts;
use super::galley::{Content, Galley, Line, Row};
use super::glyphs::{is_figurine, runs};
use super::hyphens::push_hyphenated;
use crate::chess::notation::Language;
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
/// The bytes of a paragraph that are laid out at a time. Parley's time grows with the square of the styles in a text.
const WINDOW: usize = 3000;
/// Signs that the fonts may lack, and how else books print them.
const SUBSTITUTES: [(&str, &str); 3] = [("⩲", "+="), ("⩱", "=+"), ("⌓", "≥")];

/// How a paragraph is set.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub size: f32,
    pub is_bold: bool,
    pub alignment: Alignment,
    pub indent: f32,
    pub space_above: f32,
    /// The text is a heading, and so stays with what follows.
    pub is_heading: bool,
}

impl Setting {
    pub const TEXT: Self = Self {
        size: 9.8,
        is_bold: false,
        alignment: Alignment::Start,
        indent: 0.0,
        space_above: 3.5,
        is_heading: false,
    };
    pub const HEADING: Self = Self { size: 11.5, is_bold: true, space_above: 20.0, is_heading: true, ..Self::TEXT };
    pub const SMALL: Self = Self { size: 8.6, space_above: 0.0, ..Self::TEXT };

    pub fn centred(self) -> Self {
        Self { alignment: Alignment::Center, ..self }
    }

    pub fn line_height(self) -> f32 {
        LEADING * self.size
    }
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
        let width = Frame::new(design, design.columns).width;
        let mut galley = Galley::default();
        for details in article.heading.details.iter().filter(|details| !details.is_empty()) {
            let setting = Setting { is_heading: !article.blocks.is_empty(), ..Setting::SMALL };
            galley.append(self.set(details, setting, width));
        }
        for block in &article.blocks {
            // A note starts in the column of its move, and a graph stands in that of the result.
            let belongs_to_move = matches!(block, Block::Paragraph(Kind::Note | Kind::Error, _) | Block::Graph(_));
            let follows_diagram = matches!(galley.rows[..], [.., Row { content: Content::Board { .. }, .. }, _]);
            if let Some(last) = galley.rows.last_mut().filter(|_| belongs_to_move && !follows_diagram) {
                last.keeps_with_next = true;
            }
            match block {
                Block::Paragraph(kind, spans) => galley.append(self.paragraph(*kind, spans, article.language, width)),
                Block::Graph(graph) => {
                    let height = width * graph::SIZE[1] as f32 / graph::SIZE[0] as f32;
                    let content = Content::Graph(graph.clone());
                    galley.rows.push(Row { space_above: 6.0, height, keeps_with_next: false, content });
                }
                Block::Diagram(figure) => {
                    let content = Content::Board { left: (width - BOARD) / 2.0, figure: Box::new(figure.clone()) };
                    galley.rows.push(Row { space_above: 2.0, height: BOARD, keeps_with_next: true, content });
                    galley.append(self.set(figure.caption.as_deref().unwrap_or(""), Setting::SMALL.centred(), width));
                }
            }
        }
        galley
    }

    fn paragraph(&mut self, kind: Kind, spans: &[Span], language: &Language, width: f32) -> Galley {
        let (mut text, mut moves) = (String::new(), Vec::new());
        for span in spans {
            text.extend((!text.is_empty()).then_some(' '));
            let start = text.len();
            match span {
                Span::Words(words) => push_hyphenated(&with_substitutes(words), language, &mut text),
                Span::Move(written, _) | Span::BadMove(written) => {
                    text += &with_substitutes(written);
                    moves.extend((written.chars().count() <= LONGEST_MOVE).then_some(start..text.len()));
                }
            }
        }
        let justified = Setting { alignment: Alignment::Justify, ..Setting::TEXT };
        let setting = match kind {
            Kind::MainLine => Setting { is_bold: true, ..justified },
            Kind::Note => justified,
            Kind::Variation(depth) => {
                Setting { size: 9.2, indent: INDENT * depth as f32, space_above: 2.0, ..justified }
            }
            Kind::Error => Setting { indent: INDENT, space_above: 2.0, ..Setting::SMALL },
        };
        self.set_with_moves(&text, &moves, setting, width)
    }

    pub(super) fn set(&mut self, text: &str, setting: Setting, width: f32) -> Galley {
        self.set_with_moves(text, &[], setting, width)
    }

    /// As much of a text as fits one line. A character that no font has is noted in the galley.
    pub(super) fn one_line(&mut self, text: &str, setting: Setting, width: f32, galley: &mut Galley) -> Line {
        let mut own = self.set(text, setting, width);
        galley.missing_letter = galley.missing_letter.or(own.missing_letter);
        own.rows.first_mut().and_then(Row::line).map(std::mem::take).unwrap_or_default()
    }

    /// No line ends within one of the `moves`, and no column after a paragraph's first line or before its last.
    fn set_with_moves(&mut self, text: &str, moves: &[Range<usize>], setting: Setting, width: f32) -> Galley {
        let mut galley = Galley::default();
        let mut start = 0;
        while start < text.len() {
            let window = start..text.floor_char_boundary(start + WINDOW);
            self.lay_out(text, window.clone(), moves, setting, width);
            // The last line of a window may be cut short, so the next window sets it again.
            let has_cut_line = window.end < text.len() && self.layout.len() > 1;
            start = window.end;
            for (index, line) in self.layout.lines().enumerate() {
                if has_cut_line && index + 1 == self.layout.len() {
                    start = window.start + line.text_range().start;
                    break;
                }
                let left = setting.indent + line.metrics().offset;
                let runs = runs(&line, &text[window.clone()], left, &mut galley.missing_letter);
                let content = Content::Line(Line { baseline: setting.size, runs, bands: Vec::new() });
                galley.rows.push(Row {
                    space_above: 0.0,
                    height: setting.line_height(),
                    keeps_with_next: false,
                    content,
                });
            }
        }
        let count = galley.rows.len();
        for (index, row) in galley.rows.iter_mut().enumerate() {
            row.space_above = if index == 0 { setting.space_above } else { 0.0 };
            row.keeps_with_next = setting.is_heading || index + 2 == count || index == 0 && count > 1;
        }
        galley
    }

    /// Breaks a window of a text into lines.
    fn lay_out(&mut self, text: &str, window: Range<usize>, moves: &[Range<usize>], setting: Setting, width: f32) {
        let text = &text[window.clone()];
        let weight = if setting.is_bold { FontWeight::BOLD } else { FontWeight::NORMAL };
        let mut builder = self.scratch.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(FontFamily::from(fonts::FAMILIES));
        builder.push_default(StyleProperty::FontSize(setting.size));
        builder.push_default(StyleProperty::FontWeight(weight));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        // A word may be parted between the letters of a ligature.
        builder.push_default(FontFeatures::Source("\"liga\" 0".into()));
        let later_moves = &moves[moves.partition_point(|range| range.start < window.start)..];
        for range in later_moves.iter().take_while(|range| range.end <= window.end) {
            let within = range.start - window.start..range.end - window.start;
            builder.push(StyleProperty::TextWrapMode(TextWrapMode::NoWrap), within);
        }
        for (at, figurine) in text.match_indices(is_figurine) {
            builder.push(StyleProperty::FontSize(FIGURINE * setting.size), at..at + figurine.len());
        }
        builder.build_into(&mut self.layout, text);
        self.layout.set_alignment(setting.alignment, AlignmentOptions::default());
        self.layout.break_all_lines(Some(width - setting.indent));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(kind: Kind, spans: &[Span]) -> Vec<Line> {
        let galley = Typesetter::default().paragraph(kind, spans, Language::ENGLISH, 200.0);
        galley.rows.into_iter().map(|mut row| row.line().unwrap().clone()).collect()
    }

    fn text(line: &Line) -> String {
        line.runs.iter().map(|run| run.text.as_str()).collect()
    }

    #[test]
    fn a_paragraph_of_several_windows_loses_no_move_and_parts_none() {
        let moves: Vec<Span> = (1..=1000).map(|number| Span::Move(format!("{number}. ♘f3"), None)).collect();
        let lines = lines(Kind::MainLine, &moves);
        assert_eq!(
            lines.iter().map(text).collect::<String>(),
            moves.iter().map(Span::text).collect::<Vec<_>>().join(" ")
        );
        assert!(lines.iter().all(|line| text(line).trim_end().ends_with("f3")));
        assert!(lines[..lines.len() - 1].iter().all(|line| line.width() >= 199.0));
    }

    #[test]
    fn a_parted_word_gets_a_hyphen() {
        let lines = lines(Kind::Note, &[Span::Words("An extraordinarily complicated combination. ".repeat(9))]);
        assert!(lines.iter().any(|line| text(line).ends_with("\u{AD}-")));
    }
}
