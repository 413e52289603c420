//! Writes games as a database of version 5, for the tests.

use super::game::{CLOSE, COMMENT, END, NAG, OPEN};
use super::index::DELETED;
use super::pieces::Pieces;
use crate::chess::game::{Branches, Game, Node};
use crate::chess::pgn::{Key, Outcome};
use crate::chess::rules::{Color, Move, Position};
use crate::sources::databases::moves;
use crate::sources::databases::testing::{Sample, is_deleted, packed_date, rating, tag};

/// The shortest bytes that stand for a move. The decoder's own tests hold it to the format.
fn encode(position: &Position, pieces: &Pieces, played: Move) -> Vec<u8> {
    let is_it = |bytes: &Vec<u8>| {
        let stored = pieces.decode(position, bytes[0], &mut &bytes[1..]);
        !(NAG..=END).contains(&bytes[0]) && stored.and_then(|it| moves::resolve(position, it)) == Some(played)
    };
    let long = (0..=255).map(|code| vec![code, 64 + played.to().index() as u8]);
    (0..=255).map(|code| vec![code]).chain(long).find(is_it).unwrap()
}

fn stored_game(game: &Game) -> Vec<u8> {
    let mut bytes = Vec::new();
    for name in ["Variant", "Annotator"].into_iter().filter(|name| !tag(game, name).is_empty()) {
        for text in [name, &tag(game, name)] {
            bytes.push(text.len() as u8);
            bytes.extend(text.as_bytes());
        }
    }
    let fen = game.header().get(Key::Fen);
    bytes.extend([0, fen.is_some().into()]);
    bytes.extend(fen.iter().flat_map(|fen| fen.bytes().chain([0])));
    let pieces = if fen.is_some() { Pieces::set_up(&game.start).unwrap() } else { Pieces::usual() };
    let mut lines = Branches::new((game.start, pieces));
    let mut comments = Vec::new();
    for &node in &game.nodes {
        match node {
            Node::Move(ply) => {
                let (position, pieces) = lines.advance();
                let code = encode(position, pieces, ply.played());
                pieces.play(position, code[0], ply.played());
                position.play(ply.played());
                bytes.extend(code);
            }
            Node::Nag(nag) => bytes.extend([NAG, nag as u8]),
            Node::Comment(span) => {
                bytes.push(COMMENT);
                comments.extend(span.text(&game.text).bytes().chain([0]));
            }
            Node::Open => {
                lines.open();
                bytes.push(OPEN);
            }
            Node::Close => {
                lines.close();
                bytes.push(CLOSE);
            }
            Node::Unplayed(_) => panic!("a database holds only legal moves"),
        }
    }
    [bytes, vec![END], comments].concat()
}

pub(crate) fn write(games: &[Game]) -> Sample {
    let [mut index, mut stored, mut names] = [const { Vec::new() }; 3];
    for (game, number) in games.iter().zip(0..) {
        for (kind, name) in [(0, "White"), (0, "Black"), (1, "Event"), (2, "Site"), (3, "Round")] {
            let name = tag(game, name);
            let head = 8 * name.len() + kind;
            names.extend([head as u8 | 0x80, (head >> 7) as u8]);
            names.extend(name.as_bytes());
        }
        let result = match game.result {
            Outcome::Win(winner) => winner.pick(1, 2),
            Outcome::Draw => 3,
            _ => 0,
        };
        let bytes = stored_game(game);
        let words: [u32; 14] = [
            2 * number,
            2 * number + 1,
            number,
            number,
            number,
            rating(game, Color::White) << 20 | packed_date(game),
            rating(game, Color::Black) << 20,
            if is_deleted(game) { DELETED } else { 0 },
            (bytes.len() as u32) << 15,
            stored.len() as u32,
            0,
            result << 16,
            0,
            0,
        ];
        index.extend(words.into_iter().flat_map(u32::to_le_bytes));
        stored.extend(bytes);
    }
    vec![("si5", index), ("sg5", stored), ("sn5", names)]
}
