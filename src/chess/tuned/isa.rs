//! The choice of instruction set.

use super::kernel::Kernel;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::chess::rules::Position;

/// An instruction set that this machine can run.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Isa {
    /// No tuned path at all.
    Plain,
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
}

/// Evaluates an expression with the [`Kernel`] of an instruction set.
macro_rules! with_kernel {
    ($isa:expr, |$cpu:ident| $body:expr) => {
        match ($isa, $crate::chess::tuned::portable::Portable) {
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx2($cpu), _) => $body,
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx512($cpu), _) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            (Isa::Neon, _) => {
                let $cpu = $crate::chess::tuned::neon::Neon;
                $body
            }
            (Isa::Plain | Isa::Portable, $cpu) => $body,
        }
    };
}
pub(super) use with_kernel;

impl Isa {
    /// The instruction sets of this CPU, from the narrowest to the widest.
    pub fn available() -> Vec<Self> {
        let sets = [
            Some(Self::Plain),
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Some(Self::Neon),
        ];
        sets.into_iter().flatten().collect()
    }

    pub fn best() -> Self {
        Self::available().into_iter().rfind(|isa| !isa.slows_the_clock()).unwrap_or(Self::Portable)
    }

    /// Xeons before Ice Lake lose more by their lower clock under AVX-512 than its width gains. They are the ones
    /// without VBMI2.
    fn slows_the_clock(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => !is_x86_feature_detected!("avx512vbmi2"),
            _ => false,
        }
    }

    /// Calls a function, into which the bit instructions that come with this set are compiled if it is inlined.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        with_kernel!(self, |cpu| cpu.run(work))
    }

    /// Perft, compiled with the bit instructions that come with this set.
    pub fn perft(self, position: &Position, depth: u32) -> u64 {
        fn count(cpu: impl Kernel, position: &Position, depth: u32) -> u64 {
            cpu.run(
                #[inline(always)]
                || position.perft_with(depth, |next, depth| count(cpu, next, depth)),
            )
        }
        with_kernel!(self, |cpu| count(cpu, position, depth))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => "neon",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::chess::tuned::kernel::{Block, ByteSet, Lane, Numbers, PART};

    const SET: ByteSet = ByteSet::of(b" \x01");

    type Operation<Vector> = fn(Vector) -> Vector;

    /// What each operation gives for each of the numbers.
    fn number_results<K: Kernel>(cpu: K, numbers: &[u64]) -> Vec<Vec<u64>> {
        let operations: [Operation<K::Numbers>; _] = [
            |numbers| numbers << 7 ^ numbers >> 33,
            |numbers| numbers.times(0x9E37_79B9) - !numbers,
            |numbers| (numbers & 3).is_zero() + (numbers | 5),
            |numbers| (numbers & 0xA1A1_A1A1_A1A1_A1A1).bytes_among(SET),
        ];
        let results = operations.map(|operation| {
            let mut results = numbers.to_vec();
            for numbers in results.chunks_mut(K::Numbers::WIDTH) {
                operation(K::Numbers::load(cpu, numbers)).store(numbers);
            }
            results
        });
        results.into()
    }

    /// The results of the operations of the lanes, with the top bits of each result.
    fn lane_results<L: Lane>(any: L, bytes: &[u8; 64]) -> Vec<([u8; PART], u16)> {
        let operations: [Operation<L>; _] = [
            |lane| lane << 1 ^ lane << 3 ^ lane >> 1 ^ lane >> 6,
            |lane| lane + (lane << 2) - (!lane >> 1 | 0x90),
            |lane| lane.has(0x41).pick(lane, (lane & 0xFE).shifted_in(lane.is(1))),
            |lane| lane.has_bit(0) & 1 | lane.has_bit(3) & 2 | lane.has_bit(7) & 4,
            |lane| (lane >> 4).look_up(*b"0123456789abcdef"),
            |lane| lane.interleaved(!lane)[0] + (lane.interleaved(!lane)[1] >> 1),
        ];
        let mut results = Vec::new();
        for operation in operations {
            for parts in bytes.as_chunks().0.chunks(L::WIDTH / PART) {
                let result = operation(any.joined(|part| parts[part]));
                let tops = result.has(0x80).bits();
                results.extend((0..parts.len()).map(|part| (result.part(part), (tops >> (PART * part)) as u16)));
            }
        }
        results
    }

    fn masks<K: Kernel>(cpu: K, bytes: &[u8; 64]) -> [u64; 3] {
        let block = K::Block::load(cpu, bytes);
        [block.equal(bytes[7]), block.at_least(bytes[9]).equal(bytes[9]), K::Block::prefix_xor(cpu, block.among(SET))]
    }

    #[test]
    fn every_kernel_computes_what_the_portable_one_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for isa in Isa::available() {
            for _ in 0..200 {
                let numbers: [u64; 8] = std::array::from_fn(|_| random.u64(..));
                let bytes = std::array::from_fn(|_| random.u8(..) & 0xE1);
                let results = |isa: Isa| {
                    with_kernel!(isa, |cpu| (
                        number_results(cpu, &numbers),
                        lane_results(cpu.lane(), &bytes),
                        masks(cpu, &bytes)
                    ))
                };
                assert_eq!(results(isa), results(Isa::Portable), "{isa:?}");
            }
        }
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn avx512_is_chosen_only_with_vbmi2() {
        let wide = x86::Avx512::detect().filter(|_| is_x86_feature_detected!("avx512vbmi2")).map(Isa::Avx512);
        let narrow = x86::Avx2::detect().map_or(Isa::Portable, Isa::Avx2);
        assert_eq!(Isa::best(), wide.unwrap_or(narrow));
    }
}
