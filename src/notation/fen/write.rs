//! Writing FEN and EPD.

use crate::rules::{Bitboard, Color, Position, Square, Wing};

/// Remembers the last placement, so that along a game only the ranks that changed are spelt again.
pub(crate) struct Writer {
    last: Position,
    /// Those of empty squares have no meaning.
    letters: [u8; 64],
    /// From the eighth rank down: the text with its slash, and its length.
    ranks: [([u8; 16], usize); 8],
    text: Text,
}

/// A FEN in the making. Writing past the end, which no position needs, would wrap around.
#[repr(align(16))]
struct Text {
    bytes: [u8; 128 + 16],
    length: usize,
}

impl Text {
    #[inline]
    fn push<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        self.bytes[self.length % 128..][..N].copy_from_slice(bytes);
        self.length += length;
    }

    #[inline(always)]
    fn push_count(&mut self, count: u32) {
        self.push(b" ", 1);
        if count < 100 {
            self.push(&[b'0' + count as u8 / 10], (count >= 10).into());
            self.push(&[b'0' + count as u8 % 10], 1);
        } else {
            for digit in itoa::Buffer::new().format(count).bytes() {
                self.push(&[digit], 1);
            }
        }
    }

    /// Whole words are checked for UTF-8 faster than the bytes that are left over.
    #[inline(always)]
    fn append_to(&self, out: &mut String) {
        let padded = str::from_utf8(&self.bytes[..self.length.max(80)]).unwrap_or_default();
        out.push_str(padded.get(..self.length).unwrap_or_default());
    }
}

/// A rank's text but for the letters, and where each file's letter goes. Those of empty squares go past the end.
#[derive(Clone, Copy)]
struct Pattern {
    text: [u8; 16],
    places: [u8; 8],
    length: usize,
}

/// By the rank's occupied squares.
static PATTERNS: [Pattern; 256] = {
    let (mut table, mut entry) = ([Pattern { text: [b'/'; _], places: [15; _], length: 1 }; 256], 0);
    while entry < 8 * 256 {
        let (occupied, file) = (entry / 8, entry % 8);
        let Pattern { text, places, length } = &mut table[occupied];
        if occupied >> file & 1 == 1 {
            places[file] = *length as u8 - 1;
            *length += 1;
        } else if file > 0 && occupied >> (file - 1) & 1 == 0 {
            text[*length - 2] += 1;
        } else {
            text[*length - 1] = b'1';
            *length += 1;
        }
        entry += 1;
    }
    table
};

impl Writer {
    pub fn new() -> Self {
        Self {
            last: Position::EMPTY,
            letters: [0; 64],
            ranks: [(*b"8/              ", 2); 8],
            text: Text { bytes: [0; _], length: 0 },
        }
    }

    pub fn write(&mut self, position: &Position, out: &mut String) {
        let text = self.four_fields(position);
        text.push_count(position.clock);
        text.push_count(position.fullmove);
        text.append_to(out);
    }

    /// The four fields that FEN and EPD share.
    #[cfg(feature = "cli")]
    pub fn write_epd(&mut self, position: &Position, out: &mut String) {
        self.four_fields(position).append_to(out);
    }

    /// The en passant square is named only when the capture is legal.
    #[inline(always)]
    fn four_fields(&mut self, position: &Position) -> &mut Text {
        self.follow(position);
        let text = &mut self.text;
        text.length = 0;
        for (bytes, length) in &self.ranks {
            text.push(bytes, *length);
        }
        text.length -= 1;
        text.push(position.turn.pick(b" w ", b" b "), 3);
        if position.castling.is_empty() {
            text.push(b"-", 1);
        } else if position.castles_classically() {
            for (letter, corner) in [(b"K", 7), (b"Q", 0), (b"k", 63), (b"q", 56)] {
                text.push(letter, position.castling.has(Square::new(corner)).into());
            }
        } else {
            // Files, as in Shredder-FEN, say on their own that the game is Chess960.
            for color in Color::BOTH {
                let files = Wing::BOTH.into_iter().filter_map(|wing| position.castling_rook(color, wing));
                for rook in files {
                    text.push(&[color.pick(b'A', b'a') + rook.file() as u8], 1);
                }
            }
        }
        match position.en_passant.and_then(|_| position.legal_en_passant()) {
            Some(square) => text.push(&[b' ', square.file().char() as u8, square.rank().char() as u8], 3),
            None => text.push(b" -", 2),
        }
        text
    }

    #[inline(always)]
    fn follow(&mut self, position: &Position) {
        let sets = position.roles.iter().zip(&self.last.roles);
        let mut changed =
            sets.fold(position.colors[0] ^ self.last.colors[0], |changed, (&now, &before)| changed | now ^ before);
        for square in changed & position.occupied() {
            self.letters[square.index()] = position.piece_at(square).map_or(0, |piece| piece.letter() as u8);
        }
        while let Some(rank) = changed.first().map(Square::rank) {
            changed &= !Bitboard::rank(rank);
            let pattern = &PATTERNS[usize::from((position.occupied().0 >> (8 * rank as u8)) as u8)];
            let (text, length) = &mut self.ranks[7 - rank as usize];
            *text = pattern.text;
            *length = pattern.length;
            for (&letter, place) in self.letters[8 * rank as usize..][..8].iter().zip(pattern.places) {
                text[usize::from(place) % 16] = letter;
            }
        }
        self.last = *position;
    }
}

pub(crate) fn to_string(position: &Position) -> String {
    let mut text = String::with_capacity(90);
    Writer::new().write(position, &mut text);
    text
}
