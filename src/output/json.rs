//! JSON that is safe on a terminal too: it escapes every control character, not only those that JSON requires.

use std::fmt::Write;

use crate::text::{is_unsafe, needs_no_escape};

fn push_escaped(json: &str, out: &mut String) {
    for c in json.chars() {
        if c != '\n' && is_unsafe(c) {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
}

pub(crate) fn string(text: &str, out: &mut String) {
    if needs_no_escape(text) {
        out.extend(["\"", text, "\""]);
    } else {
        push_escaped(&serde_json::Value::from(text).to_string(), out);
    }
}

/// A value on one line, with its line end.
pub(crate) fn line(value: &serde_json::Value) -> String {
    let mut out = String::new();
    push_escaped(&format!("{value}\n"), &mut out);
    out
}

pub(crate) fn indented(value: &serde_json::Value) -> String {
    let mut out = String::new();
    push_escaped(&format!("{value:#}\n"), &mut out);
    out
}
