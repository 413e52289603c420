//! Reads the files of `--repertoire`: books, or games in any form that an input may have.

use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use super::diagnostic::Diagnostic;
use crate::analysis::tree::book::Book;
use crate::chess::game::{Game, Needs, Node, Setup};
use crate::chess::repertoire::{Known, Repertoire};
use crate::chess::rules::{Color, MoveKind};
use crate::query::select::{Marks, Selector};
use crate::run::output::extension;
use crate::run::pipeline::{self, Job, Problem, Settings};
use crate::run::session::{Error, Session};
use crate::sources::input::{self, Input};
use crate::support::text::counted;

/// The files of a repertoire.
#[derive(Clone, Default)]
pub(crate) struct RepertoireFiles {
    pub paths: Vec<PathBuf>,
    /// The sides that they are for. By default, each file's moves tell.
    pub sides: Option<&'static [Color]>,
}

/// A name that ends in `.bin` is that of a Polyglot book.
pub(super) fn is_book(path: &Path) -> bool {
    extension(path).is_some_and(|extension| extension == "bin")
}

impl RepertoireFiles {
    /// `settings` are those of the run, without what it has been told of its own inputs.
    pub(super) fn read(&self, session: &Session, settings: &Settings) -> Result<Repertoire, Error> {
        let refusal = Error::in_option("repertoire");
        if self.paths.len() > Repertoire::MOST_PARTS {
            return Err(refusal(format!("it takes at most {} files; name their folder", Repertoire::MOST_PARTS)));
        }
        let mut repertoire = Repertoire::default();
        for path in &self.paths {
            repertoire.begin_part(path.display().to_string());
            if is_book(path) {
                let book = input::open_plain(path).and_then(|bytes| Book::read(BufReader::new(bytes), None));
                let book = book.map_err(|error| refusal(format!("{}: {error}", path.display())))?;
                book.known().for_each(|known| repertoire.add(known));
            } else {
                read_games(session, settings, path, &mut repertoire)?;
            }
            if repertoire.parts.last().is_some_and(|part| part.moves == 0) {
                return Err(refusal(format!("{} has no moves", path.display())));
            }
        }
        repertoire.finish(self.sides);
        Ok(repertoire)
    }
}

fn read_games(session: &Session, settings: &Settings, path: &Path, repertoire: &mut Repertoire) -> Result<(), Error> {
    let mut invalid = 0;
    let mut first_error = None;
    let inputs = Input::expand(&[path.into()]);
    let (_, report) = pipeline::run(session, &inputs, settings, &Selector::default(), &Learn, |part| {
        part.known.into_iter().for_each(|known| repertoire.add(known));
        invalid += part.invalid;
        first_error = first_error.take().or(part.first_error);
        Ok(())
    })?;
    if session.interrupt.is_stopped() {
        return Err(Error::Stopped);
    }
    if let Some(Problem { name, cause }) = report.problems.first() {
        return Err(Error::Option { name: "repertoire", cause: format!("{name}: {cause}") });
    }
    if let Some(error) = first_error {
        let games = counted(invalid, "game");
        session.warn(&format!(
            "the repertoire lacks what follows an error in {games}; the first is\n{}",
            error.trim_end()
        ));
    }
    Ok(())
}

struct Learn;

#[derive(Default)]
struct Part {
    known: Vec<Known>,
    invalid: u64,
    first_error: Option<String>,
}

impl Job for Learn {
    type State = ();
    type Part = Part;

