//! What the comments of a main line say when they are read together: whose side scores are from, and the time spent.

use super::accuracy;
use super::comment::{Eval, Notes, Swing, View};
use super::control::{Period, periods};
use crate::chess::game::{Game, Node};
use crate::chess::pgn::Key;
use crate::chess::rules::{Color, End};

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
    if notes.iter().any(|notes| notes.clock.is_some()) {
        let white = periods(game.header(), Color::White);
        let is_shared = game.header().find(Key::TimeControl).is_some();
        derive_time_spent(&mut notes, game, Color::White, &white);
        derive_time_spent(
            &mut notes,
            game,
            Color::Black,
            &if is_shared { white } else { periods(game.header(), Color::Black) },
        );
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

fn millis(seconds: f64) -> i64 {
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

/// On Lichess, the clock stops before a move that ends the game on the board earns its increment.
fn last_move_earns_nothing(game: &Game) -> bool {
    let is_lichess = game.header().raw(Key::Site).is_some_and(|site| site.contains("lichess.org"));
    is_lichess
        && (game.mate || matches!(game.end(), End::Stalemate | End::InsufficientMaterial | End::FivefoldRepetition))
}

/// Whether a player has the same time for each move and saves none, as in a daily game.
fn starts_again(notes: &[Notes], for_each_move: i64) -> bool {
    notes.iter().step_by(2).filter_map(|notes| notes.clock).all(|left| left <= for_each_move)
}

/// Works out the time spent on each move from the player's last clock, with the increment and any new period's time
/// added.
fn derive_time_spent(notes: &mut [Notes], game: &Game, color: Color, periods: &[Period]) {
    let Some(notes) = notes.get_mut(usize::from(color != game.start.turn)..).filter(|notes| !notes.is_empty()) else {
        return;
    };
    if let Some(first) = periods.first() {
        lengthen_short_clocks(notes, first);
    }
    if let [Period { moves: Some(1), base, .. }] = periods
        && starts_again(notes, millis(*base))
    {
        for notes in notes.iter_mut().step_by(2) {
            notes.spent = notes.spent.or(notes.clock.map(|left| millis(*base) - left));
        }
        return;
    }
    let has_increment = periods.iter().any(|period| period.increment > 0.0);
    // On Lichess, a player who goes berserk gets no increment, and mostly starts with half the time.
    let is_berserk = has_increment
        && (periods.len() == 1 && notes[0].clock == Some(millis(periods[0].base) / 2)
            || game
                .header()
                .named(color.pick("WhiteBerserk", "BlackBerserk"))
                .is_some_and(|value| value.eq_ignore_ascii_case("true")));
    let unearned = (has_increment && notes.len() % 2 == 1 && last_move_earns_nothing(game)).then_some(notes.len() / 2);
    let terms = |period: usize| {
        let current = periods.get(period).or(periods.last());
        let increment = current.filter(|_| !is_berserk).map_or(0, |current| millis(current.increment));
        (current.and_then(|current| current.moves), increment)
    };
    let (mut period, mut moves, mut before) = (0, 0, None);
    let (mut due, mut increment) = terms(period);
    for (index, notes) in notes.iter_mut().step_by(2).enumerate() {
        let mut gained = if unearned == Some(index) { 0 } else { increment };
        moves += 1;
        if due == Some(moves) {
            period += 1;
            moves = 0;
            (due, increment) = terms(period);
            gained += periods
                .get(period)
                .or(periods.last())
                .filter(|_| notes.clock > before)
                .map_or(0, |next| millis(next.base));
        }
        notes.spent =
            notes.spent.or(before.zip(notes.clock).map(|(before, now): (i64, i64)| (before + gained - now).max(0)));
        before = notes.clock;
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::game;

    fn spent(tags: &str) -> Vec<Option<i64>> {
        let text = format!(
            "[TimeControl \"180+5\"]{tags}\n1. f3 {{[%clk 0:03:00]}} e5 {{[%clk 0:03:00]}} 2. g4 {{[%clk 0:02:59]}} Qh4# {{[%clk 0:02:58]}} 0-1"
        );
        super::main_line(&game(&text)).iter().map(|notes| notes.spent).collect()
    }

    #[test]
    fn no_increment_comes_with_berserk_or_with_a_mate_on_lichess() {
        assert_eq!(spent(""), [None, None, Some(6000), Some(7000)]);
        assert_eq!(spent("[WhiteBerserk \"true\"]")[2..], [Some(1000), Some(7000)]);
        assert_eq!(spent("[Site \"https://lichess.org/x\"]")[2..], [Some(6000), Some(2000)]);
    }

    #[test]
    fn a_short_clock_is_read_by_its_time_control() {
        let first = |control| {
            super::main_line(&game(&format!("[TimeControl \"{control}\"]\n1. c4 {{[%clk 1:30]}} *")))[0].clock
        };
        assert_eq!([first("5400+30"), first("90")], [Some(5_400_000), Some(90_000)]);
    }

    #[test]
    fn a_daily_clock_starts_again_at_each_move() {
        let moves = "1. e4 {[%clk 23:00:00]} e5 {[%clk 23:59:00]} 2. Nf3 {[%clk 23:30:00]} *";
        let notes = super::main_line(&game(&format!("[TimeControl \"1/86400\"]\n{moves}")));
        let seconds: Vec<_> = notes.iter().map(|notes| notes.spent.unwrap() / 1000).collect();
        assert_eq!(seconds, [3600, 60, 1800]);
    }
}
