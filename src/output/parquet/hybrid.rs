//! Parquet's hybrid of runs and packed bits, in which it keeps nulls and the indices into a dictionary.

fn push_header(mut header: usize, out: &mut Vec<u8>) {
    while header >= 0x80 {
        out.push(header as u8 | 0x80);
        header >>= 7;
    }
    out.push(header as u8);
}

/// Appends numbers of `width` bits as one run.
pub(super) fn encode(numbers: &[u16], width: u32, out: &mut Vec<u8>) {
    let Some(&first) = numbers.first() else { return };
    if numbers.iter().fold(0, |differences, number| differences | (number ^ first)) == 0 {
        push_header(2 * numbers.len(), out);
        out.extend_from_slice(&first.to_le_bytes()[..width.div_ceil(8) as usize]);
    } else {
        push_header(2 * numbers.len().div_ceil(8) + 1, out);
        pack(numbers, width, out);
    }
}

/// Appends numbers of `width` bits, filled up with zeros to a multiple of eight.
pub(super) fn pack(numbers: &[u16], width: u32, out: &mut Vec<u8>) {
    let (groups, rest) = numbers.as_chunks::<8>();
    let last = (!rest.is_empty()).then(|| std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0)));
    let half = |half: &[u16]| u128::from(half.iter().rev().fold(0, |bits, &number| bits << width | u64::from(number)));
    for group in groups.iter().chain(&last) {
        let length = out.len() + width as usize;
        out.extend_from_slice(&(half(&group[..4]) | half(&group[4..]) << (4 * width)).to_le_bytes());
        out.truncate(length);
    }
}

#[cfg(test)]
mod tests {
    fn encode(numbers: &[u16], width: u32) -> Vec<u8> {
        let mut out = Vec::new();
        super::encode(numbers, width, &mut out);
        out
    }

    #[test]
    fn numbers_are_packed_from_the_lowest_bit() {
        assert_eq!(encode(&[0, 1, 2, 3, 4, 5, 6, 7, 1], 3), [5, 0b1000_1000, 0b1100_0110, 0b1111_1010, 1, 0, 0]);
    }

    #[test]
    fn equal_numbers_are_counted() {
        assert_eq!(encode(&[258; 100], 9), [200, 1, 2, 1]);
    }
}
