//! Games merged into one, and variations taken apart. Both link each move to its replies. Nothing here recurses.

use foldhash::HashMap;

use crate::chess::game::{Branches, Game, Node};
use crate::chess::notation::Notation;
use crate::chess::pgn::{Key, Outcome, limits};
use crate::chess::rules::Position;

/// The index of no fork and no annotation, and of the start, which is nobody's reply.
const NONE: u32 = 0;
/// Annotations of one move that a new one is compared with. Looking through all would make a large merge quadratic.
const COMPARED: usize = 64;

/// A move, and the lists that hang on it.
#[derive(Clone, Copy)]
struct Fork {
    played: Node,
    first_reply: u32,
    /// Another move in the same position.
    alternative: u32,
    last_annotation: u32,
}

#[derive(Clone, Copy)]
struct Annotation {
    node: Node,
    precedes_move: bool,
    earlier: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Twins {
    /// A move that is already there is not added again.
    Join,
    KeepApart,
}

struct Forks {
    /// The game whose text the nodes point into.
    game: Game<'static>,
    forks: Vec<Fork>,
    annotations: Vec<Annotation>,
}

impl Forks {
    fn new(game: Game<'static>) -> Self {
        let start = Fork { played: Node::Open, first_reply: NONE, alternative: NONE, last_annotation: NONE };
        Self {
            game,
            forks: vec![start],
            annotations: vec![Annotation { node: Node::Open, precedes_move: false, earlier: NONE }],
        }
    }

    fn add(&mut self, game: &Game, twins: Twins) {
        let mut at = Branches::new(NONE);
        // The annotations that open a variation wait for its first move.
        let mut opening: Option<Vec<Node>> = None;
        for &node in &game.nodes {
            match node {
                Node::Move(_) | Node::Unplayed(_) => {
                    let leads = twins == Twins::KeepApart && at.is_main();
                    let known = self.replies(at.now).find(|&reply| {
                        twins == Twins::Join && self.is_same(self.forks[reply as usize].played, node, game)
                    });
                    let reply = known.unwrap_or_else(|| self.add_reply(at.now, node, game, leads));
                    *at.advance() = reply;
                    for early in opening.take().into_iter().flatten() {
                        self.add_annotation(at.now, early, game, true);
                    }
                }
                Node::Open => {
                    at.open();
                    opening.get_or_insert_default();
                }
                Node::Close => {
                    at.close();
                    for alone in opening.take().into_iter().flatten() {
                        self.add_annotation(at.now, alone, game, false);
                    }
                }
                Node::Comment(_) | Node::Nag(_) => match &mut opening {
                    Some(waiting) => waiting.push(node),
                    None => self.add_annotation(at.now, node, game, false),
                },
            }
        }
    }

    fn is_same(&self, ours: Node, theirs: Node, game: &Game) -> bool {
        match (ours, theirs) {
            (Node::Comment(ours), Node::Comment(theirs)) | (Node::Unplayed(ours), Node::Unplayed(theirs)) => {
                ours.text(&self.game.text) == theirs.text(&game.text)
            }
            _ => ours == theirs,
        }
    }

    /// Another game's node, with its text moved here.
    fn adopt(&mut self, node: Node, game: &Game) -> Node {
        match node {
            Node::Comment(span) => Node::Comment(self.game.store(span.text(&game.text))),
            Node::Unplayed(span) if game.language == self.game.language => {
                Node::Unplayed(self.game.store(span.text(&game.text)))
            }
            Node::Unplayed(span) => {
                let mut word = String::new();
                Notation::San(self.game.language).translate(span.text(&game.text), game.language, &mut word);
                Node::Unplayed(self.game.store(&word))
            }
            _ => node,
        }
    }

    /// The main reply first.
    fn replies(&self, fork: u32) -> impl Iterator<Item = u32> {
        let next = |&reply: &u32| Some(self.forks[reply as usize].alternative);
        std::iter::successors(Some(self.forks[fork as usize].first_reply), next).take_while(|&reply| reply != NONE)
    }

    fn add_reply(&mut self, fork: u32, node: Node, game: &Game, leads: bool) -> u32 {
        let (new, played) = (self.forks.len() as u32, self.adopt(node, game));
        let link = match self.replies(fork).last().filter(|_| !leads) {
            Some(last) => &mut self.forks[last as usize].alternative,
            None => &mut self.forks[fork as usize].first_reply,
        };
        let alternative = std::mem::replace(link, new);
        self.forks.push(Fork { played, first_reply: NONE, alternative, last_annotation: NONE });
        new
    }

    /// The latest first.
    fn annotations(&self, fork: u32) -> impl Iterator<Item = Annotation> {
        let indices = std::iter::successors(Some(self.forks[fork as usize].last_annotation), |&index| {
            Some(self.annotations[index as usize].earlier)
        });
        indices.take_while(|&index| index != NONE).map(|index| self.annotations[index as usize])
    }

    fn add_annotation(&mut self, fork: u32, node: Node, game: &Game, precedes_move: bool) {
        let is_same = |old: Annotation| old.precedes_move == precedes_move && self.is_same(old.node, node, game);
        if !self.annotations(fork).take(COMPARED).any(is_same) {
            let earlier =
                std::mem::replace(&mut self.forks[fork as usize].last_annotation, self.annotations.len() as u32);
            let node = self.adopt(node, game);
            self.annotations.push(Annotation { node, precedes_move, earlier });
        }
    }

