//! Games without tags, each of which starts a line with `1.`.

use memchr::memmem::Finder;

use crate::chess::pgn::boundary;

/// The next game is sought only so far, since the search is lost if it fails.
const FARTHEST: usize = 16 << 10;

pub(super) struct Untagged(Finder<'static>);

impl Untagged {
    pub fn new() -> Self {
        Self(Finder::new("\n1."))
    }

    /// The game at the start of `text` up to where the next such may start.
    pub fn cut<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let mut starts = self.0.find_iter(&text[..text.len().min(FARTHEST)]).map(|line_end| line_end + 1);
        let next = starts.find(|&start| text.get(start + 2) != Some(&b'.'));
        let end = next.or((text.len() <= FARTHEST).then_some(text.len()))?;
        boundary::starts_movetext(text).then_some(&text[..end])
    }
}

/// Whether a word after the first is a `1` without three dots, with which the grammar may begin another game.
pub(super) fn may_restart(words: &[u64]) -> bool {
    let is_one = |word: &u64| {
        let [first, second, third, ..] = word.to_le_bytes();
        (first == b'1') & !(b'-'..=b'9').contains(&second) | (first == b'1') & (second == b'.') & (third != b'.')
    };
    words.iter().skip(1).fold(false, |found, word| found | is_one(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_cut_before_the_next_first_move_of_white() {
        let cut = |text: &'static str| Untagged::new().cut(text.as_bytes()).map(<[u8]>::len);
        assert_eq!(cut("1. e4\n1... e5 *\n1. d4 *"), Some(16));
        assert_eq!(cut("1. e4 *"), Some(7));
        assert_eq!(cut("1. Introduction\n1. e4 *"), None);
    }

    #[test]
    fn only_the_number_one_restarts() {
        let restarts = |word: &[u8; 8]| may_restart(&[0, u64::from_le_bytes(*word)]);
        assert_eq!(
            [b"1. e4 e5", b"1 e4 e5 ", b"1... e5 ", b"12. e4 e", b"1-0     "].map(restarts),
            [true, true, false, false, false]
        );
    }
}
