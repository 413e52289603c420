//! The grammar, from the loosest operator to the tightest. No part of the text is parsed twice.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_while, take_while1};
use nom::character::complete::{anychar, char, digit1, multispace0, satisfy, usize};
use nom::combinator::{map_opt, not, opt, recognize, value, verify};
use nom::multi::{fold_many0, many0, separated_list1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::mistake::Mistake;
use super::play::Play;
use super::squares::{Join, Pieces, Side};
use super::syntax::{Form, Infix, Operator, Prefix, Syntax};
use super::text::Comparison;
use super::words;
use crate::chess::rules::{Bitboard, File, Rank, Square};

/// With these limits, no expression can exhaust the stack.
const LONGEST: usize = 2000;
const DEEPEST: usize = 32;

type Parsed<'a, T = Syntax<'a>> = IResult<&'a str, T, Mistake<'a>>;
type Level = for<'a> fn(&'a str) -> Parsed<'a>;

/// Parses a whole text and hands it to `check`. The error shows the text with its mistake marked.
pub(super) fn compile<T>(
    text: &str,
    check: impl for<'a> FnOnce(&Syntax<'a>) -> Result<T, Mistake<'a>>,
) -> Result<T, String> {
    if text.len() > LONGEST {
        return Err(format!("an expression may be {LONGEST} bytes long, and this has {}", text.len()));
    }
    parse(text).and_then(|syntax| check(&syntax)).map_err(|mistake| mistake.shown_in(text))
}

fn parse(text: &str) -> Result<Syntax<'_>, Mistake<'_>> {
    if let Some((at, ..)) = brackets(text).find(|&(_, _, depth)| depth > DEEPEST) {
        return Err(Mistake::new(&text[at..=at], format!("brackets may be {DEEPEST} deep")));
    }
    match sequence(text) {
        Ok((rest, syntax)) if rest.trim().is_empty() => Ok(syntax),
        Ok((rest, _)) => Err(unexpected(rest, "the expression should end, or go on with an operator")),
        Err(nom::Err::Error(mistake) | nom::Err::Failure(mistake)) => Err(mistake),
        Err(nom::Err::Incomplete(_)) => Err(unexpected(text, "an expression is wanted")),
    }
}

/// Each character outside quotes, with its place and the number of brackets around it.
pub(super) fn brackets(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0usize, false, false);
    text.char_indices().filter_map(move |(at, c)| {
        match c {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = is_quoted,
            '"' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        (!is_quoted).then_some((at, c, depth))
    })
}

fn unexpected<'a>(rest: &'a str, wanted: &str) -> Mistake<'a> {
    let rest = rest.trim_start();
    match word(rest) {
        Ok((_, word)) if words::advice(word).contains("nearest") => {
            Mistake::new(word, format!("here {wanted}; {}", words::advice(word)))
        }
        Ok((_, word)) => Mistake::new(word, format!("here {wanted}")),
        Err(_) => Mistake::new(&rest[..rest.ceil_char_boundary(1)], format!("here {wanted}")),
    }
}

fn expect<'a, T>(
    wanted: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = Mistake<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| {
        parser.parse(input).map_err(|error| match error {
            nom::Err::Error(_) => nom::Err::Failure(unexpected(input, wanted)),
            failure => failure,
        })
    }
}

fn word(input: &str) -> Parsed<'_, &str> {
    let later = take_while(|c: char| c.is_alphanumeric() || c == '_' || c == ':');
    preceded(multispace0, recognize((satisfy(|c| c.is_alphabetic() || c == '_'), later))).parse(input)
}

fn keyword<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Mistake<'a>> {
    verify(word, move |word: &str| word == wanted)
}

fn sign<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Mistake<'a>> {
    preceded(multispace0, tag(wanted))
}

fn plies(input: &str) -> Parsed<'_, usize> {
    expect("a number of half-moves is wanted, from 1", verify(preceded(multispace0, usize), |&plies| plies > 0))(input)
}

