//! The moves of a game with its variations, signs and comments, which Scid stores in the order of PGN.

use encoding_rs::Encoding;

use super::game::{CLOSE, COMMENT, NAG, OPEN, StoredMoves};
use super::pieces::Pieces;
use crate::chess::game::{Branches, MovesBuilder};
use crate::chess::pgn::limits;
use crate::chess::rules::{Ply, Position};
use crate::sources::databases::bytes::take_terminated;
use crate::sources::databases::moves;
use crate::support::text::decode;

/// The texts of a game's comments that are still to come.
///
/// A mark among the moves says where each belongs. Marks may be left out at the end, and each of the last texts then
/// belongs to the next place that could have one.
struct Comments<'a> {
    texts: &'a [u8],
    marks_left: usize,
    /// The move or the start of a line at hand has a comment already.
    is_taken: bool,
    code_page: Option<&'static Encoding>,
}

impl Comments<'_> {
    fn write_next(&mut self, game: &mut MovesBuilder) {
        self.is_taken = true;
        if let Some(text) = take_terminated(&mut self.texts).filter(|text| !text.trim_ascii().is_empty()) {
            game.comment(&decode(text, self.code_page));
        }
    }

    /// Ends the place at hand, which gets a comment if its mark may have been left out.
    #[inline]
    fn leave_place(&mut self, game: &mut MovesBuilder) {
        if !self.texts.is_empty() && self.marks_left == 0 && !self.is_taken {
            self.write_next(game);
        }
        self.is_taken = true;
    }
}

/// Plays a game that has no variations, and gives its bare plies and its last position. `None` for any other game.
pub(super) fn play(
    stored: &StoredMoves,
    (mut position, mut pieces): (Position, Pieces),
) -> Option<(Vec<Ply>, Position)> {
    let mut line = Vec::with_capacity(stored.codes.len());
    let mut rest = stored.codes;
    while let Some(&code) = rest.split_off_first() {
        match code {
            NAG => rest = rest.get(1..)?,
            COMMENT => {}
            OPEN | CLOSE => return None,
            _ => {
                let played = moves::resolve(&position, pieces.decode(&position, code, &mut rest)?)?;
                pieces.play(&position, code, played);
                line.push(moves::play_bare(&mut position, played)?);
            }
        }
    }
    Some((line, position))
}

pub(super) fn write(
    stored: &StoredMoves,
    start: (Position, Pieces),
    code_page: Option<&'static Encoding>,
    game: &mut MovesBuilder,
) -> Result<(), String> {
    let mut comments = Comments { texts: stored.comments, marks_left: stored.marks, is_taken: false, code_page };
    let mut lines = Branches::new(start);
    let mut rest = stored.codes;
    let mut follows_move = false;
    while let Some(&code) = rest.split_off_first() {
        match code {
            NAG => game.nag(rest.split_off_first().map_or(0, |&nag| nag.into())),
            COMMENT => {
                comments.marks_left = comments.marks_left.saturating_sub(1);
                comments.write_next(game);
            }
            OPEN if follows_move && lines.depth() < limits::NESTING => {
                comments.leave_place(game);
                comments.is_taken = false;
                follows_move = false;
                lines.open();
                game.open();
            }
            CLOSE if !lines.is_main() => {
                comments.leave_place(game);
                follows_move = true;
                lines.close();
                game.close();
            }
            OPEN | CLOSE => return Err(moves::no_move(&lines.now.0)),
            _ => {
                comments.leave_place(game);
                comments.is_taken = false;
                follows_move = true;
                let (position, pieces) = lines.advance();
                let stored = pieces.decode(position, code, &mut rest);
                let played =
                    stored.and_then(|it| moves::resolve(position, it)).ok_or_else(|| moves::no_move(position))?;
                pieces.play(position, code, played);
                game.play_ply(moves::play(position, played));
            }
        }
    }
    comments.leave_place(game);
    if lines.is_main() { Ok(()) } else { Err("one of its variations has no end".into()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::game::GameBuilder;

    fn movetext(codes: &[u8], comments: &[u8]) -> Result<String, String> {
        let marks = codes.iter().filter(|&&code| code == COMMENT).count();
        let mut text = String::new();
        let mut game = GameBuilder::new(&mut text).moves_after(&Position::START, None);
        write(&StoredMoves { codes, marks, comments }, (Position::START, Pieces::usual()), None, &mut game)?;
        Ok(text.trim().into())
    }

    #[test]
    fn the_last_comments_need_no_marks() {
        assert_eq!(
            movetext(&[0xBF, COMMENT, 0xBF, 0xAF, COMMENT, 0xA1, NAG, 1, 0x28], b"a\0b\0c\0d\0").unwrap(),
            "1. d4 {a} 1... d5 2. c4 {b} 2... c6 $1 {c} 3. Nc3 {d}"
        );
    }

    #[test]
    fn brackets_that_do_not_pair_are_damage() {
        for codes in [&[OPEN, 0xBF, CLOSE][..], &[0xBF, CLOSE], &[0xBF, OPEN, 0xCF]] {
            assert!(movetext(codes, b"").is_err(), "{codes:?}");
        }
    }
}
