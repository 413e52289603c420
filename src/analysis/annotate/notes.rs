//! Writes an analysis into its game, and takes an earlier one out.

use super::reason::{Error, words};
use super::schedule::{Assessed, Plan};
use super::search::Searcher;
use crate::chess::game::{Game, Node};
use crate::chess::rules::{Move, Ply, Position};
use crate::query::classify::accuracy::Judgement;
use crate::query::classify::annotation;
use crate::query::classify::comment::{Eval, commands};
use crate::query::classify::motif::Line;
use crate::query::classify::review::{self, BEST, REFUTATION, Review};

/// The plies of an engine's line that are kept. More are if an exchange is under way, or if the line mates soon after.
const LINE_PLIES: usize = 10;
const LONGEST_LINE: usize = 15;

/// Each kind of error with its sign and its NAG.
const SIGNS: [(Judgement, &str, u32); 3] =
    [(Judgement::Inaccuracy, "?!", 6), (Judgement::Mistake, "?", 2), (Judgement::Blunder, "??", 4)];

/// How many errors of each kind some games have.
#[derive(Clone, Copy, Default)]
pub(crate) struct Errors {
    pub inaccuracies: u64,
    pub mistakes: u64,
    pub blunders: u64,
}

impl Errors {
    /// Counts those of a game by its evaluations.
    pub fn add(&mut self, game: &Game) {
        for swing in annotation::main_line(game).into_iter().filter_map(|notes| notes.swing) {
            match swing.judgement() {
                Judgement::Sound => {}
                Judgement::Inaccuracy => self.inaccuracies += 1,
                Judgement::Mistake => self.mistakes += 1,
                Judgement::Blunder => self.blunders += 1,
            }
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.inaccuracies += other.inaccuracies;
        self.mistakes += other.mistakes;
        self.blunders += other.blunders;
    }
}

fn kept(start: Position, moves: &[Move]) -> Vec<Move> {
    if moves.len() <= LONGEST_LINE && Line::new(None, start, moves.iter().copied()).ends_in_mate() {
        return moves.into();
    }
    let goes_on = |&(ply, played): &(usize, &Move)| ply < LINE_PLIES || played.is_capture() && ply < LONGEST_LINE;
    moves.iter().enumerate().take_while(goes_on).map(|(_, &played)| played).collect()
}

/// The command for an evaluation from White's side. A mate on the board gets none.
fn eval_command(eval: Eval) -> Option<String> {
    match eval {
        Eval::Mate(0) => None,
        Eval::Mate(moves) => Some(format!("[%eval #{moves}]")),
        Eval::Centipawns(centipawns) => Some(format!("[%eval {:.2}]", centipawns as f64 / 100.0)),
    }
}

/// One move's nodes, in the order in which they are written again.
#[derive(Default)]
struct MoveNodes {
    played: Vec<Node>,
    nags: Vec<Node>,
    comments: Vec<Node>,
    /// The variations, with whatever stands between and after them.
    rest: Vec<Node>,
}

impl MoveNodes {
    fn new(nodes: &[Node]) -> Self {
        let mut sorted = Self::default();
        for part in review::parts(nodes) {
            match part {
                [Node::Move(_)] => sorted.played.extend(part),
                [Node::Nag(_)] => sorted.nags.extend(part),
                [Node::Comment(_)] if sorted.rest.is_empty() => sorted.comments.extend(part),
                _ => sorted.rest.extend(part),
            }
        }
        sorted
    }

    /// An evaluation shares a comment with a clock, as on Lichess.
    fn add_eval(&mut self, command: &str, game: &mut Game) {
        match self.comments.first_mut() {
            Some(Node::Comment(span)) if span.text(&game.text).trim_start().starts_with("[%clk") => {
                *span = game.store(&format!("{command} {}", span.text(&game.text).trim()));
            }
            _ => self.comments.insert(0, Node::Comment(game.store(command))),
        }
    }

