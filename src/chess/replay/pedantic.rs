//! The standard's export format, for `--pedantic`.

use crate::chess::game::{Code, Finding};
use crate::chess::notation::Notation;
use crate::chess::pgn::{Date, Header, Key, Kind, Outcome, Span, Syntax, write};
use crate::chess::rules::{Move, Position};
use crate::support::text::{listed, shortened};

pub(super) fn spelling(text: &str, span: Span, before: &Position, played: Move) -> Option<Finding> {
    let canonical = Notation::STANDARD.format(before, played);
    let bare = canonical.trim_end_matches(['+', '#']);
    let code = match text.strip_prefix(bare) {
        _ if text == canonical => return None,
        // A mark that claims too much has a finding of its own.
        Some("#") => return None,
        Some("+") if bare == canonical => return None,
        Some("" | "+") => Code::MissingCheckMark,
        _ => Code::NonCanonicalMove,
    };
    Some(Finding::new(code, span, format!("{text} is written {canonical} in the export format")))
}

/// Checks the form of a game's text, with at most one finding of each kind.
pub(super) fn form(text: &str, syntax: &Syntax) -> impl Iterator<Item = Finding> + use<> {
    let header = Header { text, tags: &syntax.tags };
    [
        roster(header),
        tag_syntax(header).or_else(|| tag_values(header, syntax)),
        movetext_syntax(text, syntax).or_else(|| numbers(syntax)).or_else(|| white_space(text, syntax)),
        long_line(text, syntax),
    ]
    .into_iter()
    .flatten()
}

fn roster(header: Header) -> Option<Finding> {
    let in_place = |(index, key): (usize, &Key)| {
        header.tags.get(index).is_some_and(|tag| tag.name.text(header.text) == key.name())
    };
    let wrong = Key::ROSTER.iter().enumerate().position(|entry| !in_place(entry))?;
    let missing: Vec<&str> =
        Key::ROSTER.iter().filter(|&&key| header.find(key).is_none()).map(|key| key.name()).collect();
    let message = match missing[..] {
        [] => format!("tag {} must be `{}`", wrong + 1, Key::ROSTER[wrong].name()),
        _ => format!("the game has no {} tag", listed(missing, "or")),
    };
    let span = header.tags.get(wrong).or(header.tags.last()).map_or(Span::new(0..1), |tag| tag.name);
    Some(Finding::new(Code::TagRoster, span, message))
}

fn tag_syntax(header: Header) -> Option<Finding> {
    header.tags.iter().find_map(|tag| {
        let mut standard = String::new();
        write::tag(tag.name.text(header.text), &header.value(tag), &mut standard);
        let written = &header.text.as_bytes()[(tag.name.start as usize).saturating_sub(1)..];
        let alone = written
            .strip_prefix(standard.trim_end().as_bytes())
            .is_some_and(|rest| matches!(rest, [] | [b'\r' | b'\n', ..]));
        let message = || format!("the export format has {} on a line of its own", shortened(standard.trim_end(), 60));
        (!alone).then(|| Finding::new(Code::NonStandardSyntax, tag.name, message()))
    })
}

fn fault(span: Span, rule: &str) -> Finding {
    Finding::new(Code::NonStandardSyntax, span, format!("in the export format, {rule}"))
}

fn tag_values(header: Header, syntax: &Syntax) -> Option<Finding> {
    let has_fen = header.known(Key::Fen).is_some();
    header.tags.iter().find_map(|tag| {
        let value = tag.value.text(header.text);
        let differs = |(written, _): (Outcome, Span)| {
            Outcome::from_tag(value.as_bytes())
                .is_some_and(|tagged| tagged.marker() != written && [tagged, written].contains(&Outcome::Unknown))
        };
        let rule = match tag.key {
            _ if tag.name.text(header.text).contains(write::is_foreign_to_names) => {
                "a tag's name has only letters, digits and underscores"
            }
            Key::Date if !Date::is_standard(value) => "a date is written as 2024.03.09, with ? for an unknown digit",
            Key::Result if syntax.result.is_some_and(differs) => "the Result tag and the movetext have the same result",
            Key::SetUp if value == "1" && !has_fen => "SetUp is 1 only with a FEN tag",
            Key::Fen if has_fen && header.raw(Key::SetUp) != Some("1") => "a FEN tag comes with [SetUp \"1\"]",
            Key::Fen if has_fen && value.split(' ').count() != 6 => "a FEN has all six fields",
            _ => return None,
        };
        Some(fault(tag.name, rule))
    })
}

