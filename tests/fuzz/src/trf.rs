//! Any text is refused, or is a tournament report that can be ranked and written.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| {
    pgn_arbiter::fuzzing::read_trf(input);
});
