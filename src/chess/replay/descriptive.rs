//! Reads a game in descriptive notation. A word that fits several moves is settled by the rest of its line.

use crate::chess::notation::{Described, Language, Mark, San, Shape};
use crate::chess::pgn::{Kind, Syntax, Token};
use crate::chess::rules::{Bitboard, Move, Position, Role};

/// The readings of a line that are followed at once.
const MOST_READINGS: usize = 64;
/// The files from a to d.
const QUEENSIDE: Bitboard = Bitboard(0x0F0F_0F0F_0F0F_0F0F);

#[derive(Clone, Copy)]
struct Board {
    position: Position,
    /// The pieces that started on the queen's wing.
    from_queenside: Bitboard,
}

/// The main line or a variation.
#[derive(Default)]
struct Line {
    /// `None` until the line that it branches from has been read so far.
    start: Option<Board>,
    /// The indices of its moves among the tokens.
    moves: Vec<usize>,
    /// For each of the line's variations, the moves before the one that it replaces, and its index among the lines.
    forks: Vec<(usize, usize)>,
}

/// One way to read a line so far.
#[derive(Clone, Copy)]
struct Reading {
    board: Board,
    strain: u32,
    /// The reading's last move in the trail.
    last: Option<usize>,
}

/// The syntax with each move that can be settled put into algebraic notation, if most of the main line is descriptive.
pub(super) fn translate(text: &str, syntax: &Syntax, start: &Position) -> Option<Syntax> {
    syntax.has_described.then_some(())?;
    let count = |test: fn(Kind) -> bool| syntax.main_line().filter(|token| test(token.kind)).count();
    let algebraic = count(|kind| matches!(kind, Kind::Move(San { shape: Shape::Step { .. }, .. })));
    (count(|kind| kind == Kind::Described) > algebraic).then_some(())?;
    let (mut translated, mut lines) = (syntax.clone(), lines_of(&syntax.tokens));
    lines[0].start = Some(Board { position: *start, from_queenside: start.occupied() & QUEENSIDE });
    for index in 0..lines.len() {
        let Line { start: Some(mut board), moves, forks } = std::mem::take(&mut lines[index]) else { continue };
        let settled = settle(board, moves.iter().map(|&at| syntax.tokens[at]), text);
        let mut forks = forks.into_iter().peekable();
        for (plies, at) in moves.into_iter().enumerate() {
            while let Some((_, variation)) = forks.next_if(|&(before, _)| before == plies) {
                lines[variation].start = Some(board);
            }
            let Some(&played) = settled.get(plies) else { break };
            let token = &mut translated.tokens[at];
            if let Some(described) = described(*token, text) {
                token.kind = Kind::Move(algebraic_form(played, described.mark));
            }
            board = board.after(played);
        }
    }
    Some(translated)
}

fn described(token: Token, text: &str) -> Option<Described> {
    (token.kind == Kind::Described).then(|| Described::from_text(token.span.of(text.as_bytes())))?
}

/// Each line comes after the one that it branches from.
fn lines_of(tokens: &[Token]) -> Vec<Line> {
    let (mut lines, mut outer, mut current) = (vec![Line::default()], Vec::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Move(_) | Kind::Described | Kind::Unreadable => lines[current].moves.push(at),
            Kind::Open => {
                let fork = (lines[current].moves.len().saturating_sub(1), lines.len());
                lines[current].forks.push(fork);
                outer.push(current);
                current = lines.len();
                lines.push(Line::default());
            }
            Kind::Close => current = outer.pop().unwrap_or(0),
            _ => {}
        }
    }
    lines
}

/// The moves of a line up to the first that fits nothing, or that two readings of the whole line differ in.
fn settle(start: Board, tokens: impl Iterator<Item = Token>, text: &str) -> Vec<Move> {
    let mut trail: Vec<(Move, Option<usize>)> = Vec::new();
    let (mut readings, mut is_whole) = (vec![Reading { board: start, strain: 0, last: None }], true);
    for token in tokens {
        let mut next = Vec::new();
        for reading in &readings {
            for (played, strain) in reading.board.moves_for(token, text) {
                next.push(Reading {
                    board: reading.board.after(played),
                    strain: reading.strain + u32::from(strain),
                    last: Some(trail.len()),
                });
                trail.push((played, reading.last));
            }
        }
        if next.is_empty() {
            is_whole = false;
            break;
        }
        next.sort_by_key(|reading| reading.strain);
        next.truncate(MOST_READINGS);
        readings = next;
    }
    let moves_of = |reading: &Reading| {
        let mut moves: Vec<Move> =
            std::iter::successors(reading.last, |&at| trail[at].1).map(|at| trail[at].0).collect();
        moves.reverse();
        moves
    };
    let mut moves = moves_of(&readings[0]);
    for rival in readings[1..].iter().filter(|rival| is_whole && rival.strain == readings[0].strain) {
        let shared = moves.iter().zip(moves_of(rival)).take_while(|&(&ours, theirs)| ours == theirs).count();
        moves.truncate(shared);
    }
    moves
}

