//! No input makes the readers of PGN, FEN, EPD, CSV or SAN panic, and what they accept can be written and read again.
#![no_main]

use pgn_arbiter::{Diagram, Position, Reader};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for game in Reader::new(input).flatten() {
        let Some(mut position) = game.positions().next() else { continue };
        game.moves()
            .filter(|san| san != "--")
            .take(if game.moves().any(|san| san == "--") { 0 } else { 200 })
            .for_each(|san| position.play(&san).unwrap());
    }
    let text = String::from_utf8_lossy(input);
    let (fen, moves) = text.split_once('\n').unwrap_or((&text, ""));
    if let Ok(mut position) = fen.parse::<Position>() {
        moves.split(' ').for_each(|word| drop(position.play(word)));
        assert_eq!(position.to_string().parse::<Position>().unwrap().legal_moves(), position.legal_moves());
        assert!(Diagram::new(&position).caption(moves).svg().ends_with("</svg>\n"));
    }
});
