//! Why a move cannot be played, in a player's words.

use super::variant;
use crate::chess::game::{Code, Finding};
use crate::chess::notation::{Described, Language, Notation, San, write};
use crate::chess::pgn::Span;
use crate::chess::rules::{Bitboard, CastlingFault, Color, Illegal, Move, Ply, Position, Rank, Role, Square, Wing};
use crate::support::text::{listed, shortened};

/// A position with the moves that led to it.
pub(crate) struct History<'a> {
    pub start: &'a Position,
    pub plies: &'a [Ply],
    pub now: &'a Position,
}

/// The finding for a written move that has no legal reading.
#[cold]
pub(crate) fn bad_move(
    history: &History,
    written: Option<San>,
    text: &str,
    span: Span,
    language: &'static Language,
) -> Finding {
    let described = Described::from_text(text.as_bytes()).filter(|_| language.is_descriptive());
    let (now, text) = (history.now, shortened(text, 24));
    let named = write::number(now) + &text;
    if let Some(described) = described {
        let (code, fault) = misdescribed(now, described);
        let finding = Finding::new(code, span, format!("{named} is {fault}"));
        return finding.showing(now, Bitboard::EMPTY).at_ply(history.plies.len() + 1);
    }
    let finding = match written.and_then(|written| written.intent(language)) {
        None => Finding::new(
            Code::UnreadableMove,
            span,
            format!("{named} is unreadable: {}", unreadable(written, &text, language)),
        )
        .showing(now, Bitboard::EMPTY),
        Some(intent) => {
            let reason = history.reason(&now.why_illegal(intent), language);
            let fault = if reason.code == Code::AmbiguousMove { "ambiguous" } else { "illegal" };
            Finding { span, message: format!("{named} is {fault}: {}", reason.message), ..reason }
        }
    };
    finding.at_ply(history.plies.len() + 1)
}

fn misdescribed(now: &Position, described: Described) -> (Code, String) {
    let readings = described.readings(now, None);
    if readings.is_empty() {
        return (Code::UnreachableSquare, format!("illegal: {} cannot {}", now.turn, described.demand(now.turn)));
    }
    let moves = listed(readings.iter().map(|&(played, _)| Notation::STANDARD.format(now, played)), "or");
    (Code::AmbiguousMove, format!("ambiguous: it can be {moves}, and the rest of the game does not tell"))
}

fn unreadable(written: Option<San>, text: &str, language: &Language) -> String {
    let foreign = written.and_then(|written| written.letters().find(|&letter| language.role(letter).is_none()));
    let word = text.trim_end_matches(['+', '#', '!', '?']).as_bytes();
    match (foreign, word) {
        (Some(letter), _) if letter.char().is_alphabetic() => {
            format!("`{}` is no piece's letter in {}", letter.char(), language.name)
        }
        (Some(_), _) => format!("`Кр` is no piece's letter in {}", language.name),
        (_, &[.., file @ b'a'..=b'z', rank @ b'0'..=b'9']) if file > b'h' || !(b'1'..=b'8').contains(&rank) => {
            format!("there is no square {}{}", char::from(file), char::from(rank))
        }
        _ => format!("`{text}` is not a move"),
    }
}

