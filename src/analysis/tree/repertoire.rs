//! A tree as one game, whose main line has the commonest moves.

use super::branch::Evidence;
use super::outline::{Outline, Step};
use crate::chess::game::{Game, Node};
use crate::chess::rules::Position;
use crate::support::text::counted;

/// Continues a game that ends at the root.
pub(crate) fn graft(outline: &Outline, game: &mut Game) {
    let mut nodes: Vec<Node> = game.line.iter().map(|&ply| Node::Move(ply)).collect();
    follow(outline, Some(outline.root), game, &mut nodes);
    game.replace_nodes(nodes);
}

fn follow(outline: &Outline, mut position: Option<Position>, game: &mut Game, nodes: &mut Vec<Node>) {
    while let Some(steps) = position.map(|position| outline.steps(&position)) {
        let Some((first, others)) = steps.split_first() else { return };
        push(first, game, nodes);
        for step in others {
            nodes.push(Node::Open);
            push(step, game, nodes);
            follow(outline, step.goes_on.then_some(step.after), game, nodes);
            nodes.push(Node::Close);
        }
        position = first.goes_on.then_some(first.after);
    }
}

fn push(step: &Step, game: &mut Game, nodes: &mut Vec<Node>) {
    let mut comment = match step.branch.evidence {
        Evidence::Games { figures, .. } => {
            let [white, draws, black, _] = figures.results;
            format!("{}: +{white} ={draws} -{black}", counted(figures.games(), "game"))
        }
        Evidence::Book { weight, share } => format!("weight {weight}, {:.0}%", 100.0 * share),
    };
    comment.extend(step.transposes.then_some(", transposes"));
    nodes.extend([Node::Move(step.branch.ply), Node::Comment(game.store(&comment))]);
}
