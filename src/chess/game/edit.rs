//! The one set of edits. Each keeps the game true to itself: tags and figures that it outdates follow it.

use super::{Branches, Game, Node, Setup};
use crate::chess::pgn::{Key, Outcome, Tag};

/// A game's tags and tree at some moment, to be compared with what edits make of them. They point into that game's text.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub tags: Vec<Tag>,
    pub nodes: Vec<Node>,
}

impl Game<'_> {
    pub(super) fn new_tag(&mut self, name: &str, value: &str) -> Tag {
        Tag { key: Key::of(name.as_bytes()), name: self.store(name), value: self.store(value), escaped: false }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { tags: self.tags.clone(), nodes: self.nodes.clone() }
    }

    /// Changes a tag where it stands, or adds it at the end. A `Result` also ends the movetext, which it then needs.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        let new = self.new_tag(name, value);
        match self.tags.iter_mut().rfind(|tag| tag.name.text(&self.text).eq_ignore_ascii_case(name)) {
            Some(tag) => *tag = Tag { name: tag.name, ..new },
            None => self.tags.push(new),
        }
        if let Some(result) = Outcome::from_tag(value.as_bytes()).filter(|_| new.key == Key::Result) {
            self.movetext.take_if(|_| result != self.marker);
            self.result = result;
            self.marker = result;
        }
    }

    /// Changes a tag only if the game has it.
    pub fn update_tag(&mut self, key: Key, value: &str) {
        if self.header().find(key).is_some() {
            self.set_tag(key.name(), value);
        }
    }

    /// Keeps the tags whose names pass, and those without which the moves would mean something else.
    pub fn retain_tags(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.tags.retain(|tag| {
            matches!(tag.key, Key::Fen | Key::SetUp | Key::Variant) || is_wanted(tag.name.text(&self.text))
        });
    }

    pub fn remove_tag(&mut self, key: Key) {
        self.tags.retain(|tag| tag.key != key);
    }

    /// Puts each node's replacement in its place, and drops a variation that is left empty.
    #[inline]
    fn edit_nodes(&mut self, mut replace: impl FnMut(&mut Self, Node) -> Option<Node>) {
        let mut nodes = std::mem::take(&mut self.nodes);
        let mut kept = 0;
        for index in 0..nodes.len() {
            match replace(self, nodes[index]) {
                Some(Node::Close) if nodes[kept - 1] == Node::Open => kept -= 1,
                Some(node) => {
                    nodes[kept] = node;
                    kept += 1;
                }
                None => {}
            }
        }
        nodes.truncate(kept);
        self.set_nodes(nodes);
    }

    /// The caller keeps the main line as it is.
    fn set_nodes(&mut self, nodes: Vec<Node>) {
        self.nodes = nodes;
        self.movetext = None;
    }

    pub fn strip_comments(&mut self) {
        self.edit_nodes(|_, node| Some(node).filter(|node| !matches!(node, Node::Comment(_))));
    }

    pub fn strip_nags(&mut self) {
        self.edit_nodes(|_, node| Some(node).filter(|node| !matches!(node, Node::Nag(_))));
    }

    pub fn strip_variations(&mut self) {
        self.set_nodes(self.main_nodes().collect());
    }

    /// Gives each comment the text that `edit` returns, if it returns any. A comment that is then blank is dropped.
    pub fn edit_comments(&mut self, edit: impl Fn(&str) -> Option<String>) {
        self.edit_nodes(|game, node| {
            let Node::Comment(span) = node else { return Some(node) };
            let span = edit(span.text(&game.text)).map_or(span, |new| game.store(&new));
            (!span.text(&game.text).trim_ascii().is_empty()).then_some(Node::Comment(span))
        });
    }

    /// Puts a comment before a move of the main line, by the number of plies before it.
    pub fn comment_before(&mut self, plies: usize, text: &str) {
        let mut walk = self.walk();
        let mut place = 0;
        while walk.next().is_some() && !(walk.lines.is_main() && walk.lines.now.ply as usize > plies) {
            place += 1;
        }
        let comment = Node::Comment(self.store(text));
        self.nodes.insert(place, comment);
        self.movetext = None;
    }

    /// Puts a comment after the moves of the main line that lead to some plies, and for ply 0 before the first.
    pub fn comment_at(&mut self, is_wanted: impl Fn(usize) -> bool, text: &str) {
        let comment = Node::Comment(self.store(text));
        let mut nodes = Vec::new();
        let mut ply = 0;
        let mut is_due = is_wanted(0);
        for (node, depth) in Node::with_depths(&self.nodes) {
            if is_due && !matches!(node, Node::Nag(_)) {
                nodes.push(comment);
                is_due = false;
            }
            nodes.push(node);
            if depth == 0 && matches!(node, Node::Move(_)) {
                ply += 1;
                is_due = is_wanted(ply);
            }
        }
        nodes.extend(is_due.then_some(comment));
        self.nodes = nodes;
        self.movetext = None;
    }

    /// Drops what follows so many plies, in every line. The result stays, since it is the game's and not the position's.
    pub fn cut(&mut self, most: usize) {
        let mut plies = Branches::new(0);
        self.edit_nodes(|_, node| {
            match node {
                Node::Move(_) | Node::Unplayed(_) => *plies.advance() += 1,
                // A variation on a move that is cut starts past the cut itself.
                Node::Open if plies.now > most => {
                    plies.advance();
                    plies.open();
                }
                Node::Open => plies.open(),
                Node::Close => plies.close(),
                Node::Comment(_) | Node::Nag(_) => {}
            }
            (plies.now <= most).then_some(node)
        });
        if plies.now > most {
            self.follow_main_line();
        }
    }

    /// Replaces the tree, whose spans must point into this game's text.
    pub fn replace_nodes(&mut self, nodes: Vec<Node>) {
        self.set_nodes(nodes);
        self.follow_main_line();
    }

    /// Brings all that depends on the main line up to date.
    fn follow_main_line(&mut self) {
        let line = self.main_nodes().filter_map(|node| if let Node::Move(ply) = node { Some(ply) } else { None });
        self.line = line.collect();
        self.plies = self.line.len() as u32;
        self.last = self.positions().last().unwrap_or(self.start);
        self.mate = self.setup == Setup::Playable && self.last.is_checkmate();
        self.update_tag(Key::PlyCount, &(self.line.len() + self.unplayed().count()).to_string());
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::game::Game;
    use crate::chess::replay::game;

    const ANNOTATED: &str =
        "[Result \"1-0\"]\n[PlyCount \"3\"]\n\n1. e4! {best} ({or} 1. d4 d5) ({nothing}) e5 (1... c5) 2. Nf3 1-0";

    fn edited(edit: impl FnOnce(&mut Game)) -> String {
        let mut game = game(ANNOTATED);
        edit(&mut game);
        game.pgn().trim_end().replace('\n', " ")
    }

    #[test]
    fn a_new_result_ends_the_movetext_and_costs_no_move() {
        assert_eq!(
            edited(|game| game.set_tag("result", "0-1")),
            "[Result \"0-1\"] [PlyCount \"3\"]  1. e4 $1 {best} ({or} 1. d4 d5) ({nothing}) 1... e5 (1... c5) 2. Nf3 0-1"
        );
    }

    #[test]
    fn other_tags_leave_the_movetext_as_it_was_written() {
        assert!(edited(|game| game.set_tag("Round", "a \"b\"")).contains("[Round \"a \\\"b\\\"\"]  1. e4! {best}"));
    }

    #[test]
    fn stripping_leaves_no_empty_variation() {
        assert!(edited(|game| game.strip_comments()).ends_with(" 1. e4 $1 (1. d4 d5) 1... e5 (1... c5) 2. Nf3 1-0"));
        assert!(edited(|game| game.strip_variations()).ends_with(" 1. e4 $1 {best} 1... e5 2. Nf3 1-0"));
    }

    #[test]
    fn a_cut_reaches_every_line_and_the_ply_count() {
        assert_eq!(
            edited(|game| game.cut(1)),
            "[Result \"1-0\"] [PlyCount \"1\"]  1. e4 $1 {best} ({or} 1. d4) ({nothing}) 1-0"
        );
        let mut mated = game("1. f3 e5 2. g4 Qh4# 0-1");
        mated.cut(3);
        assert_eq!((mated.plies, mated.mate, mated.last), (3, false, game("1. f3 e5 2. g4 *").last));
    }
}
