//! Any text is refused, or is an expression that can be evaluated.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| {
    pgn_arbiter::fuzzing::evaluate(input);
});
