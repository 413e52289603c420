//! Any bytes are read as the files of a Scid database, or refused.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| pgn_arbiter::fuzzing::read_scid(input));