    /// A move that has a sign of a person's gets no other.
    fn add_error(&mut self, error: &Error, judgement: Judgement, game: &mut Game) {
        let has_sign = self.nags.iter().any(|node| matches!(node, Node::Nag(1..=6)));
        let sign = SIGNS.into_iter().find(|&(kind, ..)| kind == judgement && !has_sign);
        self.nags.splice(..0, sign.map(|(_, _, nag)| Node::Nag(nag)));
        let Review { better, refutation } = error.review;
        let command = [REFUTATION, sign.map_or("", |(_, sign, _)| sign), &words(refutation, LONGEST_LINE)].join(" ");
        let comment = format!("[%{}] {}", command.replace("  ", " ").trim_end(), error.reason());
        self.comments.push(Node::Comment(game.store(&comment)));
        if !better.moves.is_empty() {
            let plies = better.moves.iter().zip(better.positions.windows(2));
            self.rest.push(Node::Open);
            self.rest.extend(plies.map(|(&played, around)| Node::Move(Ply::new(&around[0], played, &around[1]))));
            self.rest.extend([Node::Comment(game.store(BEST)), Node::Close]);
        }
    }
}

/// Gives a valid game the evaluations that it lacks, and each of its errors a sign, a reason and a better line.
pub(crate) fn annotate<S: Searcher>(game: &mut Game, plan: Plan, searcher: &mut S) -> Result<(), S::Error> {
    let assessed = Assessed::of(game, plan, searcher)?;
    let stretches = review::by_moves(game);
    let mut nodes = stretches[0].to_vec();
    let mut moves: Vec<MoveNodes> = stretches[1..].iter().map(|nodes| MoveNodes::new(nodes)).collect();
    for (own, ply) in moves.iter_mut().zip(1..) {
        let new = assessed
            .eval(ply)
            .filter(|_| assessed.assessments[ply].given.is_none() && assessed.positions[ply].winner().is_none());
        if let Some(command) = new.and_then(|eval| eval_command(eval.times(assessed.positions[ply].turn.pick(1, -1)))) {
            own.add_eval(&command, game);
        }
    }
    for index in assessed.new_errors() {
        let Some(swing) = assessed.swing(index) else { continue };
        let [before, after] = [index, index + 1].map(|ply| &assessed.assessments[ply]);
        let wdl = before.wdl.zip(after.wdl).map(|(before, after)| [before, -after]);
        let error = Error { review: &review_of(&assessed, index), played: assessed.moves[index], swing, wdl };
        moves[index].add_error(&error, assessed.judgement(index), game);
    }
    nodes.extend(moves.into_iter().flat_map(|own| [own.played, own.nags, own.comments, own.rest]).flatten());
    game.replace_nodes(nodes);
    Ok(())
}

/// The engine may hold the move that was played to be the best, against evaluations that the game came with. There is
/// no better line then.
fn review_of(assessed: &Assessed, index: usize) -> Review {
    let [mut better, refutation] =
        [index, index + 1].map(|ply| kept(assessed.positions[ply], &assessed.assessments[ply].line));
    let played = assessed.moves[index];
    if better.first() == Some(&played) {
        better.clear();
    }
    let lead_in = index.checked_sub(1).map(|last| (assessed.positions[last], assessed.moves[last]));
    Review::new(lead_in, assessed.positions[index], played, better, refutation)
}

/// Removes the signs, reasons and better lines of an earlier analysis. Its evaluations stay.
pub(crate) fn forget(game: &mut Game) {
    let mut nodes = Vec::new();
    for own in review::by_moves(game) {
        let first_word = review::refutation(own, &game.text).and_then(|value| value.split_whitespace().next());
        let sign = SIGNS.into_iter().find(|&(_, sign, _)| Some(sign) == first_word).map(|(_, _, nag)| Node::Nag(nag));
        let is_ours = |part: &&[Node]| Some(part[0]) == sign || review::is_better_line(part, &game.text);
        nodes.extend(review::parts(own).filter(|part| !is_ours(part)).flatten());
    }
    game.replace_nodes(nodes);
    game.edit_comments(without_reason);
}

/// A comment without the command of a refutation and the sentence after it. An editor may have joined it with a person's.
fn without_reason(comment: &str) -> Option<String> {
    let (_, _, place) = commands(comment).find(|&(name, ..)| name == REFUTATION)?;
    let rest = &comment[place.end..];
    let ends = |&at: &usize| rest[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let end = rest.match_indices('.').map(|(at, _)| at).find(ends).map_or(0, |at| at + 1);
    Some([&comment[..place.start], rest[end..].trim_start()].concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::annotate::is_analysed;
    use crate::analysis::annotate::schedule::tests::Scripted;
    use crate::chess::replay::game;

    fn movetext(game: &Game) -> String {
        game.pgn().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn annotated(text: &str) -> String {
        let answers = vec![(3, Eval::Mate(-1), "Qh4#"), (2, Eval::Centipawns(-30), "Nc3 d5")];
        let mut game = game(text);
        annotate(&mut game, Plan::default(), &mut Scripted { answers, asked: Vec::new() }).unwrap();
        movetext(&game)
    }

    #[test]
    fn an_error_gets_its_sign_its_reason_and_the_better_line() {
        assert_eq!(
            annotated("1. f3 {[%clk 0:01:00]} e5 {[%eval -0.5]} 2. g4 Qh4# 0-1"),
            "1. f3 {[%eval 0.00] [%clk 0:01:00]} 1... e5 {[%eval -0.5]} 2. g4 $4 {[%eval #-1]} \
             {[%refutation ?? Qh4#] Allows Qh4 mate; Nc3 was better.} (2. Nc3 d5 {[%best]}) 2... Qh4# 0-1"
        );
    }

    #[test]
    fn a_persons_notes_outlast_an_analysis_and_its_removal() {
        for sign in ["$4", "$19"] {
            let text = annotated(&format!("1. f3 e5 2. g4 {sign} {{Oh. No.}} (2. e4 {{Safe.}}) 2... Qh4# 0-1"));
            let mut game = game(&text);
            assert!(is_analysed(&game));
            forget(&mut game);
            assert!(!is_analysed(&game));
            assert!(
                movetext(&game).contains(&format!("2. g4 {sign} {{[%eval #-1]}} {{Oh. No.}} (2. e4 {{Safe.}}) 2...")),
                "{text}"
            );
        }
    }

    #[test]
    fn words_that_were_joined_with_a_reason_stay() {
        assert_eq!(without_reason("Hm. [%refutation ? e5] Bad; d4 was better.\nI saw it.").unwrap(), "Hm. I saw it.");
    }
}
