//! A list of opening lines.

use foldhash::HashSet;

use crate::chess::game::{Branches, Game, Node, Setup};
use crate::chess::pgn::reader;
use crate::chess::replay::{self, Options};
use crate::chess::rules::{Move, Position};

/// The position at the end of each line, with the plies that lead to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    ends: HashSet<(usize, Position)>,
    longest: usize,
}

/// Legal moves from the usual start, as in `1. e4 c5`.
pub(crate) fn parse_moves(text: &str) -> Result<Vec<Move>, String> {
    let game = replay::read(text, &Options::default());
    match game.first_error() {
        Some(error) => Err(error.message.clone()),
        None if game.line.is_empty() => Err("write moves from the start position, as in \"1. e4 c5\"".into()),
        None => Ok(game.moves().collect()),
    }
}

/// Whether a line of text cannot be an opening line by itself: it is a tag, or a part of longer movetext.
fn belongs_to_a_game(line: &str) -> bool {
    let line = line.trim();
    let is_unbalanced = |[open, close]: [char; 2]| line.matches(open).count() != line.matches(close).count();
    let number = line.split_once('.').and_then(|(number, _)| number.parse::<u32>().ok());
    let is_part =
        line.starts_with(['[', '(']) || number > Some(1) || [['(', ')'], ['{', '}']].into_iter().any(is_unbalanced);
    is_part && !line.starts_with(['#', '%'])
}

impl Lines {
    /// Adds each main line and variation of PGN, or else each line of a text. An error has its line.
    pub fn read(&mut self, text: &str) -> Result<(), String> {
        let known = self.ends.len();
        let is_pgn = text.lines().any(belongs_to_a_game);
        let (mut rest, mut number) = (text, 1);
        while !rest.trim().is_empty() {
            let length = match reader::next(rest.as_bytes(), true).filter(|_| is_pgn) {
                Some((_, length)) => length,
                None => rest.find('\n').map_or(rest.len(), |end| end + 1),
            };
            let (line, later) = rest.split_at(length);
            if !line.trim().is_empty() && !line.trim().starts_with(['#', '%']) {
                self.add(line).map_err(|cause| format!("line {number}: {cause}"))?;
            }
            number += line.matches('\n').count();
            rest = later;
        }
        if self.longest == 0 && self.ends.len() == known { Err("there are no moves".into()) } else { Ok(()) }
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        let game = replay::read(text, &Options::default());
        if let Some(error) = game.first_error() {
            return Err(error.message.clone());
        }
        let mut walk = game.walk();
        let mut has_moved = Branches::new(false);
        loop {
            let (before, node) = (walk.lines.now, walk.next());
            if matches!(node, None | Some(Node::Close)) && has_moved.now {
                self.ends.insert((before.ply as usize, before.position.identity()));
                self.longest = self.longest.max(before.ply as usize);
            }
            match node {
                None => return Ok(()),
                Some(Node::Move(_)) => *has_moved.advance() = true,
                Some(Node::Open) => {
                    has_moved.open();
                    has_moved.now = false;
                }
                Some(Node::Close) => has_moved.close(),
                Some(_) => {}
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Whether a game starts with one of them, in any order of the moves.
    pub fn open(&self, game: &Game) -> bool {
        let mut positions = game.positions().enumerate().take(self.longest + 1).skip(1);
        game.setup == Setup::Playable
            && positions.any(|(plies, position)| self.ends.contains(&(plies, position.identity())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn lines_are_read_from_a_list_or_from_games_and_match_in_any_order() {
        for text in [
            "# Mine\r\n1. e4 c5\r\n\r\nd4 Nf6 c4",
            "[Event \"?\"]\n\n1. e4\nc5 *\n\n[Event \"?\"]\n\n1. d4 Nf6 2. c4 *\n",
        ] {
            let mut lines = Lines::default();
            lines.read(text).unwrap();
            let opens = |moves| lines.open(&game(moves));
            assert_eq!(
                ["1. e4 c5 2. Nf3 *", "1. c4 Nf6 2. d4 *", "1. e4 e5 *", "1. d4 Nf6 *"].map(opens),
                [true, true, false, false]
            );
        }
    }

    #[test]
    fn an_illegal_move_is_named_with_its_line() {
        assert!(Lines::default().read("e4 c5\ne4 e4\n").unwrap_err().starts_with("line 2: 1... e4 is illegal"));
    }

    #[test]
    fn each_variation_is_a_line() {
        let mut lines = Lines::default();
        lines.read("1. e4 e5 (1... c5 2. c3 (2. Nc3))\n(1... e6 {French}) ({only words})\n2. Nf3 *").unwrap();
        let opens = |moves| lines.open(&game(moves));
        assert_eq!(["e4 e5 Nf3", "e4 c5 c3 d5", "e4 c5 Nc3", "e4 e6 d4"].map(opens), [true; 4]);
        assert_eq!(["e4 e5 Bc4", "e4 c5 Nf3", "e4 c6"].map(opens), [false; 3]);
    }
}
