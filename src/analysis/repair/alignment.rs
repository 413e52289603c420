//! How a sheet's entries may line up with the plies of a game: through dropped, doubled and swapped moves.

use arrayvec::ArrayVec;

use super::sheet::Sheet;

/// A move is missing, and the numbers do not say so.
const LEFT_OUT: f32 = 9.3;
const REPLY_LEFT_OUT_TOO: f32 = 5.0;
/// The cost of an empty first cell: in `12. Kg8 13.` the empty cell may be White's.
const EMPTY_CELL_FIRST: f32 = 0.7;
/// The numbers skip whole moves, and yet none is missing.
const MISNUMBERED: f32 = 2.5;
/// A cell is empty, and yet no move is missing.
const CELL_SKIPPED: f32 = 6.0;
const DOUBLED: f32 = 7.0;
const STRAY_WORD: f32 = 8.5;
const NEVER_PLAYED: f32 = 13.5;
/// What is taken off a dropped entry where the numbers say that there are too many.
const CROWDED: f32 = 4.0;
const SIGNAL: f32 = 2.0;
/// More entries at the end are not taken to stand for nothing.
const LONGEST_REST: usize = 4;
const PARTED: f32 = 5.0;
/// Two neighbours have changed places, or one player's two moves.
const SWAPPED: [(u8, f32); 2] = [(2, 8.3), (3, 10.3)];

/// What a sheet has for one ply.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Cell {
    /// An entry, by its index.
    Entry(u16),
    /// An entry and the next.
    Parted(u16),
    /// Nothing, before this entry.
    Empty(u16),
    /// The sheet has stopped.
    Ended,
}

/// How far a sheet has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(super) struct Cursor {
    at: u16,
    /// The empty cells met since the last entry.
    empty: u8,
    /// How many entries from `at` on are being read backwards, and how many of them are left.
    swapped: u8,
    left: u8,
}

/// One way to go on for a ply.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub cell: Cell,
    pub cost: f32,
    pub next: Cursor,
    /// The step is the usual one, to the next entry. After any other, an entry counts only as it is written.
    pub is_straight: bool,
}

pub(super) struct Alignment {
    places: Vec<Place>,
}

/// What is known of the place of an entry, and of the sheet's end.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The empty cells before it, by the numbers.
    gap: u8,
    /// The costs of dropping one entry and two, and of dropping all from here on.
    drop: [f32; 2],
    drop_rest: f32,
    is_parted: bool,
}

impl Cursor {
    fn before(at: usize) -> Self {
        Self { at: at as u16, ..Self::default() }
    }

    pub fn entry(self) -> usize {
        self.at.into()
    }
}

impl Alignment {
    /// A gap of more than `longest_gap` plies is taken for wrong numbers.
    pub fn new(sheet: &Sheet, longest_gap: u8) -> Self {
        let mut places = vec![Place::default(); sheet.entries.len() + 1];
        for (at, entry) in sheet.entries.iter().enumerate().rev() {
            let drop = [1, 2].map(|count| drop_cost(sheet, at, count));
            let rest_after = |count: usize| places.get(at + count).map_or(f32::INFINITY, |place| place.drop_rest);
            let one_by_one = (drop[0] + rest_after(1)).min(drop[1] + rest_after(2));
            let one_by_one = if sheet.entries.len() - at > LONGEST_REST { f32::INFINITY } else { one_by_one };
            places[at] = Place {
                gap: u8::try_from(entry.skipped).ok().filter(|&gap| gap <= longest_gap).unwrap_or(0),
                drop,
                drop_rest: if sheet.is_signal(at) { SIGNAL } else { one_by_one },
                is_parted: sheet.joined(at).is_some(),
            };
        }
        Self { places }
    }

    fn entries(&self) -> usize {
        self.places.len() - 1
    }

    /// The plies that the sheet has by its numbers.
    pub fn plies(&self) -> usize {
        self.entries() + self.places.iter().map(|place| usize::from(place.gap)).sum::<usize>()
    }

    pub fn longest_gap(&self) -> u8 {
        self.places.iter().map(|place| place.gap).max().unwrap_or(0)
    }

    /// The cost of a game that ends here.
    pub fn ending(&self, cursor: Cursor) -> f32 {
        if cursor.left > 0 { f32::INFINITY } else { self.places[cursor.entry()].drop_rest }
    }

    /// The step that takes the sheet at its word.
    #[inline]
    pub fn straight(&self, cursor: Cursor) -> Step {
        let at = cursor.entry();
        if cursor.left > 0 {
            let left = cursor.left - 1;
            let next =
                if left == 0 { Cursor::before(at + usize::from(cursor.swapped)) } else { Cursor { left, ..cursor } };
            return Step { cell: Cell::Entry(cursor.at + u16::from(left)), cost: 0.0, next, is_straight: true };
        }
        if at == self.entries() {
            return Step { cell: Cell::Ended, cost: 0.0, next: Cursor::before(at), is_straight: true };
        }
        let cost = match self.places[at].gap.saturating_sub(cursor.empty) {
            0 => 0.0,
            unfilled if unfilled % 2 == 0 && cursor.empty == 0 => MISNUMBERED,
            _ => CELL_SKIPPED,
        };
        let next =
            Cursor { empty: u8::from(cursor.empty == 1 && self.may_follow_empty_cell(at)), ..Cursor::before(at + 1) };
        Step { cell: Cell::Entry(cursor.at), cost, next, is_straight: true }
    }

