//! The words of movetext.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit1};
use nom::combinator::{not, value, verify};
use nom::sequence::{preceded, terminated};

use super::value::result;
use super::{Outcome, Span};
use crate::chess::notation::characters::{character, is_dash, is_space, skip, such_that};
use crate::chess::notation::descriptive::{check, described};
use crate::chess::notation::san::{en_passant, mark, san, usual};
use crate::chess::notation::{Mark, Parsed, San, Shape};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Kind {
    Move(San),
    /// A move in descriptive notation. It counts as one only in a game that is written so.
    Described,
    /// A word that is nothing else.
    Unreadable,
    /// A move number. `black` says that it has several dots.
    Number {
        value: u32,
        black: bool,
    },
    Nag(u32),
    /// Text in braces, after a semicolon, a `%` line, or the draw offer `(=)`.
    Comment,
    Open,
    Close,
    /// The star of `(*`.
    Continuation,
    /// A check mark set apart from its move.
    Mark(Mark),
    Result(Outcome),
    /// Harmless and without meaning: a stray dot or bracket, or `e.p.`.
    Filler,
}

/// The NAG for "a diagram goes here".
pub(crate) const DIAGRAM: u32 = 201;

/// Annotators' signs and their NAGs, longer signs first.
const SIGNS: &[(&str, u32)] = &[
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("+--", 20),
    ("--+", 21),
    ("+/-", 16),
    ("-/+", 17),
    ("+/=", 14),
    ("=/+", 15),
    ("=/∞", 44),
    ("=∞", 44),
    ("↑↑", 32),
    ("⊕", 138),
    ("∆", 140),
    ("Δ", 140),
    ("△", 140),
    ("∇", 141),
    ("≤", 143),
    ("⊙", 22),
    ("≅", 44),
    ("⯹", 44),
    ("⇄", 132),
    ("↔", 132),
    ("○", 26),
    ("≥", 142),
    ("+-", 18),
    ("-+", 19),
    ("+=", 14),
    ("=+", 15),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("⩲", 14),
    ("⩱", 15),
    ("±", 16),
    ("∓", 17),
    ("□", 7),
    ("⨀", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("⌓", 142),
    ("[#]", DIAGRAM),
];

impl Token {
    /// A comment without its delimiters.
    pub fn comment(self, text: &[u8]) -> Span {
        let Span { start, end } = self.span;
        match self.span.of(text) {
            [b'{', .., b'}'] => Span { start: start + 1, end: end - 1 },
            [b'{' | b';' | b'%', ..] => Span { start: start + 1, end },
            _ => self.span,
        }
    }
}

/// One token other than a comment, from input that is not empty and does not start with a space.
#[inline]
pub(crate) fn token(input: &[u8]) -> (&[u8], Kind) {
    match input {
        [b'1'..=b'9', ..] => usual_number(input).unwrap_or_else(|| any_token(input)),
        _ => usual(input).map_or_else(|| any_token(input), |(rest, written)| (rest, Kind::Move(written))),
    }
}

/// `12.` or `12...` before a move, as nearly all numbers are.
#[inline]
fn usual_number(input: &[u8]) -> Option<(&[u8], Kind)> {
    let (digits, dotted) = input.split_at(if input.get(1)?.is_ascii_digit() { 2 } else { 1 });
    let (rest, black) =
        dotted.strip_prefix(b"...").map(|rest| (rest, true)).or(dotted.strip_prefix(b".").map(|rest| (rest, false)))?;
    matches!(rest, [b' ', b'A'..=b'h', ..] | [b'A'..=b'h', ..])
        .then(|| (rest, Kind::Number { value: saturating(digits), black }))
}

#[inline(never)]
fn any_token(input: &[u8]) -> (&[u8], Kind) {
    let known = match input[0] {
        b'0'..=b'9' => alt((plain_number, result.map(Kind::Result), whole_move, number)).parse(input),
        b'a'..=b'h' | b'A'..=b'Z' => {
            let check = value(Kind::Mark(Mark::Check), verify(check, |&mark| mark == Mark::Check));
            alt((whole_move, value(Kind::Described, described), lettered_sign, check)).parse(input)
        }
        b'(' => alt((value(Kind::Comment, tag("(=)")), value(Kind::Filler, en_passant), value(Kind::Open, char('('))))
            .parse(input),
        b')' => Ok((&input[1..], Kind::Close)),
        b'$' => preceded(char('$'), digit1).map(|digits| Kind::Nag(saturating(digits))).parse(input),
        _ => alt((result.map(Kind::Result), whole_move, sign, mark.map(Kind::Mark), filler)).parse(input),
    };
    known.unwrap_or_else(|_| {
        let rest = character(input).map_or(input, |(rest, _)| rest);
        (skip(rest, |c| !is_space(c) && !"{}()[;".contains(c)), Kind::Unreadable)
    })
}

/// A move that is not just the start of a longer word.
#[inline]
fn whole_move(input: &[u8]) -> Parsed<'_, Kind> {
    let (rest, written) = san(input)?;
    let ends = match character(rest) {
        Err(_) => true,
        Ok((_, next)) if is_space(next) || "{}()[;,.$*".contains(next) => true,
        Ok(_) => alt((sign, lettered_sign, result.map(Kind::Result), plain_number)).parse(rest).is_ok(),
    };
    if ends { Ok((rest, Kind::Move(written))) } else { Err(nom::Err::Error(())) }
}

