//! Reading FEN as people paste it.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case};
use nom::character::complete;
use nom::combinator::{all_consuming, recognize, value};
use nom::multi::many0_count;
use nom::sequence::preceded;

use super::{placement, state};
use crate::chess::notation::Parsed;
use crate::chess::notation::characters::{character, is_dash, is_quote, is_space, skip, such_that};
use crate::chess::rules::{Bitboard, CHECKS_TO_WIN, Color, File, Piece, Position, Rank, Role, Square, Variant, Wing};
use crate::support::text::shortened;

/// A FEN that could be read. The position may still be impossible.
#[derive(Clone, Debug)]
pub(crate) struct Fen {
    pub position: Position,
    /// Castling rights that were dropped for want of their king or rook.
    pub stale_castling: Option<Fault>,
    /// An en passant square that was dropped for want of its pawn.
    pub stale_en_passant: Option<Fault>,
    /// Where the FEN ends and any EPD operations start.
    pub end: usize,
}

/// What is wrong, and with which bytes of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub span: Range<usize>,
    pub message: String,
}

/// Reads a FEN from the start of `text`. Missing fields take their usual values.
///
/// `K` and `Q` mean the outermost rook, as in X-FEN, when `chess960` is set or the rights only fit Chess960.
/// Otherwise they need the king and rook on their ordinary squares.
#[inline(always)]
pub(crate) fn parse(text: &[u8], chess960: bool) -> Result<Fen, Fault> {
    parse_as(text, Variant::Chess, chess960)
}

/// The bytes of the FEN that some text starts with, whatever its variant.
pub(crate) fn length(text: &[u8]) -> Option<usize> {
    [Variant::ThreeCheck, Variant::Crazyhouse]
        .into_iter()
        .find_map(|variant| Some(parse_as(text, variant, false).ok()?.end))
}

/// As [`parse`], for any variant.
///
/// In crazyhouse, pockets are `[Qn]` or a ninth rank, and `Q~` was once a pawn. In three-check, `2+3` before the
/// counters are the checks that are left, and `+1+0` after them those that were given.
#[inline(always)]
pub(crate) fn parse_as(text: &[u8], variant: Variant, chess960: bool) -> Result<Fen, Fault> {
    if variant.is_chess()
        && let Some(fen) = standard(text)
    {
        return Ok(fen);
    }
    any(text, variant, chess960)
}

/// A FEN of chess that is written as the standard asks, which is nearly every one. [`any`] reads it the same.
#[inline(always)]
fn standard(text: &[u8]) -> Option<Fen> {
    let (rest, mut position) = placement::standard(text)?;
    let rest = state::standard(rest, &mut position)?;
    Some(Fen { position, stale_castling: None, stale_en_passant: None, end: text.len() - rest.len() })
}

#[inline(never)]
fn any(text: &[u8], variant: Variant, chess960: bool) -> Result<Fen, Fault> {
    let mut reader = Reader { text, rest: unwrapped(text), variant };
    let mut fen = Fen { position: reader.placement()?, stale_castling: None, stale_en_passant: None, end: 0 };
    fen.position.variant = variant;
    reader.state(&mut fen, chess960)?;
    fen.end = text.len() - skip(reader.rest, |c| is_quote(c) || c == '\'').len();
    Ok(fen)
}

#[cfg(test)]
pub(crate) fn position(text: &str) -> Position {
    parse(text.as_bytes(), false).unwrap().position
}

/// Whether some text has the outline of a FEN's placement, right or wrong.
pub(crate) fn resembles(text: &[u8]) -> bool {
    let text = unwrapped(text);
    let head = text.iter().take(100).take_while(|byte| byte.is_ascii_alphanumeric() || b"/ ~".contains(byte));
    let (slashes, foreign) = head
        .scan(0, |slashes, &byte| {
            *slashes += usize::from(byte == b'/');
            (*slashes < 7 || byte == b'/').then_some((*slashes, !b"pnbrqkPNBRQK123456789/ ~".contains(&byte)))
        })
        .fold((0, 0), |(_, foreign), (slashes, odd)| (slashes, foreign + usize::from(odd && slashes < 5)));
    slashes >= 5 && foreign <= 2
}

/// The text after any quotes, a `FEN:` label or the start of an analysis board's address.
fn unwrapped(text: &[u8]) -> &[u8] {
    // No label starts as most placements do.
    if matches!(text.first(), Some(b'1'..=b'8' | b'r' | b'R' | b'k' | b'K' | b'q' | b'Q' | b'n' | b'N' | b'b' | b'B')) {
        return text;
    }
    let opening = |text| skip(text, |c| is_space(c) || is_quote(c) || c == '\'');
    let text = opening(text);
    let labels: Parsed<_> = alt((tag_no_case("fen:"), tag_no_case("fen "), tag("position fen "))).parse(text);
    if let Ok((rest, _)) = labels {
        return opening(rest);
    }
    if ![&b"http"[..], b"lichess.org", b"www."].iter().any(|start| text.starts_with(start)) {
        return text;
    }
    let after = |marker: &str| Some(&text[memchr::memmem::find(text, marker.as_bytes())? + marker.len()..]);
    let markers = ["fen=", "/standard/", "/chess960/", "/fromPosition/", "/analysis/", "/editor/"];
    markers.into_iter().find_map(after).unwrap_or(text)
}

