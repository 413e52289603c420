//! Holds random queries equal to their plain meaning, worked out a square and a position at a time.

use std::rc::Rc;

use fastrand::Rng;

use super::{Context, Query};
use crate::chess::game::Game;
use crate::chess::notation::write;
use crate::chess::replay::game;
use crate::chess::rules::{Color, Move, Position, Role, Square};

#[derive(Clone, Copy)]
struct View<'a> {
    positions: &'a [Position],
    moves: &'a [Move],
    ply: usize,
    us: Color,
}

type Set = (String, Rc<dyn Fn(View, Square) -> bool>);
type Predicate = (String, Rc<dyn Fn(View) -> bool>);

fn squares() -> impl Iterator<Item = Square> {
    (0..64).map(Square::new)
}

fn place(square: Square) -> (i32, i32) {
    (square.index() as i32 % 8, square.index() as i32 / 8)
}

fn attacks(position: &Position, from: Square, to: Square) -> bool {
    let Some(piece) = position.piece_at(from).filter(|_| from != to) else { return false };
    let (files, ranks) = (place(to).0 - place(from).0, place(to).1 - place(from).1);
    let (steps, is_straight, is_diagonal) =
        (files.abs().max(ranks.abs()), files * ranks == 0, files.abs() == ranks.abs());
    let on_the_way =
        |step: i32| Square::new((from.index() as i32 + step * (files.signum() + 8 * ranks.signum())) as u32);
    let is_clear = || (1..steps).all(|step| position.piece_at(on_the_way(step)).is_none());
    match piece.role {
        Role::Pawn => files.abs() == 1 && ranks == piece.color.pick(1, -1),
        Role::Knight => (files * ranks).abs() == 2,
        Role::King => steps == 1,
        Role::Bishop => is_diagonal && is_clear(),
        Role::Rook => is_straight && is_clear(),
        Role::Queen => (is_diagonal || is_straight) && is_clear(),
    }
}

fn has_trait(view: View, square: Square, name: &str) -> bool {
    let position = &view.positions[view.ply];
    let Some(piece) = position.piece_at(square) else { return false };
    let pawns = |color| squares().filter(move |&at| position.piece_at(at) == Some(Role::Pawn.of(color))).map(place);
    let ((file, rank), is_pawn) = (place(square), piece.role == Role::Pawn);
    match name {
        "moved" => view.ply > 0 && view.moves[view.ply - 1].landing() == square,
        "isolated" => is_pawn && pawns(piece.color).all(|other| (other.0 - file).abs() != 1),
        "doubled" => is_pawn && pawns(piece.color).filter(|other| other.0 == file).count() > 1,
        "passed" => {
            is_pawn
                && !pawns(!piece.color)
                    .any(|other| (other.0 - file).abs() <= 1 && (other.1 - rank) * piece.color.pick(1, -1) > 0)
        }
        "pinned" => {
            let (mut without, king) = (*position, position.king(piece.color));
            without.toggle(piece, square);
            position
                .side(!piece.color)
                .into_iter()
                .any(|from| attacks(&without, from, king) && !attacks(position, from, king))
        }
        _ => true,
    }
}

fn set(rng: &mut Rng, depth: u32) -> Set {
    if depth > 0 {
        let ((left, first), (right, second)) = (set(rng, depth - 1), set(rng, 0));
        let name = rng.choice(["on", "except", "|", "attacking", "attacked by", "on near"]).unwrap();
        let has = move |view: View, square| {
            let any =
                |is_related: &dyn Fn(Square) -> bool| squares().any(|other| is_related(other) && second(view, other));
            match (name, first(view, square)) {
                ("|", is_first) => is_first || second(view, square),
                (_, false) => false,
                ("on", _) => second(view, square),
                ("except", _) => !second(view, square),
                ("attacking", _) => any(&|other| attacks(&view.positions[view.ply], square, other)),
                ("attacked by", _) => any(&|other| attacks(&view.positions[view.ply], other, square)),
                _ => any(&|other| other.distance(square) == 1),
            }
        };
        return (format!("({left}) {name} ({right})"), Rc::new(has));
    }
    let rank = rng.i32(0..8);
    match rng.u8(0..6) {
        0 => {
            (format!("rank {}", rank + 1), Rc::new(move |view, square| place(square).1 == view.us.pick(rank, 7 - rank)))
        }
        1 => ("light".into(), Rc::new(|_, square| (place(square).0 + place(square).1) % 2 == 1)),
        _ => {
            let side = rng.choice(["white", "black", "our", "their", ""]).unwrap();
            let name = rng.choice(["moved", "pinned", "isolated", "doubled", "passed", "", "", ""]).unwrap();
            let roles = [rng.choice(Role::ALL).unwrap(), rng.choice(Role::ALL).unwrap()];
            let has = move |view: View, square| {
                let sides = [("white", Color::White), ("black", Color::Black), ("our", view.us), ("their", !view.us)];
                view.positions[view.ply].piece_at(square).is_some_and(|piece| {
                    roles.contains(&piece.role)
                        && (side.is_empty() || sides.contains(&(side, piece.color)))
                        && has_trait(view, square, name)
                })
            };
            (format!("{side} {name} {}|{}s", roles[0], roles[1]), Rc::new(has))
        }
    }
}

