//! Writing FEN and EPD.

use crate::rules::{Bitboard, Color, Piece, Position, Square, Wing};

/// Remembers the last placement, so that along a game only the ranks that changed are spelt again.
pub(crate) struct Writer {
    last: Position,
    letters: [u8; 64],
    /// From the eighth rank down: the text with its slash, and its length.
    ranks: [([u8; 16], usize); 8],
}

/// A FEN in the making. Writing past the end, which no position needs, would wrap around.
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

    #[inline]
    fn push_count(&mut self, count: u32) {
        self.push(b" ", 1);
        itoa::Buffer::new().format(count).bytes().for_each(|digit| self.push(&[digit], 1));
    }

    fn append_to(&self, out: &mut String) {
        out.push_str(str::from_utf8(&self.bytes[..self.length]).unwrap_or_default());
    }
}

impl Writer {
    pub fn new() -> Self {
        Self { last: Position::EMPTY, letters: [0; 64], ranks: [(*b"8/              ", 2); 8] }
    }

    pub fn write(&mut self, position: &Position, out: &mut String) {
        let mut text = self.four_fields(position);
        text.push_count(position.clock);
        text.push_count(position.fullmove);
        text.append_to(out);
    }

    /// The four fields that FEN and EPD share.
    pub fn write_epd(&mut self, position: &Position, out: &mut String) {
        self.four_fields(position).append_to(out);
    }

    /// The en passant square is named only when the capture is legal.
    #[inline(always)]
    fn four_fields(&mut self, position: &Position) -> Text {
        self.follow(position);
        let mut text = Text { bytes: [0; _], length: 0 };
        self.ranks.iter().for_each(|(bytes, length)| text.push(bytes, *length));
        text.length -= 1;
        text.push(position.turn.pick(b" w ", b" b "), 3);
        if position.castling.is_empty() {
            text.push(b"-", 1);
        } else if position.castles_classically() {
            [(b"K", 7), (b"Q", 0), (b"k", 63), (b"q", 56)]
                .into_iter()
                .for_each(|(letter, corner)| text.push(letter, position.castling.has(Square::new(corner)).into()));
        } else {
            // Files, as in Shredder-FEN, say on their own that the game is Chess960.
            for color in Color::BOTH {
                let files = Wing::BOTH.into_iter().filter_map(|wing| position.castling_rook(color, wing));
                files.for_each(|rook| text.push(&[color.pick(b'A', b'a') + rook.file()], 1));
            }
        }
        match position.en_passant.and_then(|_| position.legal_en_passant()).map(Square::name) {
            Some([file, rank]) => text.push(&[b' ', file, rank], 3),
            None => text.push(b" -", 2),
        }
        text
    }

    #[inline(always)]
    fn follow(&mut self, position: &Position) {
        let sets = position.roles.iter().zip(self.last.roles).chain([(&position.colors[0], self.last.colors[0])]);
        let mut changed = sets.fold(Bitboard::EMPTY, |changed, (&now, before)| changed | now ^ before);
        for square in changed {
            self.letters[square.index()] = position.piece_at(square).map_or(0, |piece| Piece::letter(piece) as u8);
        }
        while let Some(rank) = changed.first().map(Square::rank) {
            changed &= !Bitboard::rank(rank);
            // Each square writes the count of empty squares before it and its letter; the length keeps what applies.
            let (text, mut length, mut empty) = (&mut self.ranks[7 - usize::from(rank)], 0, 0);
            for letter in self.letters[8 * usize::from(rank)..][..8].iter().copied().chain([b'/']) {
                text.0[length % 16] = b'0' + empty;
                length += usize::from((letter != 0) & (empty != 0));
                text.0[length % 16] = letter;
                length += usize::from(letter != 0);
                empty = (empty + 1) * u8::from(letter == 0);
            }
            text.1 = length;
        }
        self.last = *position;
    }
}

pub(crate) fn to_string(position: &Position) -> String {
    let mut text = String::with_capacity(90);
    Writer::new().write(position, &mut text);
    text
}
