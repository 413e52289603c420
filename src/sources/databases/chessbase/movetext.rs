//! Writes a tree of moves with its annotations in the order of PGN.

use super::annotations::Annotations;
use super::tree::TreeMove;
use crate::chess::game::MovesBuilder;

/// A move whose variations are being written.
struct Replaced {
    index: usize,
    next_variation: Option<u32>,
}

/// `evaluation` is a NAG for the end of the main line.
pub(super) fn write(moves: &[TreeMove], annotations: &Annotations, evaluation: Option<u8>, game: &mut MovesBuilder) {
    let has_annotations = !annotations.is_empty();
    let last = moves.iter().position(|it| !it.goes_on);
    let evaluation = evaluation.filter(|&nag| !annotations.has_sign(last, nag));
    let play = |index: usize, game: &mut MovesBuilder| {
        if has_annotations {
            annotations.write_before(Some(index), game);
        }
        game.play_ply(moves[index].ply);
        if let Some(nag) = evaluation.filter(|_| Some(index) == last) {
            game.nag(nag.into());
        }
        if has_annotations {
            annotations.write_after(Some(index), game);
        }
    };
    let after = |index: usize| moves[index].goes_on.then_some(index + 1);
    annotations.write_before(None, game);
    annotations.write_after(None, game);
    let mut open = Vec::new();
    let mut next = (!moves.is_empty()).then_some(0);
    loop {
        let replaced = match next {
            Some(index) => {
                play(index, game);
                Replaced { index, next_variation: moves[index].alternative }
            }
            None => {
                let Some(replaced) = open.pop() else { break };
                game.close();
                replaced
            }
        };
        next = match replaced.next_variation.map(|first| first as usize) {
            Some(first) => {
                open.push(Replaced { next_variation: moves[first].alternative, ..replaced });
                game.open();
                play(first, game);
                after(first)
            }
            None => after(replaced.index),
        };
    }
    annotations.write_beyond(moves.len(), game);
}
