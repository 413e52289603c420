//! Writes games as a database and as an archive, for the tests.

use super::annotations::{SYMBOLS, TEXT_AFTER, TEXT_BEFORE};
use super::codes::{self, Code};
use super::entities::{HEADER_BYTES, LINK_BYTES, MAGIC};
use super::header::{self, DELETED};
use super::pieces::Pieces;
use super::reader::HAS_SETUP;
use super::tables::Mode;
use crate::chess::game::{Branches, Game, Node};
use crate::chess::pgn::{Key, Outcome};
use crate::chess::rules::{Color, Move, MoveKind, Position, Role, Square, Wing};
use crate::sources::databases::testing::{Sample, is_deleted, packed_date, rating, tag};

#[derive(Default)]
struct TreeNode {
    played: Option<Move>,
    replies: Vec<usize>,
    annotations: Vec<(u8, Vec<u8>)>,
}

/// A game's moves, with the root first.
fn tree(game: &Game) -> Vec<TreeNode> {
    let mut tree = vec![TreeNode::default()];
    let mut lines = Branches::new(0);
    let mut before: Option<Vec<_>> = None;
    for &node in &game.nodes {
        match node {
            Node::Move(ply) => {
                let index = tree.len();
                tree[lines.now].replies.push(index);
                *lines.advance() = index;
                tree.push(TreeNode {
                    played: Some(ply.played()),
                    replies: Vec::new(),
                    annotations: before.take().unwrap_or_default(),
                });
            }
            Node::Nag(nag) => tree[lines.now].annotations.push((SYMBOLS, vec![nag as u8])),
            Node::Comment(span) => {
                let text = [&[0, 0], &*encoding_rs::WINDOWS_1252.encode(span.text(&game.text)).0].concat();
                match &mut before {
                    Some(before) => before.push((TEXT_BEFORE, text)),
                    None => tree[lines.now].annotations.push((TEXT_AFTER, text)),
                }
            }
            Node::Open => {
                lines.open();
                before = Some(Vec::new());
            }
            Node::Close => lines.close(),
            Node::Unplayed(_) => panic!("a database holds only legal moves"),
        }
    }
    tree
}

fn number(square: Square) -> u16 {
    8 * square.file() as u16 + square.rank() as u16
}

struct Encoder<'a> {
    tree: &'a [TreeNode],
    mode: Mode,
    moves: usize,
    bytes: Vec<u8>,
    annotations: Vec<u8>,
}

impl Encoder<'_> {
    fn push(&mut self, value: u8) {
        self.bytes.extend((0..=255).find(|&byte| self.mode.translate(byte, self.moves) == value));
    }

    fn push_code(&mut self, code: Code) -> Option<()> {
        self.push(codes::all().iter().position(|&other| other == code)? as u8);
        Some(())
    }

    fn push_squares(&mut self, played: Move, marks: u16) {
        let from = if played.wing().is_some() && self.mode.is_chess960 { played.landing() } else { played.from() };
        let promotions = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
        let promotion = promotions.iter().position(|&role| played.promotion() == Some(role)).unwrap_or(0) as u16;
        for byte in (marks | promotion << 12 | number(played.landing()) << 6 | number(from)).to_be_bytes() {
            self.push(byte);
        }
    }

    /// The code of one byte for a move, if it has one.
    fn short_code(&self, position: &Position, pieces: &Pieces, played: Move) -> Option<Code> {
        let sign = if played.role() == Role::Pawn { position.turn.pick(1, -1) } else { 1 };
        let reaches = |from: u8, by: i8, to: u8| from.wrapping_add_signed(sign * by) % 8 == to;
        let (from, to) = (played.from(), played.to());
        codes::all().into_iter().filter(|_| played.promotion().is_none()).find(|&code| match code {
            Code::Pass => played.kind() == MoveKind::Pass,
            Code::Castle(wing) => played.wing() == Some(wing) && !self.mode.is_chess960,
            Code::Step { role, number, by } => {
                played.wing().is_none()
                    && pieces.get(position.turn, role, number) == Some(from)
                    && reaches(from.file() as u8, by.0, to.file() as u8)
                    && reaches(from.rank() as u8, by.1, to.rank() as u8)
            }
            _ => false,
        })
    }

    fn annotate(&mut self, node: usize, place: u32) {
        for (kind, data) in &self.tree[node].annotations {
            self.annotations.extend(&place.to_be_bytes()[1..]);
            self.annotations.push(*kind);
            self.annotations.extend((6 + data.len() as u16).to_be_bytes());
            self.annotations.extend(data);
        }
    }

    fn write_replies(&mut self, node: usize, position: &Position, pieces: &Pieces) {
        let replies = &self.tree[node].replies;
        if replies.is_empty() && !self.mode.has_squares {
            self.push_code(Code::End);
        }
        for &reply in replies {
            let played = self.tree[reply].played.unwrap();
            let forks = replies.last() != Some(&reply);
            if self.mode.has_squares {
                self.push_squares(
                    played,
                    u16::from(forks) << 15 | u16::from(self.tree[reply].replies.is_empty()) << 14,
                );
            } else {
                if forks {
                    self.push_code(Code::Fork);
                }
                if self.short_code(position, pieces, played).and_then(|code| self.push_code(code)).is_none() {
                    self.push_code(Code::Squares);
                    self.push_squares(played, 0);
                }
            }
            self.annotate(reply, self.moves as u32);
            self.moves += 1;
            let mut pieces = *pieces;
            pieces.play(position, played);
            self.write_replies(reply, &position.after(played), &pieces);
        }
    }
}

