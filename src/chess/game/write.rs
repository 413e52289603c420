//! The one writer of PGN.

use super::movetext::Movetext;
use super::{Game, Kind, Node};
use crate::chess::notation::Notation;
use crate::chess::pgn::{Key, boundary, write};

use crate::support::text::printable;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub notation: Notation,
    /// 0 for movetext on one line.
    pub width: usize,
}

impl Layout {
    pub const STANDARD: Self = Self { notation: Notation::STANDARD, width: write::WIDTH };
}

impl Game<'_> {
    /// The game or row as it was read, and the line ends that part it from the next.
    pub fn original_and_ending(&self) -> [&str; 2] {
        let text = self.original();
        let is_windows = memchr::memchr(b'\n', text.as_bytes()).is_some_and(|at| text[..at].ends_with('\r'));
        let ending = match self.kind {
            Kind::Row => "\n",
            _ if is_windows => "\r\n\r\n",
            _ => "\n\n",
        };
        [text, ending]
    }

    pub fn write_original(&self, out: &mut String) {
        out.extend(self.original_and_ending());
    }

    /// Appends the game and a blank line. Without a layout, movetext that no edit has touched stays as it was written.
    pub fn write_pgn(&self, layout: Option<Layout>, out: &mut String) {
        write::tags(self.header(), out);
        let start = out.len();
        match self.movetext.filter(|_| layout.is_none()).map(|span| span.text(&self.text)) {
            Some(written) if written.contains('\r') => out.push_str(&written.replace("\r\n", "\n")),
            Some(written) => out.push_str(written),
            None => self.write_movetext(layout.unwrap_or(Layout::STANDARD), out),
        }
        // Without a tag, what does not start with moves would not be read as a game.
        let is_hidden = self.tags.is_empty() && !boundary::starts_game(&out.as_bytes()[start..]);
        let lacks_result = self.result.marker() != self.result && self.header().find(Key::Result).is_none();
        if is_hidden || lacks_result {
            let mut tag = String::new();
            write::tag(Key::Result.name(), self.result.text(), &mut tag);
            if self.tags.is_empty() { out.insert_str(start, &(tag + "\n")) } else { out.insert_str(start - 1, &tag) }
        }
        out.push_str("\n\n");
    }

    fn write_movetext(&self, Layout { notation, width }: Layout, out: &mut String) {
        let notation = self.notation(notation);
        let mut movetext = Movetext::new(out, width, self.start.fullmove, self.start.turn);
        for &node in &self.nodes {
            match node {
                Node::Move(ply) => movetext.play(|out| notation.write_ply(ply, out)),
                Node::Unplayed(span) => {
                    movetext.play(|out| notation.translate(&printable(span.text(&self.text)), self.language, out))
                }
                Node::Comment(span) => movetext.comment(span.text(&self.text)),
                Node::Nag(nag) => movetext.nag(nag),
                Node::Open => movetext.open(),
                Node::Close => movetext.close(),
            }
        }
        movetext.end(self.marker);
    }

    #[cfg(test)]
    pub fn pgn(&self) -> String {
        let mut text = String::new();
        self.write_pgn(None, &mut text);
        text
    }
}

#[cfg(test)]
mod tests {
    use super::Layout;
    use crate::chess::replay::game;

    fn written(text: &str) -> String {
        let mut out = String::new();
        game(text).write_pgn(Some(Layout::STANDARD), &mut out);
        out
    }

    #[test]
    fn a_game_that_would_not_be_read_back_gets_a_tag() {
        assert_eq!(written("1-0"), "[Result \"1-0\"]\n\n1-0\n\n");
        assert_eq!(written("{So} e2e4 1-0"), "{So} 1. e4 1-0\n\n");
    }

    #[test]
    fn moves_after_an_error_change_their_language_with_the_rest() {
        let german = "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. Lb7 Sf6 5. a8=D *";
        assert_eq!(written(german), "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Bb7 Nf6 5. a8=Q *\n\n");
    }

    #[test]
    fn signs_above_255_and_skipped_lines_are_kept() {
        assert_eq!(written("1. e4 $300\n% aside\ne5 *"), "1. e4 $300 {aside} 1... e5 *\n\n");
    }
}