    /// Whether an entry stands alone under its number, so that it may be Black's.
    fn may_follow_empty_cell(&self, at: usize) -> bool {
        self.places[at].gap == 0 && self.places[at + 1].gap % 2 == 1
    }

    /// The other steps.
    pub fn detours(&self, cursor: Cursor) -> ArrayVec<Step, 7> {
        let (at, mut steps) = (cursor.entry(), ArrayVec::new());
        if cursor.left > 0 || at == self.entries() {
            return steps;
        }
        let (place, rest) = (self.places[at], self.entries() - at);
        steps.push(self.past_empty_cell(cursor));
        let mut add = |cell, cost, next| steps.push(Step { cell, cost, next, is_straight: false });

        add(Cell::Ended, place.drop_rest, Cursor::before(self.entries()));
        for count in (1..=2).filter(|&count| count < rest) {
            add(Cell::Entry((at + count) as u16), place.drop[count - 1], Cursor::before(at + count + 1));
        }
        for (swapped, cost) in SWAPPED.into_iter().filter(|&(swapped, _)| usize::from(swapped) <= rest) {
            let left = swapped - 1;
            add(Cell::Entry(cursor.at + u16::from(left)), cost, Cursor { swapped, left, ..Cursor::before(at) });
        }
        if place.is_parted {
            add(Cell::Parted(cursor.at), PARTED, Cursor::before(at + 2));
        }
        steps
    }

    /// The step past a cell that the numbers say is empty, if one comes next.
    pub fn announced(&self, cursor: Cursor) -> Option<Step> {
        (cursor.left == 0 && cursor.empty < self.places[cursor.entry()].gap).then(|| self.past_empty_cell(cursor))
    }

    fn past_empty_cell(&self, cursor: Cursor) -> Step {
        let next = Cursor { empty: cursor.empty.saturating_add(1), ..cursor };
        Step { cell: Cell::Empty(cursor.at), cost: self.empty_cell(cursor), next, is_straight: false }
    }

    fn empty_cell(&self, cursor: Cursor) -> f32 {
        let at = cursor.entry();
        let is_first = self.may_follow_empty_cell(at);
        let announced = self.places[at].gap + u8::from(is_first);
        match cursor.empty.checked_sub(announced) {
            None if is_first => EMPTY_CELL_FIRST,
            None => 0.0,
            Some(unannounced) if unannounced % 2 == 1 => REPLY_LEFT_OUT_TOO,
            Some(_) => LEFT_OUT,
        }
    }
}

/// The cost of believing that so many entries stand for no move.
fn drop_cost(sheet: &Sheet, at: usize, count: usize) -> f32 {
    let Some(dropped) = sheet.entries.get(at..at + count) else { return f32::INFINITY };
    let earlier = sheet.entries[at.saturating_sub(count)..at].iter().map(|entry| &entry.spelling);
    let is_doubled = earlier.eq(dropped.iter().map(|entry| &entry.spelling));
    let is_crowded = sheet.entries[at..].iter().take(count + 2).any(|entry| entry.skipped < 0);
    let alone = dropped.iter().map(|entry| {
        let has_digit = entry.spelling.text().iter().any(u8::is_ascii_digit);
        let is_word = entry.written.is_none() && entry.described.is_none() && !entry.is_illegible() && !has_digit;
        if is_word { STRAY_WORD } else { NEVER_PLAYED }
    });
    (if is_doubled { DOUBLED } else { alone.sum() }) - if is_crowded { CROWDED } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    /// The cost of each detour before an entry.
    fn cost(moves: &str, at: usize, cell: Cell) -> f32 {
        let game = game(moves);
        let steps = Alignment::new(&Sheet::new(&game, &game.written), 4).detours(Cursor::before(at));
        steps.iter().filter(|step| step.cell == cell).map(|step| step.cost).fold(f32::INFINITY, f32::min)
    }

    #[test]
    fn a_move_is_missing_where_the_numbers_say_so() {
        let moves = "1. e4 e5 2. Nc6 3. Bb5 a6 *";
        assert_eq!([2, 3, 4].map(|at| cost(moves, at, Cell::Empty(at as u16))), [EMPTY_CELL_FIRST, 0.0, LEFT_OUT]);
    }

    #[test]
    fn a_mistyped_number_is_no_gap() {
        assert_eq!(cost("1. e4 e5 3. Nf3 Nc6 3. Bb6 *", 2, Cell::Empty(2)), LEFT_OUT);
    }

    #[test]
    fn a_doubled_move_is_cheaper_to_drop_than_another_and_more_so_if_it_crowds_the_numbers() {
        assert_eq!(cost("e4 e5 e5 Nf3 *", 2, Cell::Entry(3)), DOUBLED);
        assert_eq!(cost("1. e4 e5 e5 2. Nf3 *", 2, Cell::Entry(3)), DOUBLED - CROWDED);
    }
}