impl History<'_> {
    fn finding(&self, code: Code, squares: &[Square], message: String) -> Finding {
        Finding::new(code, Span::default(), message).showing(self.now, squares.iter().copied().collect())
    }

    /// Each move so far, with the position before it.
    fn steps(&self) -> impl Iterator<Item = (Position, Move)> {
        self.plies.iter().scan(*self.start, |position, ply| {
            Some((std::mem::replace(position, position.after(ply.played())), ply.played()))
        })
    }

    fn reason(&self, illegal: &Illegal, language: &'static Language) -> Finding {
        let (now, us) = (self.now, self.now.turn);
        let (king, the) = (now.king(us), |square| now.the(square));
        match *illegal {
            Illegal::GameOver { mate } => {
                let when = self
                    .steps()
                    .last()
                    .map_or("in the start position".into(), |(before, _)| format!("at move {}", before.fullmove));
                let message = format!("{us} was {} {when}", if mate { "checkmated" } else { "stalemated" });
                let squares: Vec<Square> = (now.checkers() | now.pieces(us, Role::King)).into_iter().collect();
                self.finding(Code::MoveAfterEnd, &squares, message).article(if mate { "5.1.1" } else { "5.2.1" })
            }
            Illegal::Ended(ending) => {
                let message = format!("the game is over, since {}", variant::fact(now, ending));
                self.finding(Code::MoveAfterEnd, &[], message).article("")
            }
            Illegal::Breach(candidate, breach) => variant::finding(now, candidate, breach),
            Illegal::OwnPiece(square) => {
                let role = now.role_at(square).map_or("piece", Role::name);
                self.finding(Code::OwnPieceOnTarget, &[square], format!("{us}'s own {role} stands on {square}"))
            }
            Illegal::NoSuchPiece { role, within } => self.no_such_piece(role, within),
            Illegal::Unreachable { role, pieces, to } => self.unreachable(role, pieces, to),
            Illegal::PathBlocked { from, blocker, to } => {
                self.finding(Code::PathBlocked, &[from, blocker, to], format!("{} blocks {}", the(blocker), the(from)))
            }
            Illegal::PawnBlocked { from, blocker } => {
                let message = format!("{} cannot advance onto or over {}", the(from), the(blocker));
                self.finding(Code::PawnBlocked, &[from, blocker], message)
                    .article(if from.rank() == us.rank(Rank::Second) { "3.7.2" } else { "3.7.1" })
            }
            Illegal::DoubleStep { from, to } => self.finding(
                Code::PawnDoubleStep,
                &[from, to],
                format!("{} has already moved, so it advances one square only", the(from)),
            ),
            Illegal::NothingToCapture { from, to } => self.nothing_to_capture(from, to),
            Illegal::NotEnPassant { from, to, pawn } => self.not_en_passant(from, to, pawn),
            Illegal::PromotionMissing { from, to } => self.finding(
                Code::PromotionMissing,
                &[from, to],
                "a pawn on the last rank must become a queen, rook, bishop or knight".into(),
            ),
            Illegal::PromotionInvalid { from, to } => {
                let message = match now.role_at(from) {
                    Some(Role::Pawn) if Bitboard::BACK_RANKS.has(to) => {
                        "a pawn can become only a queen, rook, bishop or knight".into()
                    }
                    Some(Role::Pawn) => format!("a pawn is promoted only on the last rank, not on {to}"),
                    _ => format!("only a pawn is promoted, not {}", the(from)),
                };
                self.finding(Code::PromotionInvalid, &[from, to], message)
            }
            Illegal::Castling(wing, fault) => self.castling(wing, fault),
            Illegal::KingIntoCheck { to, by } => {
                self.finding(Code::KingIntoCheck, &[king, to, by], format!("{} attacks {to}", the(by)))
            }
            Illegal::Pinned { from, by, en_passant: false } => self.finding(
                Code::PiecePinned,
                &[by, from, king],
                format!("{} pins {} to the king", the(by), the(from)),
            ),
            Illegal::Pinned { from, by, en_passant: true } => self.finding(
                Code::PiecePinned,
                &[by, from, king],
                format!("capturing en passant would open the line from {} to the king", the(by)),
            ),
            Illegal::CheckIgnored { by } => {
                self.finding(Code::CheckIgnored, &[by, king], format!("{} still gives check", the(by)))
            }
            Illegal::Ambiguous(ref moves) => {
                let notation = Notation::San(language);
                let spellings = listed(moves.iter().map(|&legal| notation.format(now, legal)), "or");
                let count = if moves.len() == 2 { "both".into() } else { moves.len().to_string() };
                let squares: Vec<Square> = moves.iter().flat_map(|legal| [legal.from(), legal.to()]).collect();
                let role = moves.first().map_or("piece", |legal| legal.role().name());
                self.finding(Code::AmbiguousMove, &squares, format!("{count} {role}s can go there: write {spellings}"))
            }
        }
    }

    fn no_such_piece(&self, role: Option<Role>, within: Bitboard) -> Finding {
        let (us, held) = (self.now.turn, role.map_or(Bitboard::ALL, |role| self.now.pieces(self.now.turn, role)));
        let files =
            || (within & Bitboard::rank(Rank::First)).into_iter().map(|square| format!("{}-file", square.file()));
        let place = match within.first() {
            _ if held.is_empty() => String::new(),
            Some(square) if !within.several() => format!(" on {square}"),
            Some(square) if within == Bitboard::rank(square.rank()) => format!(" on rank {}", square.rank()),
            _ => format!(" on the {}", listed(files(), "or")),
        };
        let marks: Vec<Square> =
            (if role.is_some() { held } else { within }).into_iter().filter(|_| role != Some(Role::Pawn)).collect();
        self.finding(Code::NoSuchPiece, &marks, format!("{us} has no {}{place}", role.map_or("piece", Role::name)))
    }

    fn unreachable(&self, role: Role, pieces: Bitboard, to: Square) -> Finding {
        let (verb, article) = match role {
            Role::Pawn => ("move", "3.7"),
            Role::Knight => ("jump", "3.6"),
            Role::Bishop => ("move", "3.2"),
            Role::Rook => ("move", "3.3"),
            Role::Queen => ("move", "3.4"),
            Role::King => ("step", "3.8.1"),
        };
        let mut squares: Vec<Square> = pieces.into_iter().collect();
        let places = squares.iter().map(Square::to_string).collect::<Vec<_>>().join(", ");
        let message = match squares[..] {
            [only] => format!("{} cannot {verb} to {to}", self.now.the(only)),
            [_, _] => format!("neither {role} ({places}) can {verb} to {to}"),
            _ => format!("no {role} ({places}) can {verb} to {to}"),
        };
        squares.push(to);
        self.finding(Code::UnreachableSquare, &squares, message).article(article)
    }

    fn nothing_to_capture(&self, from: Square, to: Square) -> Finding {
        self.finding(
            Code::NothingToCapture,
            &[from, to],
            format!("a pawn moves diagonally only to capture, and {to} is empty"),
        )
    }

    fn not_en_passant(&self, from: Square, to: Square, pawn: Square) -> Finding {
        let message = match self.steps().filter(|(_, played)| played.to() == pawn).last() {
            Some((_, played)) if played.from().distance(pawn) != 2 => return self.nothing_to_capture(from, to),
            Some((before, _)) => format!(
                "the pawn reached {pawn} at move {}; the capture en passant was open only right after",
                before.fullmove
            ),
            None => format!("the pawn on {pawn} has not just made its double step, so it cannot be taken en passant"),
        };
        self.finding(Code::EnPassantExpired, &[from, to, pawn], message)
    }

    fn castling(&self, wing: Wing, fault: CastlingFault) -> Finding {
        let (king, the) = (self.now.king(self.now.turn), |square| self.now.the(square));
        match fault {
            CastlingFault::RightLost => self.right_lost(self.now.turn, wing),
            CastlingFault::Blocked(square) => self.finding(
                Code::CastlingBlocked,
                &[square],
                format!("{} stands in the way of king and rook", the(square)),
            ),
            CastlingFault::OutOfCheck { by } => {
                self.finding(Code::CastlingOutOfCheck, &[by, king], format!("the king is in check from {}", the(by)))
            }
            CastlingFault::ThroughCheck { square, by } => self.finding(
                Code::CastlingThroughCheck,
                &[by, square],
                format!("{} attacks {square}, which the king must cross", the(by)),
            ),
            CastlingFault::IntoCheck { square, by } => self.finding(
                Code::CastlingIntoCheck,
                &[by, square],
                format!("{} attacks {square}, where the king would land", the(by)),
            ),
        }
    }

    fn right_lost(&self, us: Color, wing: Wing) -> Finding {
        let last_with_right =
            self.steps().filter_map(|(before, played)| Some((before.castling_rook(us, wing)?, before, played))).last();
        let (square, message) = match last_with_right {
            None => (self.now.king(us), format!("the start position gives {us} no right to castle {}", wing.name())),
            Some((rook, before, played)) => match before.fullmove {
                number if before.turn != us => (rook, format!("the {rook} rook was captured at move {number}")),
                number if played.wing().is_some() => {
                    (self.now.king(us), format!("{us} already castled at move {number}"))
                }
                number if played.role() == Role::King => {
                    (self.now.king(us), format!("the king moved at move {number}"))
                }
                number => (rook, format!("the {rook} rook moved at move {number}")),
            },
        };
        self.finding(Code::CastlingRightLost, &[square], message)
    }
}