fn saturating(digits: &[u8]) -> u32 {
    digits.iter().fold(0u32, |number, digit| number.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
}

/// `12.`, which cannot be the start of a result.
#[inline]
fn plain_number(input: &[u8]) -> Parsed<'_, Kind> {
    let (rest, _) = digit1(input)?;
    if input[0] != b'0' && rest.starts_with(b".") { number(input) } else { Err(nom::Err::Error(())) }
}

/// `12`, `12.`, `12...`, `12…`, `12. ...`.
#[inline]
fn number(input: &[u8]) -> Parsed<'_, Kind> {
    let is_dot = |c| c == '.' || c == '…';
    let (after_digits, digits) = digit1(input)?;
    let mut rest = skip(after_digits, is_dot);
    if let Some(spaced) = rest.strip_prefix(b" ").filter(|spaced| such_that(is_dot)(spaced).is_ok()) {
        rest = skip(spaced, is_dot);
    }
    let dots = &after_digits[..after_digits.len() - rest.len()];
    // In `12Nf3` the digits are a number, but `8c4` is more often a badly scanned `Bc4`.
    let glued = dots.is_empty() && such_that(|c| !is_space(c) && !"{}();".contains(c))(rest).is_ok();
    if glued && (digits == b"8" || !rest[0].is_ascii_alphabetic() || whole_move(rest).is_err()) {
        return Err(nom::Err::Error(()));
    }
    Ok((rest, Kind::Number { value: saturating(digits), black: !matches!(dots, b"" | b"." | b" .") }))
}

fn sign(input: &[u8]) -> Parsed<'_, Kind> {
    let dash = || such_that(is_dash);
    let listed = SIGNS
        .iter()
        .filter(|(sign, _)| input.first() == sign.as_bytes().first())
        .find_map(|&(sign, nag)| Some((input.strip_prefix(sign.as_bytes())?, Kind::Nag(nag))));
    let dashed =
        || alt((value(Kind::Nag(18), (char('+'), dash())), value(Kind::Nag(19), (dash(), char('+'))))).parse(input);
    // `=Q` after a square is a promotion gone wrong, not an evaluation.
    let (rest, kind) = listed.map_or_else(dashed, Ok)?;
    if kind == Kind::Nag(10) && rest.first().is_some_and(u8::is_ascii_alphanumeric) {
        Err(nom::Err::Error(()))
    } else {
        Ok((rest, kind))
    }
}

/// `N` for a novelty, Scid's `D` for a diagram, and `e.p.` on its own.
fn lettered_sign(input: &[u8]) -> Parsed<'_, Kind> {
    let word = alt((
        value(Kind::Nag(146), alt((tag("TN"), tag("N")))),
        value(Kind::Nag(145), tag("RR")),
        value(Kind::Nag(DIAGRAM), tag("D")),
        value(Kind::Filler, en_passant),
    ));
    terminated(word, not(such_that(|c| !is_space(c) && !"{}();,.!?$+#".contains(c)))).parse(input)
}

fn filler(input: &[u8]) -> Parsed<'_, Kind> {
    // A lone 0xFF, which Latin-1 shows as `ÿ`, is the end-of-file value of C written out by mistake.
    value(Kind::Filler, such_that(|c| matches!(c, '.' | '…' | ',' | '}' | 'ÿ'))).parse(input)
}

/// The tokens of a stretch of text, with comments in braces taken for words.
pub(super) fn loose_tokens(mut text: &[u8]) -> impl Iterator<Item = Kind> {
    std::iter::from_fn(move || {
        let start = Some(skip(text, is_space)).filter(|rest| !rest.is_empty())?;
        let (rest, kind) = token(start);
        text = rest;
        Some(kind)
    })
}

impl Kind {
    /// A move that no ordinary word could be taken for.
    pub(super) fn is_clear_move(self) -> bool {
        matches!(self, Self::Described | Self::Move(San { shape: Shape::Step { .. } | Shape::Castle(_), .. }))
    }
}

#[cfg(test)]
mod tests {
    use super::{Kind, loose_tokens};

    fn kinds(text: &str) -> String {
        let name = |kind| match kind {
            Kind::Move(_) => "move".into(),
            Kind::Number { value, black } => format!("{value}{}", if black { "b" } else { "w" }),
            Kind::Nag(nag) => format!("${nag}"),
            Kind::Result(result) => result.text().into(),
            other => format!("{other:?}"),
        };
        loose_tokens(text.as_bytes()).map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn tokens_need_no_space_between_them() {
        assert_eq!(kinds("12.Nf3!?(12…e5±)13. ... O-O0-1"), "12w move $5 Open 12b move $16 Close 13b move 0-1");
    }

    #[test]
    fn a_plus_before_a_dash_is_an_evaluation_and_a_word_is_no_move() {
        assert_eq!(kinds("Qh5+- Qh5+ +- e4x 8c4"), "move $18 move $18 Unreadable Unreadable");
    }

    #[test]
    fn the_signs_of_other_programs_are_read() {
        assert_eq!(kinds("=∞ ↑↑ ⊕ ∆ D --- <>"), "$44 $32 $138 $140 $201 move move");
    }

    #[test]
    fn the_usual_numbers_are_read_as_any_other() {
        for number in ["1", "12", "123", "1-0", "1/2"] {
            for after in [".", ". ", "...", "... ", "..", ". ...", "....", " "].map(|dots| format!("{number}{dots}Nf3"))
            {
                assert_eq!(super::token(after.as_bytes()), super::any_token(after.as_bytes()), "{after}");
            }
        }
    }
}
