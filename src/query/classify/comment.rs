//! Clocks and evaluations in one comment, in the dialects of sites and of engine matches.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

/// A mate, and anything beyond this many centipawns, counts as this when a move's loss is measured.
const DECISIVE: i64 = 1000;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Eval {
    Centipawns(i64),
    /// Moves to mate; negative if the side that it is seen from gets mated.
    Mate(i64),
}

impl Eval {
    pub fn centipawns(self) -> Option<i64> {
        if let Self::Centipawns(value) = self { Some(value) } else { None }
    }

    pub fn mate(self) -> Option<i64> {
        if let Self::Mate(moves) = self { Some(moves) } else { None }
    }

    pub fn times(self, sign: i64) -> Self {
        match self {
            Self::Centipawns(value) => Self::Centipawns(value * sign),
            Self::Mate(moves) => Self::Mate(moves * sign),
        }
    }

    pub(super) fn capped(self) -> i64 {
        match self {
            Self::Centipawns(value) => value.clamp(-DECISIVE, DECISIVE),
            Self::Mate(moves) => moves.signum() * DECISIVE,
        }
    }
}

/// The evaluations before and after a move, from the mover's side.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Swing {
    pub before: Eval,
    pub after: Eval,
}

/// Whose side an evaluation is written from.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(super) enum View {
    #[default]
    White,
    Mover,
    /// `[%eval 87,20]` is written both ways, so each game has to show which.
    Either,
}

/// What the comments after a move say. Times are in milliseconds, and evaluations end up from White's side.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) struct Notes {
    pub clock: Option<i64>,
    /// The time that a comment states. The clocks tell that of other moves.
    pub(super) spent: Option<i64>,
    pub eval: Option<Eval>,
    pub loss: Option<i64>,
    pub swing: Option<Swing>,
    /// The plies that the engine looked ahead.
    pub depth: Option<u16>,
    /// An engine played the move from its book.
    pub is_book: bool,
    pub(super) view: View,
    /// The clock has two parts, which were read as minutes and seconds but may be hours and minutes.
    pub(super) is_clock_short: bool,
}

/// Each `[%name value]` of a comment, with its place.
pub(crate) fn commands(comment: &str) -> impl Iterator<Item = (&str, &str, Range<usize>)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let bytes = comment.as_bytes();
        let start = from + bytes[from..].windows(2).position(|pair| pair == b"[%")?;
        from = start + bytes[start..].iter().position(|&byte| byte == b']')? + 1;
        let inner = &comment[start + 2..from - 1];
        let (name, value) = inner
            .split_at(inner.bytes().position(|byte| !byte.is_ascii_lowercase() && byte != b'_').unwrap_or(inner.len()));
        Some((name, value.trim_ascii(), start..from))
    })
}

/// Whether a comment has more than commands and an engine's figures.
pub(crate) fn has_words(comment: &str) -> bool {
    let mut from = engine_words(comment).map_or(0, |words| words.length);
    let mut has_text = false;
    for (_, _, place) in commands(comment) {
        has_text |= comment.get(from..place.start).is_some_and(|text| text.contains(char::is_alphanumeric));
        from = from.max(place.end);
    }
    has_text || comment[from..].contains(char::is_alphanumeric)
}

/// A decimal number times a thousand.
fn thousandths(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let (mut value, mut scale, mut fraction) = (0, 1000, false);
    for &byte in digits {
        match byte {
            b'0'..=b'9' if scale == 1 => {}
            b'0'..=b'9' if value < 1 << 32 => {
                value = value * 10 + i64::from(byte - b'0');
                scale /= if fraction { 10 } else { 1 };
            }
            b'.' if !fraction => fraction = true,
            _ => return None,
        }
    }
    digits.iter().any(u8::is_ascii_digit).then_some(sign * value * scale)
}

/// `[%clk 1:02:03]`.
#[inline(always)]
fn usual_clock(command: &[u8; 14]) -> Option<i64> {
    let time = command.strip_prefix(b"[%clk ")?.first_chunk()?;
    // What is left of the right form is its digits.
    let digits = u64::from_le_bytes(*time) ^ u64::from_le_bytes(*b"0:00:00]");
    let limits = u64::from_le_bytes([9, 0, 9, 9, 0, 9, 9, 0].map(|most| 127 - most));
    // Each digit gains ten times the one before it.
    let [hours, _, _, minutes, _, _, seconds, _] = digits.wrapping_mul(10 << 8 | 1).to_le_bytes().map(i64::from);
    let is_time = (digits | digits.wrapping_add(limits)) & 0x8080_8080_8080_8080 == 0;
    is_time.then_some(1000 * (3600 * hours + 60 * minutes + seconds))
}

