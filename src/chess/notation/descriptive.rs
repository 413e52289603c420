//! The grammar of English descriptive notation, spaced or not: `P-K4`, `Kt - K B 3`, `QRxP ch`, `Castles KR`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, line_ending, multispace0, one_of};
use nom::combinator::{not, opt, value};
use nom::sequence::{delimited, preceded, terminated};

use super::characters::{character, is_dash, such_that};
use super::described::{Action, Described, Man, Place};
use super::san::{en_passant, mark};
use super::{Mark, Parsed};
use crate::chess::rules::{Bitboard, File, Rank, Role, Wing};

impl Described {
    /// A whole text that is one move.
    pub fn from_text(text: &[u8]) -> Option<Self> {
        described(text).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, described)| described)
    }
}

pub(crate) fn described(input: &[u8]) -> Parsed<'_, Described> {
    let passing = || opt((opt(char(',')), space, en_passant));
    let whole = (alt((castling, step)), passing(), opt(alt((mark, preceded(space, check)))), passing());
    let (rest, (action, _, mark, _)) = terminated(whole, word_ends).parse(input)?;
    Ok((rest, Described { action, mark: mark.unwrap_or(Mark::None) }))
}

/// Two spaces always part two moves.
fn space(input: &[u8]) -> Parsed<'_, ()> {
    value((), opt(alt((tag(" "), line_ending)))).parse(input)
}

fn word_ends(input: &[u8]) -> Parsed<'_, ()> {
    not(such_that(char::is_alphanumeric)).parse(input)
}

fn dash(input: &[u8]) -> Parsed<'_, ()> {
    value((), (space, such_that(is_dash), space)).parse(input)
}

fn takes(input: &[u8]) -> Parsed<'_, ()> {
    value((), (space, such_that(|c| matches!(c, 'x' | 'X' | '×')), space)).parse(input)
}

/// Succeeds where no move starts. In `P x B P x P`, the second `P` starts the next move.
fn starts_no_move(input: &[u8]) -> Parsed<'_, ()> {
    not((alt((dash, takes)), role)).parse(input)
}

fn castling(input: &[u8]) -> Parsed<'_, Action> {
    let circle = || one_of("O0");
    let circles = (circle(), dash, circle(), opt((dash, circle())));
    let named =
        (wing, opt((space, alt((tag("R"), tag("side"), tag("-side"), tag("'s side"))))), word_ends, starts_no_move);
    let side = alt((
        delimited(char('('), (wing, opt(char('R'))), char(')')).map(|(wing, _)| wing),
        named.map(|(wing, ..)| wing),
    ));
    let by_circles = circles.map(|(.., long)| Some(if long.is_some() { Wing::Queen } else { Wing::King }));
    alt((by_circles, preceded(tag_no_case("castles"), opt(preceded(space, side))))).map(Action::Castle).parse(input)
}

fn step(input: &[u8]) -> Parsed<'_, Action> {
    let (input, mover) = (man, opt(whereabouts)).map(|(man, at)| man.at(at)).parse(input)?;
    let victim = (man_before_next_move, opt(preceded(not(promotion), whereabouts))).map(|(man, at)| man.at(at));
    let quiet = preceded(dash, square).map(|to| (to, None));
    let capture = preceded(takes, victim).map(|victim| (Place::ANY, Some(victim)));
    let (input, ((to, victim), promotion)) = (alt((quiet, capture)), opt(promotion)).parse(input)?;
    Ok((input, Action::Step { mover, to, victim, promotion }))
}

fn role(input: &[u8]) -> Parsed<'_, Role> {
    let by_letter = character.map_opt(|letter| Role::ALL.into_iter().find(|role| role.letter() == letter));
    alt((value(Role::Knight, tag("Kt")), by_letter)).parse(input)
}

fn role_among(roles: &'static [Role]) -> impl Fn(&[u8]) -> Parsed<'_, Role> {
    move |input| nom::combinator::verify(role, |role| roles.contains(role)).parse(input)
}

/// A piece of which each wing has one.
fn paired(input: &[u8]) -> Parsed<'_, Role> {
    role_among(&[Role::Rook, Role::Knight, Role::Bishop])(input)
}

fn wing(input: &[u8]) -> Parsed<'_, Wing> {
    role_among(&[Role::King, Role::Queen])
        .map(|role| if role == Role::King { Wing::King } else { Wing::Queen })
        .parse(input)
}

/// `QB`, `B` for both bishops' files, or `K`.
fn files(input: &[u8]) -> Parsed<'_, Bitboard> {
    let file = |wing: Wing, role: Role| {
        let queens = match role {
            Role::Rook => File::A,
            Role::Knight => File::B,
            Role::Bishop => File::C,
            _ => File::D,
        };
        Bitboard::file(if wing == Wing::Queen { queens } else { queens.mirrored() })
    };
    alt((
        (wing, space, paired, starts_no_move).map(|(wing, _, role, _)| file(wing, role)),
        paired.map(|role| file(Wing::King, role) | file(Wing::Queen, role)),
        wing.map(|wing| file(wing, Role::Queen)),
    ))
    .parse(input)
}

