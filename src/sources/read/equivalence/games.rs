//! Seeded games, sound and damaged, in the styles of real archives.

use fastrand::Rng;

use crate::chess::notation::{Notation, fen, write};
use crate::chess::rules::{Bitboard, Color, File, Move, MoveKind, Position, Rank, Role, Square};

/// Starts that lead quickly to castling, promotion, en passant, pins, mate and dead positions.
const STARTS: [&str; 9] = [
    "r3k2r/pp4pp/8/2b5/2B5/8/PP4PP/R3K2R w KQkq - 0 12",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/1b4bq/8/8/8/8/1B4BQ/R3K2R b KQkq - 0 20",
    "8/2p1p1p1/8/KP1P1P1r/R1p1p1pk/8/1P1P1P2/8 w - - 0 30",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 40",
    "3rk3/2n1n3/8/b6q/7B/1Q6/3NN3/R3K1R1 w Q - 0 9",
    "8/8/4k3/2n5/8/3B4/3K4/8 w - - 130 90",
    "4k3/8/8/1p1p1p1p/pP1P1P2/P6P/8/4K3 w - - 0 50",
    "bqnrkr1b/pppppppp/8/8/8/8/PPPPPPPP/BQNRKR1B w FDfd - 0 1",
];

/// Each position of a game, with the move played in it.
pub struct RandomGame(Vec<(Position, Move)>);

impl RandomGame {
    pub fn new(rng: &mut Rng) -> Self {
        let start =
            STARTS.get(rng.usize(..2 * STARTS.len())).map(|text| fen::parse(text.as_bytes(), false).unwrap().position);
        let (mut position, mut steps, shuffles) =
            (start.unwrap_or(Position::START), Vec::<(Position, Move)>::new(), rng.u8(..8) == 0);
        for _ in 0..rng.usize(1..120) {
            let moves = position.legal_moves();
            let undoes = |legal: &&Move| {
                steps.iter().rev().nth(1).is_some_and(|(_, old)| (old.to(), old.from()) == (legal.from(), legal.to()))
            };
            let rare = moves.iter().find(|legal| legal.kind() != MoveKind::Normal).filter(|_| rng.bool());
            let Some(&played) = moves.iter().find(undoes).filter(|_| shuffles).or(rare).or(rng.choice(&moves)) else {
                break;
            };
            steps.push((position, played));
            position.play(played);
        }
        Self(steps)
    }

    /// The whole game, with its result unknown.
    pub fn sound(&self, rng: &mut Rng) -> String {
        self.text(self.formatted(), "*", rng)
    }

    /// Mostly the wrong move is the last, so that nothing after it can hide a path that accepts it.
    pub fn mutated(&self, formatted: &[String], rng: &mut Rng) -> Vec<u8> {
        let at = rng.usize(..self.0.len());
        let mut words = formatted[..if rng.u8(..4) == 0 { formatted.len() } else { at + 1 }].to_vec();
        words[at] = match rng.u8(..10) {
            0 if rng.bool() => pick(rng, &["O-O", "O-O-O"]).into(),
            0..=4 => nearly_legal(&self.0[at].0, rng),
            5 => {
                words[at].replace(['x', '+', '#'], "")
                    + pick(rng, &["", "+", "#", "!?", "=Q", "=K", " $14", " $999", " --", "+-", " =", "(=)", "!?±"])
            }
            6 => format!(
                "{}{}{}",
                pick(rng, &["", "N", "B", "R", "Q", "K"]),
                pick(rng, &["", "", "a", "e", "1", "x", "dx"]),
                Square::new(rng.u32(..))
            ),
            7 => format!("{} ({}{})", words[at], write::number(&self.0[at].0), nearly_legal(&self.0[at].0, rng)),
            8 => format!("{} {}", words[at], tree(&self.0[at].0, 3, rng)),
            _ => words[at].clone(),
        };
        words.extend((rng.u8(..30) == 0).then(|| pick(rng, &["Ke5", "a3", "O-O"]).into()));
        let mut text = self.text(words, pick(rng, &["*", "*", "1-0", "0-1", "1/2-1/2", ""]), rng).into_bytes();
        if rng.u8(..4) == 0 {
            text = with_finding(&String::from_utf8_lossy(&text), rng).into_bytes();
        }
        if rng.u8(..8) == 0 {
            text = lettered(&String::from_utf8_lossy(&text), FIGURINES).into_bytes();
        }
        if rng.u8(..5) == 0 {
            text = without_tags(String::from_utf8_lossy(&text).into()).into_bytes();
        }
        if rng.u8(..6) == 0 {
            scramble(&mut text, rng);
        }
        text
    }

