//! A judged game's movetext with its moves resolved, ready to be edited or written.

use super::{Judgement, Setup};
use crate::pgn::token::token;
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

/// The bytes with which a move or a number goes on.
static IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b'#');
    while byte < 128 {
        table[byte as usize] = !matches!(byte, b'$' | b'.' | b'{' | b'(' | b'?');
        byte += 1;
    }
    table
};

/// The same for movetext that the tuned path has vouched for, without parsing its moves again. `None` at a variation.
pub(crate) fn regular_elements<'a>(movetext: &'a [u8], judgement: &Judgement) -> Option<Vec<Element<'a>>> {
    let (text, mut moves) = (str::from_utf8(movetext).ok()?, judgement.line.iter());
    let (mut elements, mut at) = (Vec::with_capacity(2 * moves.len()), 0);
    while let Some(&first) = movetext.get(at) {
        let rest = &movetext[at..];
        at += match first {
            ..=b' ' | b'.' => 1 + rest[1..].iter().take_while(|&&byte| byte == b' ' || byte == b'.').count(),
            b'(' => return None,
            b'{' => {
                let end = memchr::memchr(b'}', rest)?;
                elements.push(Element::Comment(text[at + 1..at + end].into()));
                end + 1
            }
            b'$' | b'!' | b'?' => {
                let (after, Kind::Nag(nag)) = token(rest) else { return None };
                elements.push(Element::Nag(nag));
                rest.len() - after.len()
            }
            _ => {
                if first > b'9' || rest.starts_with(b"0-0") {
                    elements.push(Element::Move(moves.next()?.played()));
                }
                1 + rest[1..].iter().take_while(|&&byte| IN_WORD[usize::from(byte)]).count()
            }
        };
    }
    (moves.len() == 0).then_some(elements)
}
