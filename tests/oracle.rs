//! The rules against an independent engine, and against published counts.

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, GameStatus, Move, Piece};
use pgn_arbiter::{Position, Reader, Verdict};

fn thorough() -> bool {
    std::env::var_os("ARBITER_THOROUGH").is_some()
}

fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

/// The oracle keeps an idle en passant square, and has its own way to name Chess960's castling rights.
fn expected_fen(board: &Board, moves: &[Move]) -> String {
    let classical = cozy_chess::Color::ALL.into_iter().all(|color| {
        let rights = board.castle_rights(color);
        let home = board.king(color).file() == cozy_chess::File::E;
        [(rights.short, cozy_chess::File::H), (rights.long, cozy_chess::File::A)]
            .iter()
            .all(|&(held, usual)| held.is_none_or(|file| home && file == usual))
    });
    let text = if classical { format!("{board}") } else { format!("{board:#}") };
    let mut fields: Vec<&str> = text.split(' ').collect();
    if !moves.iter().any(|legal| legal.to.to_string() == fields[3] && board.piece_on(legal.from) == Some(Piece::Pawn)) {
        fields[3] = "-";
    }
    fields.join(" ")
}

#[test]
fn random_games_agree_on_every_legal_move_san_and_fen() {
    for seed in 0..if thorough() { 10_000 } else { 300 } {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut board = if seed % 4 == 0 {
            Board::double_chess960_startpos(rng.u32(..960), rng.u32(..960))
        } else {
            Board::default()
        };
        let start = format!("{board:#}");
        let (mut position, mut played): (Position, _) = (start.parse().unwrap(), Vec::new());
        loop {
            let moves = legal_moves(&board);
            let mut spelt: Vec<String> =
                moves.iter().map(|&legal| display_san_move(&board, legal).to_string()).collect();
            let choice = rng.choice(moves.iter().copied().zip(spelt.clone()));
            spelt.sort();
            assert_eq!(position.legal_moves(), spelt, "{position}");
            assert_eq!(position.to_string(), expected_fen(&board, &moves));
            assert_eq!(position.is_checkmate(), board.status() == GameStatus::Won);
            // The oracle's halfmove clock stops at 100.
            let Some((legal, san)) = choice.filter(|_| played.len() < 160 && board.halfmove_clock() < 99) else {
                break;
            };
            board.play(legal);
            position.play(&san).unwrap();
            played.push(san);
        }
        let pgn = format!("[FEN \"{start}\"]\n\n{} *\n", played.join(" "));
        let game = Reader::new(pgn.as_bytes()).next().unwrap().unwrap();
        assert_eq!((game.verdict(), game.last_position()), (Verdict::Valid, Some(position)));
        assert_eq!(game.moves().collect::<Vec<_>>(), played);
    }
}

#[test]
fn perft_has_the_well_known_counts() {
    let known = [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326_672),
    ];
    for (fen, depth, count) in known {
        assert_eq!(fen.parse::<Position>().unwrap().perft(depth), count, "{fen}");
    }
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn perft_has_the_counts_of_the_corpus() {
    let corpus = std::env::var("ARBITER_CORPUS").unwrap();
    let (most, mut checked) = (if thorough() { 10_000_000 } else { 100_000 }, 0);
    for name in ["perftsuite.epd", "tricky.perft", "chess960.perft"] {
        let mut position = Position::start();
        for part in
            std::fs::read_to_string(format!("{corpus}/positions/{name}")).unwrap().split(['\n', ';']).map(str::trim)
        {
            match part.strip_prefix("perft ").or(part.strip_prefix('D')).and_then(|rest| rest.split_once(' ')) {
                Some((_, count)) if count.parse::<u64>().unwrap() > most => {}
                Some((depth, count)) => {
                    assert_eq!(
                        position.perft(depth.parse().unwrap()).to_string(),
                        count,
                        "{position} at depth {depth}"
                    );
                    checked += 1;
                }
                None if part.matches('/').count() == 7 && !part.starts_with('#') => {
                    position = Position::from_chess960(part.trim_start_matches("epd ")).unwrap()
                }
                None => {}
            }
        }
    }
    assert!(checked > 3000);
}