    /// The game with comments, NAGs and variations all over it, in some of which a move is wrong.
    pub fn annotated(&self, rng: &mut Rng) -> String {
        let mut words = self.formatted();
        for (word, (before, _)) in words.iter_mut().zip(&self.0) {
            while rng.u8(..4) == 0 {
                let annotations = [
                    "!?",
                    " $14",
                    " $300",
                    "?? $4",
                    " {a (plan)}",
                    "{[%eval 0.3] good}",
                    " {two\nlines}",
                    " ;aside\n",
                    " ()",
                ];
                *word += &if rng.u8(..3) == 0 { tree(before, 2, rng) } else { pick(rng, &annotations).into() };
            }
        }
        self.text(words, pick(rng, &["*", "1/2-1/2"]), rng)
    }

    /// The game with one or two trees of variations, so that mostly nothing in it is wrong.
    pub fn with_variations(&self, rng: &mut Rng) -> String {
        let mut words = self.formatted();
        for at in [rng.usize(..words.len()), rng.usize(..words.len())] {
            words[at] += &tree(&self.0[at].0, 2, rng);
        }
        self.text(words, pick(rng, &["*", "1-0", ""]), rng)
    }

    /// The game with its move numbers in one of many styles. Now and then one has another style, or is wrong.
    pub fn renumbered(&self, rng: &mut Rng) -> String {
        const GAPS: [&str; 8] = ["", " ", "\n", "\r\n", " \r\n", "  \r\n", "\t", " {x} "];
        let (usual_gap, numbers_black) = (pick(rng, &GAPS), rng.bool());
        let mut text = format!("[FEN \"{}\"]\n\n", fen::to_string(&self.0[0].0));
        for ((before, _), word) in self.0.iter().zip(self.formatted()) {
            let (mut number, mut dots, mut gap) = (before.fullmove, before.turn.pick(".", "..."), usual_gap);
            match rng.u8(..200) {
                0 => number += rng.choice([1, 10, 100]).unwrap(),
                1 => dots = pick(rng, &["", ".", "..", "...", ". ...", "…"]),
                2 => gap = pick(rng, &GAPS),
                _ => {}
            }
            if before.turn == Color::White || numbers_black {
                text += &format!("{number}{dots}{gap}");
            }
            text += &word;
            text.push(' ');
        }
        text + "*\n\n"
    }

    /// The same moves, in a game that is so many moves older.
    pub fn later_by(mut self, moves: u32) -> Self {
        for (position, _) in &mut self.0 {
            position.fullmove += moves;
        }
        self
    }

    /// A position near the end and the moves from it, in SAN or in coordinates.
    pub fn sound_puzzle(&self, rng: &mut Rng) -> (String, Vec<String>) {
        let start = self.0.len().saturating_sub(rng.usize(1..5));
        let mut words = self.formatted().split_off(start);
        if rng.bool() {
            words = self.0[start..].iter().map(|(before, played)| Notation::Uci.format(before, *played)).collect();
        }
        (fen::to_string(&self.0[start].0), words)
    }

    /// A position and a line from it, in which now and then a move is doubtful.
    pub fn puzzle(&self, rng: &mut Rng) -> (String, String) {
        let (fen, mut words) = self.sound_puzzle(rng);
        let start = self.0.len() - words.len();
        let at = rng.usize(..words.len());
        match rng.u8(..12) {
            0 => words[at] = nearly_legal(&self.0[start + at].0, rng),
            1 => words[at] += pick(rng, &["+", "#", "!", " ", " +", " e.p.", " 1-0", " {é}", " --", " Q", " N@f3"]),
            2 => words[at] = words[at].replace(['x', '+', '#'], ""),
            3 => words[at] = format!("{}{}", self.0[start + at].1.from(), self.0[start + at].1.to()),
            _ => {}
        }
        (fen, words.join(" "))
    }

