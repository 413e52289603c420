//! The `arbiter` program.

fn main() -> std::process::ExitCode {
    pgn_arbiter::cli::main(std::env::args_os()).into()
}