fn predicate(rng: &mut Rng, depth: u32) -> Predicate {
    let number = rng.usize(1..5);
    if depth == 0 {
        let set_depth = rng.u32(0..3);
        let (text, has) = set(rng, set_depth);
        let count = move |view: View| squares().filter(|&square| has(view, square)).count();
        return match rng.u8(0..5) {
            0 => ("capture".into(), Rc::new(|view| view.ply > 0 && view.moves[view.ply - 1].is_capture())),
            1 => (format!("count({text}) * 2 > {number}"), Rc::new(move |view| count(view) * 2 > number)),
            2 => (format!("no {text}"), Rc::new(move |view| count(view) == 0)),
            _ => (text, Rc::new(move |view| count(view) > 0)),
        };
    }
    let ((left, first), (right, second)) = (predicate(rng, depth - 1), predicate(rng, 0));
    let any_of_next = |test: &dyn Fn(View) -> bool, view: View, plies: usize| {
        (view.ply + 1..view.positions.len()).take(plies).any(|ply| test(View { ply, ..view }))
    };
    match rng.u8(0..7) {
        0 => (format!("({left}) and not {right}"), Rc::new(move |view| first(view) && !second(view))),
        1 => (format!("{right} or ({left})"), Rc::new(move |view| first(view) || second(view))),
        2 => (format!("({left}) then {right}"), Rc::new(move |view| first(view) && any_of_next(&*second, view, 1))),
        3 => (
            format!("{right} within {number} {left}"),
            Rc::new(move |view| second(view) && any_of_next(&*first, view, number)),
        ),
        4 => (
            format!("({left}) later {right}"),
            Rc::new(move |view| first(view) && any_of_next(&*second, view, usize::MAX)),
        ),
        5 => {
            let times = move |view: View| (0..view.positions.len()).filter(|&ply| second(View { ply, ..view })).count();
            (format!("({left}) and times({right}) > 9"), Rc::new(move |view| first(view) && times(view) > 9))
        }
        _ => {
            let holds = move |view: View| {
                (view.ply..view.ply + number).all(|ply| ply < view.positions.len() && first(View { ply, ..view }))
            };
            (format!("({left}) for {number}"), Rc::new(holds))
        }
    }
}

fn random_game(rng: &mut Rng) -> Game<'static> {
    let (mut position, mut moves) = (Position::START, Vec::new());
    for _ in 0..rng.usize(50..90) {
        let Some(played) = rng.choice(position.legal_moves()) else { break };
        position.play(played);
        moves.push(played);
    }
    game(&format!("{} *", write::line(&Position::START, moves))).into_owned()
}

#[test]
fn random_queries_mean_what_they_say() {
    let mut telling = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (game, (text, holds)) = (random_game(rng), predicate(rng, seed as u32 % 4));
        let (positions, moves): (Vec<_>, Vec<_>) = (game.positions().collect(), game.moves().collect());
        let sides = &Color::BOTH[..if text.contains("our") || text.contains("their") { 2 } else { 1 }];
        let holds_at =
            |&ply: &usize| sides.iter().any(|&us| holds(View { positions: &positions, moves: &moves, ply, us }));
        let expected: Vec<usize> = (0..positions.len()).filter(holds_at).collect();
        let query: Query = text.parse().unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(query.plies(&mut Context::new(&game)).iter().collect::<Vec<_>>(), expected, "seed {seed}: {text}");
        assert_eq!(query.holds(&mut Context::new(&game)), !expected.is_empty(), "seed {seed}: {text}");
        telling += usize::from((1..positions.len()).contains(&expected.len()));
    }
    assert!(telling > 75, "only {telling} queries hold at some positions and not at others");
}
