//! Breaking movetext into lines.

use std::borrow::Cow;

use crate::text::is_unsafe;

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

    /// A bracket, which the next word follows without a space.
    pub fn open(&mut self, bracket: char) {
        self.word(|out| out.push(bracket));
        self.glue = true;
    }

    pub fn close(&mut self, bracket: char) {
        self.glue = true;
        self.word(|out| out.push(bracket));
    }

    #[inline]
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
        if self.out[self.line_start..].chars().nth(self.width).is_none() {
            return;
        }
        // A line that starts with `%` would be skipped by readers.
        if self.chunk > self.line_start && !self.out[self.chunk..].starts_with(" %") {
            self.out.replace_range(self.chunk..=self.chunk, "\n");
            self.line_start = self.chunk + 1;
        } else if glued && self.out.ends_with([')', '(']) {
            self.line_start = self.out.len();
            self.out.insert(self.line_start - 1, '\n');
        }
    }

    /// A comment's own line breaks are kept. Braces inside it become parentheses, since no reader could tell its end.
    pub fn comment(&mut self, text: &str) {
        let odd = |c: char| c == '{' || c == '}' || is_unsafe(c) && c != '\n';
        let mut text = Cow::Borrowed(text.trim_ascii());
        if text.contains(odd) {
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
                let command =
                    rest.starts_with("[%").then(|| rest.find(']')).flatten().filter(|&end| end < 40).unwrap_or(0);
                let (word, after) = rest.split_at(rest[command..].find(' ').map_or(rest.len(), |end| command + end));
                self.word(|out| out.push_str(word));
                rest = after.trim_ascii_start();
            }
        }
        self.close('}');
    }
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
}
