//! Contradictions in a game's tags, and damage to its frame.

use foldhash::HashSet;

use crate::game::{Code, Finding};
use crate::pgn::{Damage, Date, Header, Key, Outcome, Span, Syntax, limits};
use crate::text::{counted, shortened, thousands};

/// The result that counts: the tag's, unless only the movetext gives one.
pub(super) fn result(header: Header, syntax: &Syntax) -> (Outcome, Span) {
    let tagged = header
        .find(Key::Result)
        .and_then(|tag| Some((Outcome::from_tag(tag.value.of(header.text.as_bytes()))?, tag.value)));
    match (tagged, syntax.result) {
        (Some((Outcome::Unknown, _)) | None, Some(written)) => written,
        (Some((outcome, _)), Some(written)) if written.0 == outcome => written,
        (tagged, _) => tagged.unwrap_or((Outcome::Unknown, Span::default())),
    }
}

pub(super) fn review_tags(header: Header) -> Vec<Finding> {
    let (mut known, mut others) = ([false; Key::KNOWN.len()], HashSet::default());
    let repeated = header.tags.iter().filter(|tag| match tag.key {
        Key::Other => !others.insert(tag.name.of(header.text.as_bytes()).to_ascii_lowercase()),
        key => std::mem::replace(&mut known[key as usize], true),
    });
    let twice = |name: Span| {
        Finding::new(Code::RepeatedTag, name, format!("the game already has a `{}` tag", name.text(header.text)))
    };
    let mut findings: Vec<Finding> = repeated.take(10).map(|tag| twice(tag.name)).collect();
    for tag in [Key::Date, Key::UtcDate].into_iter().filter_map(|key| header.find(key)) {
        if !Date::may_exist(tag.value.of(header.text.as_bytes())) {
            findings.push(Finding::new(
                Code::ImpossibleDate,
                tag.value,
                format!("no calendar has the day {}", shortened(tag.value.text(header.text), 24)),
            ));
        }
    }
    findings
}

/// What the tags say of a game whose main line is legal to its end.
pub(super) fn review_totals(header: Header, syntax: &Syntax, plies: usize) -> [Option<Finding>; 2] {
    [ply_count(header, plies as u64), marker(header, syntax)]
}

fn ply_count(header: Header, plies: u64) -> Option<Finding> {
    let value = header.find(Key::PlyCount)?.value;
    let stated = value.text(header.text).trim().parse::<u64>().ok().filter(|&stated| stated != plies)?;
    let message = format!("PlyCount is {stated}, but the main line has {}", counted(plies, "half-move"));
    Some(Finding::new(Code::WrongPlyCount, value, message))
}

fn marker(header: Header, syntax: &Syntax) -> Option<Finding> {
    let Some((written, span)) = syntax.result else {
        let last = syntax.tokens.last().map(|token| token.span).or(syntax.tags.last().map(|tag| tag.name));
        let message = if syntax.ends_abruptly {
            "the input ends without the game's result: it may be cut off"
        } else {
            "the game ends without a result"
        };
        return Some(Finding::new(Code::MissingResult, last.unwrap_or_default(), message));
    };
    let tagged = Outcome::from_tag(header.raw(Key::Result)?.as_bytes())?;
    let message = || format!("the movetext ends {}, but the Result tag says {}", written.text(), tagged.text());
    (tagged != written && tagged != Outcome::Unknown && written != Outcome::Unknown)
        .then(|| Finding::new(Code::ResultMismatch, span, message()))
}

pub(super) fn damage(damage: Damage, span: Span, text: &str) -> Finding {
    let over = |what: &str, most: usize| {
        (Code::LimitExceeded, format!("the game has more than {} {what}", thousands(most as u64)))
    };
    let (code, message) = match damage {
        Damage::OpenComment => (Code::UnclosedComment, "this comment is never closed".into()),
        Damage::OpenVariation => (Code::UnclosedVariation, "this variation is never closed".into()),
        Damage::OpenTag => (Code::UnclosedTag, "this tag has no closing `]`".into()),
        Damage::CutOff => (Code::TruncatedGame, "the input ends here, in the middle of a game".into()),
        Damage::TooLarge if span.start > 0 && span.text(text) == "{" => {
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
