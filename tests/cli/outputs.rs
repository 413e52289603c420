//! No output is ever half written, and no input is ever lost.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;

use crate::support::{Folder, fixture};

#[test]
fn an_output_that_is_also_an_input_is_refused() {
    let folder = Folder::new();
    for arguments in [
        "filter games.pgn -o ./games.pgn",
        "fix . -o games.pgn",
        "filter -o games.pgn < games.pgn",
        "filter games.pgn >> games.pgn",
    ] {
        folder.run(arguments).fails_saying("is both an input and the output");
        assert_eq!(folder.read("games.pgn"), fixture("games.pgn"));
    }
}

#[test]
fn a_failed_run_replaces_no_file() {
    let folder = Folder::new();
    folder.write("out/old.pgn", "precious");
    folder.run("filter games.pgn missing.pgn -o out/old.pgn").fails_saying("missing.pgn");
    assert_eq!((folder.read("out/old.pgn"), folder.list("out").len()), ("precious".into(), 1));
}

#[test]
fn a_write_that_fails_leaves_nothing() {
    let folder = Folder::new();
    folder.write("out/keep", "");
    // A limit on the size of files stands in for a full disk.
    folder
        .shell("trap '' XFSZ; ulimit -f 1; arbiter filter games.pgn -o out/new.pgn", b"")
        .fails_saying("cannot write out/new.pgn");
    assert_eq!(folder.list("out"), ["keep"]);
}

#[test]
fn a_signal_leaves_no_partial_file() {
    for (signal, number, left) in [("INT", 2, 0), ("TERM", 15, 0), ("KILL", 9, 1)] {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("out")).unwrap();
        let mut child = folder.command("exec arbiter filter -o out/new.pgn").spawn().unwrap();
        // A pipe holds less than this, so the run has begun when the write returns.
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(fixture("games.pgn").repeat(500).as_bytes()).unwrap();
        folder.shell(&format!("kill -{signal} {}", child.id()), b"").ok();
        assert_eq!((child.wait().unwrap().signal(), folder.list("out").len()), (Some(number), left));
        assert!(!folder.path("out/new.pgn").exists());
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    folder.write("big.pgn", fixture("games.pgn").repeat(500));
    for command in ["filter", "moves --format csv", "moves --format parquet", "diagram"] {
        let mut child = folder.command(&format!("exec arbiter {command} big.pgn")).spawn().unwrap();
        drop(child.stdout.take());
        let mut errors = String::new();
        child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!((child.wait().unwrap().code(), errors), (Some(141), String::new()), "{command}");
    }
}
