//! Where games begin and end.
//!
//! [`next`] depends only on the bytes from its starting place on, and says so when it would need more of them. That
//! is why the place where a chunk ends never changes a result.

use super::boundary::{game_start, is_short_word, moves_in, starts_movetext};
use super::closing::closing_words;
use super::tag::{self, Closing};
use super::token::{loose_tokens, token};
use super::{Damage, Item, Key, Kind, Outcome, Span, Syntax, Tag, Token, comment, heading, limits};
use crate::chess::notation::characters::{is_space, skip};
use crate::chess::notation::{San, Shape};
use crate::chess::rules::Wing;

/// Most games need no more, and growing costs more than the memory.
const USUAL_TOKENS: usize = 256;

/// The item at the start of a non-empty input and its length, or `None` if that depends on input still to come.
/// After a game with [`Damage::TooLarge`], the caller must find the next one with [`game_start`].
pub(crate) fn next(input: &[u8], is_last: bool) -> Option<(Item, usize)> {
    let spaces = input.len() - skip(input, is_space).len();
    if spaces > 0 {
        return Some((Item::Gap, spaces));
    }
    let text = &input[..input.len().min(limits::GAME_BYTES)];
    let mut reader = Reader::new(text, false);
    let item = reader.item();
    let wants_more = reader.met_end || text.len() - reader.at < limits::LOOKAHEAD;
    match item {
        _ if wants_more && !is_last && text.len() < limits::GAME_BYTES => None,
        Item::Game(mut game) if text.len() == limits::GAME_BYTES && text.len() - reader.at < limits::LOOKAHEAD => {
            let cause = game.damage.filter(|&(damage, _)| damage == Damage::OpenComment);
            game.damage = Some((Damage::TooLarge, cause.map_or(Span::new(0..1), |(_, span)| span)));
            game.tokens = Vec::new();
            game.result = None;
            // Nothing of the game is kept but its tags and the place of the cause.
            let ends = game.tags.iter().map(|tag| tag.value).chain(game.damage.map(|(_, span)| span));
            let kept = ends.map(|span| span.end as usize + 2).max().unwrap_or(1);
            Some((Item::Game(game), kept.min(text.len())))
        }
        item => Some((item, reader.end)),
    }
}

/// Parses again the text of one game that [`next`] has found.
pub(crate) fn reparse(text: &[u8], nest: bool) -> Syntax {
    let mut reader = Reader::new(text, nest);
    reader.leading_comments();
    if !starts_game(reader.rest()) {
        reader.heading();
    }
    reader.game();
    reader.game
}

/// As [`reparse`], for a game that starts with these tags, each of which ends in `"]`, and that is known to be whole.
pub(crate) fn after_tags(text: &[u8], tags: Vec<Tag>) -> Syntax {
    let mut reader = Reader::new(text, false);
    reader.end = tags.last().map_or(0, |last| last.value.end as usize + 2);
    reader.game.tags = tags;
    reader.game.tokens.reserve(USUAL_TOKENS);
    reader.movetext();
    reader.game
}

/// Parses a game again after its text was converted to UTF-8, keeping what only the text around it could tell.
pub(crate) fn reparse_converted(text: &[u8], first: &Syntax) -> Syntax {
    let mut game = Syntax { ends_abruptly: first.ends_abruptly, ..reparse(text, false) };
    game.damage = game.damage.and_then(|(damage, span)| match first.damage {
        Some((known, _)) => Some((known, span)),
        None => (damage != Damage::CutOff).then_some((damage, span)),
    });
    game
}

/// Movetext alone, which stands at `span`.
pub(crate) fn moves(text: &[u8], span: Span) -> Syntax {
    let mut reader = Reader::new(&text[..span.end as usize], false);
    reader.at = span.start as usize;
    reader.movetext();
    reader.game
}

fn starts_game(text: &[u8]) -> bool {
    tag::starts_section(text) || !text.is_empty() && starts_movetext(text)
}

