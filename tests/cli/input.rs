//! Files as people save them, archives, and damage.

use std::io::Write;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, StringArray};
use parquet::arrow::ArrowWriter;

use crate::support::{Folder, feed, fixture, game};

const ROWS: &str = "games --format jsonl --columns verdict,white,black,site,plies,fen";

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn saving_a_file_another_way_changes_nothing() {
    let folder = Folder::new();
    for text in ["games.pgn", "positions.epd", "puzzles.csv"].map(fixture) {
        let expected = folder.feed(ROWS, &text).ok();
        let saved = [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{FEFF}{text}\x1a").into_bytes(),
            format!("Club evening\n\n{}\n\n\n", text.replace('\n', "\n\n")).into_bytes(),
            utf_16(&text, u16::to_le_bytes),
            utf_16(&text, u16::to_be_bytes),
            encoding_rs::WINDOWS_1250.encode(&text).0.into(),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert_eq!(folder.feed(ROWS, bytes).ok(), expected, "way {index}");
        }
    }
}

#[test]
fn a_table_may_have_any_separator_a_title_and_empty_rows() {
    let (folder, text) = (Folder::new(), fixture("puzzles.csv"));
    for separator in [";", "\t", "|"] {
        let saved = format!("Puzzles,,,,\n,,,,\n{text},,,,\n").replace(',', separator);
        assert_eq!(folder.feed(ROWS, saved).ok(), folder.feed(ROWS, &text).ok());
    }
}

#[test]
fn lines_may_end_between_the_tokens_of_a_tag() {
    let (folder, text) = (Folder::new(), fixture("games.pgn"));
    for (tight, loose) in [("[", "[\n"), (" \"", "\r\n  \""), ("\"]", "\"\n]")] {
        let spread = |line: &str| if line.starts_with('[') { line.replacen(tight, loose, 1) } else { line.into() };
        let saved: String = text.split_inclusive('\n').map(spread).collect();
        assert_eq!(folder.feed(ROWS, saved).ok(), folder.feed(ROWS, &text).ok(), "{loose:?}");
    }
    assert_eq!(feed(ROWS, "[\nWhite Anon\"]\n[Black \"B\"]\n1. e4 *").field("black"), "B");
}

#[test]
fn code_pages_are_detected_or_named() {
    let names = [
        (encoding_rs::WINDOWS_1251, "Алехин, Александр"),
        (encoding_rs::WINDOWS_1250, "Oldřich Duras, mistr Čech, zvítězil v Praze"),
        (encoding_rs::WINDOWS_1252, "Sämisch, Friedrich"),
        (encoding_rs::WINDOWS_1252, "Sjakkklubben i Tromsø, første runde på søndag"),
        (encoding_rs::WINDOWS_1250, "Kempiński, mistrz Łodzi i Śląska"),
    ];
    for (encoding, name) in names {
        assert_eq!(feed(ROWS, encoding.encode(&game(&format!("White={name}"), "1. e4 *")).0).field("white"), name);
    }
    assert_eq!(feed(&format!("{ROWS} --encoding cp1251"), b"[White \"\xDF\"]\n1. e4 *").field("white"), "Я");
}

#[test]
fn a_forfeit_may_end_with_the_sign_of_its_tag() {
    let row = feed("games --format jsonl", game("Result=+/-", "+/-"));
    assert_eq!([row.field("result"), row.field("warnings")], ["1-0", "0"]);
}

#[test]
fn unmarked_castling_rights_mean_chess960_only_if_they_all_fit() {
    let rights = |ranks: &str| {
        feed("games --format jsonl", format!("{ranks} w KQkq -")).field("fen").split(' ').nth(2).unwrap().to_string()
    };
    assert_eq!([rights("r1k1r3/8/8/8/8/8/8/R1K1R3"), rights("r4rk1/8/8/8/8/8/8/R4RK1")], ["EAea", "-"]);
}

#[test]
fn two_legal_readings_are_never_guessed_between() {
    let text = "1. e4 e5 2. Se2 *";
    assert_eq!(feed("check --format jsonl", text).field("code"), "ambiguous-language");
    let uci =
        |language: &str| feed(&format!("games --format jsonl --columns uci --language {language}"), text).field("uci");
    assert_eq!([uci("de"), uci("cs")], ["e2e4 e7e5 g1e2", "e2e4 e7e5 f1e2"]);
}