/// `1:02:03.5`, `2:03` or `3`.
fn duration(text: &str) -> Option<i64> {
    let mut parts = text.as_bytes().splitn(3, |&byte| byte == b':');
    parts.try_fold(0, |total, part| Some(total * 60 + thousandths(part)?)).map(|total| total.max(0))
}

fn pawns(text: &str) -> Option<Eval> {
    thousandths(text.as_bytes()).map(|value| Eval::Centipawns((value + 5 * value.signum()) / 10))
}

fn eval_command(value: &str) -> Option<(Eval, View)> {
    let (score, depth) = value.split_once(',').map_or((value, None), |(score, depth)| (score, Some(depth.trim())));
    match (score.strip_prefix('#'), depth, score.parse::<i32>().map(i64::from)) {
        (Some(moves), ..) => Some((Eval::Mate(moves.parse::<i32>().ok()?.into()), View::White)),
        // Book moves carry a score of nothing at no depth.
        (_, Some("0" | "1"), Ok(0)) => None,
        // A mate is the largest 16-bit number less the plies to it.
        (_, Some(_), Ok(score)) if score.abs() > 32_000 => {
            Some((Eval::Mate(score.signum() * ((32_768 - score.abs()) / 2).max(1)), View::Either))
        }
        (_, Some(_), Ok(score)) => Some((Eval::Centipawns(score), View::Either)),
        _ => Some((pawns(score)?, View::White)),
    }
}

/// The first `[%clk]` in a game's text.
pub(super) fn first_clock(text: &str) -> Option<i64> {
    static CLOCK: LazyLock<Finder> = LazyLock::new(|| Finder::new("[%clk"));
    let start = CLOCK.find(text.as_bytes())?;
    text.as_bytes()[start..]
        .first_chunk()
        .and_then(usual_clock)
        .or_else(|| duration(commands(&text[start..]).next()?.1))
}

