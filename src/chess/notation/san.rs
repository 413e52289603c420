//! Moves as people write them: SAN, long algebraic, UCI and their many spellings.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::{not, opt, value, verify};
use nom::sequence::{delimited, preceded, terminated};

use super::characters::{character, is_dash, such_that};
use super::{Language, Letter, Parsed};
use crate::chess::rules::{Bitboard, File, Intent, Move, Position, Rank, Role, Square, Step, Wing};

/// A written move. It is not yet a legal one, and its letters have no language.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct San {
    pub shape: Shape,
    /// Written with `x` or its like.
    pub capture: bool,
    pub mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Shape {
    Step {
        letter: Option<Letter>,
        file: Option<File>,
        rank: Option<Rank>,
        to: Square,
        promotion: Option<Letter>,
    },
    Files {
        from: File,
        to: File,
        promotion: Option<Letter>,
    },
    Castle(Wing),
    Pass,
    /// `N@f3`, `P@d6` or `@d6`, which only crazyhouse allows.
    Drop {
        letter: Option<Letter>,
        to: Square,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Mark {
    None,
    /// `+`, or `++`, which some write for double check and others for mate.
    Check,
    Mate,
}

impl San {
    /// A whole word that is one move, with or without `!` and `?`.
    pub fn from_word(word: &[u8]) -> Option<Self> {
        let (rest, written) = san(word).ok()?;
        rest.iter().all(|byte| b"!?".contains(byte)).then_some(written)
    }

    /// What the move asks for; `None` if a letter means nothing in this language.
    #[inline]
    pub fn intent(&self, language: &Language) -> Option<Intent> {
        let role_of = |letter: Option<Letter>| letter.map_or(Some(None), |letter| language.role(letter).map(Some));
        // UCI names promotions in English whatever the writer's language.
        let promoted = |letter: Option<Letter>| {
            role_of(letter)
                .or_else(|| letter.filter(|it| it.char().is_lowercase()).map(|it| Language::ENGLISH.role(it)))
        };
        Some(match self.shape {
            Shape::Step { letter, file, rank, to, promotion } => {
                let by_squares = file.is_some() && rank.is_some();
                let role = role_of(letter)?.or((!by_squares).then_some(Role::Pawn));
                let mut from = Bitboard::matching(file, rank);
                if role == Some(Role::Pawn) && file.is_none() {
                    from &= if self.capture { Bitboard::file(to.file()).beside() } else { Bitboard::file(to.file()) };
                }
                Intent::Step(Step { role, from, to, promotion: promoted(promotion)? })
            }
            Shape::Files { from, to, promotion } => Intent::FileCapture { from, to, promotion: promoted(promotion)? },
            Shape::Castle(wing) => Intent::Castle(wing),
            Shape::Pass => Intent::Pass,
            Shape::Drop { letter, to } => Intent::Drop(role_of(letter)?.unwrap_or(Role::Pawn), to),
        })
    }

    /// The legal move that is meant. A leading small letter is a file first, and a piece only if that is illegal.
    #[inline]
    pub fn resolve(&self, position: &Position, language: &Language) -> Option<Move> {
        let as_written = self.intent(language).and_then(|intent| position.resolve(intent));
        let Shape::Step { letter: None, file: Some(file), rank, to, promotion: None } = self.shape else {
            return as_written;
        };
        // `bb5` is no way to write a pawn's step.
        let doubtful = file == to.file() && rank.is_none();
        if as_written.is_some() && !doubtful {
            return as_written;
        }
        let letter = Letter::new(file.char());
        let piece = Self { shape: Shape::Step { letter, file: None, rank, to, promotion: None }, ..*self };
        let as_piece = piece.intent(language).filter(|_| rank.is_none()).and_then(|intent| position.resolve(intent));
        as_piece.or(as_written)
    }

    /// The letters of pieces in it.
    pub fn letters(&self) -> impl Iterator<Item = Letter> + use<> {
        let letters = match self.shape {
            Shape::Step { letter, promotion, .. } => [letter, promotion],
            Shape::Files { promotion, .. } => [None, promotion],
            Shape::Drop { letter, .. } => [letter, None],
            _ => [None, None],
        };
        letters.into_iter().flatten()
    }
}

/// A move with its check mark. What follows it is the caller's concern.
#[inline]
pub(crate) fn san(input: &[u8]) -> Parsed<'_, San> {
    usual(input).map_or_else(|| any(input), Ok)
}

/// `e4`, `exd5`, `Nbd2` or `Qxf7+` before a space, which is nearly every move. [`any`] reads these the same.
#[inline(always)]
pub(crate) fn usual(input: &[u8]) -> Option<(&[u8], San)> {
    let (letter, rest) = match input {
        [letter @ (b'N' | b'B' | b'R' | b'Q' | b'K'), rest @ ..] => (Letter::new((*letter).into()), rest),
        _ => (None, input),
    };
    let (file, capture, rest) = match rest {
        [b'x', rest @ ..] if letter.is_some() => (None, true, rest),
        [file @ b'a'..=b'h', b'x', rest @ ..] => (Some(File::new(file - b'a')), true, rest),
        [file @ b'a'..=b'h', b'a'..=b'h', ..] if letter.is_some() => (Some(File::new(file - b'a')), false, &rest[1..]),
        _ => (None, false, rest),
    };
    let [to_file @ b'a'..=b'h', to_rank @ b'1'..=b'8', rest @ ..] = rest else { return None };
    let (mark, rest) = match rest {
        [..=b' ', ..] => (Mark::None, rest),
        [b'+', ..=b' ', ..] => (Mark::Check, &rest[1..]),
        _ => return None,
    };
    let to = Square::at(File::new(to_file - b'a'), Rank::new(to_rank - b'1'));
    Some((rest, San { shape: Shape::Step { letter, file, rank: None, to, promotion: None }, capture, mark }))
}

/// The two squares of a whole word such as `g1f3`, as lists of moves in UCI have it.
#[inline(always)]
pub(crate) fn squares(word: &[u8]) -> Option<[Square; 2]> {
    let &[file @ b'a'..=b'h', rank @ b'1'..=b'8', to_file @ b'a'..=b'h', to_rank @ b'1'..=b'8'] = word else {
        return None;
    };
    let square = |file: u8, rank: u8| Square::at(File::new(file - b'a'), Rank::new(rank - b'1'));
    Some([square(file, rank), square(to_file, to_rank)])
}

/// A word of two [`squares`]. [`any`] reads it the same.
#[inline]
pub(crate) fn by_squares(word: &[u8]) -> Option<San> {
    let [from, to] = squares(word)?;
    let shape = Shape::Step { letter: None, file: Some(from.file()), rank: Some(from.rank()), to, promotion: None };
    Some(San { shape, capture: false, mark: Mark::None })
}

#[inline(never)]
fn any(input: &[u8]) -> Parsed<'_, San> {
    let bare = |shape| (shape, false);
    let (rest, (shape, capture)) =
        alt((step, castling.map(bare), files, pass.map(bare), drop.map(bare))).parse(input)?;
    if rest.first().is_none_or(|&next| next <= b' ') {
        return Ok((rest, San { shape, capture, mark: Mark::None }));
    }
    let (rest, (colon, _, mark, _)) = (opt(char(':')), opt(en_passant), opt(mark), opt(en_passant)).parse(rest)?;
    Ok((rest, San { shape, capture: capture || colon.is_some(), mark: mark.unwrap_or(Mark::None) }))
}

