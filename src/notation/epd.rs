//! The operations that follow a position in EPD, such as `bm Nf3; id "test 1";`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till, take_while, take_while1};
use nom::character::complete::{char, space0};
use nom::combinator::{iterator, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::preceded;

use super::Parsed;

/// Each operation's name and operands. A lone string loses its quotes.
pub(crate) fn operations(input: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    iterator(input, operation)
}

fn operation(input: &[u8]) -> Parsed<'_, (&[u8], &[u8])> {
    let lead = take_while(|byte: u8| byte <= b' ' || byte == b';' || byte == b',');
    let name = take_while1(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_');
    let string = recognize((char('"'), take_till(|byte| byte == b'"'), opt(char('"'))));
    let operands = recognize(many0_count(alt((string, is_not("\";")))));
    let (rest, (name, operands)) = (preceded(lead, name), preceded(space0, operands)).parse(input)?;
    let operands = operands.trim_ascii();
    let unquoted = operands.strip_prefix(b"\"").and_then(|inner| inner.strip_suffix(b"\""));
    Ok((rest, (name, unquoted.unwrap_or(operands))))
}
