//! The operations that follow a position in EPD, such as `bm Nf3; id "test 1";`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, space0};
use nom::combinator::{iterator, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::preceded;

use super::{Parsed, fen};
use crate::chess::rules::Position;
use crate::support::text::{printable, push_integer};

/// Each operation's name and operands. A lone string loses its quotes, but not the backslashes that escape in it.
pub(crate) fn operations(input: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    iterator(input, operation)
}

/// Whether an operation's operands are moves that must be legal.
pub(crate) fn has_legal_moves(name: &[u8]) -> bool {
    matches!(name, b"bm" | b"am" | b"sm" | b"pv")
}

fn operation(input: &[u8]) -> Parsed<'_, (&[u8], &[u8])> {
    let lead = take_while(|byte: u8| byte <= b' ' || byte == b';' || byte == b',');
    let name = take_while1(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_');
    let in_string = take_while1(|byte| byte != b'"' && byte != b'\\');
    let escape = recognize((char('\\'), opt(alt((char('"'), char('\\'))))));
    let string = recognize((char('"'), many0_count(alt((in_string, escape))), opt(char('"'))));
    let words = take_while1(|byte| byte != b'"' && byte != b';');
    let operands = recognize(many0_count(alt((words, string))));
    let (rest, (name, operands)) = (preceded(lead, name), preceded(space0, operands)).parse(input)?;
    let operands = operands.trim_ascii();
    let unquoted = operands.strip_prefix(b"\"").and_then(|inner| inner.strip_suffix(b"\""));
    Ok((rest, (name, unquoted.unwrap_or(operands))))
}

/// Appends a position, with the two counters of its FEN as operations.
pub(crate) fn write_with_counters(position: &Position, fens: &mut fen::Writer, out: &mut String) {
    fens.write_epd(position, out);
    for (name, count) in [(" hmvc ", position.clock), (" fmvn ", position.fullmove)] {
        out.push_str(name);
        push_integer(count.into(), out);
        out.push(';');
    }
}

/// Appends an operation and the space before it. Only moves and numbers go without quotes.
pub(crate) fn write_operation(name: &str, value: &str, out: &mut String) {
    let is_string = matches!(name.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9']);
    let has_moves = matches!(name, "bm" | "am" | "sm" | "pm" | "pv") && !value.contains([';', '"']);
    out.push(' ');
    out.extend(name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }));
    let value = printable(value);
    if is_string || !(value.is_empty() || has_moves || value.split(' ').all(|word| word.parse::<f64>().is_ok())) {
        out.extend([" \"", &value.replace('\\', "\\\\").replace('"', "\\\""), "\""]);
    } else if !value.is_empty() {
        out.extend([" ", &value]);
    }
    out.push(';');
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_string_may_hold_semicolons_and_escaped_quotes() {
        let mut line = String::new();
        for (name, value) in [("c0", r#"the "back; rank""#), ("bm", "Ra8# Rb8"), ("id", "7"), ("acd", "20")] {
            super::write_operation(name, value, &mut line);
        }
        assert_eq!(line, r#" c0 "the \"back; rank\""; bm Ra8# Rb8; id "7"; acd 20;"#);
        let values: Vec<&[u8]> = super::operations(line.as_bytes()).map(|(_, value)| value).collect();
        assert_eq!(values, [&br#"the \"back; rank\""#[..], b"Ra8# Rb8", b"7", b"20"]);
    }
}