/// `e4`, `exd5`, `Nbd2`, `Ng1-f3`, `g7h8q`.
#[inline]
fn step(input: &[u8]) -> Parsed<'_, (Shape, bool)> {
    let (input, letter) = opt(piece_letter).parse(input)?;
    // The Cyrillic `х` is a file too, but before a square it is the capture sign.
    let (input, (first_file, first_rank)) = (opt(preceded(not((joint, square)), file)), opt(rank)).parse(input)?;
    let mut target = alt(((joint.map(Some), square), square.map(|to| (None, to))));
    let (input, file, rank, capture, to) = match (target.parse(input), first_file, first_rank) {
        (Ok((rest, (joint, to))), file, rank) => (rest, file, rank, joint == Some(true), to),
        (Err(_), Some(file), Some(rank)) => (input, None, None, false, Square::at(file, rank)),
        (Err(error), ..) => return Err(error),
    };
    if letter.is_none() && file.is_none() && (rank.is_some() || first_file.is_none() && !capture) {
        return Err(nom::Err::Error(()));
    }
    let (input, promotion) = opt(|input| promotion(input, Bitboard::BACK_RANKS.has(to))).parse(input)?;
    Ok((input, (Shape::Step { letter, file, rank, to, promotion }, capture)))
}

/// `ed`, `exd`, `gh=Q`.
fn files(input: &[u8]) -> Parsed<'_, (Shape, bool)> {
    let neighbours = verify((file, opt(joint), file), |&(from, _, to)| from.distance(to) == 1);
    let promotion = opt(|input| promotion(input, input.first().is_some_and(u8::is_ascii_uppercase)));
    let (rest, ((from, joint, to), promotion)) = (neighbours, promotion).parse(input)?;
    Ok((rest, (Shape::Files { from, to, promotion }, joint == Some(true))))
}