    /// Appends a move with its annotations.
    fn write(&self, fork: u32, nodes: &mut Vec<Node>) {
        let start = nodes.len();
        nodes.extend(
            self.annotations(fork).filter(|annotation| !annotation.precedes_move).map(|annotation| annotation.node),
        );
        nodes.extend((fork != NONE).then_some(self.forks[fork as usize].played));
        nodes.extend(
            self.annotations(fork).filter(|annotation| annotation.precedes_move).map(|annotation| annotation.node),
        );
        nodes[start..].reverse();
    }

    fn into_game(mut self) -> Game<'static> {
        enum Step {
            Write(u32),
            Continue(u32),
            Bracket(Node),
        }
        let mut nodes = Vec::new();
        let mut steps = vec![Step::Continue(NONE), Step::Write(NONE)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Write(fork) => self.write(fork, &mut nodes),
                Step::Bracket(bracket) => nodes.push(bracket),
                Step::Continue(fork) => {
                    let (mut replies, first) = (self.replies(fork), steps.len());
                    let Some(main) = replies.next() else { continue };
                    steps.push(Step::Write(main));
                    for other in replies {
                        steps.extend([
                            Step::Bracket(Node::Open),
                            Step::Write(other),
                            Step::Continue(other),
                            Step::Bracket(Node::Close),
                        ]);
                    }
                    steps.push(Step::Continue(main));
                    steps[first..].reverse();
                }
            }
        }
        self.game.replace_nodes(nodes);
        self.game
    }
}

/// Makes a game each of its lines in turn, from the start to the line's end and the main line first.
pub(crate) fn split_variations<E>(game: &mut Game, mut visit: impl FnMut(&Game) -> Result<(), E>) -> Result<(), E> {
    if !game.nodes.contains(&Node::Open) {
        return visit(game);
    }
    let mut tree = Forks::new(game.clone().into_owned());
    tree.add(game, Twins::KeepApart);
    game.text = std::mem::take(&mut tree.game.text);
    let mut line = Vec::new();
    // Each fork that is still to come, with the nodes before it.
    let mut open = vec![(NONE, 0)];
    while let Some((fork, before)) = open.pop() {
        line.truncate(before);
        tree.write(fork, &mut line);
        let first = open.len();
        open.extend(tree.replies(fork).map(|reply| (reply, line.len())));
        open[first..].reverse();
        if open.len() == first {
            game.replace_nodes(line.clone());
            visit(game)?;
            // Only the main line was played to that result.
            game.marker = Outcome::Unknown;
            game.update_tag(Key::Result, Outcome::Unknown.text());
            game.remove_tag(Key::PlyCount);
        }
    }
    Ok(())
}

/// One game for each start position. The line that reaches a position first is the main line there.
#[derive(Default)]
pub(crate) struct Merged {
    by_start: HashMap<Position, usize>,
    trees: Vec<Forks>,
}

impl Merged {
    /// Says whether the game can still be within the limits. Once it cannot, adding more would only fill the memory.
    pub fn add(&mut self, game: &Game) -> bool {
        let index = *self.by_start.entry(game.start.identity()).or_insert(self.trees.len());
        if index == self.trees.len() {
            let mut all = Game { start: game.start, setup: game.setup, ..Game::empty() };
            for tag in game.tags.iter().filter(|tag| matches!(tag.key, Key::Fen | Key::Variant)) {
                all.set_tag(tag.key.name(), &game.header().value(tag));
            }
            all.set_tag(Key::Event.name(), "Merged games");
            self.trees.push(Forks::new(all));
        }
        let tree = &mut self.trees[index];
        tree.add(game, Twins::Join);
        tree.forks.len() + tree.annotations.len() <= limits::TOKENS && tree.game.text.len() <= limits::GAME_BYTES
    }

    pub fn into_games(self) -> impl Iterator<Item = Game<'static>> {
        self.trees.into_iter().map(Forks::into_game)
    }
}

#[cfg(test)]
mod tests {
    use super::{Merged, split_variations};
    use crate::chess::replay::game;

    fn lines(text: &str) -> Vec<String> {
        let mut lines = Vec::new();
        let keep = |line: &crate::chess::game::Game| {
            lines.push(line.pgn().trim_end().to_string());
            Ok::<(), ()>(())
        };
        split_variations(&mut game(text), keep).unwrap();
        lines
    }

    #[test]
    fn no_variation_takes_the_place_of_the_game() {
        assert_eq!(lines("1. e4 e5 (1... e5 2. Nf3) 1-0"), ["1. e4 e5 1-0", "1. e4 e5 2. Nf3 *"]);
        assert_eq!(lines("({or} 1. d4) 1. e4 $1 1-0"), ["1. e4 $1 1-0", "{or} 1. d4 *"]);
    }

    #[test]
    fn a_merge_joins_equal_moves_and_equal_annotations() {
        let mut merged = Merged::default();
        for text in ["1. e4 {a} e5 *", "1. e4 {a} {b} c5 (1... e5 2. f4) *", "1. d4 *"] {
            assert!(merged.add(&game(text)));
        }
        let games: Vec<String> = merged.into_games().map(|game| game.pgn()).collect();
        assert_eq!(games, ["[Event \"Merged games\"]\n\n1. e4 {a} {b} (1. d4) 1... e5 (1... c5) 2. f4 *\n\n"]);
    }
}
