//! Numbers and texts in the bytes of a record.

/// A number of up to four bytes, with the highest first.
pub(super) fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// A number of up to four bytes, with the lowest first.
pub(super) fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// The bytes before the first zero, or all of them.
pub(super) fn before_zero(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}

/// Takes a text that ends in a zero from the start of `rest`.
pub(super) fn take_terminated<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let end = memchr::memchr(0, rest)?;
    let text = &rest[..end];
    *rest = &rest[end + 1..];
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_either_order_and_texts_up_to_their_zero() {
        assert_eq!([big_endian(&[1, 2, 3]), little_endian(&[1, 2, 3])], [0x01_0203, 0x03_0201]);
        let mut rest = &b"Tal\0rest"[..];
        assert_eq!((take_terminated(&mut rest), rest), (Some(&b"Tal"[..]), &b"rest"[..]));
        assert_eq!((take_terminated(&mut rest), before_zero(rest)), (None, &b"rest"[..]));
    }
}