impl Board {
    fn moves_for(&self, token: Token, text: &str) -> Vec<(Move, u8)> {
        match (token.kind, described(token, text)) {
            (_, Some(described)) => described.readings(&self.position, Some(self.from_queenside)),
            (Kind::Move(written), _) => {
                written.resolve(&self.position, Language::ENGLISH).map(|played| (played, 0)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn after(&self, played: Move) -> Self {
        let (left, entered) = played.footprint(self.position.turn);
        let is_queens =
            (self.from_queenside & (if played.wing().is_some() { played.to() } else { played.from() }).bit()).any();
        let arrived = if is_queens { entered } else { Bitboard::EMPTY };
        Self {
            position: self.position.after(played),
            from_queenside: self.from_queenside & !(left | entered) | arrived,
        }
    }
}

fn algebraic_form(played: Move, mark: Mark) -> San {
    let (from, letter) = (played.from(), |role: Role| Language::ENGLISH.letter(role));
    let step = Shape::Step {
        letter: letter(played.role()),
        file: Some(from.file()),
        rank: Some(from.rank()),
        to: played.to(),
        promotion: played.promotion().and_then(letter),
    };
    San { shape: played.wing().map_or(step, Shape::Castle), capture: played.is_capture(), mark }
}

#[cfg(test)]
mod tests {
    use crate::chess::game::{Code, Layout};
    use crate::chess::replay::game;

    fn algebraic(text: &str) -> String {
        let (game, mut out) = (game(text), String::new());
        assert_eq!(game.findings, []);
        game.write_pgn(Some(Layout { width: 0, ..Layout::STANDARD }), &mut out);
        out.trim().into()
    }

    #[test]
    fn ranks_are_counted_from_each_players_side_in_every_line() {
        assert_eq!(
            algebraic(
                "1. P - K 4  P - K 4 2. Kt-KB3 N-QB3 (2... P-Q3 3. KtxP? PxKt) 3. B-Kt5 Kt-B3 4. Castles! {safe} *"
            ),
            "1. e4 e5 2. Nf3 Nc6 (2... d6 3. Nxe5 $2 3... dxe5) 3. Bb5 Nf6 4. O-O $1 {safe} *"
        );
    }

    #[test]
    fn a_later_move_settles_an_ambiguous_one() {
        assert_eq!(algebraic("1. Kt-B3 P-Q4 2. KtxP *"), "1. Nc3 d5 2. Nxd5 *");
        assert_eq!(algebraic("1. Kt-B3 P-K4 2. KtxP *"), "1. Nf3 e5 2. Nxe5 *");
    }

    #[test]
    fn a_check_and_a_wing_settle_what_the_game_leaves_open() {
        let opening = "1. P-K4 P-Q4 2. P-Q4 P-K4";
        assert!(algebraic(&format!("{opening} 3. B-Kt5ch *")).ends_with("Bb5+ *"));
        assert!(algebraic(&format!("{opening} 3. B-Kt5 *")).ends_with("Bg5 *"));
        assert!(algebraic("1. P-Q4 P-Q4 2. Kt-KB3 P-K3 3. QKt-Q2 *").ends_with("Nbd2 *"));
    }

    #[test]
    fn what_nothing_settles_or_fits_is_an_error_at_that_word() {
        for (text, code, ply) in [
            ("1. P-K4 Kt-B3 2. P-QR3 *", Code::AmbiguousMove, 2),
            ("1. P-K4 P-K4 2. B-K5 *", Code::UnreachableSquare, 3),
        ] {
            assert_eq!(game(text).first_error().map(|error| (error.code, error.ply)), Some((code, Some(ply))));
        }
    }

    #[test]
    fn one_such_word_in_an_algebraic_game_is_a_slip() {
        assert_eq!(
            game("1. e4 e5 2. Nf3 d6 3. NxP *").first_error().map(|error| error.code),
            Some(Code::UnreadableMove)
        );
    }
}
