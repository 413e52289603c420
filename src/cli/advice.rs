//! Advice for a command or an option that does not exist, where we know what people mean by it.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::chess::notation::fen;

/// Words that people try as a command, and what does that job.
const COMMANDS: [(&str, &str); 13] = [
    (
        "merge join concat cat combine",
        "to join files, run: arbiter filter a.pgn b.pgn -o all.pgn; with --merge, the games become one tree",
    ),
    (
        "dedupe dedup deduplicate duplicates unique uniq",
        "to drop duplicates, run: arbiter filter games.pgn --unique -o unique.pgn",
    ),
    (
        "convert export import",
        "to convert games, run: arbiter filter games.cbh -o games.pgn; for a table: arbiter games games.pgn -o games.csv",
    ),
    (
        "search find grep query select extract",
        "to find games, run: arbiter filter games.pgn with a selector, such as --player, --position or --where",
    ),
    ("split", "to split a file, run: arbiter filter games.pgn --split-by Event -o parts"),
    ("sort", "to sort games, run: arbiter filter games.pgn --sort date,round"),
    ("count", "to count games, run: arbiter filter games.pgn --count"),
    ("validate verify lint", "to validate games, run: arbiter check games.pgn"),
    ("repair clean format fmt", "to repair games and write standard PGN, run: arbiter fix games.pgn -o fixed.pgn"),
    ("draw render board show image", "to draw a position, run: arbiter diagram FEN -o board.svg"),
    ("print pdf bulletin", "to print games, run: arbiter publish games.pgn -o games.pdf"),
    ("book openings", "to explore openings, run: arbiter tree games.pgn; with -o book.bin, it makes a book"),
    ("crosstable", "for a cross-table, run: arbiter standings games.pgn --crosstable"),
];

/// Options that people try, the commands in which there is an answer to them, and that answer.
const OPTIONS: [(&str, &str, &str); 5] = [
    ("--flip --flipped --rotate --reverse", "diagram publish", "for Black at the bottom, give --orientation black"),
    ("--dedupe --dedup --deduplicate --no-duplicates", "filter games stats tree", "to drop duplicates, give --unique"),
    ("--fen", "diagram position check", "give the FEN itself as the argument, in quotes"),
    ("--fen", "filter games moves stats", "for the games that reach a position, give --position FEN"),
    ("--json --csv", "check games moves stats", "give --format and the name of the format"),
];

fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn for_command(word: &str) -> Option<String> {
    if let Some((_, advice)) = COMMANDS.iter().find(|(guesses, _)| has(guesses, word)) {
        Some(advice.to_string())
    } else if fen::resembles(word.as_bytes()) {
        Some(format!("to describe a position, run: arbiter position '{word}'"))
    } else {
        (word.contains('.') || Path::new(word).exists()).then(|| format!("to validate it, run: arbiter check {word}"))
    }
}

fn for_option(word: &str, arguments: &[OsString]) -> Option<String> {
    let is_given = |commands| arguments.iter().any(|argument| has(commands, &argument.to_string_lossy()));
    let known = OPTIONS.iter().find(|(guesses, commands, _)| has(guesses, word) && is_given(commands));
    known.map(|(_, _, advice)| advice.to_string())
}

/// Puts our advice in the place of clap's, which goes only by spelling.
pub(super) fn add(mut error: clap::Error, arguments: &[OsString]) -> clap::Error {
    let word = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let advice = match error.kind() {
        ErrorKind::InvalidSubcommand => for_command(&word(ContextKind::InvalidSubcommand)),
        ErrorKind::UnknownArgument => for_option(&word(ContextKind::InvalidArg), arguments),
        _ => None,
    };
    if let Some(advice) = advice {
        error.remove(ContextKind::SuggestedSubcommand);
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![advice.into()]));
    }
    error
}
