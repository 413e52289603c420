//! Appending where a branch would often be mispredicted.

/// Appends an ASCII character, and takes it back unless it is wanted.
#[inline(always)]
pub(crate) fn push_if(is_wanted: bool, ascii: u8, out: &mut String) {
    let length = out.len() + usize::from(is_wanted);
    out.push(char::from(ascii & 0x7F));
    // With a character to spare, there is always one to cut.
    out.push(' ');
    out.truncate(length);
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_is_wanted_stays() {
        let mut text = String::from("♘");
        super::push_if(false, b'b', &mut text);
        super::push_if(true, b'x', &mut text);
        assert_eq!(text, "♘x");
    }
}