/// Spaces, or what an address has in their place.
#[inline(always)]
fn gap(input: &[u8]) -> Parsed<'_, usize> {
    match input {
        [b' ', b'-'..=b'Z' | b'a'..=b'z', ..] => Ok((&input[1..], 1)),
        [] => Ok((input, 0)),
        _ => many0_count(alt((recognize(such_that(|c| is_space(c) || c == '_' || c == '+')), tag("%20")))).parse(input),
    }
}

fn slash(input: &[u8]) -> Parsed<'_, ()> {
    value((), preceded(gap, alt((tag("/"), is_a("\\"), tag_no_case("%2F"))))).parse(input)
}

/// A run of characters up to a gap or to punctuation that cannot be part of a FEN.
#[inline(always)]
fn word(input: &[u8]) -> Parsed<'_, &[u8]> {
    let goes_on = |c| {
        !matches!(c, '_' | '+' | '/' | '\\' | '%' | ';' | ',' | '\'' | '?' | '&' | '#' | '[' | ']')
            && !is_space(c)
            && !is_quote(c)
    };
    let plain = input.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'-').count();
    let rest = if matches!(input[plain..], [] | [b' ', ..]) { &input[plain..] } else { skip(&input[plain..], goes_on) };
    if rest.len() == input.len() { Err(nom::Err::Error(())) } else { Ok((rest, &input[..input.len() - rest.len()])) }
}

struct Reader<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    variant: Variant,
}

impl<'a> Reader<'a> {
    /// A fault in the word that was read last.
    fn fault(&self, word: &[u8], message: String) -> Fault {
        let end = self.text.len() - self.rest.len();
        Fault { span: end - word.len()..end, message }
    }

    fn placement(&mut self) -> Result<Position, Fault> {
        let mut position = match placement::standard(self.rest) {
            Some((rest, position)) => {
                self.rest = rest;
                position
            }
            None => self.ranks()?,
        };
        if !matches!(self.rest, [b' ', b'w' | b'b', ..]) {
            self.pockets(&mut position)?;
        }
        Ok(position)
    }

    /// Reads what follows the eighth rank, in brackets or as a ninth.
    #[cold]
    fn pockets(&mut self, position: &mut Position) -> Result<(), Fault> {
        let in_brackets = preceded(gap, tag("[")).parse(self.rest).ok().map(|(rest, _)| rest);
        let Some(rest) = in_brackets.or_else(|| slash(self.rest).ok().map(|(rest, ())| rest)) else { return Ok(()) };
        let (rest, letters) = word(rest).unwrap_or((rest, b""));
        self.rest = rest;
        if self.variant != Variant::Crazyhouse {
            return match in_brackets {
                Some(_) => Err(self.fault(letters, only_in(Variant::Crazyhouse, "pockets"))),
                None if letters.is_empty() => Ok(()),
                None => Err(self.fault(letters, "the placement has more than 8 ranks".into())),
            };
        }
        for letter in letters.iter().filter(|&&letter| letter != b'-') {
            let piece = Piece::from_letter(char::from(*letter)).filter(|piece| piece.role != Role::King);
            let fault = || self.fault(letters, "a pocket holds only queens, rooks, bishops, knights and pawns".into());
            position.pockets.add(piece.ok_or_else(fault)?, 1);
        }
        self.rest = rest.strip_prefix(b"]").unwrap_or(rest);
        Ok(())
    }

    /// Reads the counts of checks, if they stand here.
    #[inline(always)]
    fn checks(&mut self, position: &mut Position) -> Result<(), Fault> {
        let (counts, are_left, rest) = match self.rest {
            [b' ', white, b'+', black, rest @ ..] => ([white, black], true, rest),
            [b' ', b'+', white, b'+', black, rest @ ..] if self.variant == Variant::ThreeCheck => {
                ([white, black], false, rest)
            }
            _ => return Ok(()),
        };
        let field = &self.rest[1..self.rest.len() - rest.len()];
        self.rest = rest;
        if self.variant != Variant::ThreeCheck {
            return Err(self.fault(field, only_in(Variant::ThreeCheck, "counts of checks")));
        }
        let counts = counts.map(|digit| digit.wrapping_sub(b'0'));
        if counts.iter().any(|&count| count > CHECKS_TO_WIN) {
            return Err(self.fault(field, format!("checks are counted from 0 to {CHECKS_TO_WIN}")));
        }
        position.checks = counts.map(|count| if are_left { CHECKS_TO_WIN - count } else { count });
        Ok(())
    }

