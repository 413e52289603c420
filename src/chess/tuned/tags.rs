//! The tag section, where every tag is spelt `[Name "value"]`, and none is repeated.

use super::kernel::{Block, ByteSet};
use super::separators::{START, Separators};
use crate::chess::pgn::{Key, Span, Tag, limits, tag};

/// The only tags whose values the scan looks at. A clean game stays so when any other is added in the usual spelling.
pub(crate) const JUDGED_TAGS: [Key; 6] = [Key::Result, Key::Date, Key::UtcDate, Key::PlyCount, Key::Fen, Key::Variant];

/// Most sections fit in so many bytes.
const STRETCH: usize = 512;
const BLOCKS: usize = STRETCH / 64 + 1;

/// A stretch of text, and a block for what starts at its end.
type Window = [u8; 64 * BLOCKS];

pub(super) struct TagReader {
    separators: Separators,
    /// By id, whether the section read last has such a tag, and its value.
    is_present: [bool; 256],
    values: [Span; 256],
    /// A padded copy, for a window that the text does not fill.
    padded: Window,
}

impl TagReader {
    pub fn new() -> Self {
        Self { separators: Separators::new(), is_present: [false; _], values: [Span::default(); _], padded: [0; _] }
    }

    /// A value in the section read last.
    #[inline(always)]
    pub fn value(&self, key: Key) -> Option<Span> {
        self.is_present[key as usize].then_some(self.values[key as usize])
    }

    /// A tag's value in the text that was read.
    #[inline(always)]
    pub fn text<'a>(&self, key: Key, text: &'a [u8]) -> Option<&'a [u8]> {
        debug_assert!(JUDGED_TAGS.contains(&key));
        Some(self.value(key)?.of(text))
    }

    /// Forgets the last section, for a game without tags.
    #[inline(always)]
    pub fn forget(&mut self) {
        self.is_present = [false; _];
    }

    /// Reads the section at the start of `text`, and gives the place where movetext starts and the line feeds before
    /// it.
    #[inline(always)]
    pub fn read<B: Block>(
        &mut self,
        cpu: B::Cpu,
        text: &[u8],
        mut tags: Option<&mut Vec<Tag>>,
    ) -> Option<(usize, u32)> {
        self.forget();
        let (mut from, mut last, mut line_ends) = (0, START, 0);
        'windows: loop {
            let rest = text.get(from..)?;
            let window = match rest.first_chunk() {
                Some(window) => window,
                None => pad(rest, &mut self.padded),
            };
            let (stops, mut at) = (Stops::find::<B>(cpu, window), 0);
            let span = |start: usize, end: usize| Span { start: (from + start) as u32, end: (from + end) as u32 };
            while let Some(separator) = self.separators.successor(last, window[at..].first_chunk()?) {
                let start = at + usize::from(separator.length % 64);
                let end = match stops.near(start) {
                    Some(end) => end,
                    None => distant_stop(rest, start)?,
                };
                if std::mem::replace(&mut self.is_present[usize::from(separator.id)], true) {
                    return None;
                }
                self.values[usize::from(separator.id)] = span(start, end);
                if let Some(tags) = &mut tags {
                    let name = span(at + separator.name.start as usize, at + separator.name.end as usize);
                    tags.push(Tag { key: separator.key, name, value: span(start, end), escaped: false });
                }
                at = end;
                last = separator.id;
                line_ends += separator.line_ends;
                if at > STRETCH {
                    from += at;
                    continue 'windows;
                }
            }
            let bytes = window[at..].first_chunk()?;
            if last != START && !bytes.starts_with(b"\"]") {
                from = self.read_odd_value(text, last, tags.as_deref_mut())?;
                continue;
            }
            let (gap, gap_lines) = gap::<B>(cpu, bytes, last)?;
            from += at;
            if *text.get(from + gap)? != b'[' {
                return (last != START).then_some((from + gap, line_ends + gap_lines));
            }
            self.separators.learn(last, bytes.first_chunk()?, gap + 1, gap_lines)?;
        }
    }

    /// Has the grammar read the last tag again, whose value holds a quote or a backslash. Gives the value's end.
    #[cold]
    fn read_odd_value(&mut self, text: &[u8], last: u8, tags: Option<&mut Vec<Tag>>) -> Option<usize> {
        let value = &mut self.values[usize::from(last)];
        let bracket = memchr::memrchr(b'[', &text[..value.start as usize])?;
        let whole = tag::closed_on_its_line(&text[bracket..], text).filter(|tag| tag.value.start == value.start)?;
        *value = whole.value;
        if let Some(tags) = tags {
            *tags.last_mut()? = whole;
        }
        Some(whole.value.end as usize)
    }
}

