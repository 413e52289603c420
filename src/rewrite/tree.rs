//! Games as one tree of moves, which merges them and takes variations apart. Nothing here recurses.

use crate::pgn::Element;

#[derive(Default)]
struct Node {
    /// The move, with the comments before it and the NAGs and comments after it. The root has no move.
    before: Vec<Element<'static>>,
    played: Option<Element<'static>>,
    after: Vec<Element<'static>>,
    parent: usize,
    children: Vec<usize>,
}

pub(crate) struct Tree(Vec<Node>);

impl Default for Tree {
    fn default() -> Self {
        Self(vec![Node::default()])
    }
}

impl Node {
    fn elements(&self) -> impl Iterator<Item = Element<'static>> {
        self.before.iter().chain(&self.played).chain(&self.after).cloned()
    }
}

/// Adds a remark, unless it is among the first few. Looking through all would make a large merge quadratic.
fn remark(remarks: &mut Vec<Element<'static>>, new: Element<'static>) {
    if !remarks.iter().take(64).any(|old| *old == new) {
        remarks.push(new);
    }
}

impl Tree {
    /// Adds a game's movetext. The line that reaches a position first is the main line there.
    pub fn add(&mut self, elements: impl IntoIterator<Item = Element<'static>>) {
        // A variation starts at `fork`, the node before the last move.
        let (mut at, mut fork, mut outer, mut opening) = (0, 0, Vec::new(), None::<Vec<Element>>);
        for element in elements {
            match element {
                Element::Move(_) | Element::Unplayed(_) => {
                    (fork, at) = (at, self.child(at, element));
                    opening.take().into_iter().flatten().for_each(|early| remark(&mut self.0[at].before, early));
                }
                Element::Open => {
                    outer.push((at, fork));
                    (at, opening) = (fork, opening.or(Some(Vec::new())));
                }
                Element::Close => {
                    (at, fork) = outer.pop().unwrap_or((at, fork));
                    opening.take().into_iter().flatten().for_each(|alone| remark(&mut self.0[at].after, alone));
                }
                Element::Comment(_) | Element::Nag(_) => {
                    remark(opening.as_mut().unwrap_or(&mut self.0[at].after), element)
                }
            }
        }
    }

    fn child(&mut self, parent: usize, played: Element<'static>) -> usize {
        let known =
            self.0[parent].children.iter().copied().find(|&child| self.0[child].played.as_ref() == Some(&played));
        known.unwrap_or_else(|| {
            let new = self.0.len();
            self.0.push(Node { played: Some(played), parent, ..Node::default() });
            self.0[parent].children.push(new);
            new
        })
    }

    /// The whole tree as movetext.
    pub fn elements(&self) -> Vec<Element<'static>> {
        enum Step {
            Write(usize),
            Continue(usize),
            Bracket(Element<'static>),
        }
        let (mut elements, mut steps) = (Vec::new(), vec![Step::Continue(0), Step::Write(0)]);
        while let Some(step) = steps.pop() {
            match step {
                Step::Write(node) => elements.extend(self.0[node].elements()),
                Step::Bracket(bracket) => elements.push(bracket),
                Step::Continue(node) => {
                    let Some((&main, others)) = self.0[node].children.split_first() else { continue };
                    steps.push(Step::Continue(main));
                    for &other in others.iter().rev() {
                        steps.extend([
                            Step::Bracket(Element::Close),
                            Step::Continue(other),
                            Step::Write(other),
                            Step::Bracket(Element::Open),
                        ]);
                    }
                    steps.push(Step::Write(main));
                }
            }
        }
        elements
    }

    /// Each line from the start to its end, the main line first.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Element<'static>>> {
        let mut open = vec![0];
        let nodes =
            std::iter::from_fn(move || open.pop().inspect(|&node| open.extend(self.0[node].children.iter().rev())));
        nodes.filter(|&node| self.0[node].children.is_empty()).map(|leaf| {
            let path: Vec<usize> =
                std::iter::successors(Some(leaf), |&node| (node > 0).then(|| self.0[node].parent)).collect();
            path.into_iter().rev().flat_map(|node| self.0[node].elements()).collect()
        })
    }
}