    #[cold]
    fn ranks(&mut self) -> Result<Position, Fault> {
        let (mut position, whole) = (Position::EMPTY, self.rest);
        let so_far = |rest: &[u8]| &whole[..whole.len() - rest.len()];
        for rank in Rank::all().rev() {
            let next =
                if rank == Rank::Eighth { word(self.rest) } else { preceded((slash, gap), word).parse(self.rest) };
            let Ok((rest, row)) = next else {
                return Err(self.fault(
                    so_far(self.rest),
                    format!("the placement has {} of its 8 ranks", rank.distance(Rank::Eighth)),
                ));
            };
            self.rest = rest;
            self.rank(row, rank, &mut position)?;
        }
        Ok(position)
    }

    fn rank(&self, row: &[u8], rank: Rank, position: &mut Position) -> Result<(), Fault> {
        let (mut rest, mut squares) = (row, 0usize);
        while let Ok((after, letter)) = character(rest) {
            match (letter.to_digit(10), Piece::from_letter(letter)) {
                _ if letter == '~' && self.variant == Variant::Crazyhouse && (1..=8).contains(&squares) => {
                    position.promoted |= Square::at(File::new(squares as u8 - 1), rank).bit() & position.occupied();
                }
                (Some(empty @ 1..), _) => squares += empty as usize,
                (_, Some(piece)) => {
                    if squares < 8 {
                        position.toggle(piece, Square::at(File::new(squares as u8), rank));
                    }
                    squares += 1;
                }
                _ => {
                    let Fault { span, message } = self.fault(rest, format!("`{letter}` in rank {rank} is not a piece"));
                    return Err(Fault { span: span.start..span.end - after.len(), message });
                }
            }
            rest = after;
        }
        if squares == 8 { Ok(()) } else { Err(self.fault(row, format!("rank {rank} has {squares} squares, not 8"))) }
    }

    /// The next field, unless the text ends, EPD operations start, or `wanted` says that it belongs to a later field.
    #[inline(always)]
    fn field(&mut self, wanted: impl Fn(&[u8]) -> bool) -> Option<&'a [u8]> {
        let (rest, _) = gap(self.rest).ok()?;
        let (rest, field) = word(rest).ok()?;
        let operation = matches!(field, b"bm" | b"am" | b"id" | b"pv" | b"dm" | b"c0" | b"moves");
        (wanted(field) && !operation).then(|| {
            self.rest = rest;
            field
        })
    }

    fn state(&mut self, fen: &mut Fen, chess960: bool) -> Result<(), Fault> {
        let shown = |field: &[u8]| shortened(&String::from_utf8_lossy(field), 20).into_owned();
        let named = |field: &[u8]| !field[0].is_ascii_digit();
        let is_none = |field: &[u8]| skip(field, is_dash).is_empty();
        let Some(side) = self.field(|_| true) else { return Ok(()) };
        fen.position.turn = match side {
            b"w" | b"W" => Color::White,
            b"b" | b"B" => Color::Black,
            _ => return Err(self.fault(side, format!("the side to move is `{}`, not `w` or `b`", shown(side)))),
        };
        if let Some(rights) = self.field(named).filter(|field| !is_none(field)) {
            if rights.len() > 4 || !rights.iter().all(|right| b"kqabcdefgh-".contains(&right.to_ascii_lowercase())) {
                let message =
                    format!("the castling field is `{}`: it takes K, Q, k, q, rooks' files or `-`", shown(rights));
                return Err(self.fault(rights, message));
            }
            // As in X-FEN, one rook's file makes the whole field Chess960.
            let has_file = rights.iter().any(|right| (b'a'..=b'h').contains(&right.to_ascii_lowercase()));
            let chess960 = chess960 || has_file || only_fits_chess960(&fen.position, rights);
            let stale: Vec<u8> =
                rights.iter().copied().filter(|&right| !grant(&mut fen.position, right, chess960)).collect();
            let message = || format!("the castling right `{}` lacks its king or rook, and is dropped", shown(&stale));
            fen.stale_castling = (!stale.is_empty()).then(|| self.fault(rights, message()));
        }
        if let Some(name) = self.field(named).filter(|field| !is_none(field)) {
            let Some(square) = str::from_utf8(name).ok().and_then(Square::from_name) else {
                return Err(self.fault(name, format!("the en passant field is `{}`, not a square or `-`", shown(name))));
            };
            if fen.position.pawn_crossed(square) {
                fen.position.en_passant = Some(square);
            } else {
                let message = format!("no pawn has just crossed {square}, so the en passant square is dropped");
                fen.stale_en_passant = Some(self.fault(name, message));
            }
        }
        self.checks(&mut fen.position)?;
        for (counter, name) in
            [(&mut fen.position.clock, "halfmove clock"), (&mut fen.position.fullmove, "move number")]
        {
            let Some(digits) = self.field(|field| !field[0].is_ascii_alphabetic()).filter(|field| !is_none(field))
            else {
                break;
            };
            let number = all_consuming(complete::u32::<_, ()>).parse(digits).ok();
            let number = number.map(|(_, number)| number).filter(|&number| number < 1 << 30);
            *counter =
                number.ok_or_else(|| self.fault(digits, format!("the {name} is `{}`, not a count", shown(digits))))?;
        }
        fen.position.fullmove = fen.position.fullmove.max(1);
        if self.variant == Variant::ThreeCheck { self.checks(&mut fen.position) } else { Ok(()) }
    }
}

