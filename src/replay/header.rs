//! Contradictions in a game's tags, and damage to its frame.

use foldhash::HashSet;

use super::{Code, Finding};
use crate::pgn::{Damage, Date, Game, Header, Key, Outcome, Span, limits};
use crate::text::{counted, shortened, thousands};

/// The result that counts: the tag's, unless only the movetext gives one.
pub(super) fn result(header: Header, game: &Game) -> (Outcome, Span) {
    let tagged =
        header.find(Key::Result).and_then(|tag| Some((Outcome::from_tag(tag.value.of(header.text))?, tag.value)));
    match (tagged, game.result) {
        (Some((Outcome::Unknown, _)) | None, Some(written)) => written,
        (Some((outcome, _)), Some(written)) if written.0 == outcome => written,
        (tagged, _) => tagged.unwrap_or((Outcome::Unknown, Span::default())),
    }
}

pub(super) fn review_tags(header: Header, findings: &mut Vec<Finding>) {
    let (mut known, mut others) = ([false; Key::KNOWN.len()], HashSet::default());
    let repeated = header.tags.iter().filter(|tag| match tag.key {
        Key::Other => !others.insert(tag.name.of(header.text).to_ascii_lowercase()),
        key => std::mem::replace(&mut known[key as usize], true),
    });
    let twice = |name: Span| {
        Finding::new(Code::RepeatedTag, name, format!("the game already has a `{}` tag", name.text(header.text)))
    };
    findings.extend(repeated.take(10).map(|tag| twice(tag.name)));
    for tag in [Key::Date, Key::UtcDate].into_iter().filter_map(|key| header.find(key)) {
        if !Date::may_exist(tag.value.of(header.text)) {
            findings.push(Finding::new(
                Code::ImpossibleDate,
                tag.value,
                format!("no calendar has the day {}", shortened(tag.value.text(header.text), 24)),
            ));
        }
    }
}

/// What the tags say of a game whose main line is legal to its end.
pub(super) fn review_totals(header: Header, game: &Game, plies: usize, findings: &mut Vec<Finding>) {
    if let Some(tag) = header.find(Key::PlyCount) {
        let stated = tag.value.text(header.text).trim().parse::<u64>().ok().filter(|&stated| stated != plies as u64);
        let message =
            |stated| format!("PlyCount is {stated}, but the main line has {}", counted(plies as u64, "half-move"));
        findings.extend(stated.map(|stated| Finding::new(Code::WrongPlyCount, tag.value, message(stated))));
    }
    match (header.raw(Key::Result).and_then(Outcome::from_tag), game.result) {
        (Some(tagged), Some((written, span)))
            if tagged != written && tagged != Outcome::Unknown && written != Outcome::Unknown =>
        {
            let message = format!("the movetext ends {}, but the Result tag says {}", written.text(), tagged.text());
            findings.push(Finding::new(Code::ResultMismatch, span, message));
        }
        (_, Some(_)) => {}
        (_, None) => {
            let last =
                game.tokens.last().map(|token| token.span).or(game.tags.last().map(|tag| tag.name)).unwrap_or_default();
            let message = if game.ends_abruptly {
                "the input ends without the game's result: it may be cut off"
            } else {
                "the game ends without a result"
            };
            findings.push(Finding::new(Code::MissingResult, last, message));
        }
    }
}

pub(super) fn damage(damage: Damage, span: Span, text: &[u8]) -> Finding {
    let over = |what: &str, most: usize| {
        (Code::LimitExceeded, format!("the game has more than {} {what}", thousands(most as u64)))
    };
    let (code, message) = match damage {
        Damage::OpenComment => (Code::UnclosedComment, "this comment is never closed".into()),
        Damage::OpenVariation => (Code::UnclosedVariation, "this variation is never closed".into()),
        Damage::OpenTag => (Code::UnclosedTag, "this tag has no closing `]`".into()),
        Damage::CutOff => (Code::TruncatedGame, "the input ends here, in the middle of a game".into()),
        Damage::TooLarge if span.start > 0 && span.of(text) == b"{" => {
            (Code::UnclosedComment, format!("this comment is still open after {} MiB", limits::GAME_BYTES >> 20))
        }
        Damage::TooLarge => over("MiB of text", limits::GAME_BYTES >> 20),
        Damage::TooManyTokens => over("tokens", limits::TOKENS),
        Damage::TooDeep => over("variations inside one another", limits::NESTING),
        Damage::TooManyTags => over("tags", limits::TAGS),
        Damage::LongTag => over("KiB in one tag", limits::LINE_BYTES >> 10),
    };
    Finding::new(code, span, message)
}