/// A digit, or `sq` for the first rank. Set apart and before a dot and a move, a digit is that move's number.
fn rank(input: &[u8]) -> Parsed<'_, Rank> {
    let digit = || character.map_opt(Rank::from_char);
    let other_number = alt((
        value((), one_of("0123456789/")),
        value((), (char('-'), one_of("01"))),
        value((), (char('.'), multispace0, described)),
    ));
    let apart = delimited(space, digit(), not(other_number));
    alt((digit(), apart, value(Rank::First, (space, tag("sq"), opt(char('.')))))).parse(input)
}

/// A square. Without a rank, as in `R-K`, it is on the first.
fn square(input: &[u8]) -> Parsed<'_, Place> {
    (files, opt(rank)).map(|(files, rank)| Place { files, rank: rank.or(Some(Rank::First)) }).parse(input)
}

/// `(B3)`, `(1)` or `/Q2`.
fn whereabouts(input: &[u8]) -> Parsed<'_, Place> {
    let place = || {
        let by_rank = rank.map(|rank| Place { rank: Some(rank), ..Place::ANY });
        alt(((files, opt(rank)).map(|(files, rank)| Place { files, rank }), by_rank))
    };
    alt((delimited((space, char('(')), place(), char(')')), preceded(char('/'), place()))).parse(input)
}

fn pawn_on_files(input: &[u8]) -> Parsed<'_, Man> {
    terminated(files, (space, char('P')))
        .map(|files| Man::new(Role::Pawn).at(Some(Place { files, rank: None })))
        .parse(input)
}

fn piece_of_wing(input: &[u8]) -> Parsed<'_, Man> {
    (wing, space, paired).map(|(wing, _, role)| Man { wing: Some(wing), ..Man::new(role) }).parse(input)
}

fn man(input: &[u8]) -> Parsed<'_, Man> {
    alt((pawn_on_files, piece_of_wing, role.map(Man::new))).parse(input)
}

fn man_before_next_move(input: &[u8]) -> Parsed<'_, Man> {
    alt((terminated(pawn_on_files, starts_no_move), terminated(piece_of_wing, starts_no_move), role.map(Man::new)))
        .parse(input)
}

/// `=Q`, `(Q)`, `/Q`, a `Q` right after the square, or `Queens`.
fn promotion(input: &[u8]) -> Parsed<'_, Role> {
    let piece = || role_among(&Role::PROMOTIONS);
    alt((
        value(Role::Queen, (space, opt(char('(')), tag_no_case("queens"), opt(char(')')))),
        delimited((space, char('(')), piece(), char(')')),
        delimited((space, one_of("=/"), space), piece(), not(one_of("12345678"))),
        piece(),
    ))
    .parse(input)
}

/// `ch`, `dis. ch`, `double check` or `mate`.
pub(crate) fn check(input: &[u8]) -> Parsed<'_, Mark> {
    let kind = (alt((tag("double"), tag("dbl"), tag("disc"), tag("dis"))), opt(char('.')), space);
    let check = value(Mark::Check, (opt(kind), tag("ch"), opt(tag("eck"))));
    terminated(alt((value(Mark::Mate, (opt(tag("check")), tag_no_case("mate"))), check)), word_ends).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_move(text: &str) -> &str {
        described(text.as_bytes()).map_or("", |(rest, _)| &text[..text.len() - rest.len()])
    }

    #[test]
    fn spaces_change_nothing() {
        for text in [
            "P - Q Kt 3",
            "Q R - K sq",
            "Kt (Q 2) x K B P ch",
            "O - O - O",
            "Castles Q R",
            "P - R 8 (Q) mate",
            "P x P e.p.",
        ] {
            let tight = Described::from_text(text.replace(' ', "").as_bytes());
            assert!(tight.is_some() && tight == Described::from_text(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn a_move_ends_where_the_next_begins() {
        for (first, rest) in [
            ("P x B", " P x P"),
            ("P x B P", " Q x P"),
            ("R - Q", " B - K 2"),
            ("R - K", " 9. P - K 4"),
            ("R - K", " 1-0"),
            ("Castles", " Q R - K 1"),
            ("Castles", " K - R 1"),
            ("Castles KR", " Castles"),
            ("QxP", " (Q-K2)"),
        ] {
            assert_eq!(first_move(&format!("{first}{rest}")), first);
        }
    }

    #[test]
    fn algebraic_moves_and_words_are_not_descriptive() {
        for text in ["Nf3", "Bxe5", "Ng1-f3", "R-e1", "Kxe", "Q", "BxBlack"] {
            assert_eq!(first_move(text), "", "{text}");
        }
    }
}
