//! Races `arbiter` against a peer on one file, in alternating runs.
//!
//! `cargo bench --bench race -- FILE --peer 'pgn-extract -s -r {}' [--ours 'check -j 1 {}'] [--rounds 5]`

use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use clap::Parser;

#[derive(Parser)]
struct Args {
    /// The input; it takes the place of {} in both commands
    file: String,
    /// The peer's command, for `sh`
    #[arg(long)]
    peer: String,
    /// The arguments of arbiter
    #[arg(long, default_value = "check -j 1 {}")]
    ours: String,
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Status 1 is how validators say that they met a bad game.
fn seconds(command: &str, file: &str) -> Result<f64, String> {
    let (script, started) = (command.replace("{}", "\"$1\""), Instant::now());
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_arbiter"), file]).stdout(Stdio::null()).stderr(Stdio::null());
    match shell.status().map_err(|error| error.to_string())? {
        status if matches!(status.code(), Some(0 | 1)) => Ok(started.elapsed().as_secs_f64()),
        status => Err(format!("`{command}` failed: {status}")),
    }
}

fn median(mut values: Vec<f64>) -> (f64, f64, f64) {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2], values[0], values[values.len() - 1])
}

fn race(args: &Args) -> Result<(), String> {
    let megabytes =
        std::fs::metadata(&args.file).map_err(|error| format!("{}: {error}", args.file))?.len() as f64 / 1e6;
    let round = |_| Ok((seconds(&args.peer, &args.file)?, seconds(&format!("\"$0\" {}", args.ours), &args.file)?));
    let rounds: Vec<(f64, f64)> = (0..args.rounds).map(round).collect::<Result<_, String>>()?;
    let (theirs, ours): (Vec<f64>, Vec<f64>) = rounds.iter().copied().unzip();
    for (name, (time, ..)) in [("peer", median(theirs)), ("arbiter", median(ours))] {
        println!("{name:8}{time:8.3} s {:8.0} MB/s", megabytes / time);
    }
    let (ratio, lowest, highest) = median(rounds.iter().map(|(theirs, ours)| theirs / ours).collect());
    println!("arbiter is {ratio:.2} times as fast ({lowest:.2} to {highest:.2} in {} rounds)", args.rounds);
    Ok(())
}

fn main() -> ExitCode {
    race(&Args::parse())
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