fn only_in(variant: Variant, what: &str) -> String {
    format!("only {0} has {what}: give `--variant {0}` or a Variant tag", variant.name())
}

/// Whether rights that nothing marks as Chess960 are whole if read that way, with the same files for both sides.
/// Rights that were left in a FEN of ordinary chess by mistake hardly ever are.
fn only_fits_chess960(position: &Position, rights: &[u8]) -> bool {
    let mut trial = *position;
    let whole = rights.iter().all(|&right| grant(&mut trial, right, true));
    let home = trial.castling | trial.role(Role::King);
    whole && home.0 & 0xFF == home.0 >> 56
}

/// Gives the castling right that a letter names, if its king and rook stand ready.
fn grant(position: &mut Position, letter: u8, chess960: bool) -> bool {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let home = Bitboard::rank(color.rank(Rank::First));
    let Some(king) = (position.pieces(color, Role::King) & home).only() else { return letter == b'-' };
    let rooks = position.pieces(color, Role::Rook) & home;
    let plausible = |rook: &Square| king.file() == File::E && Bitboard::CORNERS.has(*rook) || chess960;
    let rook = match letter.to_ascii_lowercase() {
        b'-' => return true,
        b'k' => rooks.last().filter(|&rook| rook > king).filter(plausible),
        b'q' => rooks.first().filter(|&rook| rook < king).filter(plausible),
        file => (rooks & Bitboard::file(File::new(file - b'a'))).first(),
    };
    let Some(rook) = rook else { return false };
    let wing = if rook > king { Wing::King } else { Wing::Queen };
    let free = position.castling_rook(color, wing).is_none_or(|held| held == rook);
    position.castling |= if free { rook.bit() } else { Bitboard::EMPTY };
    free
}

#[cfg(test)]
mod tests {
    use super::{parse, position};
    use crate::chess::notation::fen::to_string;

    #[test]
    fn the_quick_reading_agrees_with_the_forgiving_one_on_every_slip() {
        let mut agreed = 0;
        for whole in [
            "r3k2r/8/8/3pP3/8/8/8/RR2K2R w KQkq d6 0 12 c0 x;",
            "4k2r/8/8/8/8/8/8/R3K3 b Qk - bm Ra8;",
            "4k3/8/8/8/8/8/8/4K3 w - -",
        ] {
            let slips = (0..whole.len()).flat_map(|at| " -+019KQkqawb".chars().map(move |sign| (at, sign.to_string())));
            for (at, sign) in slips.chain((0..whole.len()).map(|at| (at, String::new()))) {
                for (rest, chess960) in [(at, false), (at + 1, false), (at + 1, true)] {
                    let text = [&whole[..at], &sign, &whole[rest..]].concat();
                    let Some(quick) = super::standard(text.as_bytes()) else { continue };
                    let forgiving = super::any(text.as_bytes(), super::Variant::Chess, chess960).unwrap();
                    assert_eq!(format!("{quick:?}"), format!("{forgiving:?}"), "{text}");
                    agreed += 1;
                }
            }
        }
        assert!(agreed > 300);
    }

    #[test]
    fn missing_fields_and_wrappings_change_nothing() {
        for text in [
            "4k3/8/8/8/8/8/8/4K3",
            "FEN: \"4k3/8/8/8/8/8/8/4K3/ w\"",
            "https://lichess.org/analysis/4k3/8/8/8/8/8/8/4K3_w_-_-",
        ] {
            assert_eq!(to_string(&position(text)), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
        }
    }

    #[test]
    fn a_fault_points_at_its_rank() {
        let fault = parse(b"4k3/8/7/8/8/8/8/4K3 w", false).unwrap_err();
        assert_eq!((fault.span, fault.message.as_str()), (6..7, "rank 6 has 7 squares, not 8"));
    }
}
