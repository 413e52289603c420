//! Where an engine's program is.

use std::env;
use std::path::{Path, PathBuf};

const NO_ENGINE: &str = "no engine was found. Install Stockfish, with `apt install stockfish`, `brew install stockfish` or from \
    stockfishchess.org, or name any UCI engine with --engine";

/// Debian puts engines here, which is not on every user's path.
const GAMES: &str = "/usr/games";

/// The program that was named, or else Stockfish. A bare name is looked for on the path and among the games.
pub(super) fn program(named: Option<&Path>) -> Result<PathBuf, String> {
    let name = named.unwrap_or(Path::new("stockfish"));
    if name.components().count() > 1 {
        return Ok(name.into());
    }
    let path = env::var_os("PATH").unwrap_or_default();
    // A program in the folder at hand is run only if the user has named it.
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute()).chain([GAMES.into()]);
    let folders = folders.chain(named.map(|_| ".".into()));
    let mut with_ending = name.as_os_str().to_owned();
    with_ending.push(env::consts::EXE_SUFFIX);
    let found =
        folders.flat_map(|folder| [folder.join(name), folder.join(&with_ending)]).find(|program| program.is_file());
    found.ok_or_else(|| match named {
        Some(name) => format!("there is no engine `{}` on the path or in {GAMES}", name.display()),
        None => NO_ENGINE.into(),
    })
}
