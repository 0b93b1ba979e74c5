//! The `saltflat` command. Each subcommand is a module with an `Args` and a `run`.
#![forbid(unsafe_code)]

mod input;
mod output;
mod speed;
mod text;
mod verify_batch;

use std::process::ExitCode;

use clap::Parser;

/// Fast Ed25519 and X25519.
#[derive(Debug, Parser)]
#[command(name = "saltflat", version)]
enum Command {
    VerifyBatch(verify_batch::Args),
    Speed(speed::Args),
}

/// How a command that could do its work ended. One that could not returns an error.
#[derive(Clone, Copy, Debug)]
enum Outcome {
    Success,
    /// Something that the command was asked to check is bad.
    Rejected,
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::VerifyBatch(args) => verify_batch::run(&args),
        Command::Speed(args) => speed::run(&args),
    };
    match result {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Rejected) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("saltflat: {error:#}"));
            ExitCode::from(2)
        }
    }
}