/// No separator and no value ends among the brackets that follow the text.
#[inline(never)]
fn pad<'a>(text: &[u8], window: &'a mut Window) -> &'a Window {
    window[..text.len()].copy_from_slice(text);
    window[text.len()..].fill(b'[');
    window
}

/// The bytes that close the tag `last` and the white space after them, and the line feeds among those.
#[inline(always)]
fn gap<B: Block>(cpu: B::Cpu, bytes: &[u8; 64], last: u8) -> Option<(usize, u32)> {
    let closing = if last == START { 0 } else { 2 };
    let block = B::load(cpu, bytes);
    let length = (!block.at_least(b' ').equal(b' ') >> closing).trailing_zeros() + closing;
    Some((length as usize, (block.equal(b'\n') & 1u64.checked_shl(length)?.wrapping_sub(1)).count_ones()))
}

/// A bit for each byte of a window that ends a value or makes it the plain path's. Finding them ahead of time spares
/// each tag the wait for the one before.
struct Stops([[u8; 8]; BLOCKS + 1]);

impl Stops {
    /// The bits that one look gives at least.
    const SURE: usize = 57;

    #[inline(always)]
    fn find<B: Block>(cpu: B::Cpu, window: &Window) -> Self {
        let mut bits = [[0; 8]; _];
        for (bits, bytes) in bits.iter_mut().zip(window.as_chunks().0) {
            *bits = B::load(cpu, bytes).at_least(b'\r').among(const { ByteSet::of(b"\"\\\r") }).to_le_bytes();
        }
        Self(bits)
    }

    /// The first from `start` on, unless it is far. A FEN takes two looks.
    #[inline(always)]
    fn near(&self, start: usize) -> Option<usize> {
        let bits = self.from(start)?;
        if bits != 0 {
            return Some(start + bits.trailing_zeros() as usize);
        }
        let later = start + Self::SURE;
        self.from(later).filter(|&bits| bits != 0).map(|bits| later + bits.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn from(&self, start: usize) -> Option<u64> {
        Some(u64::from_le_bytes(*self.0.as_flattened().get(start / 8..)?.first_chunk()?) >> (start % 8))
    }
}

/// The end of a long value, or of one that leaves its window.
#[cold]
fn distant_stop(text: &[u8], start: usize) -> Option<usize> {
    let mut value = text.get(start..)?.iter().take(limits::LINE_BYTES / 2);
    Some(start + value.position(|byte| matches!(byte, 0..=b'\r' | b'"' | b'\\'))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tuned::kernel::Kernel;
    use crate::chess::tuned::portable::Portable;

    fn read(reader: &mut TagReader, text: &str) -> Option<(Vec<String>, usize, u32)> {
        let mut tags = Vec::new();
        let (at, line_ends) = reader.read::<<Portable as Kernel>::Block>(Portable, text.as_bytes(), Some(&mut tags))?;
        let pair = |tag: &Tag| format!("{}={}", tag.name.text(text), tag.value.text(text));
        Some((tags.iter().map(pair).collect(), at, line_ends))
    }

    #[test]
    fn a_value_may_end_anywhere_in_a_window_or_past_it() {
        let mut reader = TagReader::new();
        for length in 0..3 * STRETCH {
            let event = "e".repeat(length);
            let text = format!("[Event \"{event}\"]\r\n[Board \"2\"]\n[Site \"\"]\n\n1. e4");
            let pairs = vec![format!("Event={event}"), "Board=2".into(), "Site=".into()];
            assert_eq!(read(&mut reader, &text), Some((pairs, text.len() - "1. e4".len(), 4)));
            assert_eq!(reader.value(Key::Event).map(|value| value.range().len()), Some(length));
        }
    }

    #[test]
    fn a_value_may_hold_quotes_and_backslashes() {
        for value in [r#"The \"Immortal\""#, r#"The "Immortal""#, r#""A" group"#, r"C:\games"] {
            let text = format!("[Event \"{value}\"]\n[Site \"\"]\n*");
            let pairs = vec![format!("Event={value}"), "Site=".into()];
            assert_eq!(read(&mut TagReader::new(), &text), Some((pairs, text.len() - 1, 2)));
        }
    }

    #[test]
    fn odd_sections_are_left_to_the_plain_path() {
        let mut reader = TagReader::new();
        for text in [
            "[A \"1\"]\n[a \"2\"]\n*",
            "[A \"\\\"]\"]\n*",
            "[A \"1\n\"]\n*",
            "[A \"1\"\n*",
            "[A \"1\"]\n",
            "[A \"1",
            "[A",
        ] {
            assert_eq!(read(&mut reader, text), None, "{text}");
        }
        assert!(read(&mut reader, "[A \"1\"]\n*").is_some() && reader.value(Key::Event).is_none());
    }
}
