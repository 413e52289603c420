//! Any bytes are read as Parquet or refused.
#![no_main]

libfuzzer_sys::fuzz_target!(init: pgn_arbiter::fuzzing::start(), |input: &[u8]| {
    pgn_arbiter::fuzzing::read_parquet(input);
});
