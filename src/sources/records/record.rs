//! What becomes of one record of a table or a database.

use crate::chess::game::GameBuilder;
use crate::chess::notation::Language;
use crate::chess::pgn::{Header, Outcome, Syntax, limits};
use crate::chess::replay::Played;

/// What a record has appended to the text of its block.
pub(crate) enum Written {
    /// PGN, which is still to be read.
    Text,
    /// One game with its tags and tokens.
    Built(Box<Syntax>),
    /// The tags of a game whose moves have all been found legal, and were not written.
    Played(Box<Played>),
    /// Nothing but what shows the record, since it holds no game.
    NoGame,
    /// A position, as a row of CSV.
    Row,
    /// Nothing that counts, since the record's tags have failed the screen.
    Unwanted,
    LeftOut(LeftOut),
}

/// A record of a database that is no game to read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum LeftOut {
    Deleted,
    /// A piece of writing that ChessBase files among the games.
    GuidingText,
}

impl LeftOut {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Deleted => "deleted game",
            Self::GuidingText => "guiding text",
        }
    }
}

type TestOfTags<'a> = dyn Fn(Header, Outcome) -> bool + 'a;

/// What a run asks of the records of a database.
#[derive(Clone, Copy, Default)]
pub(crate) struct Request<'a> {
    /// Tells from a game's tags and its result whether its moves are worth decoding.
    pub screen: Option<&'a TestOfTags<'a>>,
    /// The language that the judge will read the moves in, if it is not English.
    pub language: Option<&'static Language>,
    /// Only the verdict is wanted, so a record may answer with [`Written::Played`].
    pub is_for_verdict: bool,
}

impl Request<'_> {
    pub fn passes(self, game: &GameBuilder, result: Outcome) -> bool {
        self.screen.zip(game.header()).is_none_or(|(test, header)| test(header, result))
    }
}

impl From<Option<Syntax>> for Written {
    fn from(syntax: Option<Syntax>) -> Self {
        syntax.map_or(Self::Text, |syntax| Self::Built(syntax.into()))
    }
}

/// Records that follow each other in a database, or in a table which is no text.
pub(crate) trait RecordBatch: Send {
    fn len(&self) -> usize;

    /// Appends the game of one record. The error says what is wrong with the record.
    fn write(&mut self, index: usize, request: Request, out: &mut String) -> Result<Written, String>;

    /// Shows the [abridged](super::Abridged) game of each record that has one, with the record's index. `visit` may
    /// add to the text.
    fn each_abridged(&self, _visit: &mut dyn FnMut(usize, &mut String)) {}
}

pub(crate) fn check_length(bytes: usize) -> Result<(), String> {
    if bytes < limits::GAME_BYTES {
        Ok(())
    } else {
        Err(format!("the row is longer than {} MiB", limits::GAME_BYTES >> 20))
    }
}
