//! What `--position` and `--material` look for.

use std::str::FromStr;

use crate::chess::game::Game;
use crate::chess::notation::fen;
use crate::chess::rules::{Bitboard, Color, Move, Piece, Placement, Position, Role};

/// A placement in which `?` stands for a square that may hold anything, and perhaps the side to move.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    position: Position,
    known: Bitboard,
    turn: Option<Color>,
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let placement_only = !text.trim().contains([' ', '_']) && !text.contains("%20");
        // The `?` of an address is no square.
        let with = |filler| if text.contains("fen=") { text.into() } else { text.replace('?', filler) };
        let read =
            |filler| fen::parse(with(filler).as_bytes(), false).map(|fen| fen.position).map_err(|fault| fault.message);
        let (position, filled) = (read("1")?, read("N")?);
        Ok(Self {
            position,
            known: !(filled.occupied() ^ position.occupied()),
            turn: (!placement_only).then_some(position.turn),
        })
    }
}

impl Pattern {
    pub fn is_reached_in(&self, game: &Game) -> bool {
        game.boards::<Placement>()
            .enumerate()
            .any(|(plies, placement)| self.matches(&placement.position(game.turn_after(plies))))
    }

    #[inline]
    fn matches(&self, position: &Position) -> bool {
        let same = |ours: &[Bitboard], theirs: &[Bitboard]| {
            ours.iter().zip(theirs).all(|(&ours, &theirs)| ours == theirs & self.known)
        };
        same(&self.position.colors, &position.colors)
            && same(&self.position.roles, &position.roles)
            && self.turn.is_none_or(|turn| turn == position.turn)
    }
}

/// `KRPvKR`: the number of each piece on the two sides, in either order.
#[derive(Clone, Debug)]
pub(crate) struct Material {
    sides: [[u32; 6]; 2],
    total: u32,
}

impl FromStr for Material {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "write both sides' pieces with a v between them, as in KRPvKR";
        let (first, second) = text.split_once(['v', 'V']).ok_or(ADVICE)?;
        let mut sides = [[0; 6]; 2];
        for (side, letters) in sides.iter_mut().zip([first, second]) {
            for letter in letters.trim().chars() {
                side[Piece::from_letter(letter).ok_or(ADVICE)?.role as usize] += 1;
            }
            side[Role::King as usize] = 1;
        }
        Ok(Self { sides, total: sides.as_flattened().iter().sum() })
    }
}

impl Material {
    /// Whether a game reaches this material. Only the positions with as many pieces are looked at.
    pub fn is_reached_in(&self, game: &Game) -> bool {
        if game.last.occupied().len() > self.total {
            return false;
        }
        let mut pieces = game.start.occupied().len();
        let captures = [false].into_iter().chain(game.moves().map(Move::is_capture));
        game.boards::<Placement>().zip(captures).any(|(placement, is_capture)| {
            pieces -= u32::from(is_capture);
            pieces == self.total && self.matches(&placement.position(Color::White))
        })
    }

    fn matches(&self, position: &Position) -> bool {
        let counts = |color| Role::ALL.map(|role| position.pieces(color, role).len());
        Color::BOTH.into_iter().any(|color| [counts(color), counts(!color)] == self.sides)
    }
}