fn setup(position: &Position, is_chess960: bool) -> Vec<u8> {
    let rights = [
        (Color::White, Wing::Queen),
        (Color::White, Wing::King),
        (Color::Black, Wing::Queen),
        (Color::Black, Wing::King),
    ];
    let rooks = rights.map(|(color, wing)| position.castling_rook(color, wing));
    let state = position.en_passant.map_or(0, |square| square.file() as u8 + 1) | position.turn.pick(0, 16);
    let mut bytes =
        vec![1, state, (0..4).map(|bit| u8::from(rooks[bit].is_some()) << bit).sum(), position.fullmove as u8];
    let kinds = [Role::King, Role::Queen, Role::Knight, Role::Bishop, Role::Rook, Role::Pawn];
    let mut bits = String::new();
    for piece in (0..64).map(|number| position.piece_at(codes::square(number))) {
        let kind = |role| kinds.iter().position(|&kind| kind == role).unwrap() + 1;
        bits += &piece.map_or("0".into(), |piece| format!("1{}{:03b}", piece.color as u8, kind(piece.role)));
    }
    let bits = format!("{bits:0<192}");
    bytes.extend((0..24).map(|byte| u8::from_str_radix(&bits[8 * byte..][..8], 2).unwrap()));
    if is_chess960 {
        bytes.extend([0, 0]);
        bytes.extend([1, 0, 3, 2].map(|right| rooks[right].map_or(0, number) as u8));
        bytes.extend([0, 0]);
    }
    bytes
}

/// A file of entities, each of which is given as texts with the widths of their fields.
fn entities(records: &[Vec<(String, usize)>]) -> Vec<u8> {
    const DATA_BYTES: usize = 90;
    let words = [records.len() as u32, 0, MAGIC, DATA_BYTES as u32, 0, 0, 0];
    let mut file: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    for (record, count) in records.iter().zip(1..) {
        file.extend([0; LINK_BYTES]);
        for (text, width) in record {
            file.extend(encoding_rs::WINDOWS_1252.encode(text).0.iter().chain([0].iter().cycle()).take(*width));
        }
        file.resize(HEADER_BYTES + count * (LINK_BYTES + DATA_BYTES), 0);
    }
    file
}

