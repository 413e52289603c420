//! The standard spellings of the usual moves, looked up in place of being put together sign by sign.

use std::sync::LazyLock;

use arrayvec::ArrayString;

use crate::chess::rules::{Move, MoveKind, Ply, Role, Square};

/// A spelling is padded to this, since a fixed length is copied without a call.
const PADDED: usize = 8;
/// The six roles, then pawns that capture towards the a-file and towards the h-file.
const MOVERS: usize = 8;

/// The padded text and its length, by [`index`].
static SPELLINGS: LazyLock<Vec<(ArrayString<PADDED>, u8)>> = LazyLock::new(|| {
    let spelling = |index: usize| {
        let (to, mover) = (Square::new(index as u32), index / 64 % MOVERS);
        let mut text = ArrayString::new();
        match Role::ALL.get(mover) {
            Some(Role::Pawn) => {}
            Some(role) => text.push(role.letter()),
            None => text.push(char::from(to.file().char() as u8 + 1 - 2 * (mover % 2) as u8)),
        }
        text.push_str(["", "x"][index / 64 / MOVERS % 2]);
        text.push_str(to.text());
        text.push_str(["", "+"][index / 64 / MOVERS / 2]);
        let length = text.len();
        text.push_str(&"        "[length..]);
        (text, length as u8)
    };
    (0..64 * MOVERS * 4).map(spelling).collect()
});

/// `None` for castling, promotion, a drop, mate, and a piece that has a rival.
#[inline(always)]
fn index(ply: Ply) -> Option<usize> {
    let played: Move = ply.played();
    let pawn_captures = (played.role() == Role::Pawn) & played.is_capture();
    let is_usual = (played.kind() == MoveKind::Normal)
        & played.promotion().is_none()
        & (played.from() != played.to())
        & !ply.gives_mate()
        & (ply.hints() == (pawn_captures, false));
    let direction = usize::from(played.from().file() < played.to().file());
    let mover = played.role() as usize + usize::from(pawn_captures) * (Role::ALL.len() + direction);
    let marks = usize::from(played.is_capture()) + 2 * usize::from(ply.gives_check());
    is_usual.then_some((marks * MOVERS + mover) * 64 + played.to().index())
}

/// Appends a move in English SAN, if it is a usual one.
#[inline(always)]
pub(super) fn write(ply: Ply, out: &mut String) -> Option<()> {
    let (text, length) = &SPELLINGS[index(ply)?];
    let end = out.len() + usize::from(*length);
    out.push_str(text.get(..PADDED)?);
    out.truncate(end);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen::position;

    #[test]
    fn pieces_and_pawn_captures_to_both_sides_are_spelt() {
        let before = position("4k3/8/2p1p3/3P4/8/8/8/4K2R w K - 0 1");
        let formatted = |played| {
            let mut text = String::new();
            write(Ply::new(&before, played, &before.after(played)), &mut text).map(|()| text)
        };
        let all: Vec<String> = before.legal_moves().iter().copied().filter_map(formatted).collect();
        for expected in ["dxc6", "dxe6", "d6", "Rh8+", "Kf1"] {
            assert!(all.iter().any(|text| text == expected), "{expected}");
        }
        assert_eq!(all.len() + 1, before.legal_moves().len(), "all but castling");
    }
}