    pub fn last_fen(&self) -> String {
        let (before, played) = self.0[self.0.len() - 1];
        fen::to_string(&before.after(played))
    }

    pub fn formatted(&self) -> Vec<String> {
        self.0.iter().map(|(before, played)| Notation::STANDARD.format(before, *played)).collect()
    }

    fn text(&self, words: Vec<String>, result: &str, rng: &mut Rng) -> String {
        let (start, style) = (self.0[0].0, rng.u8(..4));
        let mut text = format!(
            "[Event \"Game {}\"]\n[Date \"{}\"]\n[Result \"{result}\"]\n",
            rng.u16(..),
            pick(rng, &["1990.??.??", "2024.02.29"])
        );
        text.extend((start != Position::START).then(|| format!("[FEN \"{}\"]\n", fen::to_string(&start))));
        text.extend(rng.bool().then(|| format!("[PlyCount \"{}\"]\n", words.len())));
        for (word, ply) in words.iter().zip(2 * start.fullmove + start.turn as u32..) {
            text.push(if ply % 12 == 2 { '\n' } else { ' ' });
            match (ply % 2, style) {
                (0, 1) => text += &format!("{}.{word}", ply / 2),
                (0, _) => text += &format!("{}. {word}", ply / 2),
                (_, 0) => text += &format!("{}... {word}", ply / 2),
                _ => text += word,
            }
            text.extend((style == 0).then_some(" { [%clk 0:03:00] }"));
        }
        (text + " " + result + "\n\n").replace('\n', if style == 1 { "\r\n" } else { "\n" })
    }
}

/// Changes a game's tags so that the judge may find fault with them.
pub fn with_finding(game: &str, rng: &mut Rng) -> String {
    const CHANGES: [(&str, &str); 8] = [
        ("2024.02", "2023.02"),
        ("[PlyCount \"", "[PlyCount \"1"),
        ("[PlyCount \"", "[PlyCount \" "),
        ("[Result \"*", "[Result \"1:0"),
        ("[Result \"*", "[Result \"?"),
        ("[Result \"1-0", "[Result \"0-1"),
        (" w - ", " w K "),
        (" 0 30\"", " 0 7\""),
    ];
    (0..3).map(|_| CHANGES[rng.usize(..CHANGES.len())]).fold(game.into(), |game, (old, new)| game.replace(old, new))
}

/// The game under more tags, of all lengths and spacings. Some stand twice.
pub fn with_more_tags(game: &str, rng: &mut Rng) -> String {
    let line_end = pick(rng, &["\n", "\n", "\r\n", " \n", "", "\n\n"]);
    let mut tag = || {
        let name = match rng.u8(..8) {
            0 => format!("{}{}", "N".repeat(rng.usize(1..32)), rng.u8(..20)),
            _ => pick(rng, &["Site", "Round", "White", "Black", "WhiteElo", "ECO", "Board", "board", "UTCDate"]).into(),
        };
        let value = pick(rng, &["a", "7", "é", " ", "]"]).repeat(rng.usize(..9).pow(rng.u32(1..4)));
        format!("[{name} \"{value}\"]{line_end}")
    };
    [tag(), tag(), tag()].concat() + game
}

/// A game from the usual start as its movetext alone.
pub fn without_tags(game: String) -> String {
    if game.contains("[FEN") {
        game
    } else {
        game.split_inclusive('\n').filter(|line| !line.starts_with('[')).collect()
    }
}

/// The game with other signs for knight, bishop, rook, queen and king.
pub fn lettered(game: &str, letters: [&str; 5]) -> String {
    let (tags, moves) = game.split_at(game.rfind("\"]").unwrap_or(0));
    let letter = |c: char| "NBRQK".find(c).map_or(c.to_string(), |role| letters[role].into());
    tags.to_owned() + &moves.chars().map(letter).collect::<String>()
}

pub const FIGURINES: [&str; 5] = ["♘", "♗", "♖", "♕", "♔"];