/// `O-O`, `0-0-0`, `OO`, `o–o`.
fn castling(input: &[u8]) -> Parsed<'_, Shape> {
    let circle = || such_that(|c| matches!(c, 'O' | 'o' | '0' | 'О' | 'о' | 'Ο'));
    let further = || preceded(opt(such_that(is_dash)), circle());
    // The last zero of `O-O0-1` belongs to the result.
    let third = terminated(further(), not((such_that(is_dash), char('1'))));
    let (rest, (_, _, _, long)) = (not(tag("0000")), circle(), further(), opt(third)).parse(input)?;
    Ok((rest, Shape::Castle(if long.is_some() { Wing::Queen } else { Wing::King })))
}

fn pass(input: &[u8]) -> Parsed<'_, Shape> {
    value(
        Shape::Pass,
        alt((
            terminated(alt((tag("---"), tag("--"))), not(one_of("-+"))),
            tag("<>"),
            tag("Z0"),
            tag("0000"),
            tag("@@@@"),
        )),
    )
    .parse(input)
}

fn drop(input: &[u8]) -> Parsed<'_, Shape> {
    let letter = such_that(|c| is_letter(c) && !c.is_lowercase() || "pnbrq".contains(c)).map_opt(Letter::new);
    (opt(letter), char('@'), square).map(|(letter, _, to)| Shape::Drop { letter, to }).parse(input)
}

#[inline]
fn piece_letter(input: &[u8]) -> Parsed<'_, Letter> {
    let (rest, first) = character(input)?;
    let (rest, letter) = match (first, character(rest)) {
        ('K' | 'К' | 'к', Ok((rest, 'p' | 'р'))) => (rest, Letter::KR),
        // In `bfxe4` the first of three files can only be a piece.
        ('a'..='h', Ok((_, 'a'..='h'))) if (file, opt(rank), opt(joint), square).parse(rest).is_ok() => (rest, first),
        // A small Cyrillic letter before a Latin square is a piece.
        ('ф' | 'д' | 'ц', _) if (opt(joint), one_of("abcdefgh"), rank).parse(rest).is_ok() => (rest, first),
        _ if is_letter(first) && file(input).is_err() && joint(input).is_err() => (rest, first),
        _ => return Err(nom::Err::Error(())),
    };
    Letter::new(letter).map(|letter| (rest, letter)).ok_or(nom::Err::Error(()))
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || ('♔'..='♟').contains(&c)
}

/// `=Q`, `(Q)`, `/Q`, and on the last rank a bare `Q` or `q`.
#[inline]
fn promotion(input: &[u8], last_rank: bool) -> Parsed<'_, Letter> {
    if input.first().is_none_or(|&next| next <= b' ') {
        return Err(nom::Err::Error(()));
    }
    let letter = || terminated(such_that(is_letter), not(such_that(char::is_alphabetic))).map_opt(Letter::new);
    let loose = alt((delimited(char('('), letter(), char(')')), preceded(char('/'), letter()), letter()));
    alt((preceded(char('='), letter()), verify(loose, |_| last_rank))).parse(input)
}

/// What stands between two squares: `true` for a capture sign, `false` for a dash.
#[inline]
fn joint(input: &[u8]) -> Parsed<'_, bool> {
    such_that(|c| matches!(c, 'x' | 'X' | ':' | '×' | 'х') || is_dash(c)).map(|c| !is_dash(c)).parse(input)
}

/// A file, or the Cyrillic letter that looks or sounds like it.
#[inline]
fn file(input: &[u8]) -> Parsed<'_, File> {
    let named = |c| match c {
        'а' => Some(File::A),
        'ь' => Some(File::B),
        'с' => Some(File::C),
        'ԁ' => Some(File::D),
        'е' => Some(File::E),
        'һ' | 'х' => Some(File::H),
        'б' => Some(File::B),
        'ц' => Some(File::C),
        'д' => Some(File::D),
        'ф' => Some(File::F),
        'г' => Some(File::G),
        _ => File::from_char(c),
    };
    character.map_opt(named).parse(input)
}

