//! The `saltflat` command. Each subcommand is a module with an `Args` and a `run`.
#![forbid(unsafe_code)]

mod completions;
mod input;
mod keys;
mod output;
mod speed;
mod text;
mod verify_batch;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::keys::{boxes, files, signatures};

/// Fast Ed25519 and X25519.
#[derive(Debug, Parser)]
#[command(name = "saltflat", version)]
enum Command {
    Keygen(files::Keygen),
    /// Write the public half of a key
    Pubkey(files::Rewrite),
    /// Write a key in another format
    Convert(files::Rewrite),
    Inspect(files::Inspect),
    Sign(signatures::Sign),
    Verify(signatures::Verify),
    VerifyBatch(verify_batch::Args),
    /// Encrypt a file of up to 256 MiB to an X25519 key, as a libsodium sealed box
    Seal(boxes::Args),
    /// Decrypt a sealed box
    ///
    /// Exits with 1, and writes nothing, if the box is damaged or for another key.
    Open(boxes::Args),
    Speed(speed::Args),
    Completions(completions::Args),
}

/// How a command that could do its work ended. One that could not returns an error.
#[derive(Clone, Copy, Debug)]
enum Outcome {
    Success,
    /// Something that the command was asked to check is bad.
    Rejected,
}

fn run() -> Result<Outcome> {
    // clap's complaint would repeat it.
    let pasted = env::args_os().any(|arg| arg.to_string_lossy().contains("PRIVATE KEY-----"));
    ensure!(!pasted, "give a key file's name, never the key itself");
    match Command::parse() {
        Command::Keygen(args) => files::keygen(&args),
        Command::Pubkey(args) => files::pubkey(&args),
        Command::Convert(args) => files::convert(&args),
        Command::Inspect(args) => files::inspect(&args),
        Command::Sign(args) => signatures::sign(&args),
        Command::Verify(args) => signatures::verify(&args),
        Command::VerifyBatch(args) => verify_batch::run(&args),
        Command::Seal(args) => boxes::seal(&args),
        Command::Open(args) => boxes::open(&args),
        Command::Speed(args) => speed::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Rejected) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("saltflat: {error:#}"));
            ExitCode::from(2)
        }
    }
}
