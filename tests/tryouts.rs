//! The scripts of `fixtures/tryouts`, each as a test of its own. A script stands for a kind of fault, and must print
//! what it `want`s.
//!
//! A test is named after its file and its case, so `cargo test --test tryouts files::` runs the scripts of one file.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;

/// A script that calls one of these is ignored by default, since it needs more than a shell.
const OTHER_PROGRAMS: [&str; 6] = ["jq ", "python3 ", "git ", "pdftotext ", "arbiter analyse ", "arbiter puzzles "];

#[derive(Deserialize)]
struct Tryouts {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
    run: String,
    want: String,
}

impl Case {
    fn into_trial(self, file: &str) -> Trial {
        let needs_corpus = self.run.contains("$CORPUS");
        let needs_programs = OTHER_PROGRAMS.iter().any(|program| self.run.contains(program));
        let name = format!("{file}::{}{}", if needs_corpus { "corpus::" } else { "" }, self.name.replace(' ', "_"));
        Trial::test(name, move || self.try_out()).with_ignored_flag(needs_corpus || needs_programs)
    }

    fn try_out(&self) -> Result<(), Failed> {
        let folder = tempfile::tempdir()?;
        for (name, text) in &self.files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap())?;
            std::fs::write(path, text)?;
        }
        let binaries = Path::new(env!("CARGO_BIN_EXE_arbiter")).parent().unwrap();
        let mut bash = Command::new("bash");
        bash.args(["-c", &self.run]).current_dir(folder.path()).stdin(Stdio::null());
        bash.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH")?));
        bash.env("LC_ALL", "C.UTF-8").env_remove("CLICOLOR_FORCE");
        if self.run.contains("$CORPUS") {
            bash.env("CORPUS", std::env::var("ARBITER_CORPUS").map_err(|_| "ARBITER_CORPUS is not set")?);
        }
        let output = bash.output()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        if printed.split_whitespace().eq(self.want.split_whitespace()) {
            return Ok(());
        }
        let errors = String::from_utf8_lossy(&output.stderr);
        Err(format!("wanted {:?}\nprinted {printed:?}\n{errors:.600}", self.want).into())
    }
}

fn main() {
    let mut trials = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/tryouts").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let Tryouts { case: cases } = toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let file = path.file_stem().unwrap().to_string_lossy();
        trials.extend(cases.into_iter().map(|case| case.into_trial(&file)));
    }
    assert!(!trials.is_empty(), "fixtures/tryouts has no script");
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