struct Reader<'a> {
    text: &'a [u8],
    /// How far the reader has looked.
    at: usize,
    /// The end of the last thing that belongs to the item.
    end: usize,
    /// Some search ran to the end of the text.
    met_end: bool,
    nest: bool,
    game: Syntax,
}

impl<'a> Reader<'a> {
    fn new(text: &'a [u8], nest: bool) -> Self {
        Self { text, at: 0, end: 0, met_end: false, nest, game: Syntax::default() }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Skips white space, and says how many lines ended in it.
    #[inline]
    fn spaces(&mut self) -> usize {
        let rest = self.rest();
        if let [b' ', b'!'..=b'~', ..] = rest {
            self.at += 1;
            return 0;
        }
        let gap = &rest[..rest.len() - skip(rest, is_space).len()];
        self.at += gap.len();
        let count = |end| gap.iter().filter(|&&byte| byte == end).count();
        Some(count(b'\n')).filter(|&lines| lines > 0).unwrap_or_else(|| count(b'\r'))
    }

    fn take(&mut self, length: usize) -> Span {
        let span = Span::new(self.at..self.at + length);
        self.at += length;
        self.end = self.at;
        span
    }

    #[inline]
    fn push(&mut self, kind: Kind, length: usize) {
        let span = self.take(length);
        if self.game.tokens.len() < limits::TOKENS {
            self.game.tokens.push(Token { kind, span });
        } else {
            self.game.damaged(Damage::TooManyTokens, span);
        }
    }

    fn line_length(&self, most: usize) -> usize {
        let rest = &self.rest()[..self.rest().len().min(most)];
        memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }

    fn item(&mut self) -> Item {
        self.leading_comments();
        let rest = self.rest();
        if self.game.damage.is_some() || starts_game(rest) || self.heading() {
            self.game();
            return Item::Game(std::mem::take(&mut self.game));
        }
        if self.end > 0 {
            return Item::Gap;
        }
        let line = &rest[..self.line_length(limits::LINE_BYTES)];
        if matches!(line.first(), Some(b'%' | b';')) {
            self.take(line.len());
            return Item::Gap;
        }
        // A game may follow a forum's wrapper or a fence on the same line.
        let wrapper = [&b"[pgn]"[..], b"<pgn>", b"```pgn"]
            .into_iter()
            .find(|it| line.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)));
        let tag = || memchr::memchr_iter(b'[', line).find(|&at| tag::opening(&line[at..]).is_ok());
        let skipped = self.take(wrapper.map(<[u8]>::len).or_else(tag).unwrap_or(line.len()).max(1));
        let text = skipped.of(self.text);
        if text.iter().any(u8::is_ascii_alphanumeric) && moves_in(text) >= 3 { Item::StrayMoves } else { Item::Gap }
    }

    /// Reads the line that names the players of a game without tags, and says whether there is one.
    fn heading(&mut self) -> bool {
        let Some(length) = heading::length(self.text).filter(|_| self.at == 0) else { return false };
        self.push(Kind::Comment, length);
        self.game.has_heading = true;
        true
    }

    fn leading_comments(&mut self) {
        loop {
            match self.rest().first() {
                Some(b'{') if self.comment() => {}
                Some(b';') if self.stands_above_tags() => self.push(Kind::Comment, self.line_length(usize::MAX)),
                _ => return,
            }
            self.spaces();
        }
    }

    /// Whether lines of `;` comments lead to a tag section without a blank line.
    fn stands_above_tags(&self) -> bool {
        let mut near = &self.rest()[..self.rest().len().min(limits::LOOKAHEAD / 2)];
        while near.starts_with(b";") {
            let Some(end) = memchr::memchr(b'\n', near) else { return false };
            near = &near[end + 1..];
        }
        tag::opening(near).is_ok()
    }

    fn game(&mut self) {
        if self.game.damage.is_some() {
            return;
        }
        self.game.tokens.reserve(if self.text.len() > 400 { USUAL_TOKENS } else { 16 });
        self.game.tags.reserve(20);
        if self.tags() {
            self.movetext();
        }
        self.game.ends_abruptly = self.end == self.text.len() && self.game.result.is_none();
        let last = self.game.tokens.last().filter(|token| matches!(token.kind, Kind::Number { .. }));
        if let Some(last) = last.filter(|_| self.game.ends_abruptly) {
            self.game.damaged(Damage::CutOff, last.span);
        }
    }

    /// Reads a comment in braces, and says whether it was closed.
    #[inline]
    fn comment(&mut self) -> bool {
        let extent = comment::extent(self.rest(), self.nest);
        self.met_end |= extent.met_end;
        self.game.may_nest |= extent.may_nest;
        if extent.closed {
            self.push(Kind::Comment, extent.length);
        } else {
            self.game.damaged(Damage::OpenComment, Span::new(self.at..self.at + 1));
            self.take(self.rest()[..extent.length].trim_ascii_end().len());
        }
        extent.closed
    }

    /// Reads the tag section, and says whether the game goes on after it. It does not where a second section follows,
    /// which shows by a repeated tag: the sections part at the last blank line, or else at a second `Event`.
    fn tags(&mut self) -> bool {
        let (mut seen, mut last_blank, mut some_adjacent, mut lines) = (0u32, None, false, 0);
        loop {
            if self.comment_among_tags(lines) {
                lines = self.spaces();
                continue;
            }
            let Some((rest, tag, closing)) = tag::pair(self.rest(), self.text) else { return true };
            self.met_end |= self.rest().len() < limits::LINE_BYTES && self.loose_end(closing, tag.value);
            let (count, here) = (self.game.tags.len(), Some((self.game.tags.len(), self.end)));
            last_blank = if count > 0 && lines > 1 { here } else { last_blank };
            some_adjacent |= count > 0 && lines < 2;
            if tag.key <= Key::Fen && seen >> tag.key as u32 & 1 == 1 {
                let restarts = self.game.tags[0].key == tag.key && (lines > 1 || count > 2 && tag.key == Key::Event);
                if let Some((kept, end)) = if restarts { here } else { last_blank.filter(|_| some_adjacent) } {
                    self.game.tags.truncate(kept);
                    self.game.tokens.retain(|token| token.span.end as usize <= end);
                    self.game.damage.take_if(|(_, span)| span.start as usize >= end);
                    self.end = end;
                    return false;
                }
            }
            seen |= 1 << tag.key as u32;
            let opening = Span { start: self.take(self.rest().len() - rest.len()).start, end: tag.name.end };
            match closing {
                Closing::Bracket if count < limits::TAGS => {}
                Closing::Bracket => self.game.damaged(Damage::TooManyTags, opening),
                Closing::Missing => {
                    self.game.damaged(if rest.is_empty() { Damage::CutOff } else { Damage::OpenTag }, opening)
                }
                Closing::TooLong => self.game.damaged(Damage::LongTag, opening),
            }
            self.game.tags.extend((count < limits::TAGS).then_some(tag));
            lines = self.spaces();
        }
    }

    /// Whether the search for a tag's end may have run to the end of the text: no two line ends follow the value.
    fn loose_end(&self, closing: Closing, value: Span) -> bool {
        let after = &self.text[value.end as usize..];
        let exact = closing == Closing::Bracket && after.starts_with(b"\"]");
        !exact && memchr::memchr2_iter(b'\n', b'\r', after).nth(3).is_none()
    }

    /// Reads a comment that has another tag after it, such as `; rated` at the end of a tag's line. One in braces must not
    /// follow a blank line, where it would be the movetext of a game without moves.
    fn comment_among_tags(&mut self, lines: usize) -> bool {
        let near = &self.rest()[..self.rest().len().min(limits::LOOKAHEAD / 2)];
        let length_of = |text: &[u8]| match text.first()? {
            b';' | b'%' => memchr::memchr2(b'\n', b'\r', text),
            b'{' if lines < 2 => {
                memchr::memchr2(b'{', b'}', &text[1..]).filter(|&at| text[at + 1] == b'}').map(|at| at + 2)
            }
            _ => None,
        };
        let Some(length) = length_of(near) else { return false };
        let mut after = near[length..].trim_ascii_start();
        while let Some(next) = length_of(after) {
            after = after[next..].trim_ascii_start();
        }
        let tag_follows = tag::opening(after).is_ok();
        if tag_follows {
            self.push(Kind::Comment, length);
        }
        tag_follows
    }

    fn movetext(&mut self) {
        let (mut open, mut excess, mut plies) = (Vec::new(), 0usize, 0);
        let mut last_move = None;
        self.at = self.end.max(if self.game.tags.is_empty() { self.at } else { 0 });
        loop {
            let lines = self.spaces();
            let rest = self.rest();
            let (after, kind) = match rest.first() {
                None => break,
                Some(b'{') if self.comment() => continue,
                Some(b'{') => break,
                Some(b'[') if tag::starts_section(rest) => break,
                Some(b';') => (&rest[self.line_length(usize::MAX)..], Kind::Comment),
                Some(b'%') if lines > 0 && self.is_escape() => (&rest[self.line_length(usize::MAX)..], Kind::Comment),
                Some(_) => token(rest),
            };
            let length = rest.len() - after.len();
            match kind {
                Kind::Move(_) | Kind::Described => {
                    self.game.has_described |= kind == Kind::Described;
                    plies += usize::from(open.is_empty());
                    last_move = Some(self.game.tokens.len());
                    self.push(kind, length);
                }
                Kind::Number { value: 1, black: false } if open.is_empty() && self.restarts(plies, lines) => break,
                Kind::Unreadable if lines > 0 && tag::starts_section(rest) => break,
                Kind::Unreadable | Kind::Mark(_) | Kind::Nag(_)
                    if lines > 0 && open.is_empty() && heading::length(rest).is_some() =>
                {
                    break;
                }
                Kind::Unreadable
                    if open.is_empty()
                        && plies > 0
                        && let Some(words) = closing_words(rest) =>
                {
                    self.push(Kind::Comment, words)
                }
                Kind::Unreadable if open.is_empty() && self.is_afterword(lines) => break,
                Kind::Mark(_) | Kind::Nag(_) | Kind::Number { .. }
                    if open.is_empty() && lines > 1 && self.is_title() =>
                {
                    break;
                }
                Kind::Nag(_) if self.is_illegible(&rest[..length], after) => {
                    plies += usize::from(open.is_empty());
                    self.push(Kind::Unreadable, length);
                }
                // `(*` opens a variation that goes on from the last move.
                Kind::Result(Outcome::Unknown)
                    if self.game.tokens.last().is_some_and(|last| last.kind == Kind::Open)
                        && !after.starts_with(b")") =>
                {
                    self.push(Kind::Continuation, length);
                }
                Kind::Open if open.len() == limits::NESTING => {
                    excess += 1;
                    let span = self.take(length);
                    self.game.damaged(Damage::TooDeep, span);
                }
                Kind::Close if excess > 0 => {
                    excess -= 1;
                    self.take(length);
                }
                Kind::Open => {
                    open.push(Span::new(self.at..self.at + 1));
                    self.push(kind, length);
                }
                Kind::Close => self.push(if open.pop().is_some() { kind } else { Kind::Filler }, length),
                Kind::Mark(mark) => {
                    if let Some(Token { kind: Kind::Move(written), .. }) =
                        last_move.and_then(|index| self.game.tokens.get_mut(index))
                    {
                        written.mark = mark;
                    }
                    self.push(Kind::Filler, length);
                }
                Kind::Result(_)
                    if !open.is_empty()
                        && matches!(
                            after[..after.len().min(200)].trim_ascii_start(),
                            [b')' | b'{' | b'(' | b'$', ..]
                        ) =>
                {
                    self.push(Kind::Filler, length);
                }
                Kind::Result(outcome) => {
                    self.game.result = Some((outcome, self.take(length)));
                    self.trailer(outcome);
                    break;
                }
                _ => self.push(kind, length),
            }
        }
        if let Some(&first) = open.first() {
            self.game.damaged(Damage::OpenVariation, first);
        }
        self.forfeit(plies);
    }

    /// Whether a `%` hides its line. The standard says so of the first column; an indented one must hide no moves.
    fn is_escape(&self) -> bool {
        matches!(self.text[..self.at].last(), Some(b'\n' | b'\r'))
            || moves_in(&self.rest()[..self.line_length(limits::LOOKAHEAD / 2)]) == 0
    }

    /// Whether question marks stand for a move that could not be read: after a number, or in the place of Black's move.
    fn is_illegible(&self, sign: &[u8], after: &[u8]) -> bool {
        let stands_apart =
            sign.iter().all(|&byte| byte == b'?') && matches!(self.text[..self.at].last(), Some(b'.' | ..=b' '));
        match self.game.tokens[..] {
            _ if !stands_apart => false,
            [.., Token { kind: Kind::Number { .. }, .. }] => true,
            [
                ..,
                Token { kind: Kind::Number { value, black: false }, .. },
                Token { kind: Kind::Move(_) | Kind::Described | Kind::Unreadable, .. },
            ] => {
                let next = loose_tokens(&after[..after.len().min(40)]).next();
                next == Some(Kind::Number { value: value.saturating_add(1), black: false })
            }
            _ => false,
        }
    }

    /// Whether a paragraph that starts like a sign or a number, such as `#2`, is a title between games.
    fn is_title(&self) -> bool {
        let near = &self.rest()[..self.rest().len().min(limits::LOOKAHEAD - 300)];
        let square = near.windows(2).position(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit());
        // Mostly a move follows at once, on the same line.
        if square.is_some_and(|square| !near[..square].iter().any(|byte| b"[\n".contains(byte))) {
            return false;
        }
        let paragraph = &near[..game_start(near).unwrap_or(near.len())];
        square.is_none_or(|square| square + 2 > paragraph.len())
            && !paragraph.contains(&b'{')
            && loose_tokens(paragraph).any(|kind| kind == Kind::Unreadable)
            && self.is_afterword(2)
    }

    /// Whether a `1.` at the start of a line begins another game after one that has no result.
    fn restarts(&self, plies: usize, lines: usize) -> bool {
        if self.game.tags.is_empty() { plies > 0 && lines > 0 } else { plies > 1 && lines > 1 }
    }

    /// Whether a word that is no move starts the text between a game without a result and the next: a closing fence
    /// or wrapper, or a paragraph with nothing like a move in it before the next game.
    fn is_afterword(&self, lines: usize) -> bool {
        let near = &self.rest()[..self.rest().len().min(limits::LOOKAHEAD - 300)];
        if near.get(1..5).is_some_and(|word| word.eq_ignore_ascii_case(b"/pgn")) || near.starts_with(b"```") {
            return true;
        }
        if lines == 0 || lines == 1 && near[0].is_ascii_alphanumeric() {
            return false;
        }
        let Some(end) = game_start(near).or((near.len() == self.rest().len()).then_some(near.len())) else {
            return false;
        };
        !is_short_word(near)
            && !loose_tokens(&near[..end]).any(|kind| kind.is_clear_move() || matches!(kind, Kind::Result(_)))
    }

    /// Comments and repeats of the result after the result. Past a blank line, a comment belongs to the next game.
    fn trailer(&mut self, outcome: Outcome) {
        loop {
            let lines = self.spaces();
            let rest = self.rest();
            match rest.first() {
                Some(b'{') => {
                    let extent = comment::extent(rest, self.nest);
                    let last = skip(&rest[extent.length..], is_space).is_empty();
                    self.met_end |= extent.met_end || rest.len() - extent.length < limits::LOOKAHEAD || last;
                    if lines > 1 && !last || !self.comment() {
                        return;
                    }
                }
                Some(b';') if lines <= 1 => self.push(Kind::Comment, self.line_length(usize::MAX)),
                Some(b'[') | None => return,
                Some(_) => match token(rest) {
                    (after, Kind::Result(again)) if again == outcome => {
                        self.push(Kind::Filler, rest.len() - after.len())
                    }
                    _ => return,
                },
            }
        }
    }

    /// A final `0-0` or `+/-` is a forfeit's result if the `Result` tag says so. So is `0-0` as the only move from the
    /// start position.
    fn forfeit(&mut self, plies: usize) {
        if self.game.result.is_some() {
            return;
        }
        let Some(index) = self.game.tokens.iter().rposition(|token| token.kind != Kind::Comment) else { return };
        let Token { kind, span } = self.game.tokens[index];
        let tag = |key| self.game.tags.iter().rfind(|tag| tag.key == key).map(|tag| tag.value.of(self.text));
        let (written, tagged) = (span.of(self.text), tag(Key::Result).and_then(Outcome::from_tag));
        let zeros = matches!(kind, Kind::Move(San { shape: Shape::Castle(Wing::King), .. })) && written[0] == b'0';
        let alone = plies == 1 && tag(Key::Fen).is_none() && !self.game.tags.is_empty();
        let outcome = match kind {
            Kind::Nag(_) if plies == 0 => tagged.filter(|&tagged| Outcome::from_tag(written) == Some(tagged)),
            _ => (zeros && (alone || tagged == Some(Outcome::DoubleForfeit))).then_some(Outcome::DoubleForfeit),
        };
        if let Some(outcome) = outcome {
            self.game.tokens.remove(index);
            self.game.result = Some((outcome, span));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Item, next};

    /// The text of each game.
    fn games(mut text: &str) -> Vec<&str> {
        let mut games = Vec::new();
        while !text.is_empty() {
            let (item, length) = next(text.as_bytes(), true).unwrap();
            games.extend(matches!(item, Item::Game(_)).then(|| &text[..length]));
            text = &text[length..];
        }
        games
    }

    #[test]
    fn a_game_ends_at_its_result_or_where_the_next_starts() {
        assert_eq!(
            games("Title\n1. e4 * {after}\n\n{before} 1. d4 d5\n1. c4 [Event \"x\"]"),
            ["1. e4 * {after}", "{before} 1. d4 d5", "1. c4", "[Event \"x\"]"]
        );
    }

    #[test]
    fn a_line_comment_belongs_to_the_game_that_it_touches() {
        assert_eq!(
            games("; a title\n\n; before\n[Event \"x\"]\n1. e4 *\n; after\n\n; between\n\n1. d4 *"),
            ["; before\n[Event \"x\"]\n1. e4 *\n; after", "1. d4 *"]
        );
    }

    #[test]
    fn a_comment_left_open_costs_only_its_game() {
        assert_eq!(
            games("1. e4 {oops *\n\n[Event \"x\"]\n1. d4 {fine} *"),
            ["1. e4 {oops *", "[Event \"x\"]\n1. d4 {fine} *"]
        );
    }

    #[test]
    fn comments_among_the_tags_split_no_game() {
        assert_eq!(games("[Event \"x\"]\n{board 2}\n% a\n; b\n[White \"A\"]\n\n*").len(), 1);
        assert_eq!(games("[Event \"x\"]\n\n{not played}\n\n[White \"A\"]\n\n*").len(), 2);
    }

    #[test]
    fn the_end_of_a_block_decides_nothing() {
        assert!(next(b"1. e4 e5 *", false).is_none());
    }
}