fn node<'a>(start: &'a str, rest: &'a str, form: Form<'a>) -> (&'a str, Syntax<'a>) {
    (rest, Syntax { text: start[..start.len() - rest.len()].trim(), form })
}

/// Operands that group from the left.
fn chain<'a>(
    input: &'a str,
    operand: Level,
    mut operator: impl Parser<&'a str, Output = Infix, Error = Mistake<'a>>,
) -> Parsed<'a> {
    let (mut rest, mut left) = operand(input)?;
    while let Ok((after, infix)) = operator.parse(rest) {
        let (after, right) = operand(after)?;
        (rest, left) = node(input, after, Form::Infix(infix, left.into(), right.into()));
    }
    Ok((rest, left))
}

fn prefixed<'a>(
    input: &'a str,
    mut mark: impl Parser<&'a str, Error = Mistake<'a>>,
    prefix: Prefix,
    same: Level,
    tighter: Level,
) -> Parsed<'a> {
    let Ok((rest, _)) = mark.parse(input) else { return tighter(input) };
    let (rest, operand) = same(rest)?;
    Ok(node(input, rest, Form::Prefix(prefix, operand.into())))
}

fn sequence(input: &str) -> Parsed<'_> {
    let (rest, first) = lasting(input)?;
    let reach =
        alt((value(1, keyword("then")), value(usize::MAX, keyword("later")), preceded(keyword("within"), plies)));
    let (rest, Some(reach)) = opt(reach).parse(rest)? else { return Ok((rest, first)) };
    let (rest, second) = sequence(rest)?;
    Ok(node(input, rest, Form::Infix(Infix::Within(reach), first.into(), second.into())))
}

fn lasting(input: &str) -> Parsed<'_> {
    let (rest, held) = chain(input, conjunction, value(Infix::Or, keyword("or")))?;
    let (rest, Some(length)) = opt(preceded(keyword("for"), plies)).parse(rest)? else { return Ok((rest, held)) };
    Ok(node(input, rest, Form::For(held.into(), length)))
}

fn conjunction(input: &str) -> Parsed<'_> {
    chain(input, negation, value(Infix::And, keyword("and")))
}

fn negation(input: &str) -> Parsed<'_> {
    prefixed(input, keyword("not"), Prefix::Not, negation, comparison)
}

fn comparison(input: &str) -> Parsed<'_> {
    let signs = preceded(multispace0, take_while1(|c| "=!<>~".contains(c)));
    let operator = map_opt(signs, |signs| match signs {
        "~" | "!~" => Some(Infix::Matches(signs == "~")),
        _ => Comparison::written(signs).map(Infix::Compare),
    });
    chain(input, sum, operator)
}

fn sum(input: &str) -> Parsed<'_> {
    chain(
        input,
        product,
        alt((value(Operator::Add, sign("+")), value(Operator::Subtract, sign("-")))).map(Infix::Arithmetic),
    )
}

fn product(input: &str) -> Parsed<'_> {
    chain(
        input,
        signed,
        alt((value(Operator::Multiply, sign("*")), value(Operator::Divide, sign("/")))).map(Infix::Arithmetic),
    )
}

fn signed(input: &str) -> Parsed<'_> {
    prefixed(input, sign("-"), Prefix::Minus, signed, absence)
}

fn absence(input: &str) -> Parsed<'_> {
    prefixed(input, keyword("no"), Prefix::No, narrowed, narrowed)
}

fn narrowed(input: &str) -> Parsed<'_> {
    let join = alt((
        value(Join::On, keyword("on")),
        value(Join::Except, keyword("except")),
        value(Join::Attacking, keyword("attacking")),
        value(Join::AttackedBy, (keyword("attacked"), keyword("by"))),
    ));
    chain(input, near, join.map(Infix::Join))
}

fn near(input: &str) -> Parsed<'_> {
    prefixed(input, keyword("near"), Prefix::Near, near, |input| {
        chain(input, atom, value(Infix::Join(Join::Or), sign("|")))
    })
}

