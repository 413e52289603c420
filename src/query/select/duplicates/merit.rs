//! What makes one copy of a game better than another.

use std::cmp::Ordering;

use crate::chess::game::{Game, Node, Verdict};
use crate::chess::pgn::{Key, Outcome};
use crate::query::classify::{comment, termination};

/// The plies by which two copies of a whole game may differ.
pub(super) const MOST_SLIPS: usize = 2;

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(super) struct Merit {
    has_result: bool,
    has_legal_line: bool,
    is_valid: bool,
    pub plies: u16,
    /// Bit n stands for the ply n before the last. It is set where the record says that the game ended there, and in
    /// `annotations` where any words follow that ply.
    endings: u32,
    annotations: u32,
    notes: u16,
    /// The tags that say something, and their letters and digits.
    tags: u16,
    letters: u16,
}

/// How one copy compares with another, and by what.
pub(super) type Advantage = (Ordering, &'static str);

fn has_bit(bits: u32, place: u16) -> bool {
    bits.checked_shr(place.into()).is_some_and(|bits| bits & 1 == 1)
}

impl Merit {
    pub fn of(game: &Game) -> Self {
        let capped = |count: usize| u16::try_from(count).unwrap_or(u16::MAX);
        let is_note = |node: &&Node| matches!(node, Node::Comment(_) | Node::Nag(_) | Node::Open);
        let plies =
            if game.verdict == Verdict::Valid { game.line.len() } else { game.line.len() + game.unplayed().count() };
        let mut merit = Self {
            has_result: game.result != Outcome::Unknown,
            has_legal_line: plies == game.line.len(),
            is_valid: game.verdict == Verdict::Valid,
            plies: capped(plies),
            notes: capped(game.nodes.iter().filter(is_note).count()),
            ..Self::default()
        };
        for (_, value) in game.header().pairs() {
            let letters = capped(match value.is_ascii() {
                true => value.bytes().filter(u8::is_ascii_alphanumeric).count(),
                false => value.chars().filter(|c| c.is_alphanumeric()).count(),
            });
            merit.tags += u16::from(letters > 0);
            merit.letters = merit.letters.saturating_add(letters);
        }
        merit.mark_endings(game, plies);
        merit
    }

    fn mark_endings(&mut self, game: &Game, plies: usize) {
        let bit = |ply: usize| plies.checked_sub(ply).and_then(|before| 1u32.checked_shl(before as u32)).unwrap_or(0);
        let counted = game.header().raw(Key::PlyCount).and_then(|count| count.trim().parse().ok());
        self.endings |= counted.filter(|&counted| counted < plies).map_or(0, bit);
        self.endings |= if game.mate { bit(game.line.len()) } else { 0 };
        if self.notes == 0 {
            return;
        }
        let mut ply = 0;
        for node in game.main_nodes() {
            match node {
                Node::Move(_) | Node::Unplayed(_) => ply += 1,
                Node::Comment(span) if bit(ply) != 0 && comment::has_words(span.text(&game.text)) => {
                    self.annotations |= bit(ply);
                    self.endings |= if termination::is_announced(span.text(&game.text)) { bit(ply) } else { 0 };
                }
                _ => {}
            }
        }
    }

    /// `None` where it cannot be told whether one is cut short or the other goes on past the game's end.
    pub fn against(self, other: Self) -> Option<Advantage> {
        let by_length = match self.plies.cmp(&other.plies) {
            Ordering::Greater => self.against_shorter(other)?,
            Ordering::Less => other.against_shorter(self).map(|(order, reason)| (order.reverse(), reason))?,
            Ordering::Equal => (Ordering::Equal, ""),
        };
        let in_order = [
            by_length,
            (self.has_legal_line.cmp(&other.has_legal_line), "valid"),
            (self.has_result.cmp(&other.has_result), "result"),
            (self.plies.cmp(&other.plies), "more moves"),
            (self.is_valid.cmp(&other.is_valid), "valid"),
            (self.notes.cmp(&other.notes), "more notes"),
            ((self.tags, self.letters).cmp(&(other.tags, other.letters)), "fuller tags"),
        ];
        Some(in_order.into_iter().find(|(order, _)| order.is_ne()).unwrap_or((Ordering::Equal, "first")))
    }

    /// What the lengths alone say. A ply or two more may as well be a slip, and settle nothing.
    fn against_shorter(self, shorter: Self) -> Option<Advantage> {
        let surplus = self.plies - shorter.plies;
        if shorter.has_result && (has_bit(self.endings, surplus) || has_bit(shorter.endings, 0)) {
            return Some((Ordering::Less, "no moves after the end"));
        }
        if self.has_result && !shorter.has_result {
            return Some((Ordering::Greater, "result"));
        }
        if usize::from(surplus) <= MOST_SLIPS {
            return Some((Ordering::Equal, ""));
        }
        // A copy that was cut out of the longer one would have its last annotation too.
        let may_be_analysis =
            !self.has_result || has_bit(self.annotations, surplus) && !has_bit(shorter.annotations, 0);
        (!(shorter.has_result && may_be_analysis)).then_some((Ordering::Greater, "more moves"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    /// Why the first is better than the second, if it is.
    fn advantage(better: &str, worse: &str) -> Option<&'static str> {
        let [better, worse] = [better, worse].map(|text| Merit::of(&game(text)));
        let (order, reason) = better.against(worse)?;
        assert_eq!((order, worse.against(better)), (Ordering::Greater, Some((Ordering::Less, reason))));
        Some(reason)
    }

    #[test]
    fn each_virtue_outweighs_all_that_follow_it() {
        let rising = [
            "[Event \"Cup\"] e4 {a} e5 Ke3 1-0",
            "[Event \"Cup\"] e4 {a} e5 Nf3 *",
            "[Event \"Cup\"] e4 {a} 1-0",
            "[Event \"Cup\"] e4 e5 1-0",
            "[Event \"?\"] e4 {a} e5 1-0",
            "[Event \"Cup\"] e4 {a} e5 1-0",
        ];
        let reasons: Vec<&str> = rising.windows(2).filter_map(|pair| advantage(pair[1], pair[0])).collect();
        assert_eq!(reasons, ["valid", "result", "more moves", "more notes", "fuller tags"]);
    }

    #[test]
    fn a_whole_game_beats_a_stump_whatever_its_slips() {
        assert_eq!(advantage("e4 e5 Nf3 (Qa1) 1-0", "e4 e5 *"), Some("result"));
        assert_eq!(advantage("e4 e5 Nf3 Nc6 Ke3 a6 1-0", "e4 e5 1-0"), Some("more moves"));
        assert_eq!(
            advantage("e4 e5 {He could have resigned.} Nf3 Nc6 Bb5 1-0", "e4 e5 {Bad.} 1-0"),
            Some("more moves")
        );
    }

    #[test]
    fn analysis_after_the_end_is_no_virtue_and_in_doubt_neither_is_better() {
        let played = "e4 e5 Qh5 1-0";
        for longer in ["e4 e5 Qh5 {Black resigned.} Ke7 Qxe5# 1-0", "[PlyCount \"3\"] e4 e5 Qh5 Ke7 Qxe5# 1-0"] {
            assert_eq!(advantage(played, longer), Some("no moves after the end"));
        }
        for longer in ["e4 e5 Qh5 {And now?} Nc6 Bc4 Nf6 Qxf7# 1-0", "e4 e5 Qh5 Nc6 Bc4 Nf6 *"] {
            assert_eq!(advantage(longer, played), None);
        }
    }
}
