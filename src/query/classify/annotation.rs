//! What the comments of a main line say when they are read together: whose side scores are from, and what short clocks mean.

use super::accuracy;
use super::comment::{Eval, Notes, Swing, View};
use super::control::{Period, periods};
use crate::chess::game::{Game, Node};
use crate::chess::rules::Color;

/// Figures that only some games have in their comments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Annotation {
    Clocks,
    Evaluations,
}

impl Annotation {
    /// Needs the movetext.
    pub fn is_in(self, game: &Game) -> bool {
        game.comments().any(|comment| {
            let mut notes = Notes::default();
            notes.read(comment);
            match self {
                Self::Clocks => notes.clock.or(notes.spent).is_some(),
                Self::Evaluations => notes.eval.is_some(),
            }
        })
    }

    /// The warning for a user who asks about this annotation where no game has it.
    pub fn warning(self) -> &'static str {
        match self {
            Self::Clocks => "no game has clocks such as [%clk 0:03:00], so all times are unknown",
            Self::Evaluations => "no game has evaluations such as [%eval 0.17], so accuracy and mistakes are unknown",
        }
    }
}

/// The notes for each move of the main line.
pub(crate) fn main_line(game: &Game) -> Vec<Notes> {
    let (mut notes, says_more) = read_comments(game);
    if says_more && notes.iter().any(|notes| notes.eval.is_some()) {
        turn_to_white(&mut notes, game.start.turn);
        if game.is_usual_chess() {
            notes[0].swing = notes[0].eval.map(|after| Swing { before: accuracy::AT_START, after });
        }
    }
    if says_more && notes.iter().any(|notes| notes.is_clock_short) {
        for color in Color::BOTH {
            if let Some(first) = periods(game.header(), color).first() {
                lengthen_short_clocks(notes.get_mut(first_move_of(game, color)..).unwrap_or_default(), first);
            }
        }
    }
    notes
}

/// The notes of each move by itself, and whether any says more than a clock.
fn read_comments(game: &Game) -> (Vec<Notes>, bool) {
    let (mut notes, mut says_more) = (Vec::<Notes>::with_capacity(game.line.len()), false);
    let (text, mut nodes) = (&*game.text, game.nodes.iter());
    while let Some(&node) = nodes.next() {
        if let Node::Move(_) = node {
            notes.push(Notes::default());
        } else if let (Node::Comment(span), Some(last)) = (node, notes.last_mut()) {
            if !text.as_bytes().get(span.range()).is_some_and(|comment| last.read_lone_clock(comment)) {
                last.read(span.text(text));
                says_more = true;
            }
        } else if node == Node::Open {
            Node::skip_variation(&mut nodes);
        } else if let Node::Unplayed(_) = node {
            break;
        }
    }
    (notes, says_more)
}

fn turn_to_white(notes: &mut [Notes], first: Color) {
    // Scores from the mover's side change sign with every ply.
    let score = |notes: &Notes| notes.eval.filter(|_| notes.view == View::Either).map_or(0, Eval::capped);
    let alternating = notes.windows(2).map(|pair| score(&pair[0]) * score(&pair[1])).sum::<i64>() <= 0;
    let (mut sign, mut before) = (first.pick(1, -1), None::<Eval>);
    for notes in notes {
        if notes.view == View::Mover || notes.view == View::Either && alternating {
            notes.eval = notes.eval.map(|eval| eval.times(sign));
        }
        let known = match notes.eval {
            // No moves to mate have no sign, but an engine says so only when it has mated.
            Some(Eval::Mate(0)) => (notes.view == View::Mover).then_some(Eval::Mate(sign)),
            eval => eval,
        };
        notes.loss = before.zip(known).map(|(before, after)| (sign * (before.capped() - after.capped())).max(0));
        notes.swing =
            before.zip(known).map(|(before, after)| Swing { before: before.times(sign), after: after.times(sign) });
        sign = -sign;
        before = known;
    }
}

/// The place of a side's first move in the main line.
pub(super) fn first_move_of(game: &Game, color: Color) -> usize {
    usize::from(color != game.start.turn)
}

pub(super) fn millis(seconds: f64) -> i64 {
    (seconds * 1000.0).round() as i64
}

/// Clocks such as `1:30` are hours and minutes if only then the first is near the time control.
fn lengthen_short_clocks(notes: &mut [Notes], first: &Period) {
    let Some(start) = notes.iter().find(|notes| notes.clock.is_some()).filter(|notes| notes.is_clock_short) else {
        return;
    };
    if start.clock.is_some_and(|clock| 20 * clock < millis(first.base)) {
        for notes in notes.iter_mut().step_by(2).filter(|notes| notes.is_clock_short) {
            notes.clock = notes.clock.map(|clock| 60 * clock);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::game;

    #[test]
    fn a_short_clock_is_read_by_its_time_control() {
        let first = |control| {
            super::main_line(&game(&format!("[TimeControl \"{control}\"]\n1. c4 {{[%clk 1:30]}} *")))[0].clock
        };
        assert_eq!([first("5400+30"), first("90")], [Some(5_400_000), Some(90_000)]);
    }
}
