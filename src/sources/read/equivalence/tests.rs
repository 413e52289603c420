use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fastrand::Rng;

use super::games::{
    FIGURINES, RandomGame, lettered, scramble, scramble_row, with_finding, with_more_tags, without_tags,
};
use super::{agreed, assert_all_paths_agree, read};
use crate::chess::game::{Code, Needs, Severity, Verdict};
use crate::chess::notation::{Language, Notation, write};
use crate::chess::pgn::Ruleset;
use crate::chess::replay::Options;
use crate::chess::replay::ending::early_end;
use crate::chess::rules::{Move, Position, Role, Square, Variant, attacks};
use crate::chess::tuned::Isa;
use crate::sources::read::BLOCK;

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn fixtures() -> Vec<Vec<u8>> {
    let paths = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"));
    let is_text = |path: &&PathBuf| {
        path.extension().is_some_and(|it| ["pgn", "fen", "csv", "epd"].iter().any(|known| it == *known))
    };
    paths.iter().filter(is_text).map(|path| std::fs::read(path).unwrap()).collect()
}

fn rounds(usual: u64, thorough: u64) -> std::ops::Range<u64> {
    0..if std::env::var_os("ARBITER_THOROUGH").is_some() { thorough } else { usual }
}

/// At most so many legal moves, and the position after them.
fn random_moves(variant: Variant, most: usize, rng: &mut Rng) -> (Position, Vec<Move>) {
    let (mut position, mut moves) = (variant.start(), Vec::new());
    while let Some(played) = rng.choice(position.legal_moves()).filter(|_| moves.len() < most) {
        position.play(played);
        moves.push(played);
    }
    (position, moves)
}

#[test]
fn games_of_each_variant_read_the_same_on_every_path() {
    for variant in Variant::ALL {
        let (mut rng, mut text) = (Rng::with_seed(variant as u64), String::new());
        for _ in rounds(20, 300) {
            let (_, moves) = random_moves(variant, 150, &mut rng);
            let last_word = ["*", "*", "1-0", "0-1", "1/2-1/2", "a3 *", "N@e4 *"][rng.usize(..7)];
            text +=
                &format!("[Variant \"{}\"]\n\n{} {last_word}\n\n", variant.tag(), write::line(&variant.start(), moves));
        }
        let games = agreed(text.as_bytes(), Options::default(), 3_000);
        assert!(games.iter().filter(|game| game.variant() == variant).count() > games.len() / 2);
    }
}

