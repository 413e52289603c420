//! The tag section, where every tag is spelt `[Name "value"]` with no escape, and none is repeated.
//!
//! An archive has its tags in few orders. So the text between two values, such as `"]\n[Site "`, is learnt once and
//! then only compared.

use super::kernel::{Block, ByteSet};
use super::window::Tail;
use crate::pgn::{Key, Span, Tag, limits};

/// Tags have ids below this one, which stands for the start of a section.
const START: u8 = u8::MAX;
/// What is remembered to follow one tag.
const SUCCESSORS: usize = 12;
/// Most sections fit in so many blocks.
const STOP_BLOCKS: usize = 8;

/// The text from a value's closing quote, or from the section's start, to the next value.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Joint {
    bytes: [u8; 64],
    /// A bit for each of its bytes.
    mask: u64,
    name: Span,
    length: u8,
    line_ends: u8,
    /// Names that differ only in case have one id. That of a [`Key`] is its number.
    id: u8,
    key: Key,
}

pub(super) struct TagReader {
    /// By the id of the tag before.
    joints: Box<[Vec<Joint>; 256]>,
    /// The first of each, one load nearer.
    firsts: Box<[Joint; 256]>,
    /// The names other than those of [`Key`]. Their ids follow the keys'.
    others: Vec<Vec<u8>>,
    /// The sections read so far, and by id, the last section that had such a tag and its value there.
    section: u64,
    values: Box<[(u64, Span); 256]>,
}

impl TagReader {
    pub fn new() -> Self {
        let (joints, values) = (Box::new([const { Vec::new() }; 256]), Box::new([(0, Span::default()); 256]));
        let none = Joint {
            bytes: [0xFF; _],
            mask: !0,
            name: Span::default(),
            length: 0,
            line_ends: 0,
            id: START,
            key: Key::Other,
        };
        Self { joints, firsts: Box::new([none; _]), others: Vec::new(), section: 0, values }
    }

    /// A value in the section read last.
    #[inline(always)]
    pub fn value(&self, key: Key) -> Option<Span> {
        let (section, value) = self.values[key as usize];
        (section == self.section).then_some(value)
    }

    /// For a game without tags.
    pub fn forget(&mut self) {
        self.section += 1;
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
        self.section += 1;
        let (mut at, mut last, mut line_ends, tail) = (0, START, 0, Tail::default());
        let mut stops = Stops::find::<B>(cpu, text, 0, &tail);
        loop {
            let (firsts, joints, values, section) = (&*self.firsts, &*self.joints, &mut *self.values, self.section);
            let block = loop {
                let block = B::load(cpu, tail.window(text, at)?);
                let Some(joint) = successor(cpu, block, &firsts[usize::from(last)], &joints[usize::from(last)]) else {
                    break block;
                };
                let start = at + usize::from(joint.length);
                let end = match stops.near(start) {
                    Some(end) => end,
                    None => stops.distant::<B>(cpu, text, start, &tail)?,
                };
                let value = Span::new(start..end);
                if std::mem::replace(&mut values[usize::from(joint.id)], (section, value)).0 == section {
                    return None;
                }
                if let Some(tags) = &mut tags {
                    let name = Span { start: at as u32 + joint.name.start, end: at as u32 + joint.name.end };
                    tags.push(Tag { key: joint.key, name, value, escaped: false });
                }
                at = end;
                last = joint.id;
                line_ends += u32::from(joint.line_ends);
            };
            let closing =
                if last == START { 0 } else { text.get(at..at + 2).filter(|closing| closing == b"\"]")?.len() };
            let gap = (!block.at_least(b' ').equal(b' ') >> closing).trailing_zeros() as usize + closing;
            let gap_lines = (block.equal(b'\n') & 1u64.checked_shl(gap as u32)?.wrapping_sub(1)).count_ones();
            if *text.get(at + gap)? != b'[' {
                return (last != START).then_some((at + gap, line_ends + gap_lines));
            }
            self.learn(last, &text[at..], gap + 1, gap_lines)?;
        }
    }

