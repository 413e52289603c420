//! What holds of any game, tried on seeded ones with variations, comments and errors.

use fastrand::Rng;

use super::agreed;
use super::games::RandomGame;
use crate::chess::game::{Game, Layout, Node, Verdict};
use crate::chess::notation::{Language, Notation};
use crate::chess::replay::{self, Options};

/// Every path has given the same of each.
fn games() -> Vec<Game<'static>> {
    let mut rng = Rng::with_seed(12);
    let input: String = (0..400).map(|_| RandomGame::new(&mut rng).annotated(&mut rng)).collect();
    let games = agreed(input.as_bytes(), Options::default(), 30_000);
    let invalid = games.iter().filter(|game| game.verdict == Verdict::Invalid).count();
    assert!(games.len() == 400 && (40..360).contains(&invalid), "{invalid} of {} are invalid", games.len());
    games
}

/// The nodes that pass, each with its words in place of its span.
fn tree(game: &Game, is_wanted: impl Fn(Node) -> bool) -> Vec<String> {
    let format = |node| match node {
        Node::Comment(span) | Node::Unplayed(span) => span.text(&game.text).split_whitespace().collect(),
        _ => format!("{node:?}"),
    };
    game.nodes.iter().copied().filter(|&node| is_wanted(node)).map(format).collect()
}

fn tags(game: &Game) -> Vec<String> {
    game.header().pairs().map(|(name, value)| format!("{name}={value}")).collect()
}

fn is_move(node: Node) -> bool {
    matches!(node, Node::Move(_) | Node::Unplayed(_))
}

#[test]
fn read_write_read_gives_the_same_game() {
    let long = Layout { notation: Notation::Long(Language::ENGLISH), width: 0 };
    for game in games() {
        for layout in [None, Some(Layout::STANDARD), Some(Layout { width: 20, ..Layout::STANDARD }), Some(long)] {
            let mut text = String::new();
            game.write_pgn(layout, &mut text);
            let again = replay::game(&text);
            assert_eq!(tree(&again, |_| true), tree(&game, |_| true), "{text}");
            assert_eq!((tags(&again), again.verdict, again.result), (tags(&game), game.verdict, game.result));
            assert_eq!((again.start, &again.line, again.last), (game.start, &game.line, game.last));
        }
    }
}

#[test]
fn an_edit_changes_only_what_it_names() {
    for game in games() {
        let edited = |edit: fn(&mut Game)| {
            let mut copy = game.clone();
            edit(&mut copy);
            replay::game(&copy.pgn()).into_owned()
        };
        let retagged = edited(|game| game.set_tag("Result", "0-1"));
        assert_eq!((tree(&retagged, |_| true), retagged.marker.text()), (tree(&game, |_| true), "0-1"));

        let silent = edited(|game| game.strip_comments());
        let is_move_or_nag = |node| is_move(node) || matches!(node, Node::Nag(_));
        assert_eq!((tree(&silent, is_move_or_nag), silent.comments().count()), (tree(&game, is_move_or_nag), 0));

        let bare = edited(|game| game.strip_variations());
        assert_eq!((bare.nodes.len(), &bare.line), (game.main_nodes().count(), &game.line));
        assert_eq!((tags(&bare), tags(&silent)), (tags(&game), tags(&game)));

        let short = edited(|game| game.cut(9));
        let mut walk = short.walk();
        while walk.next().is_some() {
            assert!(walk.lines.now.ply <= 9);
        }
        assert_eq!(short.line, game.line[..game.line.len().min(9)]);
        assert!(short.findings.iter().all(|finding| finding.code.name() != "wrong-ply-count"));
    }
}
