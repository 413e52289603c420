//! Numbers that are written a million times a second.

/// Appends a number. Most are short, and writing their digits directly saves 3.5% of the instructions of `moves`.
#[inline(always)]
pub(crate) fn push_integer(number: i64, out: &mut String) {
    if !(0..1000).contains(&number) {
        return out.push_str(itoa::Buffer::new().format(number));
    }
    let digit = |value: i64| char::from(b'0' | (value % 10) as u8 & 15);
    if number >= 100 {
        out.push(digit(number / 100));
    }
    if number >= 10 {
        out.push(digit(number / 10));
    }
    out.push(digit(number));
}

#[cfg(test)]
mod tests {
    #[test]
    fn integers_are_written_as_by_display() {
        for number in -12..1200 {
            let mut text = String::new();
            super::push_integer(number, &mut text);
            assert_eq!(text, number.to_string());
        }
    }
}