    fn needs(&self) -> Needs {
        Needs::MOVETEXT
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Part> {
        let mut part = Part::default();
        for game in games.iter() {
            if let Some(error) = game.first_error() {
                part.invalid += 1;
                part.first_error.get_or_insert_with(|| Diagnostic::new(game, error).short());
            }
            if game.setup == Setup::Playable && game.variant().is_chess() {
                add_lines(game, &mut part.known);
            }
        }
        Ok(part)
    }

    fn prints(_: &Part) -> bool {
        false
    }
}

/// Adds each move of a game's lines, and the position in which each line ends.
fn add_lines(game: &Game, known: &mut Vec<Known>) {
    let mut walk = game.walk();
    loop {
        let here = walk.lines.now;
        let node = walk.next();
        let played = match node {
            Some(Node::Move(ply)) => Some(ply.played()).filter(|played| played.kind() != MoveKind::Pass),
            Some(Node::Unplayed(_) | Node::Close) | None => None,
            Some(Node::Open | Node::Comment(_) | Node::Nag(_)) => continue,
        };
        known.extend(here.is_reached.then(|| Known::new(&here.position, played)));
        if node.is_none() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::write;
    use crate::chess::repertoire::Departure;
    use crate::chess::replay::game;

    const FOR_WHITE: &str =
        "1. e4 e5 (1... c5 2. c3 d5 (2... Nf6) 3. exd5) 2. Nf3 Nc6 (2... d6 3. d4) 3. Bb5 (3. Bc4) *";
    const FOR_BLACK: &str = "1. e4 (1. d4 Nf6) 1... e6 *";

    fn repertoire(texts: &[&str]) -> Repertoire {
        let mut repertoire = Repertoire::default();
        for text in texts {
            let mut known = Vec::new();
            add_lines(&game(text), &mut known);
            repertoire.begin_part(String::new());
            known.into_iter().for_each(|known| repertoire.add(known));
        }
        repertoire.finish(None);
        repertoire
    }

    fn text(departure: Departure) -> String {
        write::numbered(&departure.before, departure.played.played())
    }

    #[test]
    fn each_file_is_for_the_side_with_fewer_choices() {
        let repertoire = repertoire(&[FOR_WHITE, FOR_BLACK, "1. e4 e5 *", "1. e4 (1. d4) e5 (1... c5) *"]);
        let sides: Vec<_> = repertoire.parts.iter().map(|part| part.side).collect();
        assert_eq!(sides, [Some(Color::White), Some(Color::Black), None, None]);
    }

    #[test]
    fn a_game_deviates_where_it_leaves_for_good_and_not_past_the_end_of_a_line() {
        let repertoire = repertoire(&[FOR_WHITE, FOR_BLACK]);
        for (moves, side, wanted) in [
            ("1. Nf3 Nc6 2. e4 e5 3. d4 *", None, Some("3. d4")),
            ("1. Nf3 Nc6 2. e4 e5 3. Bc4 h6 *", None, None),
            ("1. e4 e5 2. Nf3 Nc6 *", None, None),
            ("1. e4 e6 2. d4 *", None, None),
            ("1. e4 e6 2. d4 *", Some(Color::White), Some("1... e6")),
            ("1. e4 e5 2. Nf3 *", Some(Color::Black), Some("1... e5")),
        ] {
            let game = game(moves);
            assert_eq!(repertoire.deviation(&game.start, &game.line, side).map(text).as_deref(), wanted, "{moves}");
        }
    }

    #[test]
    fn a_gap_is_an_opponents_move_without_an_answer() {
        let repertoire = repertoire(&[FOR_WHITE]);
        for (moves, wanted) in [
            ("1. e4 e6 2. d4 *", "1... e6"),
            ("1. e4 c5 2. c3 Nf6 3. e5 *", "2... Nf6"),
            ("1. e4 c5 2. c3 d5 3. exd5 Qxd5 *", "3... Qxd5"),
            ("1. e4 Nc6 2. Nf3 e5 3. Bb5 a6 *", "1... Nc6, 3... a6"),
            ("1. e4 e5 2. f4 exf4 *", ""),
            ("1. d4 d5 *", ""),
        ] {
            let game = game(moves);
            let gaps: Vec<_> =
                repertoire.gaps(&game.start, &game.line, Some(Color::White)).into_iter().map(text).collect();
            assert_eq!(gaps.join(", "), wanted, "{moves}");
        }
    }
}
