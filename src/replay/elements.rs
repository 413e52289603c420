//! A judged game's movetext with its moves resolved, ready to be edited or written.

use super::{Judgement, Setup};
use crate::pgn::write::Line;
use crate::pgn::{Element, Game, Kind};

/// Needs a judgement that has kept its main line. Variations are always closed, and empty ones are dropped.
pub(crate) fn elements<'a>(text: &'a [u8], game: &Game, judgement: &Judgement) -> Vec<Element<'a>> {
    let branches = game.tokens.iter().any(|token| token.kind == Kind::Open);
    let mut main = judgement.line.iter().map(|ply| ply.played());
    // The line's positions, whether an error has ended it, and whether its last move has no position before it.
    let unplayable = judgement.setup != Setup::Playable;
    let mut cursor = (Line { before: judgement.start, now: judgement.start }, unplayable, unplayable);
    let (mut outer, mut elements) = (Vec::new(), Vec::with_capacity(game.tokens.len()));
    for token in &game.tokens {
        let (line, failed, before_failed) = &mut cursor;
        let played = match token.kind {
            Kind::Move(_) | Kind::Unreadable if *failed => None,
            Kind::Move(_) if outer.is_empty() => main.next(),
            Kind::Move(written) => written.resolve(&line.now, judgement.language),
            Kind::Unreadable => None,
            other => {
                match other {
                    Kind::Comment => elements.push(Element::Comment(token.comment(text).into())),
                    Kind::Nag(nag) => elements.push(Element::Nag(nag)),
                    Kind::Open => {
                        outer.push((*line, *failed, *before_failed));
                        (line.now, *failed) = (line.before, *before_failed);
                        elements.push(Element::Open);
                    }
                    Kind::Close => {
                        cursor = outer.pop().unwrap_or(cursor);
                        if elements.pop_if(|last| *last == Element::Open).is_none() {
                            elements.push(Element::Close);
                        }
                    }
                    _ => {}
                }
                continue;
            }
        };
        match played {
            Some(played) if branches => line.play(played),
            Some(_) => {}
            None => (line.before, *before_failed, *failed) = (line.now, *failed, true),
        }
        elements.push(played.map_or_else(|| Element::Unplayed(token.span.text(text).into()), Element::Move));
    }
    elements.extend(outer.iter().map(|_| Element::Close));
    elements
}
