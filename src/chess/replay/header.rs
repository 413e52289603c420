//! Contradictions in a game's tags, and damage to its frame.

use std::hash::{Hash, Hasher};

use foldhash::HashSet;

use crate::chess::game::{Code, Finding};
use crate::chess::pgn::{Damage, Date, Header, Key, Marker, Outcome, Span, limits};
use crate::support::text::{push_counted, shortened, thousands, trimmed};

/// The result that counts: the tag's, unless only the movetext gives one.
pub(crate) fn counting_result(tagged: Option<Outcome>, marker: Marker) -> Outcome {
    tagged.filter(|&tagged| tagged != Outcome::Unknown).or(marker.outcome()).unwrap_or(Outcome::Unknown)
}

/// The game's result, and where it stands.
pub(super) fn result(header: Header, marker: Marker) -> (Outcome, Span) {
    let value = header.find(Key::Result).map(|tag| tag.value);
    let tagged = value.and_then(|value| Outcome::from_tag(value.of(header.text.as_bytes())));
    match (counting_result(tagged, marker), marker) {
        (result, Marker::Written(written, span)) if written == result => (result, span),
        (result, _) => (result, tagged.and(value).unwrap_or_default()),
    }
}

/// A tag's name, whatever its case.
#[derive(Eq)]
struct Caseless<'a>(&'a [u8]);

impl PartialEq for Caseless<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

impl Hash for Caseless<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for byte in self.0 {
            hasher.write_u8(byte.to_ascii_lowercase());
        }
    }
}

pub(super) fn repeated_tags(header: Header) -> Vec<Finding> {
    let (mut known, mut others) = ([false; Key::KNOWN.len()], HashSet::default());
    let repeated = header.tags.iter().filter(|tag| match tag.key {
        Key::Other => !others.insert(Caseless(tag.name.of(header.text.as_bytes()))),
        key => std::mem::replace(&mut known[key as usize], true),
    });
    let twice = |name: Span| {
        Finding::new(Code::RepeatedTag, name, format!("the game already has a `{}` tag", name.text(header.text)))
    };
    repeated.take(10).map(|tag| twice(tag.name)).collect()
}

pub(super) fn review_dates(header: Header, findings: &mut Vec<Finding>) {
    for tag in [Key::Date, Key::UtcDate].into_iter().filter_map(|key| header.find(key)) {
        if !Date::may_exist(tag.value.of(header.text.as_bytes())) {
            findings.push(Finding::new(
                Code::ImpossibleDate,
                tag.value,
                format!("no calendar has the day {}", shortened(tag.value.text(header.text), 24)),
            ));
        }
    }
}

/// What the tags say of a game whose main line is legal to its end.
pub(super) fn review_totals(header: Header, marker: Marker, plies: u32, findings: &mut Vec<Finding>) {
    findings.extend(ply_count(header, plies.into()));
    findings.extend(wrong_marker(header, marker));
}

fn ply_count(header: Header, plies: u64) -> Option<Finding> {
    let value = header.find(Key::PlyCount)?.value;
    let stated = trimmed(value.text(header.text)).parse::<u64>().ok().filter(|&stated| stated != plies)?;
    let mut message = String::with_capacity(64);
    message.push_str("PlyCount is ");
    message.push_str(itoa::Buffer::new().format(stated));
    message.push_str(", but the main line has ");
    push_counted(plies, "half-move", &mut message);
    Some(Finding::new(Code::WrongPlyCount, value, message))
}

fn wrong_marker(header: Header, marker: Marker) -> Option<Finding> {
    let missing = |last, message| Some(Finding::new(Code::MissingResult, last, message));
    let (written, span) = match marker {
        Marker::Written(written, span) => (written, span),
        Marker::Missing(last) => return missing(last, "the game ends without a result"),
        Marker::CutOff(last) => return missing(last, "the input ends without the game's result: it may be cut off"),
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