#[test]
fn fixtures_read_the_same_wherever_a_block_ends() {
    let inputs = fixtures();
    for block in [7, 100, 4096] {
        let games: usize = inputs.iter().map(|input| assert_all_paths_agree(input, block)).sum();
        assert!(games > inputs.len(), "{games} games");
    }
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn the_corpus_reads_the_same_on_every_path() {
    let corpus = std::env::var_os("ARBITER_CORPUS").unwrap();
    let paths = files(Path::new(&corpus));
    assert!(!paths.is_empty());
    for path in paths {
        let games = assert_all_paths_agree(&std::fs::read(&path).unwrap(), 20_011);
        assert!(games > 0 || path.extension().is_none_or(|extension| extension != "pgn"), "{}", path.display());
    }
}

#[test]
fn scrambled_fixtures_read_the_same_on_every_path() {
    let inputs = fixtures();
    for seed in rounds(40, 600) {
        let mut rng = Rng::with_seed(seed);
        let mut piece = || {
            let mut text = inputs[rng.usize(..inputs.len())].clone();
            scramble(&mut text, &mut rng);
            text
        };
        let input: Vec<u8> = (0..60).flat_map(|_| piece()).collect();
        assert!(assert_all_paths_agree(&input, 500 + 37 * seed as usize) > 0, "seed {seed}");
    }
}

#[test]
fn mutated_games_get_the_same_verdicts_on_every_path() {
    let half = |half: u64| compare_mutated(rounds(10, 250).map(|round| 2 * round + half));
    let (even, odd) = std::thread::scope(|scope| {
        let even = scope.spawn(|| half(0));
        let odd = half(1);
        (even.join().unwrap(), odd)
    });
    let codes = &even | &odd;
    let unmet: Vec<_> = Code::ALL.iter().filter(|code| code.is_bad_move() && !codes.contains(code)).collect();
    assert!(unmet.is_empty(), "no game raised {unmet:?}");
}

/// A thousand games for each seed. Returns the codes that they raised.
fn compare_mutated(seeds: impl Iterator<Item = u64>) -> BTreeSet<Code> {
    let mut codes = BTreeSet::new();
    for seed in seeds {
        let (mut rng, mut input) = (Rng::with_seed(seed), Vec::new());
        for _ in 0..40 {
            let game = RandomGame::new(&mut rng);
            let formatted = game.formatted();
            for _ in 0..25 {
                input.extend(game.mutated(&formatted, &mut rng));
            }
        }
        for variant in Variant::ALL.into_iter().cycle().take(20 * Variant::ALL.len()) {
            input.extend(with_a_guess(variant, &mut rng).bytes());
        }
        let options = Options { main_line: seed % 7 == 6, ..Options::default() };
        codes
            .extend(agreed(&input, options, 60_000).iter().flat_map(|seen| &seen.findings).map(|finding| finding.code));
    }
    codes
}

/// A random game of a variant, and then a drop or a piece's move that takes no heed of the variant's rules.
fn with_a_guess(variant: Variant, rng: &mut Rng) -> String {
    let (position, moves) = random_moves(variant, rng.usize(..80), rng);
    let steps = position.side(position.turn).into_iter().flat_map(|from| {
        let role = position.role_at(from).unwrap();
        let targets = attacks::of(role, position.turn, from, position.occupied()) & !position.side(position.turn);
        targets.into_iter().map(move |to| format!("{from}{to}"))
    });
    let step = rng.choice(Vec::from_iter(steps)).filter(|_| variant != Variant::Crazyhouse);
    let guess = step.unwrap_or_else(|| format!("P@{}", Square::new(rng.u32(..64))));
    format!("\n[Variant \"{}\"]\n\n{} {guess} *\n\n", variant.tag(), write::line(&variant.start(), moves))
}

#[test]
fn every_illegal_move_is_caught_in_every_lane() {
    let long = "[Event \"?\"]\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 *\n";
    for code in Code::ALL.iter().filter(|code| code.is_bad_move()) {
        for lane in 0..32 {
            // Games take their lanes from the longest to the shortest.
            let input = format!(
                "{}[Event \"?\"]\n{}\n{}",
                long.repeat(lane),
                code.entry().example,
                "[Event \"?\"]\n*\n".repeat(32 - lane)
            );
            assert_eq!(agreed(input.as_bytes(), Options::default(), BLOCK)[lane].findings[0].code, *code);
        }
    }
}

/// The codes of the first game's findings, on which all paths agree.
fn codes_of(input: &str) -> Vec<Code> {
    agreed(input.as_bytes(), Options::default(), BLOCK)[0].findings.iter().map(|finding| finding.code).collect()
}

#[test]
fn play_after_the_last_capture_is_noticed_on_every_path() {
    for fen in ["8/8/4k3/8/8/3p4/3K4/8 w - - 0 1", "8/8/4k3/8/8/3n4/3K4/7B w - - 0 1"] {
        for (more, codes) in [("", &[][..]), ("Kf6", &[Code::PlayAfterEnd])] {
            let input = format!("[FEN \"{fen}\"]\n1. Kxd3 {more} 1/2-1/2\n");
            assert_eq!(codes_of(&input), codes, "{input}");
        }
    }
}

#[test]
fn pinned_rivals_neither_move_nor_need_a_hint_on_any_path() {
    for (placement, written, formatted) in [
        ("4r2k/8/8/8/8/8/2N1N3/4K3", "Nd4", Some("Nd4")),
        ("4r2k/8/8/8/8/8/2N1N3/4K3", "Ned4", None),
        ("4r2k/8/8/1N6/8/8/2N1N3/4K3", "Nd4", None),
        ("4r2k/8/8/1N6/8/8/2N1N3/4K3", "Nc2d4", Some("Ncd4")),
        ("4r2k/8/8/8/8/8/4N3/rN2K2N", "Ng3", Some("Ng3")),
        ("4r2k/8/8/3N4/8/8/4N3/rN2K3", "Nc3", Some("Nc3")),
        ("4r2k/8/8/8/8/8/2R1R3/4K3", "Rcd2", Some("Rd2")),
    ] {
        let input = format!("[FEN \"{placement} w - - 0 1\"]\n\n1. {written} *\n");
        let games = agreed(input.as_bytes(), Options::default(), BLOCK);
        assert_eq!(
            games[0].line.first().map(|&ply| Notation::STANDARD.format_ply(ply)).as_deref(),
            formatted,
            "{input}"
        );
    }
}

#[test]
fn a_false_mate_is_noticed_at_any_ply_on_every_path() {
    for (moves, codes) in [
        ("e4 f6 Qh5# g6 *", &[Code::FalseMate][..]),
        ("e4 f6 Qh5# *", &[Code::FalseMate]),
        ("e4 f6 Qh5# (d4) *", &[Code::FalseMate]),
        ("e4 f6 d4# *", &[Code::FalseMate]),
        ("e4 f6 d4 g5 Qh5# 1-0", &[]),
    ] {
        let input = format!("[Event \"?\"]\n\n{moves}\n");
        assert_eq!(codes_of(&input), codes, "{input}");
    }
}

#[test]
fn play_after_a_fivefold_repetition_is_noticed_on_every_path() {
    let (there_and_back, rooks) = ("Nf3 Nf6 Ng1 Ng8 ", "Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Ng1 Ng8 ");
    for (date, moves, plays_on) in [
        ("2020", there_and_back.repeat(4) + "e4", true),
        ("2020", format!("e4 (d4) e5 {} d4", there_and_back.repeat(4)), true),
        ("2020", format!("Nc3 Nc6 {} e4 e5 d4", there_and_back.repeat(4)), true),
        ("2020", there_and_back.repeat(4), false),
        ("2020", there_and_back.repeat(3) + "Nf3 Nf6 Ng1 Nc6 e4", false),
        // The pieces stand alike five times, but the first time with other castling rights.
        ("2020", rooks.to_owned() + &there_and_back.repeat(3) + "e4", false),
        ("2010", there_and_back.repeat(4) + "e4", false),
    ] {
        let input = format!("[Date \"{date}.01.01\"]\n\n{moves} 1/2-1/2\n");
        assert_eq!(codes_of(&input), Vec::from_iter(plays_on.then_some(Code::PlayAfterEnd)), "{input}");
    }
}

/// Holds all paths equal on some seeded games that a function has changed, and counts those that took the plain path
/// and those with findings.
fn plain_and_reviewed(change: impl Fn(String, &mut Rng) -> String) -> (u64, usize) {
    let mut rng = Rng::with_seed(1);
    let mut input: String = (0..500).map(|_| change(RandomGame::new(&mut rng).sound(&mut rng), &mut rng)).collect();
    input += "[Event \"?\"]\r\n\r\n1.e4 e5 (1...c5 $1 {sharp} 2.Nf3\r\n(2.c3!? d5)) 2.Nf3 1-0\r\n";
    let games = agreed(input.as_bytes(), Options::default(), 5_000);
    // Only the plain path looks at the date, and so knows that an old game may go on after a fivefold repetition.
    let overruns = games.iter().filter(|game| early_end(&game.start, &game.line, &game.last, None).is_some()).count();
    let plain = |isa| read(input.as_bytes(), isa, Options::default(), Needs::MOVETEXT, 5_000).1;
    let most = Isa::available().into_iter().skip(1).map(plain).max().unwrap();
    (most - overruns as u64, games.iter().filter(|game| !game.findings.is_empty()).count())
}

#[test]
fn sound_games_in_the_usual_styles_stay_on_the_tuned_path() {
    assert_eq!(plain_and_reviewed(|game, _| game).0, 0);
}

#[test]
fn games_with_a_finding_stay_on_the_tuned_path() {
    let (plain, reviewed) = plain_and_reviewed(|game, rng| with_finding(&game, rng));
    assert!(plain == 0 && reviewed > 100, "{plain} plain, {reviewed} reviewed");
    assert_eq!(plain_and_reviewed(|game, _| game.replace(" *", "")), (0, 500));
}

#[test]
fn annotated_games_read_the_same_on_every_path() {
    for seed in rounds(3, 60) {
        let mut rng = Rng::with_seed(seed);
        let input: String = (0..200).map(|_| RandomGame::new(&mut rng).with_variations(&mut rng)).collect();
        agreed(input.as_bytes(), Options { main_line: seed % 3 == 2, ..Options::default() }, 30_000);
    }
}

#[test]
fn move_numbers_in_any_style_read_the_same_on_every_path() {
    for seed in rounds(2, 40) {
        let mut rng = Rng::with_seed(seed);
        let mut game = || {
            let game = RandomGame::new(&mut rng);
            game.later_by(rng.choice([0, 0, 70, 360, 970]).unwrap()).renumbered(&mut rng)
        };
        let input: String = (0..300).map(|_| game()).collect();
        let games = agreed(input.as_bytes(), Options::default(), 30_000);
        assert!(games.iter().flat_map(|game| &game.findings).any(|finding| finding.code == Code::WrongMoveNumber));
    }
}

#[test]
fn tags_of_any_length_and_spacing_read_the_same_on_every_path() {
    for seed in rounds(2, 40) {
        let mut rng = Rng::with_seed(seed);
        let input: String = (0..400).map(|_| with_more_tags("[Event \"?\"]\n\n1. e4 e5 *\n\n", &mut rng)).collect();
        let games = agreed(input.as_bytes(), Options::default(), 9_000);
        assert!(games.iter().flat_map(|game| &game.findings).any(|finding| finding.code == Code::RepeatedTag));
    }
}

#[test]
fn each_example_raises_its_finding_and_its_near_miss_does_not() {
    for &code in Code::ALL.iter().filter(|code| !code.entry().example.is_empty()) {
        let entry = code.entry();
        let options = Options { pedantic: code.severity() == Severity::Form, ..Options::default() };
        let codes = |text: &str| -> Vec<Code> {
            agreed(text.as_bytes(), options, BLOCK)
                .iter()
                .flat_map(|game| &game.findings)
                .map(|finding| finding.code)
                .collect()
        };
        assert!(codes(entry.example).contains(&code), "the example of {}", entry.name);
        let others = codes(entry.near_miss);
        assert!(
            others.iter().all(|&other| other != code && other.severity() == Severity::Form),
            "{}: {others:?}",
            entry.name
        );
    }
}

#[test]
fn games_without_tags_stay_on_the_tuned_path() {
    // A game of less than eight bytes is not worth the tuned path.
    let is_usual = |game: &String| !game.contains("[FEN") && game.trim().len() >= 8;
    assert_eq!(plain_and_reviewed(|game, _| Some(without_tags(game)).filter(is_usual).unwrap_or_default()).0, 0);
}

#[test]
fn a_first_move_number_starts_another_game_without_tags_on_every_path() {
    for (input, games) in
        [("1. e4\n 1. e5 *\n", 2), ("1. e4\r1 e5 *\n", 2), ("1. e4\n01. e5 *\n", 2), ("1. e4\n1... e5 *\n", 1)]
    {
        assert_eq!(agreed(input.as_bytes(), Options::default(), BLOCK).len(), games, "{input}");
    }
}

#[test]
fn figurines_signs_and_long_words_stay_on_the_tuned_path() {
    assert_eq!(plain_and_reviewed(|game, _| lettered(&game, FIGURINES).replace("+ ", "+!?±\t+- ")).0, 0);
}

#[test]
fn question_marks_that_are_signs_stay_on_the_tuned_path() {
    assert_eq!(plain_and_reviewed(|game, _| game.replace("+ ", "+ ? ").replace("O-O ", "O-O ?? ")).0, 0);
}

#[test]
fn question_marks_anywhere_read_the_same_on_every_path() {
    let mut rng = Rng::with_seed(1);
    let mut game = |_| {
        let mut text = String::from("[Event \"?\"]\n\n");
        for word in ["1.", "e4", "1...", "e5", "(", "1.", "c5", "2.", "c3", ")", "2.", "Nf3", "2.", "Nc6", "3.", "Bb5"]
        {
            text += if word.ends_with('.') && rng.u8(..4) == 0 { "" } else { word };
            let odd = ["?", " ? ", " ?? ", " ??? ", "\n?\n", " {a} ? ", " ? {b} ", " ? ? ", " ! ? ", " ?{c}"];
            text += if rng.u8(..8) == 0 { odd[rng.usize(..odd.len())] } else { " " };
        }
        text + " *\n\n"
    };
    let games = agreed(rounds(3_000, 60_000).map(&mut game).collect::<String>().as_bytes(), Options::default(), 9_000);
    let has = |verdict| games.iter().any(|game| game.verdict == verdict);
    assert!(has(Verdict::Valid) && has(Verdict::Invalid));
}

#[test]
fn quotes_in_tags_and_stray_brackets_stay_on_the_tuned_path() {
    let odd = |game: String, rng: &mut Rng| {
        let value = rng.choice([r#"a \"b\""#, r#"a "b""#, r#""a" b"#, r"a\\", r"a\b"]).unwrap();
        format!("[Annotator \"{value}\"]\n{}", game.replace(" *", " ) *"))
    };
    assert_eq!(plain_and_reviewed(odd).0, 0);
}

#[test]
fn tags_with_any_quotes_and_brackets_read_the_same_on_every_path() {
    let mut rng = Rng::with_seed(1);
    let mut game = |_| {
        let value: String = (0..rng.usize(..7))
            .filter_map(|_| rng.choice(["\"", "\\", " ", "a", "]", "\"]", "[", "”", "{", "}"]))
            .collect();
        format!("[Event \"?\"]\n[White \"{value}\"]\n[Black \"{value}\"] \n\n1. e4 *\n\n")
    };
    assert!(
        !agreed(rounds(3_000, 60_000).map(&mut game).collect::<String>().as_bytes(), Options::default(), 9_000)
            .is_empty()
    );
}

#[test]
fn moves_by_their_squares_stay_on_the_tuned_path() {
    let in_uci = |_, rng: &mut Rng| {
        let (_, moves) = random_moves(Variant::Chess, 140, rng);
        let mut position = Position::START;
        let mut text = String::from("[Event \"?\"]\n\n");
        for played in moves {
            text +=
                &rng.choice([Notation::Uci, Notation::Uci960, Notation::STANDARD]).unwrap().format(&position, played);
            text.push(' ');
            position.play(played);
        }
        text + "*\n\n"
    };
    assert_eq!(plain_and_reviewed(in_uci).0, 0);
}

#[test]
fn a_figurine_in_a_line_of_another_code_page_reads_the_same_on_every_path() {
    let input = ["[Event \"?\"]\n\n1. ♘f3 {caf".as_bytes(), b"\xE9} *\n"].concat();
    assert_eq!(agreed(&input, Options::default(), BLOCK)[0].findings[0].code, Code::UnreadableMove);
}

fn in_language(game: &str, language: &Language) -> String {
    let letters = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King].map(|role| {
        let mut letter = String::new();
        language.write(role, &mut letter);
        letter
    });
    lettered(game, letters.each_ref().map(String::as_str))
}

#[test]
fn most_games_in_another_language_stay_on_the_tuned_path() {
    for code in ["de", "fr", "nl", "ru"] {
        let language = Language::named(code).unwrap();
        let (plain, _) = plain_and_reviewed(|game, _| in_language(&game, language));
        assert!(plain < 125, "{plain} games in {code}");
    }
}

#[test]
fn what_an_input_has_taught_changes_no_verdict() {
    let languages: Vec<&Language> = Language::all().collect();
    for seed in rounds(22, 220) {
        let mut rng = Rng::with_seed(seed);
        let mut game = || {
            let game = RandomGame::new(&mut rng);
            let text = match rng.u8(..3) {
                0 => game.with_variations(&mut rng),
                _ => String::from_utf8_lossy(&game.mutated(&game.formatted(), &mut rng)).into(),
            };
            in_language(
                &text,
                languages[if rng.u8(..8) == 0 { rng.usize(..) } else { seed as usize } % languages.len()],
            )
        };
        let input: String = (0..120).map(|_| game()).collect();
        agreed(input.as_bytes(), Options { main_line: seed % 5 == 4, ..Options::default() }, 2_000);
    }
}

#[test]
fn rows_of_positions_read_the_same_on_every_path() {
    for seed in rounds(4, 60) {
        let (mut rng, mut input) = (Rng::with_seed(seed), b"4k3/8/8/8/8/8/8/4K3 w - - 0 1\n".to_vec());
        for _ in 0..200 {
            let mut row = RandomGame::new(&mut rng).last_fen().into_bytes();
            let place = rng.usize(..row.len());
            match rng.u8(..4) {
                0 => scramble_row(&mut row, &mut rng),
                1 => row[place] = rng.choice(*b"KQPqp1wb-").unwrap(),
                _ => {}
            }
            input.extend(row.iter().chain(b"\n"));
        }
        let games = agreed(
            &input,
            Options { rules: Ruleset { is_chess960: seed % 2 == 1, ..Ruleset::default() }, ..Options::default() },
            3_000,
        );
        assert!(games.len() > 180);
    }
}

#[test]
fn rows_of_epd_read_the_same_on_every_path() {
    const OTHERS: [&str; 8] =
        ["", " id \"a; bm e4\";", " c0 \"é\";", " hmvc 7;", " FMVN 9;", " Result 1-0;", " variant atomic;", " ;D1 20"];
    for seed in rounds(4, 60) {
        let (mut rng, mut input) = (Rng::with_seed(seed), b"4k3/8/8/8/8/8/8/4K3 w - - bm Kd1;\n".to_vec());
        for _ in 0..300 {
            let (fen, moves) = RandomGame::new(&mut rng).puzzle(&mut rng);
            let fen = fen.split(' ').take(rng.choice([4, 4, 4, 6, 2]).unwrap()).collect::<Vec<_>>().join(" ");
            let name = rng.choice(["pv", "pv", "pv", "bm", "am", "pm"]).unwrap();
            let other = OTHERS.get(rng.usize(..2 * OTHERS.len())).unwrap_or(&"");
            let mut row = format!("{fen} {name} {moves};{other}").into_bytes();
            if rng.u8(..10) == 0 {
                scramble_row(&mut row, &mut rng);
            }
            input.extend(row.iter().chain(b"\n"));
        }
        let games = agreed(
            &input,
            Options { rules: Ruleset { is_chess960: seed % 2 == 1, ..Ruleset::default() }, ..Options::default() },
            3_000,
        );
        assert!(games.iter().flat_map(|game| &game.findings).any(|finding| finding.code == Code::IllegalOperand));
    }
}

#[test]
fn rows_of_a_table_read_the_same_on_every_path() {
    for seed in rounds(6, 60) {
        let mut rng = Rng::with_seed(seed);
        let (column, cell) = [("Themes", "pin"), ("Variant", "Chess960"), ("fmvn", "7")][seed as usize % 3];
        let line_end = if seed % 2 == 0 { "\n" } else { "\r\n" };
        let mut input =
            format!("Id,FEN,Moves,{column}{line_end}1,4k3/8/8/8/8/8/8/4K3 w,Kd1,{cell}{line_end}").into_bytes();
        for _ in 0..300 {
            let (fen, moves) = RandomGame::new(&mut rng).puzzle(&mut rng);
            let id = ["\"a,\nb\"", "é", "#1", ""].get(rng.usize(..30)).unwrap_or(&"7");
            let mut row = format!("{id},{fen},{moves},{cell}").into_bytes();
            if rng.u8(..10) == 0 {
                scramble_row(&mut row, &mut rng);
            }
            input.extend(row.iter().chain(line_end.as_bytes()));
        }
        let games = agreed(&input, Options::default(), 3_000);
        assert!(games.iter().flat_map(|game| &game.findings).any(|finding| finding.code.is_bad_move()));
    }
}

#[test]
fn every_undamaged_row_stays_off_the_plain_path() {
    let mut rng = Rng::with_seed(3);
    let puzzles: Vec<(String, Vec<String>)> =
        (0..300).map(|_| RandomGame::new(&mut rng).sound_puzzle(&mut rng)).collect();
    let plain_rows = |heading: &str, row: fn(&str, &str) -> String| {
        let rows = puzzles.iter().map(|(fen, moves)| row(fen, &moves.join(" ")) + "\n");
        let input = heading.to_string() + &rows.collect::<String>();
        let (games, plain) = read(input.as_bytes(), Isa::best(), Options::default(), Needs::VERDICT, BLOCK);
        assert!(games.len() == puzzles.len() && games.iter().all(|game| game.findings.is_empty()), "{heading}");
        plain
    };
    assert_eq!(plain_rows("", |fen, _| fen.into()), 0);
    assert_eq!(plain_rows("", |fen, moves| format!("{fen} pv {moves}; id \"a\";")), 0);
    assert_eq!(plain_rows("Id,FEN,Moves,Themes\n", |fen, moves| format!("7,{fen},{moves},pin")), 0);
    // Such a column bears on the verdict, so each row is read with its tags.
    assert_eq!(plain_rows("Id,FEN,Moves,Variant\n", |fen, moves| format!("7,{fen},{moves},Standard")), 300);
}

#[test]
fn a_late_first_number_starts_a_game_also_where_nothing_is_replayed() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6";
    for (between, games) in [("\n\n", 4), (" 1-0 ", 4), (" ", 2)] {
        let input = format!("[Event \"?\"]\n\n{moves}{between}{moves} *\n\n").repeat(2);
        assert_eq!(agreed(input.as_bytes(), Options::default(), BLOCK).len(), games, "{input}");
    }
}

#[test]
fn games_are_the_same_after_a_block_in_which_most_had_a_finding() {
    let game = |plies| format!("[White \"Réti\"]\n[PlyCount \"{plies}\"]\n\n1. Nf3 d5 *\n\n");
    let input = [game(9).repeat(400), (game(2) + &game(9) + &game(2)).repeat(100), game(9).repeat(200)].concat();
    let games = agreed(input.as_bytes(), Options::default(), 6_000);
    assert_eq!(games.iter().filter(|game| !game.findings.is_empty()).count(), 700);
}

#[test]
fn a_recorded_check_needs_no_mark_however_it_is_given() {
    for (fen, played) in [
        ("4k3/8/8/8/8/8/4N3/K3R3 w - - 0 1", "Nc3"),
        ("7k/8/8/8/3N4/8/1B6/K7 w - - 0 1", "Nb5"),
        ("k7/8/8/8/4P3/8/8/K6B w - - 0 1", "e5"),
        ("8/8/8/8/8/8/K7/R2N3k w - - 0 1", "Nc3"),
        ("5k2/8/8/8/8/8/8/4K2R w K - 0 1", "O-O"),
        ("8/8/8/8/8/8/8/R3K2k w Q - 0 1", "O-O-O"),
        ("8/8/8/R2pP2k/8/8/8/K7 w - d6 0 1", "exd6"),
        ("7k/1P6/8/8/8/8/8/K7 w - - 0 1", "b8=R"),
        ("8/1P1k4/8/8/8/8/7P/K7 w - - 0 1", "b8=N"),
    ] {
        let input = format!("[FEN \"{fen}\"]\n\n1. {played} *\n\n");
        assert!(agreed(input.as_bytes(), Options::default(), BLOCK)[0].line[0].gives_check(), "{played} in {fen}");
    }
}
