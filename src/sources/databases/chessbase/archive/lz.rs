//! A block of literal bytes, runs, and copies of earlier bytes.

/// A copy reaches back at most so far, also into earlier blocks.
pub(super) const REACH: usize = 0xFFF + 3;
/// No sound block is nearly as long as this.
const LONGEST: usize = 1 << 20;

/// Appends a block's bytes to those before it. `None` if it is damaged.
///
/// Tokens come in groups of 16. A word before each group has a bit for each token, which is clear for a literal byte.
pub(super) fn decode(mut rest: &[u8], out: &mut Vec<u8>) -> Option<()> {
    let most = out.len() + LONGEST;
    while let Some((&control, tokens)) = rest.split_first_chunk() {
        rest = tokens;
        let control = u16::from_le_bytes(control);
        for bit in (0..16).rev() {
            let Some(&first) = rest.split_off_first() else { break };
            if control >> bit & 1 == 0 {
                out.push(first);
            } else {
                expand(first, &mut rest, out)?;
            }
        }
        (out.len() <= most).then_some(())?;
    }
    out.extend_from_slice(rest);
    Some(())
}

/// Appends the run or copy that starts with `tag`.
#[inline]
fn expand(tag: u8, rest: &mut &[u8], out: &mut Vec<u8>) -> Option<()> {
    let mut next = || rest.split_off_first().copied();
    let low = usize::from(tag & 15);
    let second = next()?;
    let wide = low + (usize::from(second) << 4);
    match tag >> 4 {
        0 => out.resize(out.len() + low + 3, second),
        1 => out.resize(out.len() + wide + 19, next()?),
        2 => copy(wide + 3, usize::from(next()?) + 16, out)?,
        length => copy(wide + 3, length.into(), out)?,
    }
    Some(())
}

/// Appends bytes from some distance back. A copy that is longer than its distance repeats itself.
#[inline]
fn copy(distance: usize, mut length: usize, out: &mut Vec<u8>) -> Option<()> {
    let start = out.len().checked_sub(distance)?;
    while length > 0 {
        let part = length.min(out.len() - start);
        out.extend_from_within(start..start + part);
        length -= part;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn literals_runs_and_copies_are_expanded() {
        let mut out = b"x".to_vec();
        let block = [0x00, 0b0011_0100, b'a', b'b', 0x50, 0, 0x01, b'-', b'c', 0x10, 0, b'.'];
        assert_eq!(super::decode(&block, &mut out), Some(()));
        assert_eq!(str::from_utf8(&out).unwrap(), format!("xabxabxa----c{}", ".".repeat(19)));
    }

    #[test]
    fn a_copy_from_before_the_start_is_damage() {
        assert_eq!(super::decode(&[0x00, 0x80, 0x50, 0], &mut Vec::new()), None);
    }
}
