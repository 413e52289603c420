//! JSON that is safe on a terminal too: it escapes every control character, not only those that JSON requires.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};

use super::is_unsafe;

/// Lays JSON out as the formatter in it does.
struct Safe<F>(F);

macro_rules! delegate {
    ($($method:ident($($argument:ident)?))*) => {$(
        fn $method<W: Write + ?Sized>(&mut self, out: &mut W $(, $argument: bool)?) -> io::Result<()> {
            self.0.$method(out $(, $argument)?)
        }
    )*};
}

impl<F: Formatter> Formatter for Safe<F> {
    delegate! {
        begin_array() end_array() begin_array_value(first) end_array_value()
        begin_object() end_object() begin_object_key(first) begin_object_value() end_object_value()
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7F) {
            return out.write_all(text.as_bytes());
        }
        for c in text.chars() {
            if is_unsafe(c) { write!(out, "\\u{:04x}", u32::from(c))? } else { write!(out, "{c}")? }
        }
        Ok(())
    }
}

/// A value on one line, without a line end.
pub(crate) fn write(value: &(impl Serialize + ?Sized), out: impl Write) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Safe(CompactFormatter)))?)
}

pub(crate) fn line(value: &impl Serialize) -> io::Result<String> {
    let mut line = Vec::new();
    write_line(value, &mut line)?;
    String::from_utf8(line).map_err(io::Error::other)
}

pub(crate) fn write_line(value: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    write(value, &mut out)?;
    out.write_all(b"\n")
}

pub(crate) fn write_indented(value: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut out, Safe(PrettyFormatter::new())))?;
    out.write_all(b"\n")
}

/// Writes one value piece by piece, for trees so deep that serde's recursion would overflow the stack.
pub(crate) struct Stream<W> {
    out: W,
    /// The arrays and objects that have been begun.
    open: Vec<Container>,
    is_first: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    Array,
    Object,
}

impl<W: Write> Stream<W> {
    pub fn new(out: W) -> Self {
        Self { out, open: Vec::new(), is_first: true }
    }

    fn begin_value(&mut self) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.is_first);
        match self.open.last() {
            Some(Container::Array) => CompactFormatter.begin_array_value(&mut self.out, is_first),
            Some(Container::Object) => CompactFormatter.begin_object_value(&mut self.out),
            None => Ok(()),
        }
    }

    fn begin(&mut self, container: Container) -> io::Result<()> {
        self.begin_value()?;
        self.open.push(container);
        self.is_first = true;
        match container {
            Container::Array => CompactFormatter.begin_array(&mut self.out),
            Container::Object => CompactFormatter.begin_object(&mut self.out),
        }
    }

    pub fn array(&mut self) -> io::Result<()> {
        self.begin(Container::Array)
    }

    pub fn object(&mut self) -> io::Result<()> {
        self.begin(Container::Object)
    }

    pub fn key(&mut self, name: &str) -> io::Result<()> {
        CompactFormatter.begin_object_key(&mut self.out, self.is_first)?;
        write(name, &mut self.out)
    }

    pub fn field(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
        self.key(name)?;
        self.begin_value()?;
        write(value, &mut self.out)
    }

    /// The arrays and objects that are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Ends arrays and objects until so many are left open.
    pub fn end_to(&mut self, depth: usize) -> io::Result<()> {
        while self.open.len() > depth {
            self.is_first = false;
            match self.open.pop() {
                Some(Container::Array) => CompactFormatter.end_array(&mut self.out)?,
                _ => CompactFormatter.end_object(&mut self.out)?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn characters_that_a_terminal_would_act_on_are_escaped() {
        let mut out = Vec::new();
        super::write(&["é\u{9B}\u{202E}\x1b\x7f"], &mut out).unwrap();
        assert_eq!(str::from_utf8(&out).unwrap(), r#"["é\u009b\u202e\u001b\u007f"]"#);
    }
}