#[inline]
fn rank(input: &[u8]) -> Parsed<'_, Rank> {
    character.map_opt(Rank::from_char).parse(input)
}

#[inline]
fn square(input: &[u8]) -> Parsed<'_, Square> {
    (file, rank).map(|(file, rank)| Square::at(file, rank)).parse(input)
}

/// `e.p.`, `ep`, `(e.p.)`.
pub(crate) fn en_passant(input: &[u8]) -> Parsed<'_, ()> {
    let letters = || alt((tag("e.p."), tag("e.p"), tag("e. p."), tag("ep."), tag("ep"), tag("E.P.")));
    value((), alt((delimited(char('('), letters(), char(')')), letters()))).parse(input)
}

/// `+`, `++`, `#`, or the cross that Cyrillic texts have for mate. The plus of `+-`, `+=` and `+/-` belongs to an evaluation.
pub(crate) fn mark(input: &[u8]) -> Parsed<'_, Mark> {
    let plus =
        || terminated(such_that(|c| c == '+' || c == '†'), not(such_that(|c| is_dash(c) || c == '=' || c == '/')));
    let cross = terminated(such_that(|c| matches!(c, 'х' | 'Х' | '×')), not(such_that(char::is_alphanumeric)));
    alt((
        value(Mark::Mate, alt((such_that(|c| c == '#' || c == '‡'), cross))),
        value(Mark::Check, (plus(), opt(plus()))),
    ))
    .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::Notation;
    use crate::chess::notation::fen::position;

    fn read(fen: &str, word: &str) -> Option<String> {
        let played = San::from_word(word.as_bytes())?.resolve(&position(fen), Language::ENGLISH)?;
        Some(Notation::STANDARD.format(&position(fen), played))
    }

    #[test]
    fn two_squares_are_read_as_the_grammar_reads_them() {
        for (from, to) in (0..64).flat_map(|from| (0..64).map(move |to| (Square::new(from), Square::new(to)))) {
            let word = format!("{from}{to}");
            assert_eq!(by_squares(word.as_bytes()), San::from_word(word.as_bytes()), "{word}");
        }
    }

    #[test]
    fn each_spelling_gives_the_standard_one() {
        let fen = "3r2k1/4P3/8/3p4/4P3/8/8/RN2K2R w KQ";
        for (spellings, standard) in [
            ("exd5 ed5 ed e4:d5 e4d5", "exd5"),
            ("exd8Q ed8(Q) e7d8q exd8=q", "exd8=Q+"),
            ("0-0 OO o–o e1g1 e1h1", "O-O"),
            ("Nb1-c3 nc3 ♘c3 Nbc3!?", "Nc3"),
        ] {
            for word in spellings.split(' ') {
                assert_eq!(read(fen, word).as_deref(), Some(standard), "{word}");
            }
        }
    }

    #[test]
    fn a_small_b_is_a_file_first() {
        assert_eq!(read("4k3/8/8/8/2p5/1P6/8/4KB2 w", "bxc4").unwrap(), "bxc4");
        assert_eq!(read("4k3/8/8/8/2p5/8/8/4KB2 w", "bxc4").unwrap(), "Bxc4");
    }

    #[test]
    fn files_may_be_cyrillic_and_kha_is_also_a_capture_or_mate() {
        let fen = "6k1/5ppp/8/3p3p/4P1P1/8/7P/RN2K3 w";
        for (word, standard) in
            [("Nц3", "Nc3"), ("х4", "h4"), ("ехд5", "exd5"), ("гх5", "gxh5"), ("г:х5", "gxh5"), ("Rа8х", "Ra8#")]
        {
            assert_eq!(read(fen, word).as_deref(), Some(standard), "{word}");
        }
    }

    #[test]
    fn the_shortcut_reads_as_the_whole_grammar() {
        let mut taken = 0;
        for start in ["", "N", "B", "K", "b", "e"]
            .into_iter()
            .flat_map(|it| ["", "a", "b", "1", "x", "bx"].map(|hint| it.to_owned() + hint))
        {
            for (square, end) in
                Bitboard::ALL.into_iter().flat_map(|square| [" ", "+\n", "+- ", " e.p."].map(|end| (square, end)))
            {
                let text = format!("{start}{square}{end}");
                taken += usize::from(usual(text.as_bytes()).is_some());
                assert_eq!(san(text.as_bytes()).ok(), any(text.as_bytes()).ok(), "{text}");
            }
        }
        assert!(taken > 3000);
    }
}
