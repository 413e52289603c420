//! Every field. A new one is an entry here, and then works in every flag and template.

use super::definition::Reference::{Repertoire, Tablebase};
use super::definition::{Definition, Scope};
use super::readers::*;
use crate::chess::game::{Needs, Node};
use crate::chess::notation::Notation;
use crate::chess::pgn::{Date, Key};
use crate::chess::rules::{Color, Move, MoveKind, Ply, Role, Wing};
use crate::query::classify::accuracy::{self, Judgement};
use crate::query::classify::annotation::Annotation::{Clocks, Evaluations};
use crate::query::classify::{control, opening, phase, puzzle, review, start, tags, termination};
use crate::query::value::Type::{Boolean, Float, Integer, Text};
use crate::query::value::Value;

/// A name may stand once in each scope.
pub(crate) static REGISTRY: &[Definition] = &[
    Definition::of_game("file", Text, Needs::PLACE, |at| Value::Text(at.game.origin.name.as_str().into()))
        .help("The input's name"),
    Definition::of_game("file_stem", Text, Needs::PLACE, |at| Value::text(stem(&at.game.origin.name)))
        .help("That name without folder and extensions"),
    Definition::of_game("game", Integer, Needs::PLACE, |at| Value::integer(Some(at.game.place.game)))
        .help("The game's number in its file"),
    Definition::of_game("line", Integer, Needs::PLACE, |at| Value::integer(Some(at.game.place.line)))
        .help("The line of the file that it starts on"),
    Definition::of_game("id", Text, Needs::TAGS, |at| {
        Value::text(at.header().named("id").or_else(|| at.header().named("PuzzleId")))
    })
    .help("A position's `id` or `PuzzleId`"),
    Definition::of_game("verdict", Text, Needs::VERDICT, |at| Value::Word(at.game.verdict.name()))
        .help("`valid`, `invalid` or `unsupported`"),
    Definition::of_game("variant", Text, Needs::VERDICT.and(Needs::TAGS), |at| Value::text(at.game.variant_name()))
        .help("`chess`, `chess960`, `crazyhouse`, `atomic`, `antichess`, `horde`, `racing-kings`, `three-check`, `king-of-the-hill`, or the tag of any other"),
    Definition::of_game("error", Text, Needs::VERDICT, |at| {
        Value::word(at.game.first_error().map(|error| error.code.name()))
    })
    .help("The first error's code"),
    Definition::of_game("warnings", Integer, Needs::VERDICT, |at| {
        count(at.game.findings.iter().filter(|finding| !finding.is_error()))
    })
    .help("The number of warnings"),
    Definition::of_game("language", Text, Needs::VERDICT, |at| Value::Word(at.game.language.code))
        .help("The language of the piece letters, or `descriptive`"),
    Definition::of_game("result", Text, Needs::PLACE, |at| Value::Word(at.game.result.text())).help(
        "The `Result` tag's, or else the movetext's: `1-0`, `0-1`, `1/2-1/2`, `*`, or an arbiter's `0-0`, `1/2-0` or `0-1/2`",
    ),
    Definition::of_game("white", Text, Needs::TAGS, |at| Value::text(at.header().get(Key::White)))
        .proper_name()
        .help("The `White` tag"),
    Definition::of_game("black", Text, Needs::TAGS, |at| Value::text(at.header().get(Key::Black)))
        .proper_name()
        .help("The `Black` tag"),
    Definition::of_game("white_elo", Integer, Needs::TAGS, |at| Value::integer(tags::rating(at.header(), Color::White)))
        .help("White's rating, if it is from 1 to 4999"),
    Definition::of_game("black_elo", Integer, Needs::TAGS, |at| Value::integer(tags::rating(at.header(), Color::Black)))
        .help("Black's rating, likewise"),
    Definition::of_game("rating", Text, Needs::TAGS, |at| band(mean_rating(at)))
        .scale()
        .help("The band of 200 for the mean of both ratings, such as `1800-1999`"),
    Definition::of_game("event", Text, Needs::TAGS, |at| Value::text(at.header().get(Key::Event)))
        .proper_name()
        .help("The `Event` tag"),
    Definition::of_game("site", Text, Needs::TAGS, |at| Value::text(at.header().get(Key::Site))).help("The `Site` tag"),
    Definition::of_game("round", Text, Needs::TAGS, |at| Value::text(at.header().get(Key::Round))).help("The `Round` tag"),
    Definition::of_game("round_number", Integer, Needs::TAGS, |at| Value::integer(tags::round_number(at.header())))
        .help("The number that starts `Round`: 3 for `3.12`"),
    Definition::of_game("date", Text, Needs::TAGS, |at| Value::text(at.header().date().map(Date::iso)))
        .help("`Date`, or else `UTCDate`, as far as it is known: `2024-03-09`, `2024-03` or `2024`"),
    Definition::of_game("month", Text, Needs::TAGS, |at| Value::text(month(at)))
        .scale()
        .help("The month of that date, such as `2024-03`"),
    Definition::of_game("year", Integer, Needs::TAGS, |at| Value::integer(at.header().date().map(|date| date.year)))
        .scale()
        .help("Its year"),
    Definition::of_game("weekday", Text, Needs::TAGS, |at| Value::word(start::weekday(at.header())))
        .scale_of(&start::WEEKDAYS)
        .help("Its day of the week, from `monday` to `sunday`; that of `UTCDate` if there is a `UTCTime`"),
    Definition::of_game("hour", Integer, Needs::TAGS, |at| Value::integer(start::second(at.header()).map(|it| it / 3600)))
        .scale()
        .help("The hour in which the game began, from 0 to 23, by `UTCTime`, `StartTime` or `Time`"),
    Definition::of_game("time_control", Text, Needs::TAGS, |at| Value::text(at.header().get(Key::TimeControl)))
        .help("The `TimeControl` tag"),
    Definition::of_game("speed", Text, Needs::TAGS, |at| Value::Word(control::speed(at.header())))
        .help("The class of the time control, from `ultrabullet` to `correspondence`, or `unknown`"),
    Definition::of_game("termination", Text, Needs::TAGS, |at| Value::Word(termination::of(at.header())))
        .help("The `Termination` tag as a word, such as `normal`, `time-forfeit` or `resignation`"),
    Definition::of_game("eco", Text, Needs::MOVES, |at| Value::word(at.opening().map(|opening| opening.eco)))
        .help("The code of `opening`"),
    Definition::of_game("opening", Text, Needs::MOVES, |at| Value::text(at.opening().map(|opening| opening.name)))
        .help("The last position within 40 plies that Lichess's list names, whatever the tags say"),
    Definition::of_game("opening_family", Text, Needs::MOVES, |at| Value::text(at.opening().map(|it| opening::family(it.name))))
        .help("That name without its variation"),
    Definition::of_game("deviation_ply", Integer, Needs::MOVES, |at| Value::integer(at.deviation().map(|it| it.ply)))
        .looks_in(Repertoire).help("The ply at which the main line leaves `--repertoire` for good"),
    Definition::of_game("deviation_color", Text, Needs::MOVES, |at| Value::word(at.deviation().map(|it| it.before.turn.name())))
        .looks_in(Repertoire).help("The side that leaves it"),
    Definition::formatted(Scope::Game, "deviation", Needs::MOVES, &|at, out| at.deviation().map(|it| Notation::STANDARD.write_ply(it.played, out)))
        .looks_in(Repertoire).help("That side's move"),
    Definition::formatted(Scope::Game, "expected", Needs::MOVES, &write_expected)
        .looks_in(Repertoire).help("The repertoire's moves in its place, separated by spaces"),
    Definition::of_game("plies", Integer, Needs::VERDICT, |at| Value::Integer(at.game.plies.into()))
        .help("The legal half-moves of the main line, passes included"),
    Definition::of_game("captures", Integer, Needs::MOVES, |at| count(at.game.moves().filter(|played| played.is_capture())))
        .help("The captures among them"),
    Definition::of_game("checks", Integer, Needs::MOVES, |at| count(at.game.line.iter().filter(|ply| ply.gives_check())))
        .help("The checks among them"),
    Definition::of_game("moves", Text, Needs::MOVES, |at| main_line(at, Notation::STANDARD)).help("The main line in SAN"),
    Definition::of_game("uci", Text, Needs::MOVES.and(Needs::TAGS), |at| main_line(at, at.game.notation(Notation::Uci))).help("The main line in UCI"),
    Definition::of_game("last_move", Text, Needs::MOVES, |at| Value::text(last_move(at)))
        .help("Its last move, with its number"),
    Definition::formatted(Scope::Game, "start", Needs::VERDICT, &|at, out| known_fen(at, &at.game.start, out))
        .help("The FEN of the start position"),
    Definition::formatted(Scope::Game, "fen", Needs::VERDICT, &|at, out| known_fen(at, &at.game.last, out))
        .help("The FEN of the last position that the main line legally reached"),
    Definition::of_game("end", Text, Needs::MOVES, |at| Value::Word(at.end().name()))
        .help("What that position is, such as `checkmate` or `threefold-repetition`, or `none`"),
    Definition::of_game("checkmate", Boolean, Needs::VERDICT, |at| Value::Boolean(at.game.mate)).help("Whether it is mate"),
    Definition::of_game("cannot_mate", Text, Needs::VERDICT, |at| {
        Value::word(at.game.cannot_mate().map(|sides| sides.name()))
    })
    .help("The sides proved unable to mate from it: `white`, `black`, `both` or `none`"),
    Definition::of_game("mate_piece", Text, Needs::MOVES, |at| Value::word(at.mate().map(|mate| mate.piece.name())))
        .help("The mating piece; of two, the one that moved"),
    Definition::of_game("mate_square", Text, Needs::MOVES, |at| Value::word(at.mate().map(|mate| mate.square.text())))
        .square().help("Its square"),
    Definition::of_game("mate_check", Text, Needs::MOVES, |at| Value::word(at.mate().map(|mate| mate.check)))
        .help("`direct`, `discovered` or `double`"),
    Definition::of_game("mate_by", Text, Needs::MOVES, |at| Value::word(at.mate().and_then(|mate| mate.special)))
        .help("`castling`, `promotion` or `en-passant`"),
    Definition::of_game("mate_pattern", Text, Needs::MOVES, |at| Value::text(mate_patterns(at)))
        .help("Each pattern that fits, separated by spaces"),
    Definition::of_game("themes", Text, Needs::MOVES.and(Needs::TAGS), |at| Value::text(puzzle::themes(at.game)))
        .help("The motifs in the solution of a puzzle, or of any game with a `FEN`, separated by spaces"),
    Definition::of_game("wdl", Integer, Needs::VERDICT, |at| wdl(at, &at.game.last)).looks_in(Tablebase)
        .help("The tablebase's result of the last position for White: 2, 0 or -2, and 1 or -1 where the fifty moves spoil a win"),
    Definition::of_game("dtz", Integer, Needs::VERDICT, |at| dtz(at, &at.game.last)).looks_in(Tablebase)
        .help("The plies from there to a capture, a pawn move or mate, positive if White wins"),
    Definition::of_game("repetition", Boolean, Needs::MOVES, |at| Value::Boolean(has_repetition(at.game)))
        .help("Whether a position stood three times, anywhere in the main line"),
    Definition::of_game("fifty_moves", Boolean, Needs::MOVES, |at| Value::Boolean(at.game.positions().any(|it| it.clock >= 100)))
        .help("Whether fifty moves passed without a capture or a pawn's move, anywhere in it"),
    Definition::of_game("opposite_castling", Boolean, Needs::MOVES, |at| {
        Value::Boolean(Wing::BOTH.into_iter().all(|wing| at.game.moves().any(|played| played.wing() == Some(wing))))
    })
    .help("Whether the sides castled on different wings"),
    Definition::of_game("has_promotion", Boolean, Needs::MOVES, |at| Value::Boolean(at.game.moves().any(|it| it.promotion().is_some())))
        .help("Whether a pawn was promoted"),
    Definition::of_game("has_comments", Boolean, Needs::MOVETEXT, |at| Value::Boolean(at.game.comments().next().is_some()))
        .help("Whether the game has a comment, in any line"),
    Definition::of_game("has_variations", Boolean, Needs::MOVETEXT, |at| Value::Boolean(at.game.nodes.contains(&Node::Open)))
        .help("Whether it has a variation"),
    Definition::of_game("has_nags", Boolean, Needs::MOVETEXT, |at| Value::Boolean(at.game.nodes.iter().any(|it| matches!(it, Node::Nag(_)))))
        .help("Whether it has a sign such as `!` or `$14`"),
    Definition::of_game("has_clocks", Boolean, Needs::MOVETEXT, |at| Value::Boolean(Clocks.is_in(at.game)))
        .rests_on(Clocks).help("Whether it has a clock or a time spent"),
    Definition::of_game("has_evals", Boolean, Needs::MOVETEXT, |at| Value::Boolean(Evaluations.is_in(at.game)))
        .rests_on(Evaluations).help("Whether it has an evaluation"),
    Definition::of_game("has_fen", Boolean, Needs::TAGS, |at| Value::Boolean(at.header().known(Key::Fen).is_some()))
        .help("Whether it has a `FEN` tag"),
    Definition::of_game("has_ratings", Boolean, Needs::TAGS, |at| Value::Boolean(mean_rating(at).is_some()))
        .help("Whether both players are rated"),
    Definition::of_game("has_warnings", Boolean, Needs::VERDICT, |at| Value::Boolean(at.game.findings.iter().any(|it| !it.is_error())))
        .help("Whether it has a warning"),
    Definition::of_side("color", Text, Needs::PLACE, |at| Value::Word(at.side.name())).told_by_move().help("`white` or `black`"),
    Definition::of_side("player", Text, Needs::TAGS, |at| Value::text(at.header().known(tags::player_key(at.side))))
        .help("That side's name"),
    Definition::of_side("rating", Text, Needs::TAGS, |at| band(tags::rating(at.header(), at.side)))
        .scale()
        .help("The band of 200 for that side's rating"),
    Definition::of_side("elo", Integer, Needs::TAGS, |at| Value::integer(tags::rating(at.header(), at.side))).help("That side's rating"),
    Definition::of_side("title", Text, Needs::TAGS, |at| Value::text(at.header().named(at.side.pick("WhiteTitle", "BlackTitle"))))
        .help("That side's title"),
    Definition::of_side("score", Float, Needs::PLACE, |at| Value::float(score(at))).help("Its points: 1, 0.5 or 0"),
    Definition::of_side("accuracy", Float, Needs::MOVETEXT, |at| rounded(accuracy::of_side(at.all_notes(), at.game.start.turn, at.side)))
        .rests_on(Evaluations).help("Its accuracy over the game, from 0 to 100"),
    Definition::of_side("mean_loss", Float, Needs::MOVETEXT, |at| rounded(mean_loss(at))).rests_on(Evaluations).help("The mean `cp_loss` of its moves"),
    Definition::of_side("inaccuracies", Integer, Needs::MOVETEXT, |at| count_judged(at, Judgement::Inaccuracy)).rests_on(Evaluations).help("How many of them are inaccuracies"),
    Definition::of_side("mistakes", Integer, Needs::MOVETEXT, |at| count_judged(at, Judgement::Mistake)).rests_on(Evaluations).help("How many are mistakes"),
    Definition::of_side("blunders", Integer, Needs::MOVETEXT, |at| count_judged(at, Judgement::Blunder)).rests_on(Evaluations).help("How many are blunders"),
    Definition::of_move("move_number", Integer, Needs::MOVES, &|at| Value::integer(at.now.played.map(|_| at.before.fullmove)))
        .help("The move's number, as it is written"),
    Definition::of_move("ply", Integer, Needs::MOVES, &|at| Value::Integer(at.now.ply.into()))
        .without_board().help("The half-move's number, from 1"),
    Definition::formatted(Scope::Move, "san", Needs::MOVES, &|at, out| write_move(at, Notation::STANDARD, out))
        .told_by_move().help("The move in SAN"),
    Definition::formatted(Scope::Move, "uci", Needs::MOVES.and(Needs::TAGS), &|at, out| write_move(at, Notation::Uci, out))
        .told_by_move().help("The move in UCI"),
    Definition::of_move("move_code", Integer, Needs::MOVES, &|at| Value::integer(at.played().map(move_code)))
        .told_by_move().help("The move as one number: `to` + 64 × `from`, with a1 as 0 and h8 as 63, + 4096 × the piece that is promoted to or dropped, from 1 for a knight"),
    Definition::of_move("piece", Text, Needs::MOVES, &|at| role(at.played().map(Move::role))).told_by_move().help("The piece that moved"),
    Definition::of_move("from", Text, Needs::MOVES, &|at| Value::word(at.played().filter(|played| !played.is_drop()).map(|played| played.from().text())))
        .told_by_move().square().help("The square that it left; for castling, the king's"),
    Definition::of_move("to", Text, Needs::MOVES, &|at| Value::word(at.played().map(|played| played.landing().text())))
        .told_by_move().square().help("The square that it reached"),
    Definition::of_move("capture", Boolean, Needs::MOVES, &|at| Value::Boolean(at.played().is_some_and(Move::is_capture)))
        .told_by_move().help("Whether it took a piece"),
    Definition::of_move("captured", Text, Needs::MOVES, &|at| role(at.captured()))
        .told_by_move()
    .help("The piece that it took"),
    Definition::of_move("promotion", Text, Needs::MOVES, &|at| role(at.played().and_then(Move::promotion)))
        .told_by_move().help("What a pawn became"),
    Definition::of_move("underpromotion", Boolean, Needs::MOVES, &|at| {
        Value::Boolean(at.played().and_then(Move::promotion).is_some_and(|role| role != Role::Queen))
    })
    .told_by_move().help("Whether that was no queen"),
    Definition::of_move("drop", Boolean, Needs::MOVES, &|at| Value::Boolean(at.played().is_some_and(Move::is_drop)))
        .told_by_move().help("Whether it was a drop, in crazyhouse"),
    Definition::of_move("null_move", Boolean, Needs::MOVES, &|at| Value::Boolean(at.now.played.is_some() && at.played().is_none()))
        .told_by_move().help("Whether it was a pass"),
    Definition::of_move("check", Boolean, Needs::MOVES, &|at| Value::Boolean(at.now.played.is_some_and(Ply::gives_check)))
        .told_by_move().help("Whether it gave check"),
    Definition::of_move("checkmate", Boolean, Needs::MOVES, &|at| Value::Boolean(at.is_checkmate())).help("Whether it gave mate"),
    Definition::of_move("castling", Boolean, Needs::MOVES, &|at| Value::Boolean(at.played().and_then(Move::wing).is_some())).told_by_move().help("Whether it was castling"),
    Definition::of_move("en_passant", Boolean, Needs::MOVES, &|at| Value::Boolean(at.played().map(Move::kind) == Some(MoveKind::EnPassant)))
        .told_by_move().help("Whether it took en passant"),
    Definition::of_move("could_en_passant", Boolean, Needs::MOVES, &|at| Value::Boolean(at.now.played.and(at.before.legal_en_passant()).is_some()))
        .help("Whether the mover could have"),
    Definition::of_move("phase", Text, Needs::MOVES, &|at| Value::Word(phase::of(&at.before)))
        .help("Where it was played: `endgame` with up to 6 pieces beside kings and pawns, `opening` with over 10 up to move 12, or else `middlegame`"),
    Definition::of_move("material", Integer, Needs::MOVES, &|at| Value::integer(Some(Color::BOTH.map(|side| at.now.position.material(side)).iter().sum::<i32>())))
        .help("What both sides have after it, in pawns"),
    Definition::of_move("our_material", Integer, Needs::MOVES, &|at| Value::integer(Some(at.now.position.material(at.side)))).help("What one side has"),
    Definition::formatted(Scope::Move, "position", Needs::MOVES, &write_position).help("The position after it: a FEN without its two counters"),
    Definition::formatted(Scope::Move, "fen", Needs::MOVES, &|at, out| known_fen(at, &at.now.position, out))
        .help("The FEN of the position after it"),
    Definition::formatted(Scope::Move, "fen_before", Needs::MOVES, &|at, out| at.now.played.and_then(|_| known_fen(at, &at.before, out)))
        .help("The FEN of the position before it"),
    Definition::formatted(Scope::Move, "board", Needs::MOVES, &write_board)
        .help("That position as 64 numbers from a1 to h8: 0 for empty, 1 to 6 for White's pawn, knight, bishop, rook, queen and king, and 7 to 12 for Black's. They are bytes in Parquet and Arrow, and else hexadecimal digits"),
    Definition::formatted(Scope::Move, "legal_moves", Needs::MOVES.and(Needs::TAGS), &write_legal_moves)
        .help("The legal moves of that position in UCI, separated by spaces"),
    Definition::of_move("wdl", Integer, Needs::MOVES, &|at| wdl(at, &at.now.position)).looks_in(Tablebase).help("The tablebase's result after it, for White"),
    Definition::of_move("dtz", Integer, Needs::MOVES, &|at| dtz(at, &at.now.position)).looks_in(Tablebase).help("The tablebase's distance after it"),
    Definition::of_move("clock", Float, Needs::MOVETEXT, &|at| seconds(at.notes().and_then(|notes| notes.clock)))
        .without_board().rests_on(Clocks).help("The seconds that the mover had left"),
    Definition::of_move("our_clock", Float, Needs::MOVETEXT, &|at| seconds(own_clock(at))).rests_on(Clocks).help("Those of one side, after its latest move"),
    Definition::of_move("clock_band", Text, Needs::MOVETEXT, &|at| Value::word(at.notes().and_then(|notes| notes.clock).map(phase::clock_band))).scale()
        .without_board().rests_on(Clocks).help("The band of `clock`, from `0-9` to `600+`"),
    Definition::of_move("time_spent", Float, Needs::MOVETEXT, &|at| seconds(at.time_spent()))
        .without_board().rests_on(Clocks).help("The seconds that the mover took"),
    Definition::of_move("eval", Integer, Needs::MOVETEXT, &|at| {
        Value::integer(at.notes().and_then(|notes| notes.eval?.centipawns()))
    })
    .without_board().rests_on(Evaluations).help("The evaluation in centipawns, from White's side"),
    Definition::of_move("our_eval", Integer, Needs::MOVETEXT, &|at| Value::integer(at.notes().and_then(|notes| notes.eval?.times(at.side.pick(1, -1)).centipawns())))
        .without_board().rests_on(Evaluations).help("The same from one side"),
    Definition::of_move("mate_in", Integer, Needs::MOVETEXT, &|at| {
        Value::integer(at.notes().and_then(|notes| notes.eval?.mate()))
    })
    .without_board().rests_on(Evaluations).help("The moves to mate, from White's side"),
    Definition::of_move("cp_loss", Integer, Needs::MOVETEXT, &|at| Value::integer(at.notes().and_then(|notes| notes.loss)))
        .without_board().rests_on(Evaluations).help("The centipawns that the mover lost; mates and all beyond 1,000 count as 1,000"),
    Definition::of_move("win_chance", Float, Needs::MOVETEXT, &|at| rounded(win_chance(at, Color::White))).without_board().rests_on(Evaluations).help("White's winning chances after it, in per cent"),
    Definition::of_move("our_win_chance", Float, Needs::MOVETEXT, &|at| rounded(win_chance(at, at.side))).without_board().rests_on(Evaluations).help("Those of one side"),
    Definition::of_move("accuracy", Float, Needs::MOVETEXT, &|at| rounded(at.notes().and_then(|notes| Some(notes.swing?.accuracy()))))
        .without_board().rests_on(Evaluations).help("The move's accuracy, from 0 to 100"),
    Definition::of_move("inaccuracy", Boolean, Needs::MOVETEXT, &|at| is_judged(at, Judgement::Inaccuracy)).without_board().rests_on(Evaluations).help("Whether it lost 5 to 10 points of winning chances"),
    Definition::of_move("mistake", Boolean, Needs::MOVETEXT, &|at| is_judged(at, Judgement::Mistake)).without_board().rests_on(Evaluations).help("Whether it lost 10 to 15"),
    Definition::of_move("blunder", Boolean, Needs::MOVETEXT, &|at| is_judged(at, Judgement::Blunder)).without_board().rests_on(Evaluations).help("Whether it lost more"),
    Definition::of_move("best", Text, Needs::MOVETEXT, &|at| Value::text(better_move(at)))
        .without_board().rests_on(Evaluations).help("At an error that was analysed, the better move in SAN"),
    Definition::of_move("missed", Text, Needs::MOVETEXT, &|at| Value::text(at.review().and_then(|it| review::motifs(it.missed()))))
        .without_board().rests_on(Evaluations).help("The motifs of the better line, separated by spaces"),
    Definition::of_move("allowed", Text, Needs::MOVETEXT, &|at| Value::text(at.review().and_then(|it| review::motifs(it.allowed()))))
        .without_board().rests_on(Evaluations).help("The motifs of the refutation"),
    Definition::of_move("depth", Integer, Needs::MOVETEXT, &|at| Value::integer(at.notes().and_then(|notes| notes.depth))).without_board().rests_on(Evaluations).help("The plies that the engine looked ahead"),
    Definition::of_move("book", Boolean, Needs::MOVETEXT, &|at| Value::Boolean(at.notes().is_some_and(|notes| notes.is_book))).without_board().help("Whether its comment calls it a book move"),
    Definition::formatted(Scope::Move, "nags", Needs::MOVETEXT, &write_nags).without_board().help("Its signs by their numbers, such as `$1 $14`"),
    Definition::of_move("comment", Text, Needs::MOVETEXT, &comment).without_board().help("Its comments"),
];

