//! Runs `arbiter` in a folder of its own, which has a copy of the fixtures.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_arbiter");

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(project().join("fixtures").join(name)).unwrap()
}

/// Real archives, which are not part of the project.
pub fn corpus() -> PathBuf {
    std::env::var_os("ARBITER_CORPUS").unwrap().into()
}

pub struct Done {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Done {
    /// The output of a run that ended with this status.
    #[track_caller]
    pub fn with(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn ok(self) -> String {
        self.with(0)
    }

    #[track_caller]
    pub fn fails_saying(self, words: &str) {
        assert!(self.status == 2 && self.err.contains(words), "status {}: {}", self.status, self.err);
    }

    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// One field of each record that has it, joined by spaces.
    pub fn field(&self, name: &str) -> String {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        self.records().iter().filter_map(|record| record.get(name)).map(text).collect::<Vec<_>>().join(" ")
    }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn new() -> Self {
        let folder = Self::empty();
        for name in ["games.pgn", "scoresheets.pgn", "puzzles.csv", "positions.epd"] {
            folder.write(name, fixture(name));
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A script for `sh`, with the binary on its path.
    pub fn command(&self, script: &str) -> Command {
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).env("PATH", path).env("LC_ALL", "C.UTF-8");
        command.env_remove("CLICOLOR_FORCE").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn shell(&self, script: &str, input: &[u8]) -> Done {
        let mut child = self.command(script).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A run may end before it has read everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Done { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn run(&self, arguments: &str) -> Done {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Done {
        self.shell(&format!("arbiter {arguments}"), input.as_ref())
    }
}

pub fn run(arguments: &str) -> Done {
    Folder::new().run(arguments)
}

pub fn feed(arguments: &str, input: impl AsRef<[u8]>) -> Done {
    Folder::new().feed(arguments, input)
}

/// A game with tags given as `Name=value|Name=value`.
pub fn game(tags: &str, movetext: &str) -> String {
    let tag = |pair: &str| pair.split_once('=').map(|(name, value)| format!("[{name} \"{value}\"]\n"));
    format!("{}\n{movetext}\n\n", tags.split('|').filter_map(tag).collect::<String>())
}
