//! The words by which options name the library's values.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::analysis::curate::AddOpening;
use crate::analysis::rating::Model;
use crate::analysis::stats::Per;
use crate::analysis::tournament::{RatingList, Rules, System};
use crate::chess::rules::Color;
use crate::commands::diagram::{Bottom, PictureFormat};
use crate::commands::filter::GameFormat;
use crate::commands::{analyse, check, moves, position, publish, puzzles, standings, stats, tree};
use crate::query::select::Keep;
use crate::render::diagram::Paper;
use crate::render::publish::Diagrams;
use crate::run::output::RowFormat;

/// A value that an option names by a word.
pub(super) trait Choice: Copy + Send + Sync + 'static {
    /// In the order of the help.
    fn all() -> Vec<(Self, PossibleValue)>;

    fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|(_, word)| word.matches(name, true)).map(|(value, _)| value)
    }
}

/// A parser of a choice, which also lists its words in the help.
pub(super) fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::all().into_iter().map(|(_, word)| word))
        .try_map(|name| T::named(&name).ok_or("unknown name"))
}

/// A parser of one of some items by its name, which also lists the names in the help.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    items: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(items.map(name))
        .try_map(move |given| items.into_iter().find(|&item| name(item) == given).ok_or("unknown name"))
}

fn word(name: &'static str) -> PossibleValue {
    PossibleValue::new(name)
}

/// The formats of a table, and then a command's further ones.
fn tables_and<T: Clone>(of_rows: fn(RowFormat) -> T, further: &[(T, PossibleValue)]) -> Vec<(T, PossibleValue)> {
    RowFormat::all().into_iter().map(|(format, word)| (of_rows(format), word)).chain(further.iter().cloned()).collect()
}

macro_rules! choices {
    ($($kind:ty => $all:expr;)*) => {
        $(impl Choice for $kind {
            fn all() -> Vec<(Self, PossibleValue)> {
                $all.into()
            }
        })*
    };
}

choices! {
    RowFormat => [
        (Self::Table, word("table")),
        (Self::Csv, word("csv")),
        (Self::Tsv, word("tsv")),
        (Self::Jsonl, word("jsonl").aliases(["ndjson", "json"])),
        #[cfg(feature = "parquet")]
        (Self::Parquet, word("parquet")),
    ];
    analyse::Format => [(Self::Pgn, word("pgn"))]
        .into_iter()
        .chain(RowFormat::all().into_iter().map(|(format, word)| (Self::Rows(format), word)))
        .collect::<Vec<_>>();
    check::Format => [
        (Self::Human, word("human")),
        (Self::Short, word("short")),
        (Self::Jsonl, word("jsonl").aliases(["ndjson", "json"])),
        (Self::Csv, word("csv")),
        #[cfg(feature = "parquet")]
        (Self::Parquet, word("parquet")),
        (Self::Github, word("github")),
    ];
    stats::Format => [
        (Self::HUMAN, word("human").alias("table")),
        (Self::Json, word("json")),
        (Self::Rows(RowFormat::Jsonl), word("jsonl")),
        (Self::Rows(RowFormat::Csv), word("csv")),
        (Self::Rows(RowFormat::Tsv), word("tsv")),
        #[cfg(feature = "parquet")]
        (Self::Rows(RowFormat::Parquet), word("parquet")),
        (Self::Html, word("html").alias("htm")),
    ];
    moves::Format => tables_and(Self::Rows, &[(Self::Epd, word("epd")), (Self::Fen, word("fen"))]);
    position::Format => [(Self::Human, word("human").alias("text")), (Self::Json, word("json").alias("jsonl"))];
    publish::Format => [
        #[cfg(feature = "pdf")]
        (Self::Pdf, word("pdf")),
        (Self::Html, word("html").alias("htm")),
        (Self::Latex, word("latex").alias("tex")),
        (Self::Markdown, word("markdown").alias("md")),
    ];
    puzzles::Format => tables_and(Self::Rows, &[
        (Self::Pgn, word("pgn")),
        (Self::Epd, word("epd")),
        #[cfg(feature = "pdf")]
        (Self::Sheet(PictureFormat::Pdf), word("pdf")),
        (Self::Sheet(PictureFormat::Html), word("html").alias("htm")),
    ]);
    standings::Format => tables_and(Self::Rows, &[
        (Self::Html, word("html").alias("htm")),
        #[cfg(feature = "pdf")]
        (Self::Pdf, word("pdf")),
        (Self::Trf, word("trf")),
    ]);
    tree::Format => tables_and(Self::Rows, &[
        (Self::Pgn, word("pgn")),
        (Self::Html, word("html").alias("htm")),
        (Self::Book, word("bin").alias("polyglot").help("A Polyglot book")),
    ]);
    GameFormat => [
        (Self::Pgn, word("pgn")),
        (Self::Jsonl, word("jsonl").aliases(["ndjson", "json"]).help("The tags and the whole move tree")),
        (Self::Epd, word("epd").help("Every position of the main line")),
        (Self::Fen, word("fen").help("The last position")),
        (Self::Uci, word("uci").help("A line of bare moves for each game")),
    ];
    Keep => [
        (Self::First, word("first").help("The first, unless a later one is the whole of a game that it cuts short")),
        (Self::Best, word("best").help(
            "The whole game, then a valid one, then one with more notes; it gets the tags that only the others have",
        )),
    ];
    AddOpening => [(Self::Always, word("always")), (Self::Missing, word("missing"))];
    Per => [(Self::Game, word("game")), (Self::Player, word("player")), (Self::Move, word("move"))];
    Bottom => [
        (Self::Side(Color::White), word("white")),
        (Self::Side(Color::Black), word("black")),
        (Self::SideToMove, word("turn").aliases(["side-to-move", "auto"])),
    ];
    &'static [Color] => [
        (&[Color::White][..], word("white")),
        (&[Color::Black][..], word("black")),
        (&Color::BOTH[..], word("both")),
    ];
    Paper => [(Self::A4, word("a4")), (Self::Letter, word("letter"))];
    Diagrams => [
        (Self::Marked, word("marked").help("At its diagram marks, and at a start of its own")),
        (Self::Arrows, word("arrows").help("Also wherever it has arrows")),
        (Self::None, word("none")),
    ];
    Rules => [(Self::Of2024, word("2024")), (Self::Of2026, word("2026"))];
    System => [(Self::RoundRobin, word("round-robin")), (Self::Swiss, word("swiss"))];
    RatingList => [
        (Self::Standard, word("standard")),
        (Self::Rapid, word("rapid").alias("blitz").help("The rules are those of blitz too")),
    ];
    Model => [(Self::Normalized, word("normalized").alias("normalised")), (Self::Logistic, word("logistic"))];
}
