//! Breaking movetext into lines.

use std::borrow::Cow;

use crate::support::text::{is_printable_without, is_unsafe};

/// A longer command may be broken over lines.
const LONGEST_COMMAND: usize = 40;

/// Fills lines with words.
pub(crate) struct Page<'a> {
    out: &'a mut String,
    width: usize,
    line_start: usize,
    /// The next word follows the last without a space.
    glue: bool,
    /// Where the last space stands.
    chunk: usize,
}

impl<'a> Page<'a> {
    /// A `width` of 0 puts everything on one line.
    pub fn new(out: &'a mut String, width: usize) -> Self {
        Self { line_start: out.len(), out, width: if width == 0 { usize::MAX } else { width }, glue: true, chunk: 0 }
    }

    pub fn text(&self) -> &str {
        self.out
    }

    /// A bracket, which the next word follows without a space.
    pub fn open(&mut self, bracket: char) {
        self.word(|out| out.push(bracket));
        self.glue = true;
    }

    pub fn close(&mut self, bracket: char) {
        self.glue = true;
        self.word(|out| out.push(bracket));
    }

    #[inline(always)]
    pub fn word(&mut self, write: impl FnOnce(&mut String)) {
        let glued = std::mem::take(&mut self.glue);
        if !glued {
            self.chunk = self.out.len();
            self.out.push(' ');
        }
        write(self.out);
        if self.out.len() - self.line_start > self.width {
            self.wrap(glued);
        }
    }

    fn wrap(&mut self, glued: bool) {
        let line = &self.out[self.line_start..];
        if !line.is_ascii() && line.chars().nth(self.width).is_none() {
            return;
        }
        // A line that starts with `%` would be skipped by readers.
        if self.chunk > self.line_start && !self.out[self.chunk..].starts_with(" %") {
            self.out.replace_range(self.chunk..self.chunk + 1, "\n");
            self.line_start = self.chunk + 1;
        } else if glued && self.out.ends_with([')', '(']) {
            self.line_start = self.out.len();
            self.out.insert(self.line_start - 1, '\n');
        }
    }

    /// A comment's own line breaks are kept. Braces inside it become parentheses, since no reader could tell its end.
    #[inline(always)]
    pub fn comment(&mut self, text: &str) {
        let text = text.trim_ascii();
        if !is_lone_command(text) {
            return self.prose(text);
        }
        self.word(|out| {
            out.push('{');
            out.push_str(text);
            out.push('}');
        });
    }

    fn prose(&mut self, text: &str) {
        let odd = |c: char| c == '{' || c == '}' || is_unsafe(c) && c != '\n';
        let mut text = Cow::Borrowed(text);
        if !is_printable_without(&text, *b"{}") && text.contains(odd) {
            let mend = |c| match c {
                '{' => '(',
                '}' => ')',
                _ if odd(c) => ' ',
                _ => c,
            };
            text = text.chars().map(mend).collect();
        }
        self.open('{');
        for (index, row) in text.trim_ascii().split('\n').enumerate() {
            if index > 0 {
                self.out.push('\n');
                self.line_start = self.out.len();
                self.glue = true;
            }
            let mut rest = row.trim_ascii();
            self.glue &= index == 0 || !rest.starts_with('%');
            while !rest.is_empty() {
                // A command such as `[%clk 0:05:00]` stays on one line where it can.
                let command = rest
                    .starts_with("[%")
                    .then(|| rest.find(']'))
                    .flatten()
                    .filter(|&end| end < LONGEST_COMMAND)
                    .unwrap_or(0);
                let (word, after) = rest.split_at(rest[command..].find(' ').map_or(rest.len(), |end| command + end));
                self.word(|out| out.push_str(word));
                rest = after.trim_ascii_start();
            }
        }
        self.close('}');
    }
}

/// `[%clk 0:05:00]`, which is all that most comments hold.
#[inline(always)]
fn is_lone_command(text: &str) -> bool {
    let inner =
        text.strip_prefix("[%").and_then(|rest| rest.strip_suffix(']')).filter(|_| text.len() <= LONGEST_COMMAND);
    inner.is_some_and(|inner| is_printable_without(inner, *b"{}") && is_printable_without(inner, *b"]]"))
}

#[cfg(test)]
mod tests {
    use super::Page;

    fn comment(text: &str, width: usize) -> String {
        let mut out = String::new();
        Page::new(&mut out, width).comment(text);
        out
    }

    #[test]
    fn a_command_stays_whole_and_no_line_starts_with_a_percent_sign() {
        assert_eq!(comment("good [%clk 0:05:00]", 16), "{good\n[%clk 0:05:00]}");
        assert!(!comment("about 50 % of all", 9).contains("\n%"));
    }

    #[test]
    fn braces_inside_become_parentheses() {
        assert_eq!(comment(" a {b} ", 0), "{a (b)}");
    }

    #[test]
    fn a_lone_command_is_laid_out_as_any_comment() {
        for (text, width) in ["[%clk 0:05:00]", "[%a b] [%c d]", "[%a {b}]"]
            .into_iter()
            .flat_map(|text| (1..24).map(move |width| (text, width)))
        {
            let [quick, slow] = [true, false].map(|is_quick| {
                let write = |page: &mut Page, text| if is_quick { page.comment(text) } else { page.prose(text) };
                let mut out = String::new();
                let mut page = Page::new(&mut out, width);
                page.word(|out| out.push_str("1. e4"));
                page.open('(');
                write(&mut page, text);
                write(&mut page, text);
                page.close(')');
                out
            });
            assert_eq!(quick, slow);
        }
    }
}
