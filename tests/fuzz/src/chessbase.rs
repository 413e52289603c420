//! Any bytes are read as the files of a ChessBase database, or refused.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| pgn_arbiter::fuzzing::read_chessbase(input));
