//! The cases of `fixtures/cases` and the totals of the corpus.

use serde_json::Value;

use crate::support::{Folder, corpus, fixture, project};

#[track_caller]
fn assert_has(found: &Value, wanted: &Value, name: &str) {
    for (field, value) in wanted.as_object().into_iter().flatten() {
        assert_eq!(&found[field], value, "{field} of {name}");
    }
}

#[test]
fn every_case_has_its_answer() {
    let folder = Folder::new();
    for case in fixture("cases/cases.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let name = case["file"].as_str().unwrap();
        let flags: Vec<&str> = case["flags"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let arguments =
            format!("--format jsonl {} '{}'", flags.join(" "), project().join("fixtures/cases").join(name).display());
        let checked = folder.run(&format!("check {arguments}"));
        let records = checked.records();
        let summary = records.last().unwrap();
        assert!(case["exit"].as_array().unwrap().contains(&checked.status.into()), "the status of {name}");
        assert_has(summary, &case["summary"], name);
        for (field, least) in case["least"].as_object().into_iter().flatten() {
            assert!(summary[field].as_u64() >= least.as_u64(), "{field} of {name}");
        }
        assert!(
            case["warns"].as_bool().is_none_or(|warns| warns == (summary["warnings"] != 0)),
            "the warnings of {name}"
        );
        assert_has(
            records.iter().find(|record| record["severity"] == "error").unwrap_or(&Value::Null),
            &case["error"],
            name,
        );
        if let Some(wanted) = case["rows"].as_array() {
            let rows = folder.run(&format!("games {arguments}")).records();
            assert_eq!(rows.len(), wanted.len(), "the rows of {name}");
            rows.iter().zip(wanted).for_each(|(row, wanted)| assert_has(row, wanted, name));
        }
    }
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn the_corpus_has_its_totals() {
    let (corpus, folder) = (corpus(), Folder::new());
    let table = std::fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    for row in &rows[1..] {
        let arguments =
            format!("{} '{}'", if row[1] == "messy" { "--main-line" } else { "" }, corpus.join(row[0]).display());
        let summary = folder.run(&format!("check --format jsonl {arguments}")).records().pop().unwrap();
        let stats = folder.run(&format!("stats --format json {arguments}")).json();
        for (field, value) in rows[0].iter().zip(row).skip(2).filter(|(_, value)| !value.is_empty()) {
            assert_eq!(summary.get(field).unwrap_or(&stats[field]).to_string(), *value, "{field} of {}", row[0]);
        }
    }
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn clean_archives_of_the_corpus_raise_no_warning() {
    let corpus = corpus();
    let arguments = format!("check --strict '{0}/online' '{0}/tournament/twic1599.pgn'", corpus.display());
    assert!(Folder::new().run(&arguments).ok().starts_with("2,532 games: 2,532 valid, 0 invalid ("));
}

#[test]
#[ignore = "needs ARBITER_CORPUS"]
fn no_side_in_the_corpus_that_can_mate_is_said_to_be_unable() {
    let path = corpus().join("positions/who-can-mate.tsv");
    let rows = Folder::new()
        .run(&format!("games --format jsonl --columns tag:can_mate,cannot_mate '{}'", path.display()))
        .records();
    let count = |can: &str, cannot: &str| {
        rows.iter().filter(|row| row["can_mate"] == can && row["cannot_mate"] == cannot).count()
    };
    let total = |can: &str| rows.iter().filter(|row| row["can_mate"] == can).count();
    assert_eq!(count("both", "none"), total("both"));
    assert_eq!(count("white", "black") + count("white", "none"), total("white"));
    assert_eq!(count("black", "white") + count("black", "none"), total("black"));
    assert!(2 * count("neither", "both") > total("neither"));
    assert!(2 * (count("white", "black") + count("black", "white")) > total("white") + total("black"));
}
