//! Writing FEN and EPD.

use super::rank;
use crate::chess::rules::{Bitboard, CHECKS_TO_WIN, Color, Position, Rank, Role, Square, Variant, Wing};

/// Remembers the last placement, so that along a game only the ranks that changed are spelt again.
pub(crate) struct Writer {
    roles: [Bitboard; 6],
    white: Bitboard,
    castling: Bitboard,
    /// The text and its length: of each rank from the eighth down, and of the castling rights.
    ranks: [([u8; 8], usize); 8],
    rights: ([u8; 8], usize),
    bytes: Bytes,
}

#[repr(align(16))]
struct Bytes([u8; 128 + 16]);

/// A FEN in the making. Writing past the end, which no position needs, would wrap around.
struct Text<'a> {
    bytes: &'a mut [u8; 128 + 16],
    length: usize,
}

impl Text<'_> {
    #[inline]
    fn push<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        self.bytes[self.length % 128..][..N].copy_from_slice(bytes);
        self.length += length;
    }

    #[inline(always)]
    fn push_rank(&mut self, bytes: &[u8; 8], length: usize) {
        self.push(bytes, length);
        self.bytes[self.length % 128] = b'/';
        self.length += 1;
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

    /// Whole vectors are checked for UTF-8 faster than the bytes that are left over.
    #[inline(always)]
    fn append_to(&self, out: &mut String) {
        let padded = simdutf8::basic::from_utf8(&self.bytes[..128]).unwrap_or_default();
        out.push_str(padded.get(..self.length).unwrap_or_default());
    }
}

impl Writer {
    pub fn new() -> Self {
        Self {
            roles: [Bitboard::EMPTY; _],
            white: Bitboard::EMPTY,
            castling: Bitboard::EMPTY,
            ranks: [(*b"8       ", 1); 8],
            rights: rights(&Position::EMPTY),
            bytes: Bytes([0; _]),
        }
    }

    pub fn write(&mut self, position: &Position, out: &mut String) {
        if !position.variant.is_chess() {
            self.write_epd(position, out);
            return out.push_str(&format!(" {} {}", position.clock, position.fullmove));
        }
        let mut text = self.four_fields(position);
        text.push_count(position.clock);
        text.push_count(position.fullmove);
        text.append_to(out);
    }

    /// The four fields that FEN and EPD share, with what a variant adds to them.
    pub fn write_epd(&mut self, position: &Position, out: &mut String) {
        let start = out.len();
        self.four_fields(position).append_to(out);
        match position.variant {
            Variant::Crazyhouse => {
                let end = start + out[start..].find(' ').unwrap_or(0);
                out.replace_range(start..end, &with_pockets(position, &out[start..end]));
            }
            Variant::ThreeCheck => {
                let [white, black] = position.checks.map(|given| CHECKS_TO_WIN - given);
                out.push_str(&format!(" {white}+{black}"));
            }
            _ => {}
        }
    }

    /// The en passant square is named only when the capture is legal.
    #[inline(always)]
    fn four_fields(&mut self, position: &Position) -> Text<'_> {
        self.follow(position);
        let mut text = Text { bytes: &mut self.bytes.0, length: 0 };
        for (bytes, length) in &self.ranks {
            text.push_rank(bytes, *length);
        }
        text.length -= 1;
        text.push(position.turn.pick(b" w ", b" b "), 3);
        text.push(&self.rights.0, self.rights.1);
        match position.en_passant.and_then(|_| position.legal_en_passant()) {
            Some(square) => text.push(&[b' ', square.file().char() as u8, square.rank().char() as u8], 3),
            None => text.push(b" -", 2),
        }
        text
    }

    #[inline(always)]
    fn follow(&mut self, position: &Position) {
        let sets = position.roles.iter().zip(&self.roles);
        let mut changed = sets.fold(position.colors[0] ^ self.white, |changed, (&now, &before)| changed | now ^ before);
        if position.castling != self.castling || position.castling.any() && (changed & position.role(Role::King)).any()
        {
            self.rights = rights(position);
        }
        // Most moves change two ranks. Spelling one twice costs less than the branch that would spare it.
        while let (Some(low), Some(high)) = (changed.first(), changed.last()) {
            for rank in [low.rank(), high.rank()] {
                changed &= !Bitboard::rank(rank);
                self.ranks[7 - rank as usize] = rank::formatted(position, rank);
            }
        }
        self.roles = position.roles;
        self.white = position.colors[0];
        self.castling = position.castling;
    }
}

/// A placement with `~` after each piece that was once a pawn, and the pockets in brackets.
fn with_pockets(position: &Position, placement: &str) -> String {
    let mut text = String::new();
    let mut passed = 0;
    for sign in placement.chars() {
        text.push(sign);
        if sign.is_ascii_alphabetic() && position.promoted.has(Square::new(passed ^ 56)) {
            text.push('~');
        }
        passed += sign.to_digit(10).unwrap_or((sign != '/').into());
    }
    text.push('[');
    for color in Color::BOTH {
        for (role, count) in position.pockets.of(color) {
            text.extend(std::iter::repeat_n(role.of(color).letter(), count.into()));
        }
    }
    text + "]"
}

/// The first field alone, as chess has it.
pub(crate) fn placement(position: &Position) -> String {
    let mut text = to_string(&Position { variant: Variant::Chess, en_passant: None, ..*position });
    text.truncate(text.find(' ').unwrap_or(0));
    text
}

/// The field of the castling rights, and its length.
#[cold]
fn rights(position: &Position) -> ([u8; 8], usize) {
    let (mut text, mut length, is_classical) = (*b"-       ", 0, position.castles_classically());
    for color in Color::BOTH {
        for (wing, name) in Wing::BOTH.into_iter().zip(*b"KQ") {
            // The corner tells an ordinary right even where a side has several kings.
            let corner = Some(wing.corner(color.rank(Rank::First))).filter(|&corner| position.castling.has(corner));
            if let Some(rook) = if is_classical { corner } else { position.castling_rook(color, wing) } {
                // Files, as in Shredder-FEN, say on their own that the game is Chess960.
                let capital = if is_classical { name } else { b'A' + rook.file() as u8 };
                text[length] = color.pick(capital, capital.to_ascii_lowercase());
                length += 1;
            }
        }
    }
    (text, length.max(1))
}

pub(crate) fn to_string(position: &Position) -> String {
    let mut text = String::with_capacity(90);
    Writer::new().write(position, &mut text);
    text
}

/// Four fields that are equal for two positions exactly when they count as the same.
pub(crate) fn identity(position: &Position) -> String {
    let mut text = String::new();
    Writer::new().write_epd(position, &mut text);
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen::read::parse;

    #[test]
    fn castling_rights_are_written_as_they_were_read() {
        for text in [
            "r3k2r/8/8/8/8/4k3/8/R3K2R w KQkq - 0 1",
            "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1",
            "1r2k1r1/8/8/8/8/8/8/R3K2R w HAgb - 0 1",
        ] {
            assert_eq!(to_string(&parse(text.as_bytes(), false).unwrap().position), text);
        }
    }
}