/// `0.29s`: the milliseconds, and what follows.
fn engine_time(text: &str) -> Option<(i64, &str)> {
    let (seconds, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let rest = rest.strip_prefix('s').filter(|rest| rest.is_empty() || rest.starts_with([',', ' ', '\n', '\r']))?;
    Some((thousandths(seconds.as_bytes())?, rest))
}

/// `0.31`, `M5` or `-M4`. An engine counts the plies to mate with its own move among them.
fn engine_score(text: &str) -> Option<Eval> {
    match text.split_once('M') {
        Some((sign, plies)) => {
            Some(Eval::Mate(i64::from(plies.parse::<u16>().ok()? / 2) * if sign == "-" { -1 } else { 1 }))
        }
        None => pawns(text).filter(|_| text.contains('.')),
    }
}

/// The start of a comment by cutechess or fastchess.
pub(crate) struct EngineWords {
    /// `None` where the engine gave no score.
    eval: Option<Eval>,
    depth: Option<u16>,
    spent: Option<i64>,
    pub length: usize,
}

/// `+0.13/12 0.29s`, `-M5/20, 1.2s` or `ERR/0 3.5s`.
pub(crate) fn engine_words(comment: &str) -> Option<EngineWords> {
    // Only a level score has no sign. Otherwise it is somebody's points, as in `0.5/9`.
    let is_score =
        |text: &&str| text.starts_with(['+', '-', 'M']) || text.starts_with("0.00/") || text.starts_with("ERR/");
    let (score, rest) = Some(comment.trim_ascii_start()).filter(is_score)?.split_once('/')?;
    let (depth, after_depth) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let timed = engine_time(after_depth.trim_start_matches([',', ' ', '\n', '\r']));
    // Without a time, words that follow make it a sentence, as in `-0.5/2 from the first weekend`.
    let is_sentence = timed.is_none() && after_depth.trim_ascii_start().starts_with(char::is_alphabetic);
    if depth.is_empty() || is_sentence && !after_depth.contains('=') {
        return None;
    }
    let eval = if score == "ERR" { None } else { Some(engine_score(score)?) };
    Some(EngineWords {
        eval,
        depth: eval.and(depth.parse().ok()),
        spent: timed.map(|(spent, _)| spent),
        length: comment.len() - timed.map_or(after_depth, |(_, rest)| rest).len(),
    })
}

impl Notes {
    /// Reads a comment that is a clock and nothing else, as most are in most archives, and says whether it was.
    #[inline(always)]
    pub(super) fn read_lone_clock(&mut self, comment: &[u8]) -> bool {
        let clock = match <&[u8; 16]>::try_from(comment) {
            Ok([b' ', command @ .., b' ']) => usual_clock(command),
            _ => comment.try_into().ok().and_then(usual_clock),
        };
        if clock.is_some() {
            self.clock = clock;
        }
        clock.is_some()
    }

    pub fn read(&mut self, comment: &str) {
        // A clock mostly stands alone, or after an evaluation.
        let comment = comment.trim_ascii();
        let clock = comment.as_bytes().split_last_chunk::<14>().and_then(|(_, command)| usual_clock(command));
        match clock {
            Some(_) if comment.len() == 14 => self.clock = clock,
            Some(_) if self.read_lone_eval(&comment[..comment.len() - 14]).is_some() => {
                self.clock = clock;
                self.is_clock_short = false;
            }
            _ => self.read_any(comment),
        }
    }

    /// `[%eval 0.17] `.
    fn read_lone_eval(&mut self, text: &str) -> Option<()> {
        self.eval = Some(pawns(text.strip_prefix("[%eval ")?.strip_suffix("] ")?)?);
        self.view = View::White;
        self.depth = None;
        Some(())
    }

    fn read_any(&mut self, comment: &str) {
        for (name, value, _) in commands(comment) {
            match name {
                "clk" => {
                    self.clock = duration(value);
                    self.is_clock_short = value.matches(':').count() == 1;
                }
                "emt" => self.spent = duration(value),
                "eval" => {
                    let eval = eval_command(value);
                    self.eval = eval.map(|(eval, _)| eval);
                    self.view = eval.map_or(View::White, |(_, view)| view);
                    self.depth = eval.and(value.split_once(',')).and_then(|(_, depth)| depth.trim().parse().ok());
                }
                _ => {}
            }
        }
        if let Some(EngineWords { eval, depth, spent, .. }) = engine_words(comment) {
            self.eval = eval;
            self.view = View::Mover;
            self.depth = depth;
            self.spent = spent.or(self.spent);
        } else if let Some((spent, _)) =
            engine_time(comment).filter(|(_, rest)| !rest.starts_with(' ') && comment.contains('.'))
        {
            self.spent = Some(spent);
        }
        self.is_book |= comment.strip_prefix("book").is_some_and(|rest| rest.is_empty() || rest.starts_with(','));
        if comment.contains('=') {
            self.read_pairs(comment);
        }
    }

    /// TCEC's `d=20, mt=4200, tl=1800800, wv=0.25`, and fastchess's `tl=9.810s`.
    fn read_pairs(&mut self, comment: &str) {
        let time = |text: &str| match engine_time(text) {
            Some((milliseconds, _)) => Some(milliseconds),
            None if text.contains(':') => duration(text),
            None => text.parse::<u32>().ok().map(i64::from),
        };
        for (name, value) in comment.split([',', ' ', '\n', '\r']).filter_map(|pair| pair.split_once('=')) {
            match name {
                "tl" => self.clock = time(value),
                "mt" => self.spent = time(value),
                "d" => self.depth = value.parse().ok(),
                "wv" => {
                    self.eval = engine_score(value);
                    self.view = View::White;
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Eval, Notes};

    fn read(comment: &str) -> (Option<Eval>, Option<i64>, Option<i64>) {
        let mut notes = Notes::default();
        notes.read(comment);
        (notes.eval, notes.spent, notes.clock)
    }

    #[test]
    fn each_engine_match_has_its_dialect() {
        assert_eq!(read("+0.16/8, 0.25s"), (Some(Eval::Centipawns(16)), Some(250), None));
        assert_eq!(read("-M4/12 0.290s, tl=9.810s, n=1234"), (Some(Eval::Mate(-2)), Some(290), Some(9810)));
        assert_eq!(
            read("d=20, mt=4200, tl=1800800, pv=e5 Nf3, wv=0.25,"),
            (Some(Eval::Centipawns(25)), Some(4200), Some(1_800_800))
        );
        assert_eq!(read("1.5s, Draw by adjudication"), (None, Some(1500), None));
        assert_eq!(read("ERR/0 3.569s"), (None, Some(3569), None));
    }

    #[test]
    fn prose_has_no_figures() {
        for comment in
            ["0.5/9 was his score", "1990s theory", "2.5s were left", "e8=Q wins", "-0.5/2 from the first weekend"]
        {
            assert_eq!(read(comment), (None, None, None), "{comment}");
        }
    }

    #[test]
    fn the_usual_comments_are_read_as_any_other() {
        for comment in [
            "[%clk 1:02:03]",
            "[%clk 1:0x:03]",
            "[%clk 1:02:03)",
            "[%eval -0.17] [%clk 0:59:09]",
            "[%eval #3] [%clk 0:00:01]",
            "é [%clk 0:00:01]",
        ] {
            let (mut quick, mut slow) = (Notes::default(), Notes::default());
            quick.read(comment);
            slow.read_any(comment);
            assert_eq!(quick, slow, "{comment}");
        }
    }
}