#[cfg(test)]
mod tests {
    use super::REGISTRY;
    use crate::chess::replay::game;
    use crate::query::fields::At;

    const GAME: &str = "[Event \"Cup\"][Site \"Hall\"][Date \"2024.03.09\"][Round \"1\"][White \"A\"][Black \"B\"][id \"x\"]\
        [WhiteElo \"1500\"][BlackElo \"1900\"][TimeControl \"60+1\"]\n\
        1. e4 {[%clk 0:01:00] [%eval 0.3]} e5 {[%clk 0:01:00] [%eval 0.4]} 2. Bc4 {[%clk 0:00:58] [%eval #9]} Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

    #[test]
    fn each_name_stands_once_in_its_scope_and_has_help() {
        for (index, entry) in REGISTRY.iter().enumerate() {
            assert!(!REGISTRY[..index].iter().any(|other| (other.name, other.scope) == (entry.name, entry.scope)));
            assert!(!entry.help.is_empty(), "{}", entry.name);
        }
    }

    #[test]
    fn each_field_has_its_type_and_reads_no_more_than_it_needs() {
        let whole = game(GAME);
        for entry in REGISTRY {
            let mut trimmed = whole.clone();
            trimmed.trim(entry.needs);
            let (mut ours, mut theirs) = (At::new(&whole), At::new(&trimmed));
            loop {
                let [mut one, mut other] = [String::new(), String::new()];
                let value = entry.read(&ours, &mut one);
                assert_eq!(value, entry.read(&theirs, &mut other), "{}", entry.name);
                assert!(value.kind().is_none_or(|kind| kind == entry.kind), "{}", entry.name);
                if !(theirs.advance() && ours.advance()) {
                    break;
                }
            }
        }
    }
}
