//! The scripts of `fixtures/tryouts`. Each stands for a kind of fault, and must print what it `want`s.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{Folder, project};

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

#[derive(PartialEq)]
enum Needs {
    Shell,
    Peers,
    Corpus,
}

impl Case {
    fn needs(&self) -> Needs {
        match () {
            () if self.run.contains("$CORPUS") => Needs::Corpus,
            () if ["jq ", "python3 ", "git ", "pdftotext "].iter().any(|program| self.run.contains(program)) => {
                Needs::Peers
            }
            () => Needs::Shell,
        }
    }

    fn fault(&self) -> Option<String> {
        let folder = Folder::empty();
        for (name, text) in &self.files {
            folder.write(name, text);
        }
        let output = folder
            .command(r#"CORPUS=$ARBITER_CORPUS exec bash -c "$SCRIPT" </dev/null"#)
            .env("SCRIPT", &self.run)
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        let errors = String::from_utf8_lossy(&output.stderr);
        printed
            .split_whitespace()
            .ne(self.want.split_whitespace())
            .then(|| format!("{}: {printed:?} {errors:.300}", self.name))
    }
}

fn try_out(needs: Needs) {
    let files = project().join("fixtures/tryouts").read_dir().unwrap();
    let texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let all = texts.flat_map(|text| toml::from_str::<Tryouts>(&text).unwrap().case);
    let cases: Vec<Case> = all.filter(|case| case.needs() == needs).collect();
    let faults: Vec<String> = cases.iter().filter_map(Case::fault).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn scripts_for_the_shell_alone() {
    try_out(Needs::Shell);
}

#[test]
#[cfg_attr(not(peers), ignore = "needs ARBITER_PEERS")]
fn scripts_with_other_programs() {
    try_out(Needs::Peers);
}

#[test]
#[cfg_attr(not(all(corpus, peers)), ignore = "needs ARBITER_CORPUS and ARBITER_PEERS")]
fn scripts_on_real_archives() {
    try_out(Needs::Corpus);
}
