//! How likely a slip is to turn one move into some written characters.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use crate::chess::notation::{Language, Letter, San, Shape};
use crate::chess::rules::{Move, Position, Role, Wing};

/// What is written has nothing in common with the move.
pub(super) const UNRELATED: f32 = 8.0;
/// The most that one wrong letter or one near file or rank costs.
pub(super) const USUAL_KIND: f32 = OTHER_PIECE;
/// No kind of slip is commoner than `Nd7` for `Nbd7`.
pub(super) const LOST_HINT: f32 = -1.5;
/// A part that the standard leaves out, such as the second `R` of `NxRc4`.
const NEEDLESS_PART: f32 = 0.5;
const LOST_LETTER: f32 = 3.0;
/// Many stop early at a capture, as in `exd` and `BxN`.
const LOST_AFTER_CAPTURE: f32 = 1.2;
const LOST_CHARACTER: f32 = 4.0;
const ODD_CHARACTER: f32 = 5.5;
const TURNED_ROUND: f32 = 4.0;
const OTHER_WING: f32 = 1.5;

/// Characters that are taken for each other, in either direction, and what that costs.
const LOOK_ALIKE: [(f32, &str); 3] =
    [(1.6, "ce"), (2.2, "KR BR ad ag bh bf 35 l1 8B"), (3.0, "ef df 27 I1 i1 S5 s5 Z2 b6 g9 gq O0 Oo QO Q0 Qg Qd ft")];
/// Counted from the other edge, as happens to those who sit behind Black.
const MIRRORED: f32 = 2.7;
const NEIGHBOUR: f32 = 3.0;
const OTHER_PIECE: f32 = 3.6;
const OTHER_CASE: f32 = 1.2;
const OTHER_LINE: f32 = 4.2;
/// `Rad1` for `Rfd1` names the other rook, wherever that stands.
const OTHER_ORIGIN: f32 = 0.7;

/// A move's characters in English, without `x`, `=`, dashes and marks: `Nbd2`, `ed5`, `e8Q`, `OO`.
#[derive(Clone, PartialEq, Debug, Default)]
pub(super) struct Spelling(ArrayVec<u8, 8>);

/// One place in the record of a move.
#[derive(Clone, Copy)]
struct Part {
    character: u8,
    if_written: f32,
    if_lost: f32,
    /// The most that another file or rank in this place costs.
    if_mistaken: f32,
}

impl Part {
    fn needed(character: char, if_lost: f32) -> Self {
        Self { character: character as u8, if_written: 0.0, if_lost, if_mistaken: OTHER_LINE }
    }

    fn needless(character: char) -> Self {
        Self { if_written: NEEDLESS_PART, ..Self::needed(character, 0.0) }
    }

    /// The file or rank that a piece starts from.
    fn origin(character: char, is_needed: bool) -> Self {
        if is_needed {
            Self { if_mistaken: OTHER_ORIGIN, ..Self::needed(character, LOST_HINT) }
        } else {
            Self::needless(character)
        }
    }

    fn written_as(self, written: u8) -> f32 {
        let are_lines = is_file(written) && is_file(self.character) || is_rank(written) && is_rank(self.character);
        self.if_written
            + confusion(written, self.character).min(if are_lines { self.if_mistaken } else { ODD_CHARACTER })
    }
}

impl Spelling {
    pub fn new(written: Option<San>, text: &str, language: &Language) -> Self {
        let english = |letter: Letter| language.role(letter).map_or(letter.char(), Role::letter);
        let characters: Vec<char> = match written.map(|written| written.shape) {
            Some(Shape::Step { letter, file, rank, to, promotion }) => {
                let origin = [letter.map(english), file.map(|it| it.char()), rank.map(|it| it.char())];
                origin.into_iter().flatten().chain(to.text().chars()).chain(promotion.map(english)).collect()
            }
            Some(Shape::Castle(wing)) => vec!['O'; circles(wing)],
            _ => {
                let translate = |c: char| Letter::new(c).filter(|_| !c.is_lowercase()).map_or(c, english);
                text.chars().filter(|&c| !"x:×=-+#!?".contains(c)).map(translate).collect()
            }
        };
        Self(characters.into_iter().map(|c| u8::try_from(c).unwrap_or(u8::MAX)).take(8).collect())
    }

    pub fn text(&self) -> &[u8] {
        &self.0
    }

    /// The record's end, which is the same however much a writer says of the piece.
    pub fn target(&self) -> &[u8] {
        &self.0[self.0.len().saturating_sub(2)..]
    }

    /// The cost of writing this for a move, given that a slip was made; [`UNRELATED`] at most.
    pub fn cost(&self, position: &Position, played: Move) -> f32 {
        let Some(wing) = played.wing() else { return self.distance(&parts(position, played)).min(UNRELATED) };
        let written = self.0.iter().filter(|byte| b"Oo0".contains(byte)).count();
        let wrong_wing = if written.min(3) == circles(wing) { 0.0 } else { OTHER_WING };
        let odd = (self.0.len() - written) as f32 * LOST_CHARACTER;
        if written == 0 { UNRELATED } else { (wrong_wing + odd).min(UNRELATED) }
    }