fn atom(input: &str) -> Parsed<'_> {
    if let Ok((rest, _)) = sign("(").parse(input) {
        return terminated(sequence, expect("`)` or an operator is wanted", sign(")"))).parse(rest);
    }
    let name = verify(word, |word: &str| !words::JOINERS.split(' ').any(|joiner| joiner == word));
    let form = alt((number, quoted, play, region.map(Form::Region), call, pieces, name.map(|_| Form::Word)));
    let (rest, form) = expect("a value is wanted", form)(input)?;
    Ok(node(input, rest, form))
}

fn number(input: &str) -> Parsed<'_, Form<'_>> {
    let digits = recognize((digit1, opt((char('.'), digit1))));
    preceded(multispace0, map_opt(digits, |digits: &str| digits.parse().ok())).map(Form::Number).parse(input)
}

/// A backslash escapes a quote. Any other stays, as regular expressions need it.
fn quoted(input: &str) -> Parsed<'_, Form<'_>> {
    let piece = alt((is_not("\"\\"), value("\"", tag("\\\"")), recognize((char('\\'), anychar))));
    let text = fold_many0(piece, String::new, |text, piece| text + piece);
    preceded(sign("\""), terminated(text, expect("the closing quote is wanted", char('"'))))
        .map(Form::Text)
        .parse(input)
}

fn play(input: &str) -> Parsed<'_, Form<'_>> {
    let player = map_opt(word, |word| match word {
        "we" => Some(Side::Us),
        "they" => Some(Side::Them),
        _ => words::side(word),
    });
    let (rest, side) = terminated(player, alt((keyword("play"), keyword("plays")))).parse(input)?;
    let written = preceded(multispace0, is_not(" \t\r\n),"));
    expect(
        "a move is wanted, such as Bxh7+ or O-O",
        map_opt(written, |written| Play::new(side, written)).map(Form::Play),
    )(rest)
}

fn region(input: &str) -> Parsed<'_, Bitboard> {
    let rank = expect("a rank from 1 to 8 is wanted", preceded(multispace0, map_opt(anychar, Rank::from_char)));
    let file = terminated(preceded(multispace0, map_opt(anychar, File::from_char)), tag("-file"));
    alt((preceded(keyword("rank"), rank).map(Bitboard::rank), file.map(Bitboard::file), map_opt(word, rectangle)))
        .parse(input)
}

/// `e4` or `a5:h8`.
fn rectangle(word: &str) -> Option<Bitboard> {
    let (first, last) = word.split_once(':').unwrap_or((word, word));
    let (first, last) = (Square::from_name(first)?, Square::from_name(last)?);
    let files = first.file().min(last.file())..=first.file().max(last.file());
    let ranks = first.rank().min(last.rank())..=first.rank().max(last.rank());
    Some(
        Bitboard::ALL
            .into_iter()
            .filter(|square| files.contains(&square.file()) && ranks.contains(&square.rank()))
            .collect(),
    )
}

fn call(input: &str) -> Parsed<'_, Form<'_>> {
    let (rest, name) = terminated(word, char('(')).parse(input)?;
    let arguments = terminated(separated_list1(sign(","), sequence), expect("`)` or an operator is wanted", sign(")")));
    arguments.map(|arguments| Form::Call(name, arguments)).parse(rest)
}

/// A phrase of at least two words.
fn pieces(input: &str) -> Parsed<'_, Form<'_>> {
    let roles = opt(separated_list1(sign("|"), map_opt(word, words::roles)));
    let phrase = (opt(map_opt(word, words::side)), many0(map_opt(word, words::piece_trait)), roles);
    let (rest, (side, traits, roles)) = terminated(phrase, not(char('('))).parse(input)?;
    let roles = roles.unwrap_or_default();
    if usize::from(side.is_some()) + traits.len() + roles.len() < 2 {
        return Err(nom::Err::Error(Mistake::new(input, "")));
    }
    Ok((rest, Form::Pieces(Pieces { side, traits, roles: roles.concat() })))
}
