//! Any bytes are read as an archive of ChessBase, or refused.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| pgn_arbiter::fuzzing::read_cbv(input));
