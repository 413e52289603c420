//! The time that each move took, from its comment or else from the clocks.

use super::annotation::{first_move_of, millis};
use super::comment::Notes;
use super::control::{Period, periods};
use crate::chess::game::Game;
use crate::chess::pgn::Key;
use crate::chess::rules::{Color, End};

/// The milliseconds for each move of the main line, which has these `notes`.
pub(crate) fn main_line(game: &Game, notes: &[Notes]) -> Vec<Option<i64>> {
    let mut spent: Vec<_> = notes.iter().map(|notes| notes.spent).collect();
    if notes.iter().any(|notes| notes.clock.is_some()) {
        let white = periods(game.header(), Color::White);
        let is_shared = game.header().find(Key::TimeControl).is_some();
        let black = (!is_shared).then(|| periods(game.header(), Color::Black));
        for (color, periods) in [(Color::White, &white), (Color::Black, black.as_ref().unwrap_or(&white))] {
            let first = first_move_of(game, color);
            if first < notes.len() {
                derive(&notes[first..], &mut spent[first..], game, color, periods);
            }
        }
    }
    spent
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
/// added. Both lists start with that player's first move.
fn derive(notes: &[Notes], spent: &mut [Option<i64>], game: &Game, color: Color, periods: &[Period]) {
    let own = notes.iter().zip(spent).step_by(2);
    if let [Period { moves: Some(1), base, .. }] = periods
        && starts_again(notes, millis(*base))
    {
        for (notes, spent) in own {
            *spent = spent.or(notes.clock.map(|left| millis(*base) - left));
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
    for (index, (notes, spent)) in own.enumerate() {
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
        *spent = spent.or(before.zip(notes.clock).map(|(before, now): (i64, i64)| (before + gained - now).max(0)));
        before = notes.clock;
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::game;
    use crate::query::classify::annotation;

    fn spent(text: &str) -> Vec<Option<i64>> {
        let game = game(text);
        super::main_line(&game, &annotation::main_line(&game))
    }

    #[test]
    fn no_increment_comes_with_berserk_or_with_a_mate_on_lichess() {
        let moves = "1. f3 {[%clk 0:03:00]} e5 {[%clk 0:03:00]} 2. g4 {[%clk 0:02:59]} Qh4# {[%clk 0:02:58]} 0-1";
        let with = |tags| spent(&format!("[TimeControl \"180+5\"]{tags}\n{moves}"));
        assert_eq!(with(""), [None, None, Some(6000), Some(7000)]);
        assert_eq!(with("[WhiteBerserk \"true\"]")[2..], [Some(1000), Some(7000)]);
        assert_eq!(with("[Site \"https://lichess.org/x\"]")[2..], [Some(6000), Some(2000)]);
    }

    #[test]
    fn a_daily_clock_starts_again_at_each_move() {
        let moves = "1. e4 {[%clk 23:00:00]} e5 {[%clk 23:59:00]} 2. Nf3 {[%clk 23:30:00]} *";
        let text = format!("[TimeControl \"1/86400\"]\n{moves}");
        assert_eq!(spent(&text), [3600, 60, 1800].map(|seconds| Some(1000 * seconds)));
    }
}
