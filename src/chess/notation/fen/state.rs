//! The fields after the placement, in a FEN of ordinary chess that is written as the standard asks.

use crate::chess::rules::{Color, File, Position, Rank, Role, Square};

/// Reads all fields, or the four of EPD, and gives what follows them. `None` for anything unusual, right or wrong; the
/// position may then be changed.
#[inline(always)]
pub(super) fn standard<'a>(text: &'a [u8], position: &mut Position) -> Option<&'a [u8]> {
    let [b' ', side @ (b'w' | b'b'), b' ', rest @ ..] = text else { return None };
    position.turn = if *side == b'w' { Color::White } else { Color::Black };
    let rest = match rest {
        [b'-', rest @ ..] => rest,
        _ => castling(rest, position)?,
    };
    let rest = match rest {
        [b' ', b'-', rest @ ..] => rest,
        [b' ', file @ b'a'..=b'h', rank @ (b'3' | b'6'), rest @ ..] => {
            let square = Square::at(File::new(file - b'a'), Rank::new(rank - b'1'));
            position.en_passant = Some(position.pawn_crossed(square).then_some(square)?);
            rest
        }
        _ => return None,
    };
    if ends_fen(rest) {
        return Some(rest);
    }
    let (clock, rest) = counter(rest)?;
    let (fullmove, rest) = counter(rest)?;
    position.clock = clock;
    position.fullmove = fullmove.max(1);
    ends_fen(rest).then_some(rest)
}

/// Whether nothing follows, or the name of an operation of EPD.
#[inline(always)]
fn ends_fen(rest: &[u8]) -> bool {
    matches!(rest, [] | [b' ', b'a'..=b'z', b'a'..=b'z' | b'0'..=b'9', ..])
}

/// Reads at least one right, if king and rook stand on their ordinary squares and that rook is the outermost.
#[inline(always)]
fn castling<'a>(text: &'a [u8], position: &mut Position) -> Option<&'a [u8]> {
    let mut rest = text;
    for (letter, color, file) in [
        (b'K', Color::White, File::H),
        (b'Q', Color::White, File::A),
        (b'k', Color::Black, File::H),
        (b'q', Color::Black, File::A),
    ] {
        let Some(after) = rest.strip_prefix(&[letter]) else { continue };
        let [king, rook] = [File::E, file].map(|file| Square::at(file, color.rank(Rank::First)));
        (position.pieces(color, Role::King) == king.bit() && position.pieces(color, Role::Rook).has(rook))
            .then_some(())?;
        position.castling |= rook.bit();
        rest = after;
    }
    (rest.len() < text.len()).then_some(rest)
}

/// A space, and a number of up to three digits.
#[inline(always)]
fn counter(text: &[u8]) -> Option<(u32, &[u8])> {
    let digits = text.strip_prefix(b" ")?;
    let (digits, rest) = digits.split_at(digits.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count());
    (!digits.is_empty()).then(|| (digits.iter().fold(0, |number, digit| 10 * number + u32::from(digit - b'0')), rest))
}
