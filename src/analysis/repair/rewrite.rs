//! A sheet's text with some changes made, and each original kept in a comment.

use std::ops::Range;

use super::changes::{Change, Comparison};
use super::sheet::Sheet;

#[derive(Default)]
pub(super) struct Splices(Vec<(Range<usize>, String)>);

/// A game's text after its repairs.
pub(crate) struct Rewritten {
    pub text: String,
    /// Where each stretch that was copied starts, here and in the original.
    copied: Vec<(usize, usize)>,
}

impl Splices {
    pub fn make(&mut self, comparison: &Comparison, change: &Change) {
        let (sheet, words) = (comparison.sheet, comparison.new_words(change));
        if change.entries.is_empty() {
            let place = place_before(sheet, change.entries.start);
            self.0.push((place..place, format!(" {}{}", comparison.number(change.plies.start), words.join(" "))));
        }
        for (index, entry) in sheet.entries[change.entries.clone()].iter().enumerate() {
            self.0.push((entry.span.range(), words.get(index).map_or_else(String::new, |word| format!("{word} "))));
        }
    }

    /// Puts a comment after some entries, or if they are none, where they would stand.
    pub fn comment(&mut self, sheet: &Sheet, entries: Range<usize>, text: &str) {
        let last = sheet.entries[entries.clone()].last();
        let place = last.map_or_else(|| place_before(sheet, entries.start), |last| last.span.end as usize);
        self.0.push((place..place, format!(" {{{}}} ", text.replace(['{', '}'], ""))));
    }

    pub fn apply(mut self, source: &str) -> Rewritten {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut copied, mut done) = (String::new(), vec![(0, 0)], 0);
        for (range, new) in self.0 {
            text.push_str(&source[done..range.start]);
            let follows_space = text.is_empty() || text.ends_with(char::is_whitespace);
            let new = if follows_space { new.trim_start() } else { &new };
            text.push_str(if source[range.end..].starts_with(char::is_whitespace) { new.trim_end() } else { new });
            done = range.end;
            copied.push((text.len(), done));
        }
        text.push_str(&source[done..]);
        Rewritten { text, copied }
    }
}

/// Where a missing move goes: before an entry and its number, or after the last one.
fn place_before(sheet: &Sheet, at: usize) -> usize {
    let after_earlier = at.checked_sub(1).map_or(0, |earlier| sheet.entries[earlier].span.end as usize);
    let Some(entry) = sheet.entries.get(at) else { return after_earlier };
    let between = &sheet.text[after_earlier..entry.span.start as usize];
    let undotted = between.trim_end_matches([' ', '\r', '\n', '.', '…']);
    let unnumbered = undotted.trim_end_matches(|c: char| c.is_ascii_digit());
    // The digits of a NAG are no number, and a line may end in a comment.
    let has_number =
        unnumbered.len() < undotted.len() && unnumbered.chars().next_back().is_none_or(char::is_whitespace);
    after_earlier + if has_number && !between.contains([';', '%']) { unnumbered.len() } else { between.len() }
}

impl Rewritten {
    /// The place in the original of a place in this text.
    pub fn original_place(&self, place: usize) -> usize {
        let next = self.copied.partition_point(|&(here, _)| here <= place);
        let (here, there) = self.copied[next - 1];
        (there + place - here).min(self.copied.get(next).map_or(usize::MAX, |&(_, there)| there))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_after_a_longer_word_is_found_in_the_original() {
        let rewritten = Splices(vec![(3..5, "Nf3 ".into()), (5..5, " {was f3} ".into())]).apply("1. f3 Ke7 *");
        assert_eq!(rewritten.text, "1. Nf3 {was f3} Ke7 *");
        assert_eq!(rewritten.original_place(rewritten.text.find("Ke7").unwrap()), 6);
    }
}
