//! The tuned path gives what the plain path gives, on every instruction set and wherever a block ends.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    pgn_arbiter::fuzzing::assert_all_paths_agree(input, 40 + input.len() * 31 % 3001);
});
