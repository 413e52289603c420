//! No run of `names`, `--rename` and `--unique` loses a game that is distinct from those it keeps.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::support::{Folder, game};

const SPELLINGS: [&[&str]; 3] = [
    &["Tal, Mikhail", "Tal, M.", "Mikhail Tal", "TAL,Mikhail", "Tal"],
    &["Hübner, Robert", "Huebner, Robert", "Hubner,R"],
    &["Korchnoi, Viktor", "Kortschnoj, Viktor", "Korchnoi, V."],
];

const OPENING: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 \
                       10. d4 Nbd7 11. Nbd2 Bb7";
const ENDINGS: [&str; 3] = ["", "12. Bc2 Re8 13. Nf1 Bf8", "12. Bc2 Re8 13. a4 Bf8"];

/// Any one of these tells two games apart.
const PROOFS: [(&str, [&str; 2]); 4] = [
    ("Site", ["https://chess.example/aaaaaaaa", "https://chess.example/bbbbbbbb"]),
    ("UTCTime", ["10:00:00", "15:30:00"]),
    ("WhiteFideId", ["1001", "1002"]),
    ("BlackFideId", ["2001", "2002"]),
];

/// Any two of these do.
const SIGNS: [(&str, [&str; 2]); 3] =
    [("Date", ["1979.04.11", "1979.04.20"]), ("Round", ["1", "7"]), ("Result", ["1-0", "1/2-1/2"])];

type Known = BTreeMap<&'static str, &'static str>;

fn are_distinct(first: &Known, second: &Known) -> bool {
    let differs = |tag: &str| first.get(tag).zip(second.get(tag)).is_some_and(|(first, second)| first != second);
    PROOFS.iter().any(|(tag, _)| differs(tag)) || SIGNS.iter().filter(|(tag, _)| differs(tag)).count() >= 2
}

/// A game of which each fact is known or not by chance.
fn random_game(number: usize, rng: &mut Rng) -> (Known, String) {
    let mut known = Known::new();
    for (facts, chance) in [(&PROOFS[..], 0.25), (&SIGNS[..], 0.7)] {
        for (tag, values) in facts {
            if rng.f32() < chance {
                known.insert(tag, values[rng.usize(..2)]);
            }
        }
    }
    let [white, black] = [0, rng.usize(1..3)].map(|player| rng.choice(SPELLINGS[player]).unwrap());
    let mut tags = format!("Number={number}|Event=Montreal|White={white}|Black={black}");
    tags.extend(known.iter().map(|(tag, value)| format!("|{tag}={value}")));
    let movetext = format!("{OPENING} {} {}", rng.choice(ENDINGS).unwrap(), known.get("Result").unwrap_or(&"*"));
    (known, game(&tags, &movetext))
}

#[test]
fn games_that_become_one_are_never_distinct() {
    let mut dropped = 0;
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let (known, games): (Vec<Known>, String) =
            (1..=rng.usize(4..120)).map(|number| random_game(number, &mut rng)).unzip();
        let folder = Folder::empty();
        folder.write("all.pgn", games);
        folder.run("names all.pgn -o names.csv").ok();
        for options in ["--unique", "--unique --keep best", "--unique=similar", "--unique=similar --keep best"] {
            let recipe = format!("filter all.pgn --rename names.csv {options} --duplicates-table copies.jsonl");
            let kept = folder.feed("games --format jsonl --columns Number", folder.run(&recipe).ok());
            let numbers = kept.field("Number");
            let mut copies: BTreeMap<usize, Vec<usize>> =
                numbers.split(' ').map(|number| number.parse().unwrap()).map(|number| (number, vec![number])).collect();

            let table = folder.shell("cat copies.jsonl", b"").records();
            for row in table.iter().filter(|row| row["dropped"] == true) {
                let [copy, kept] = ["game", "kept_game"].map(|column| row[column].as_u64().unwrap() as usize);
                let others = copies.get_mut(&kept).expect("a dropped game has a kept one");
                let distinct = others.iter().find(|&&other| are_distinct(&known[copy - 1], &known[other - 1]));
                assert_eq!(distinct, None, "seed {seed}, {options}: game {copy} is lost");
                others.push(copy);
                dropped += 1;
            }

            let mut accounted: Vec<usize> = copies.into_values().flatten().collect();
            accounted.sort();
            assert_eq!(accounted, Vec::from_iter(1..=known.len()), "seed {seed}, {options}");
        }
    }
    assert!(dropped > 1000, "only {dropped} copies were dropped");
}
