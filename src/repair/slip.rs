//! How likely a writer, typist or scanner is to turn one move into another.

use crate::notation::{Language, Letter, Mark, San, Shape};
use crate::rules::{File, Move, Position, Rank, Role, Square, Wing};

/// The cost of writing a move that has nothing in common with the one played.
pub(super) const UNRELATED: f32 = 8.0;
const TWO_SLIPS: f32 = 7.0;
const ODD_CHARACTER: f32 = 4.5;

/// A move's characters in English, without `x`, `=`, dashes and marks: `Nbd2`, `ed5`, `e8Q`, `OO`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Spelling {
    bytes: [u8; 8],
    length: usize,
    pub capture: bool,
    pub mark: Mark,
}

impl Spelling {
    fn new(characters: impl IntoIterator<Item = u8>, capture: bool, mark: Mark) -> Self {
        let mut spelling = Self { bytes: [0; 8], length: 0, capture, mark };
        for (place, byte) in spelling.bytes.iter_mut().zip(characters) {
            *place = byte;
            spelling.length += 1;
        }
        spelling
    }

    fn step(
        role: Option<u8>,
        file: Option<File>,
        rank: Option<Rank>,
        to: Square,
        promotion: Option<u8>,
    ) -> impl Iterator<Item = u8> {
        [
            role.filter(|&letter| letter != b'P'),
            file.map(|file| file.char() as u8),
            rank.map(|rank| rank.char() as u8),
            Some(to.file().char() as u8),
            Some(to.rank().char() as u8),
            promotion,
        ]
        .into_iter()
        .flatten()
    }

    fn castle(wing: Wing) -> impl Iterator<Item = u8> {
        std::iter::repeat_n(b'O', 2 + wing as usize)
    }

    pub fn written(written: Option<San>, text: &str, language: &Language) -> Self {
        let english = |letter: Option<Letter>| letter.map(|it| language.role(it).map_or(it.char(), Role::letter) as u8);
        match written {
            Some(San { shape: Shape::Step { letter, file, rank, to, promotion }, capture, mark }) => {
                Self::new(Self::step(english(letter), file, rank, to, english(promotion)), capture, mark)
            }
            Some(San { shape: Shape::Castle(wing), capture, mark }) => Self::new(Self::castle(wing), capture, mark),
            _ => {
                let mark = [("#", Mark::Mate), ("+", Mark::Check)]
                    .into_iter()
                    .find(|(sign, _)| text.contains(sign))
                    .map_or(Mark::None, |(_, mark)| mark);
                let letter = |c: char| english(Letter::new(c).filter(|_| c.is_uppercase())).unwrap_or(c as u8);
                Self::new(text.chars().filter(|&c| !"x=-+#!?".contains(c)).map(letter), text.contains('x'), mark)
            }
        }
    }

    /// A legal move, in the long form if `like` is.
    pub fn of(position: &Position, legal: Move, like: Option<San>) -> Self {
        if let Some(wing) = legal.wing() {
            return Self::new(Self::castle(wing), false, Mark::None);
        }
        let ((file, rank), lettered) = match like.map(|like| like.shape) {
            Some(Shape::Step { letter, file: Some(_), rank: Some(_), .. }) => ((true, true), letter.is_some()),
            _ => (position.hints(legal), true),
        };
        let (from, letter) = (legal.from(), |role: Role| role.letter() as u8);
        let step = Self::step(
            lettered.then(|| letter(legal.role())),
            file.then(|| from.file()),
            rank.then(|| from.rank()),
            legal.to(),
            legal.promotion().map(letter),
        );
        Self::new(step, legal.is_capture(), Mark::None)
    }

    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

fn is_piece(byte: u8) -> bool {
    b"KQRBN".contains(&byte)
}

/// The cost of writing `written` for the move that is spelt `real`; [`UNRELATED`] at most.
pub(super) fn cost(written: &[u8], real: &[u8]) -> f32 {
    let head = written.iter().zip(real).take_while(|(a, b)| a == b).count();
    let tail = written[head..].iter().rev().zip(real[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    // The real move's characters before its target square.
    let target = real.len().saturating_sub(if real.last().copied().is_some_and(is_piece) { 3 } else { 2 });
    let is_hint = head < target && is_piece(real[0]) && head > 0;
    match (&written[head..written.len() - tail], &real[head..real.len() - tail]) {
        // A question mark stands for any move.
        _ if written.is_empty() => 1.0,
        ([], []) => 1.0,
        ([b'O'], []) | ([], [b'O']) => 0.5,
        (&[wrong], &[right]) if is_hint && matches!(wrong, b'a'..=b'h' | b'1'..=b'8') => {
            exchange(wrong, right).min(0.3)
        }
        (&[wrong], &[right]) if head < target && right.is_ascii_lowercase() && wrong.abs_diff(right) == 2 => 0.3,
        (&[wrong], &[right]) => exchange(wrong, right),
        ([], &[lost]) if head == 0 && is_piece(lost) => 0.3,
        ([], &[lost]) if is_piece(lost) => {
            if lost == b'Q' {
                0.0
            } else {
                4.0
            }
        }
        // With `Rad1` for `Rdd1`, the common head hides which `d` was lost.
        ([], [_]) if is_piece(real[0]) && target > 1 && written[1..] == real[2..] || is_hint => 0.0,
        (&[extra], []) if is_piece(extra) || head == 1 && is_piece(real[0]) => 2.5,
        ([], [_]) | ([_], []) => ODD_CHARACTER + 0.5,
        (&[file, rank], &[real_file, real_rank])
            if head == target && is_mirror(file, real_file) && is_mirror(rank, real_rank) =>
        {
            2.5
        }
        (&[a, b], &[c, d]) if (a, b) == (d, c) => 3.0,
        ([_, _], [_, _]) => TWO_SLIPS,
        _ => UNRELATED,
    }
}

/// The same file or rank, counted from the other edge.
fn is_mirror(a: u8, b: u8) -> bool {
    [(b'a', b'h'), (b'1', b'8')]
        .into_iter()
        .any(|(low, high)| (low..=high).contains(&a) && u16::from(a) + u16::from(b) == u16::from(low) + u16::from(high))
}

/// One character for another.
fn exchange(wrong: u8, right: u8) -> f32 {
    let among = |pairs: &[&[u8; 2]]| pairs.iter().any(|&&pair| pair == [wrong, right] || pair == [right, wrong]);
    let neighbours = wrong.abs_diff(right) == 1 && !is_piece(right);
    match () {
        () if is_mirror(wrong, right) => {
            if neighbours {
                -0.3
            } else {
                0.1
            }
        }
        () if among(&[b"ce", b"l1", b"8B"]) => 0.4,
        () if neighbours => 0.7,
        () if is_piece(wrong) && is_piece(right) => 1.3,
        () if among(&[
            b"I1", b"i1", b"S5", b"s5", b"Z2", b"b6", b"g9", b"gq", b"O0", b"Oo", b"QO", b"Q0", b"ft", b"Bb", b"KX",
        ]) || wrong.eq_ignore_ascii_case(&right) =>
        {
            1.5
        }
        () if among(&[b"bd", b"bh", b"ad", b"ag", b"ae", b"17", b"38", b"68", b"35", b"49"]) => 3.0,
        () => ODD_CHARACTER,
    }
}