fn pick(rng: &mut Rng, options: &[&'static str]) -> &'static str {
    options[rng.usize(..options.len())]
}

/// A variation with others in it. Now and then a move, a mark or a number is wrong.
fn tree(start: &Position, depth: u32, rng: &mut Rng) -> String {
    let (mut position, mut text) = (*start, String::from("("));
    for _ in 0..rng.u8(..24).div_ceil(6) {
        let Some(played) = rng.choice(position.legal_moves()) else { break };
        text += &match rng.u8(..40) {
            0 => nearly_legal(&position, rng),
            1 => Notation::STANDARD.format(&position, played).replace(['+', '#'], "") + pick(rng, &["+", "#"]),
            2 => format!("{}. {}", position.fullmove + 1, Notation::STANDARD.format(&position, played)),
            3 if !position.in_check() => {
                text += pick(rng, &["-- ", "Z0 "]);
                position.play(Move::PASS);
                continue;
            }
            _ => write::numbered(&position, played),
        };
        while depth > 0 && rng.u8(..4) == 0 {
            text += &tree(&position, depth - 1, rng);
        }
        text.push(' ');
        position.play(played);
    }
    text + ")"
}

/// A move that would be legal with a piece fewer, or with a right that has been lost.
fn nearly_legal(position: &Position, rng: &mut Rng) -> String {
    let (mut other, us) = (*position, position.turn);
    for _ in 0..rng.u8(..3) {
        let squares: Vec<Square> = (other.occupied() & !other.role(Role::King)).into_iter().collect();
        if let Some(square) = rng.choice(squares) {
            other.toggle(other.piece_at(square).unwrap(), square);
        }
    }
    let home = other.king(us) == Square::at(File::E, us.rank(Rank::First));
    other.castling = if home {
        other.pieces(us, Role::Rook) & Bitboard::CORNERS & Bitboard::rank(us.rank(Rank::First))
    } else {
        Bitboard::EMPTY
    };
    other.en_passant = Bitboard::ALL.into_iter().filter(|&square| other.pawn_crossed(square)).nth(rng.usize(..2));
    let legal = position.legal_moves();
    let mut moves = if other.is_playable() { other.legal_moves() } else { Vec::new() };
    if moves.iter().any(|new| !legal.contains(new)) && rng.u8(..5) > 0 {
        moves.retain(|new| !legal.contains(new));
    }
    let formatted =
        rng.choice(moves).map_or(us.pick("Ke2", "Ke7").into(), |played| Notation::STANDARD.format(&other, played));
    let unhinted = formatted.len() > 3 && formatted.starts_with(['N', 'R', 'Q']) && rng.bool();
    let formatted = if unhinted { format!("{}{}", &formatted[..1], &formatted[2..]) } else { formatted };
    if us == Color::White || rng.bool() { formatted.replace(['+', '#'], "") } else { formatted }
}

/// Damages a row, but gives it no tag, by which its file would be taken for PGN.
pub fn scramble_row(row: &mut Vec<u8>, rng: &mut Rng) {
    scramble(row, rng);
    row.retain(|&byte| byte != b'[');
}

/// Damages the text itself.
pub fn scramble(text: &mut Vec<u8>, rng: &mut Rng) {
    const SCRAPS: [&[u8]; 28] = [
        b"{",
        b"}",
        b"(",
        b")",
        b"[",
        b"]",
        b"\"",
        b"\\",
        b";",
        b"\n%",
        b"\n",
        b"\n\n",
        b"\r",
        b".",
        b" 1-0 ",
        b"*",
        b"$",
        b"0",
        b" 7. ",
        b"\xE9",
        b"\xEF\xBB\xBF",
        b"\0",
        b"\0\0\0\0\0\0\0",
        b"\x0C",
        b"\t",
        b" ( ",
        b"\n[Event \"x\"]\n",
        b"\n1. e4 ",
    ];
    for _ in 0..rng.u8(1..4) {
        let start = rng.usize(..=text.len());
        let end = (start + rng.usize(..3).pow(3)).min(text.len());
        text.splice(start..end, SCRAPS.get(rng.usize(..34)).copied().unwrap_or_default().iter().copied());
    }
}