/// Games of ordinary chess are written in the mode with this number.
pub(crate) fn write(games: &[Game], usual_mode: u8) -> Sample {
    let mut index = [&[0, 0, 44, 0, 46, 1][..], &(games.len() as u32 + 1).to_be_bytes(), &[0; 36]].concat();
    let mut stored = vec![0, 10, 0, 0, 0, 0, 0, 0, 0, 0];
    let mut annotations = stored.clone();
    for (game, id) in games.iter().zip(0u32..) {
        let mode_number = if game.header().names_chess960() { 10 } else { usual_mode };
        let mode = Mode::new(mode_number).unwrap();
        let has_setup = game.header().get(Key::Fen).is_some();
        let bytes = if has_setup { setup(&game.start, mode.is_chess960) } else { Vec::new() };
        let mut encoder = Encoder { tree: &tree(game), mode, moves: 0, bytes, annotations: Vec::new() };
        encoder.annotate(0, u32::MAX);
        encoder.write_replies(0, &game.start, &Pieces::new(&game.start));
        let mut record = [0; header::BYTES];
        let mut set = |at: usize, length: usize, value: u32| {
            record[at..at + length].copy_from_slice(&value.to_be_bytes()[4 - length..])
        };
        set(0, 1, u32::from(if is_deleted(game) { 1 | DELETED } else { 1 }));
        set(1, 4, stored.len() as u32);
        set(5, 4, if encoder.annotations.is_empty() { 0 } else { annotations.len() as u32 });
        for (at, value) in [(9, 2 * id), (12, 2 * id + 1), (15, id), (18, id), (24, packed_date(game))] {
            set(at, 3, value);
        }
        let results = [Outcome::Win(Color::Black), Outcome::Draw, Outcome::Win(Color::White), Outcome::Unknown];
        set(27, 1, results.iter().position(|&result| result == game.result).unwrap() as u32);
        set(29, 1, tag(game, "Round").parse().unwrap_or(0));
        set(31, 2, rating(game, Color::White));
        set(33, 2, rating(game, Color::Black));
        set(45, 1, if game.plies == 0 { 0 } else { (game.plies + game.start.turn as u32).div_ceil(2).min(255) });
        index.extend(record);
        stored.push(if has_setup { mode_number | HAS_SETUP } else { mode_number });
        stored.extend(&(4 + encoder.bytes.len() as u32).to_be_bytes()[1..]);
        stored.extend(encoder.bytes);
        annotations.extend([0; 10].into_iter().chain((14 + encoder.annotations.len() as u32).to_be_bytes()));
        annotations.extend(encoder.annotations);
    }
    let player = |name: String| {
        let (surname, given) = name.split_once(", ").unwrap_or((&name, ""));
        vec![(surname.to_string(), 30), (given.to_string(), 20)]
    };
    let players: Vec<_> =
        games.iter().flat_map(|game| ["White", "Black"].map(|side| player(tag(game, side)))).collect();
    let events: Vec<_> = games.iter().map(|game| vec![(tag(game, "Event"), 40), (tag(game, "Site"), 30)]).collect();
    let annotators: Vec<_> = games.iter().map(|game| vec![(tag(game, "Annotator"), 45)]).collect();
    vec![
        ("cbh", index),
        ("cbg", stored),
        ("cba", annotations),
        ("cbp", entities(&players)),
        ("cbt", entities(&events)),
        ("cbc", entities(&annotators)),
        ("cbs", entities(&[])),
    ]
}

/// An archive of a database's files. Its blocks are stored and in groups of literal bytes by turns.
pub(crate) fn archive(files: &Sample) -> Vec<u8> {
    const ENTRY_BYTES: usize = 173;
    let mut table = vec![8, 0, files.len() as u8, 0, ENTRY_BYTES as u8, 0, 3, 0];
    let first = table.len() + files.len() * ENTRY_BYTES;
    let mut blocks = Vec::new();
    for (ending, file) in files {
        let start = blocks.len();
        for (part, mode) in file.chunks(100).zip([0, 1].into_iter().cycle()) {
            let literals = || part.chunks(16).flat_map(|group| [&[0, 0], group].concat()).collect();
            let content: Vec<u8> = if mode == 0 { part.into() } else { literals() };
            blocks.extend((1 + content.len() as u32).to_le_bytes().into_iter().chain([mode]).chain(content));
        }
        let entry = table.len();
        table.extend(format!("club.{ending}").bytes());
        table.resize(entry + 128, 0);
        table.extend(
            [first + start, blocks.len() - start, file.len()].into_iter().flat_map(|it| (it as u32).to_le_bytes()),
        );
        table.resize(entry + ENTRY_BYTES, 0);
    }
    [table, blocks].concat()
}
