//! The one walk through a game's tree, and the questions that it answers.

use std::borrow::Cow;

use super::{Branches, Game, Node, Setup, Verdict};
use crate::chess::notation::Notation;
use crate::chess::pgn::{Damage, Key, Ruleset, Tag};
use crate::chess::repertoire::Repertoire;
use crate::chess::rules::{CannotMate, Color, End, Follower, Move, MoveKind, Ply, Position, Role, Variant};

/// A place along some line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// After a move that could not be played, only its turn and move number are true.
    pub position: Position,
    /// The half-moves since the start.
    pub ply: u32,
    /// The move that led here.
    pub played: Option<Ply>,
    /// Every move up to here could be played.
    pub is_reached: bool,
}

impl Spot {
    pub fn start(game: &Game) -> Self {
        Self { position: game.start, ply: 0, played: None, is_reached: true }
    }

    #[inline(always)]
    pub fn play(&mut self, ply: Ply) {
        self.position.play_inline(ply.played());
        self.ply += 1;
        self.played = Some(ply);
    }
}

/// Gives each node in the order of the text, and knows where it leads.
pub(crate) struct Walk<'g> {
    nodes: std::slice::Iter<'g, Node>,
    pub lines: Branches<Spot>,
}

impl Iterator for Walk<'_> {
    type Item = Node;

    #[inline(always)]
    fn next(&mut self) -> Option<Node> {
        let node = *self.nodes.next()?;
        match node {
            Node::Move(ply) => self.lines.advance().play(ply),
            Node::Unplayed(_) => {
                let spot = self.lines.advance();
                spot.position.play(Move::PASS);
                spot.ply += 1;
                spot.played = None;
                spot.is_reached = false;
            }
            Node::Open => self.lines.open(),
            Node::Close => self.lines.close(),
            Node::Comment(_) | Node::Nag(_) => {}
        }
        Some(node)
    }
}