    /// Remembers the joint at the start of `text`, in which a name starts at `start`.
    #[cold]
    fn learn(&mut self, last: u8, text: &[u8], start: usize, line_ends: u32) -> Option<()> {
        let near = &text[..text.len().min(63)];
        let end = start + near.get(start..)?.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
        let (name, length) = (&near[start..end], end + 2);
        near[end..].starts_with(b" \"").then_some(()).filter(|()| !name.is_empty())?;
        let (id, mut bytes) = (self.id(name)?, [0; 64]);
        bytes[..length].copy_from_slice(&near[..length]);
        let known = &mut self.joints[usize::from(last)];
        if known.len() == SUCCESSORS {
            known.clear();
        }
        known.push(Joint {
            bytes,
            mask: (1 << length) - 1,
            name: Span::new(start..end),
            length: length as u8,
            line_ends: line_ends as u8,
            id,
            key: Key::of(name),
        });
        self.firsts[usize::from(last)] = known[0];
        Some(())
    }

    /// When the ids run out, everything is forgotten.
    fn id(&mut self, name: &[u8]) -> Option<u8> {
        let key = Key::of(name);
        if key != Key::Other {
            return Some(key as u8);
        }
        let other = self.others.iter().position(|other| other.eq_ignore_ascii_case(name)).unwrap_or_else(|| {
            self.others.push(name.into());
            self.others.len() - 1
        });
        let id = Some(key as usize + other).filter(|&id| id < START.into());
        if id.is_none() {
            *self = Self::new();
        }
        id.map(|id| id as u8)
    }
}

/// The joint that a block starts with. `Iterator::find` would be compiled apart, without the instruction set.
#[inline(always)]
fn successor<'a, B: Block>(cpu: B::Cpu, block: B, first: &'a Joint, all: &'a [Joint]) -> Option<&'a Joint> {
    let (mut joint, mut next) = (first, 1);
    while joint.mask & !block.same(B::load(cpu, &joint.bytes)) != 0 {
        joint = all.get(next)?;
        next += 1;
    }
    Some(joint)
}

/// A bit for each byte that ends a value or makes it the plain path's. Finding them ahead of time spares each tag the
/// wait for the one before.
struct Stops {
    from: usize,
    bits: [[u8; 8]; STOP_BLOCKS + 1],
}

impl Stops {
    #[inline(always)]
    fn find<B: Block>(cpu: B::Cpu, text: &[u8], from: usize, tail: &Tail) -> Self {
        let mut bits = [[0; 8]; _];
        for (number, bits) in bits[..STOP_BLOCKS].iter_mut().enumerate() {
            let Some(bytes) = tail.window(text, from + 64 * number) else {
                break;
            };
            *bits = stops(B::load(cpu, bytes)).to_le_bytes();
        }
        Self { from, bits }
    }

    /// The first from `start` on, unless it is far.
    #[inline(always)]
    fn near(&self, start: usize) -> Option<usize> {
        let offset = Some(start - self.from).filter(|&offset| offset < 64 * STOP_BLOCKS)?;
        let bits = u64::from_le_bytes(*self.bits.as_flattened()[offset / 8..].first_chunk()?) >> (offset % 8);
        (bits != 0).then(|| start + bits.trailing_zeros() as usize)
    }

    /// The end of a long value, or of one past these blocks. The next are then looked at.
    #[inline(always)]
    fn distant<B: Block>(&mut self, cpu: B::Cpu, text: &[u8], start: usize, tail: &Tail) -> Option<usize> {
        std::hint::cold_path();
        for at in (start..start + limits::LINE_BYTES / 2).step_by(64) {
            let found = stops(B::load(cpu, tail.window(text, at)?));
            if found != 0 {
                if at >= self.from + 64 * STOP_BLOCKS {
                    *self = Self::find::<B>(cpu, text, at, tail);
                }
                return Some(at + found.trailing_zeros() as usize);
            }
        }
        None
    }
}

#[inline(always)]
fn stops(block: impl Block) -> u64 {
    block.at_least(b'\r').among(const { ByteSet::of(b"\"\\\r") })
}