#[test]
fn joined_archives_are_read_whole_and_damaged_ones_up_to_the_damage() {
    let folder = Folder::new();
    let numbered = |number: u64| game(&format!("Event={}", number.wrapping_mul(0x9E37_79B9_7F4A_7C15)), "1. e4 e5 *");
    folder.write("many.pgn", (0..30_000).map(numbered).collect::<String>());
    for (extension, name) in [("zst", "zstd"), ("gz", "gzip"), ("bz2", "bzip2"), ("xz", "xz")] {
        folder.run(&format!("filter many.pgn -o packed.{extension}")).ok();
        let joined = std::fs::read(folder.path(&format!("packed.{extension}"))).unwrap().repeat(3);
        for threads in [1, 3] {
            assert_eq!(folder.feed(&format!("filter --count -j {threads}"), &joined).ok(), "90000\n");
            let cut = folder.feed(&format!("check --format jsonl -j {threads}"), &joined[..joined.len() - 1000]);
            assert!((60_000..90_000).contains(&cut.field("valid").parse().unwrap()), "{name}");
            cut.fails_saying(&format!("<stdin>: the {name} archive is truncated"));
        }
    }
}

#[test]
fn a_zip_gives_its_chess_files_by_name() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [("b.pgn", "1. d4 *"), ("notes.txt", "hello"), ("a.pgn", "1. e4 *")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let zip = zip.finish().unwrap().into_inner();
    for marker in [&b""[..], b"PK00", b"PK\x07\x08"] {
        assert_eq!(feed("games --format jsonl", [marker, &zip].concat()).field("file"), "<stdin>/a.pgn <stdin>/b.pgn");
    }
}

#[test]
fn a_foreign_file_is_named_and_the_other_inputs_are_still_read() {
    let folder = Folder::new();
    let foreign = [
        ("a.cbz", "\0\0", "ChessBase"),
        ("a.si3", "Scid.si\0\x01\x2c", "Export All Filter Games"),
        ("b.pgn", "%PDF-1.7", "PDF"),
        ("c.pgn", "<!DOCTYPE html>", "web page"),
        ("d.pgn", "Dear all,\n", "no chess found"),
    ];
    for (name, text, words) in foreign {
        folder.write(name, text);
        let done = folder.run(&format!("check {name} games.pgn"));
        assert!(done.out.starts_with("7 games: 7 valid"));
        done.fails_saying(words);
    }
}

#[test]
fn a_game_over_a_limit_is_refused_and_the_next_is_read() {
    let deep = game("Event=deep", &format!("1. e4 {}{} *", "(1. d4 ".repeat(10_001), ")".repeat(10_001)));
    let large = game("Event=large", &format!("1. e4 {} *", "{note} ".repeat(5_000_000)));
    let (folder, last) = (Folder::new(), game("Event=last", "1. e4 *"));
    for first in [deep, large.clone()] {
        let done = folder.feed("check --format jsonl", first + &last);
        assert_eq!([done.field("code"), done.field("valid")], ["limit-exceeded", "1"]);
    }
    folder.feed("filter", large + &last).fails_saying("game 1 at line 1 is over the size limit");
}

/// A Parquet file with these columns of text.
fn parquet(columns: Vec<(&str, Vec<&str>)>) -> Vec<u8> {
    let arrays = columns.into_iter().map(|(name, cells)| (name, Arc::new(StringArray::from(cells)) as ArrayRef));
    let batch = RecordBatch::try_from_iter(arrays).unwrap();
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn a_flaw_in_any_cell_of_parquet_is_found_among_clean_rows() {
    const NAMES: [&str; 8] = ["Event", "White", "Result", "UTCDate", "PlyCount", "FEN", "Variant", "movetext"];
    const CLEAN: [&str; 8] = ["Cup \"A\"", "Xu", "0-1", "2024.03.09", "4", "", "", "1. f3 e5 2. g4 Qh4# 0-1"];
    let long = "x".repeat(70_000);
    let flaws = [
        (0, long.as_str(), "limit-exceeded"),
        (2, "1-0", "result-mismatch"),
        (3, "2023.02.29", "impossible-date"),
        (4, "5", "wrong-ply-count"),
        (5, "8/8/8/8/8/8/8/8 w - - 0 1", "impossible-position"),
        (6, "bughouse", "\"unsupported\":1"),
        (7, "1. f3 e5 2. g4 Qh3 0-1", "unreachable-square"),
        (7, "[Date \"2023.02.30\"]\n1. f3 e5 2. g4 Qh4# 0-1", "impossible-date"),
        (7, "1. f3 e5 2. g4 Qh4# 0-1\n[Event \"?\"]\n\n1. e5 *", "\"games\":601"),
    ];
    let folder = Folder::empty();
    for (flawed_column, cell, sign) in flaws {
        let cells =
            |column| (0..600).map(move |row| if (column, row) == (flawed_column, 300) { cell } else { CLEAN[column] });
        folder.write("a.parquet", parquet((0..8).map(|column| (NAMES[column], cells(column).collect())).collect()));
        let found = folder.run("check a.parquet --format jsonl").out;
        assert!(found.contains(sign), "{sign} is not in {found}");
        assert_eq!(found, folder.shell("ARBITER_ISA=plain arbiter check a.parquet --format jsonl", b"").out);
    }
}
