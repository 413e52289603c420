//! Numbers that are read or written a million times a second.

/// Most numbers in games are short, and for those a copy from a buffer would cost more than the digits.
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

/// A number of one to four plain digits, as most are. Its caller has a slower way for any other.
#[inline(always)]
pub(crate) fn short_number(digits: &[u8]) -> Option<u32> {
    let is_plain = (1..=4).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    is_plain.then(|| digits.iter().fold(0, |number, digit| 10 * number + u32::from(digit - b'0')))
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

    #[test]
    fn a_short_number_has_one_to_four_digits_and_nothing_else() {
        let numbers =
            ["0", "17", "2850", "", "10000", "+1", "1 ", "15?"].map(|text| super::short_number(text.as_bytes()));
        assert_eq!(numbers, [Some(0), Some(17), Some(2850), None, None, None, None, None]);
    }
}