impl Game<'_> {
    pub fn walk(&self) -> Walk<'_> {
        Walk { nodes: self.nodes.iter(), lines: Branches::new(Spot::start(self)) }
    }

    /// The nodes outside all variations.
    pub fn main_nodes(&self) -> impl Iterator<Item = Node> {
        Node::with_depths(&self.nodes).filter(|&(_, depth)| depth == 0).map(|(node, _)| node)
    }

    /// The comments of all lines.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.nodes
            .iter()
            .filter_map(|node| if let Node::Comment(span) = node { Some(span.text(&self.text)) } else { None })
    }

    /// The moves of the main line as they were written, from the first that could not be played.
    pub fn unplayed(&self) -> impl Iterator<Item = &str> {
        self.main_nodes()
            .filter_map(|node| if let Node::Unplayed(span) = node { Some(span.text(&self.text)) } else { None })
    }

    /// The legal moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.line.iter().map(|ply| ply.played())
    }

    /// The side to move after so many plies of the main line.
    #[inline(always)]
    pub fn turn_after(&self, plies: usize) -> Color {
        if plies.is_multiple_of(2) { self.start.turn } else { !self.start.turn }
    }

    /// Where the pieces stand in each position of the main line, from the start to the last.
    #[inline(always)]
    pub fn boards<Board: Follower>(&self) -> impl Iterator<Item = Board> {
        let start = Board::of(&self.start);
        let (mut now, mut mover) = (start, self.start.turn);
        // An explosion takes more than its move tells.
        let mut atomic = (self.start.variant == Variant::Atomic).then(|| Box::new(self.start));
        std::iter::once(start).chain(self.line.iter().map(
            #[inline(always)]
            move |ply| {
                if let Some(position) = &mut atomic {
                    position.play(ply.played());
                    return Board::of(position);
                }
                now.play(ply.played(), mover);
                mover = !mover;
                now
            },
        ))
    }

    /// The piece that each move of the main line takes.
    pub fn victims(&self) -> impl Iterator<Item = Option<Role>> {
        // The piece that came to each square last. Whether it is still there, the move knows.
        let mut arrivals = [Role::Pawn; 64];
        for &role in &Role::ALL[1..] {
            self.start.role(role).into_iter().for_each(|square| arrivals[square.index()] = role);
        }
        self.moves().map(move |played| {
            if played.kind() == MoveKind::Normal {
                let victim = std::mem::replace(&mut arrivals[played.to().index()], played.role_after());
                return std::hint::select_unpredictable(played.is_capture(), Some(victim), None);
            }
            match played.wing() {
                Some(wing) => {
                    let (king, rook) = wing.targets(played.to().rank());
                    arrivals[king.index()] = Role::King;
                    arrivals[rook.index()] = Role::Rook;
                }
                None if played.is_capture() => arrivals[played.to().index()] = Role::Pawn,
                None => {}
            }
            played.is_capture().then_some(Role::Pawn)
        })
    }

    /// The form that a notation takes in this game. Needs the tags.
    pub fn notation(&self, notation: Notation) -> Notation {
        let is_tagged = notation == Notation::Uci && self.header().names_chess960();
        if is_tagged { Notation::Uci960 } else { notation.in_position(&self.start) }
    }

    pub fn variant(&self) -> Variant {
        self.start.variant
    }

    /// The name of its variant: `chess960` too, or else the tag's text for one that is not supported. Needs the tags.
    pub fn variant_name(&self) -> Option<Cow<'_, str>> {
        match self.variant() {
            _ if self.verdict == Verdict::Unsupported => {
                self.header().known(Key::Variant).filter(|_| self.header().ruleset(Ruleset::default()).is_none())
            }
            Variant::Chess if self.notation(Notation::Uci) == Notation::Uci960 => Some("chess960".into()),
            variant => Some(variant.family().name().into()),
        }
    }

    /// Whether it starts as games of its variant do.
    pub fn has_usual_start(&self) -> bool {
        self.is_usual_chess() || !self.variant().is_chess() && self.start.identity() == self.variant().start()
    }

    /// Whether it is a game of chess from the usual start.
    pub fn is_usual_chess(&self) -> bool {
        self.start.identity() == Position::START
    }

    /// Whether the game was too large to be held, so that its text is only its start.
    pub fn is_partial(&self) -> bool {
        self.damage == Some(Damage::TooLarge)
    }

    /// Needs the moves.
    pub fn end(&self) -> End {
        match self.setup {
            Setup::Playable if self.mate => End::Checkmate,
            Setup::Playable => End::of(&self.start, &self.line, &self.last),
            _ => End::None,
        }
    }

    pub fn cannot_mate(&self) -> Option<CannotMate> {
        match self.setup {
            _ if !self.variant().is_chess() => None,
            Setup::Playable if self.mate => Some(CannotMate::mated(self.last.turn)),
            Setup::Playable => Some(CannotMate::of(&self.last)),
            _ => None,
        }
    }

    /// The repertoire that this game is compared with, if there is one and the game is one of chess that can be played.
    pub fn repertoire(&self) -> Option<&Repertoire> {
        self.origin.repertoire.as_deref().filter(|_| self.setup == Setup::Playable && self.variant().is_chess())
    }

    /// The game's address on the web, if it has one.
    pub fn address(&self) -> Option<Cow<'_, str>> {
        let header = self.header();
        let is_address = |tag: &&Tag| tag.value.of(self.text.as_bytes()).starts_with(b"http");
        let known = header.find_each([Key::Link, Key::Site]).into_iter().flatten().find(is_address);
        known.or_else(|| header.find_named("GameUrl").filter(is_address)).map(|tag| header.value(tag))
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::game::Node;
    use crate::chess::notation::write::numbered;
    use crate::chess::replay::game;

    #[test]
    fn the_walk_knows_the_position_before_each_move_of_each_line() {
        let game = game("1. e4 e5 (1... c5 2. Nf3 (2. c3) d6) (1... e6) 2. Nf3 *");
        let mut walk = game.walk();
        let mut moves = Vec::new();
        while let Some(node) = walk.next() {
            if let Node::Move(ply) = node {
                moves.push(format!("{}:{}", walk.lines.depth(), numbered(&walk.lines.before.position, ply.played())));
            }
        }
        assert_eq!(
            moves,
            ["0:1. e4", "0:1... e5", "1:1... c5", "1:2. Nf3", "2:2. c3", "1:2... d6", "1:1... e6", "0:2. Nf3"]
        );
    }

    #[test]
    fn an_error_ends_only_its_own_line() {
        let game = game("1. e4 (1. Ke2 e5) e5 2. Ke3 (2. Ke2) Nc6 *");
        assert_eq!(game.unplayed().collect::<Vec<_>>(), ["Ke3", "Nc6"]);
        assert_eq!(game.nodes.iter().filter(|node| matches!(node, Node::Move(_))).count(), 3);
    }

    #[test]
    fn victims_are_the_pieces_that_stood_there() {
        let game = crate::chess::replay::game(
            "1. e4 Nf6 2. e5 d5 3. exd6 Qxd6 4. Nf3 Qxh2 5. Be2 Qxg2 6. Rf1 e6 7. Rh1 Bd6 8. a4 O-O \
             9. a5 -- 10. a6 Qxh1+ 11. Bf1 Bd7 12. axb7 Bc6 13. bxa8=Q Bxa8 14. Ra3 Bxa3 15. d3 Bxb2 \
             16. Bxb2 Bb7 17. Ba3 Bc6 18. Bxf8 *",
        );
        let expected: Vec<_> =
            game.positions().zip(game.moves()).map(|(before, played)| before.captured_by(played)).collect();
        assert_eq!(game.victims().collect::<Vec<_>>(), expected);
        assert_eq!(expected.last(), Some(&Some(crate::chess::rules::Role::Rook)));
    }
}