    /// The cheapest way to these characters, by wrong, lost, added and exchanged ones.
    fn distance(&self, parts: &[Part]) -> f32 {
        // By the numbers of parts and of characters that are dealt with.
        let mut costs = [[f32::INFINITY; 9]; 8];
        let text = self.text();
        for (length, cost) in costs[0].iter_mut().enumerate() {
            *cost = length as f32 * ODD_CHARACTER;
        }
        for (done, &part) in parts.iter().enumerate() {
            costs[done + 1][0] = costs[done][0] + part.if_lost;
            for (at, &written) in text.iter().enumerate() {
                let is_turned =
                    done > 0 && at > 0 && [text[at - 1], written] == [part.character, parts[done - 1].character];
                let turned = if is_turned { costs[done - 1][at - 1] + TURNED_ROUND } else { f32::INFINITY };
                costs[done + 1][at + 1] = (costs[done][at] + part.written_as(written))
                    .min(costs[done][at + 1] + part.if_lost)
                    .min(costs[done + 1][at] + ODD_CHARACTER)
                    .min(turned);
            }
        }
        costs[parts.len()][text.len()]
    }
}

fn circles(wing: Wing) -> usize {
    if wing == Wing::King { 2 } else { 3 }
}

/// All that someone may write of a move, in its order.
fn parts(position: &Position, played: Move) -> ArrayVec<Part, 7> {
    let (role, from, to) = (played.role(), played.from(), played.to());
    let (names_file, names_rank) = position.hints(played);
    let mut parts = ArrayVec::new();
    if played.is_drop() {
        parts.push(if role == Role::Pawn { Part::needless('P') } else { Part::needed(role.letter(), LOST_LETTER) });
        parts.push(Part::needed('@', LOST_LETTER));
    } else if role == Role::Pawn {
        parts.push(Part::needless('P'));
        let file = from.file().char();
        parts.push(if names_file { Part::needed(file, LOST_LETTER) } else { Part::needless(file) });
    } else {
        parts.push(Part::needed(role.letter(), LOST_LETTER));
        parts.push(Part::origin(from.file().char(), names_file));
    }
    parts.push(Part::origin(from.rank().char(), names_rank));
    parts.extend(position.captured_by(played).map(|victim| Part::needless(victim.letter())));
    let if_lost = if played.is_capture() { LOST_AFTER_CAPTURE } else { LOST_CHARACTER };
    parts.push(Part::needed(to.file().char(), if_lost + LOST_AFTER_CAPTURE));
    parts.push(Part::needed(to.rank().char(), if_lost));
    let if_lost = |role| if role == Role::Queen { 0.0 } else { LOST_CHARACTER };
    parts.extend(played.promotion().map(|role| Part::needed(role.letter(), if_lost(role))));
    parts
}

fn is_file(byte: u8) -> bool {
    (b'a'..=b'h').contains(&byte)
}

fn is_rank(byte: u8) -> bool {
    (b'1'..=b'8').contains(&byte)
}

/// The cost of writing one character for another.
fn confusion(wrong: u8, right: u8) -> f32 {
    static TABLE: LazyLock<Vec<[f32; 128]>> = LazyLock::new(|| {
        let mut table: Vec<[f32; 128]> =
            (0..=u8::MAX).map(|wrong| std::array::from_fn(|right| by_kind(wrong, right as u8))).collect();
        for (cost, pairs) in LOOK_ALIKE {
            for pair in pairs.split(' ').map(str::as_bytes) {
                for (wrong, right) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                    let known = &mut table[usize::from(wrong)][usize::from(right)];
                    *known = known.min(cost);
                }
            }
        }
        table
    });
    TABLE[usize::from(wrong)][usize::from(right)]
}

fn by_kind(wrong: u8, right: u8) -> f32 {
    let is_piece = |byte| b"KQRBNP".contains(&byte);
    let are_lines = is_file(wrong) && is_file(right) || is_rank(wrong) && is_rank(right);
    // The low bits count files and ranks from 1.
    let are_mirrored = wrong % 16 + right % 16 == 9;
    match wrong.abs_diff(right) {
        0 => 0.0,
        _ if are_lines && are_mirrored => MIRRORED,
        1 if are_lines => NEIGHBOUR,
        _ if are_lines => OTHER_LINE,
        _ if is_piece(wrong) && is_piece(right) => OTHER_PIECE,
        _ if wrong.eq_ignore_ascii_case(&right) => OTHER_CASE,
        _ => ODD_CHARACTER,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    /// The cost of writing a word for the last of some moves.
    fn cost(word: &str, moves: &str) -> f32 {
        let game = game(moves);
        let (before, played) = game.positions().zip(game.moves()).last().unwrap();
        Spelling::new(San::from_word(word.as_bytes()), word, Language::ENGLISH).cost(&before, played)
    }

    #[test]
    fn a_common_confusion_costs_less_than_a_rare_one_and_two_cost_their_sum() {
        let [alike, neighbour, other, both] = ["Ne3", "Nc4", "Nc7", "Ne4"].map(|word| cost(word, "1. Nc3 *"));
        assert!(0.0 < alike && alike < neighbour && neighbour < other && other < UNRELATED);
        assert_eq!(both, alike + neighbour);
        assert_eq!(cost("Qh8", "1. Nc3 *"), UNRELATED);
    }

    #[test]
    fn garbled_words_are_evidence() {
        let capture = "1. e4 e5 2. Nf3 d6 3. Nxe5 *";
        for word in ["NxP", "Nx5", "Nxe", "Ne55", "NxPe5", "N5e", "nxc5"] {
            assert!(cost(word, capture) < cost(word, "1. e4 e5 2. Nf3 d6 3. Nd4 *"), "{word}");
        }
    }

    #[test]
    fn castling_is_told_by_its_circles() {
        let short = "1. e4 e5 2. Nf3 d6 3. Be2 a6 4. O-O *";
        assert_eq!(["O-O-O", "KO-O", "Kg1"].map(|word| cost(word, short)), [OTHER_WING, LOST_CHARACTER, UNRELATED]);
    }
}