/// Checks that moves have their numbers. Only a move of Black right after White's numbered one goes without a number.
fn numbers(syntax: &Syntax) -> Option<Finding> {
    let kind = |index: Option<usize>| Some(syntax.tokens[index?].kind);
    let unnumbered = syntax.tokens.iter().enumerate().find(|&(index, token)| {
        let before = [index.checked_sub(2), index.checked_sub(1)].map(kind);
        let is_in_order = matches!(
            before,
            [_, Some(Kind::Number { .. })] | [Some(Kind::Number { black: false, .. }), Some(Kind::Move(_))]
        );
        matches!(token.kind, Kind::Move(_)) && !is_in_order
    });
    unnumbered.map(|(_, token)| fault(token.span, "this move has its number before it"))
}

fn white_space(text: &str, syntax: &Syntax) -> Option<Finding> {
    let tags_end = syntax.tags.last().map(|tag| tag.value.end + 2);
    let mut spans: Vec<Span> =
        syntax.tokens.iter().map(|token| token.span).chain(syntax.result.map(|(_, span)| span)).collect();
    spans.retain(|span| tags_end.is_none_or(|end| span.start >= end));
    spans.sort_by_key(|span| span.start);
    let between = |start, end| Span { start, end }.text(text).replace('\r', "");
    let first = *spans.first()?;
    if tags_end.is_some_and(|end| between(end, first.start) != "\n\n") {
        return Some(fault(first, "one empty line parts the tags from the movetext, which is not indented"));
    }
    let loose =
        spans.windows(2).find(|pair| !matches!(between(pair[0].end, pair[1].start).as_str(), "" | " " | "\n"))?;
    Some(fault(loose[1], "one space or one line end parts two words"))
}

fn movetext_syntax(text: &str, syntax: &Syntax) -> Option<Finding> {
    let odd = syntax.tokens.iter().find_map(|token| {
        let written = token.span.of(text.as_bytes());
        let advice = match token.kind {
            Kind::Nag(nag) if written[0] != b'$' => format!("is written ${nag}"),
            Kind::Filler | Kind::Continuation => "has no place".into(),
            Kind::Comment if !b"{;%".contains(&written[0]) => "belongs in a comment".into(),
            Kind::Number { value, black }
                if written != format!("{value}{}", if black { "..." } else { "." }).as_bytes() =>
            {
                "takes one dot, or three before a move of Black".into()
            }
            _ => return None,
        };
        Some((token.span, advice))
    });
    let result = syntax.result.filter(|(_, span)| Outcome::standard(span.of(text.as_bytes())).is_none());
    let (span, advice) = odd.or(result.map(|(_, span)| (span, "is not one of the four results".into())))?;
    Some(Finding::new(
        Code::NonStandardSyntax,
        span,
        format!("`{}` {advice} in the export format", shortened(span.text(text), 24)),
    ))
}

fn long_line(text: &str, syntax: &Syntax) -> Option<Finding> {
    let start = syntax.tags.last().map_or(0, |tag| tag.value.end as usize);
    text.as_bytes()[start..].split(|byte| b"\r\n".contains(byte)).find_map(|line| {
        let span = Span::locate(line, text.as_bytes());
        let words = span.text(text).trim();
        let length = span.text(text).chars().count();
        let message = || format!("the line has {length} characters; the export format allows {}", write::WIDTH);
        (length > write::WIDTH && words.contains(' ')).then(|| Finding::new(Code::LongLine, span, message()))
    })
}
