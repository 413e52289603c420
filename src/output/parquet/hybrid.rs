//! Parquet's hybrid of runs and packed bits, in which it keeps nulls and the indices into a dictionary.

fn push_header(mut header: usize, out: &mut Vec<u8>) {
    while header >= 0x80 {
        out.push(header as u8 | 0x80);
        header >>= 7;
    }
    out.push(header as u8);
}

/// Appends a run of one number of `width` bits.
pub(super) fn repeat(number: u16, times: usize, width: u32, out: &mut Vec<u8>) {
    push_header(2 * times, out);
    out.extend_from_slice(&number.to_le_bytes()[..width.div_ceil(8) as usize]);
}

/// Appends numbers of `width` bits as one run.
pub(super) fn encode(numbers: &[u16], width: u32, out: &mut Vec<u8>) {
    let Some(&first) = numbers.first() else { return };
    let is_same = |some: &[u16]| some.iter().fold(0, |differences, number| differences | (number ^ first)) == 0;
    if numbers.chunks(256).all(is_same) {
        repeat(first, numbers.len(), width, out);
    } else {
        push_header(2 * numbers.len().div_ceil(8) + 1, out);
        pack(numbers, width, out);
    }
}

/// Appends numbers of `width` bits, filled up with zeros to a multiple of eight.
pub(super) fn pack(numbers: &[u16], width: u32, out: &mut Vec<u8>) {
    /// A loop for each width has no shifts by a variable.
    macro_rules! by_width { ($($width:literal)*) => { [$(pack_as::<$width>),*] }; }
    by_width!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)[width as usize - 1](numbers, out);
}

fn pack_as<const WIDTH: usize>(numbers: &[u16], out: &mut Vec<u8>) {
    let (groups, rest) = numbers.as_chunks::<8>();
    let start = out.len();
    out.resize(start + groups.len() * WIDTH, 0);
    for (bytes, group) in out[start..].as_chunks_mut::<WIDTH>().0.iter_mut().zip(groups) {
        *bytes = packed(group);
    }
    if !rest.is_empty() {
        out.extend(packed::<WIDTH>(&std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0))));
    }
}

#[inline(always)]
fn packed<const WIDTH: usize>(group: &[u16; 8]) -> [u8; WIDTH] {
    let half = |half: &[u16]| u128::from(half.iter().rev().fold(0, |bits, &number| bits << WIDTH | u64::from(number)));
    let bytes = (half(&group[..4]) | half(&group[4..]) << (4 * WIDTH)).to_le_bytes();
    std::array::from_fn(|index| bytes[index])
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

    #[test]
    fn every_width_keeps_every_bit() {
        let mut rng = fastrand::Rng::with_seed(1);
        for width in 1..=16 {
            let numbers: Vec<u16> = (0..21).map(|_| rng.u16(..) >> (16 - width)).collect();
            let mut out = Vec::new();
            super::pack(&numbers, width as u32, &mut out);
            let bit = |at: usize| u16::from(out[at / 8] >> (at % 8) & 1);
            let number = |place: usize| (0..width).map(|at| bit(place * width + at) << at).sum::<u16>();
            assert_eq!(((0..21).map(number).collect::<Vec<_>>(), out.len()), (numbers, 3 * width));
        }
    }
}
