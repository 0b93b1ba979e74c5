//! The `saltflat` command. Each subcommand is a module with an `Args` and a `run`.
#![forbid(unsafe_code)]

mod completions;
mod identity;
mod input;
mod keys;
mod output;
mod rules;
mod speed;
mod streams;
mod verify_batch;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::keys::{boxes, files, signatures};

/// Fast Ed25519 and X25519.
#[derive(Debug, Parser)]
#[command(name = "saltflat", bin_name = "saltflat", version)]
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
    /// Encrypt a file of up to 256 MiB to an X25519, Ed25519 or SSH key, as a libsodium sealed box
    Seal(boxes::Args),
    /// Decrypt a sealed box, raw or in base64 or hex
    ///
    /// Exits with 1, and writes nothing, if the box is damaged or for another key.
    Open(boxes::Args),
    Speed(speed::Args),
    Completions(completions::Args),
}

/// The result of a command that ran to its end. One that could not returns an error instead.
#[derive(Clone, Copy, Debug)]
enum Outcome {
    Success,
    /// Something that the command was asked to check is bad.
    Rejected,
}

fn run() -> Result<Outcome> {
    forbid_core_dumps().context("cannot turn core dumps off")?;
    // Checked before clap parses, since its error message would print the key.
    let pasted = env::args_os().any(|arg| arg.to_string_lossy().contains("PRIVATE KEY-----"));
    ensure!(!pasted, "give a key file's name, never the key itself");
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(error) if error.use_stderr() => {
            // clap quotes arguments as they are, so it is asked again with escaped ones.
            let escaped = env::args_os().map(|arg| output::printable(&arg.to_string_lossy()));
            let error = Command::try_parse_from(escaped).err().unwrap_or(error);
            output::note(format_args!("{}", without_pasted_keys(error.to_string()).trim_end()));
            std::process::exit(2)
        }
        Err(help) => help.exit(),
    };
    match command {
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

/// A core file would hold whatever keys, passphrases and plaintexts were in memory.
fn forbid_core_dumps() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    }
    // Linux ignores that limit when it pipes cores to a program, such as systemd-coredump.
    #[cfg(target_os = "linux")]
    rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?;
    Ok(())
}

/// Hides each argument that names no file and could be most of a key in hex or base64.
fn without_pasted_keys(mut message: String) -> String {
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=-_".contains(&byte);
    for argument in env::args_os().skip(1) {
        let argument = argument.to_string_lossy();
        let value = argument.strip_prefix("--").and_then(|option| option.split_once('='));
        let value = value.map_or(&*argument, |(_, value)| value);
        let folder = Path::new(value).parent().filter(|folder| folder.file_name().is_some());
        let is_path = Path::new(value).exists() || folder.is_some_and(Path::exists);
        if value.len() >= 40 && value.bytes().all(is_digit) && !is_path {
            message = message.replace(value, "(an argument that looks like a key)");
        }
    }
    message
}

fn main() -> ExitCode {
    match run() {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Rejected) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("saltflat: {}", without_pasted_keys(format!("{error:#}"))));
            ExitCode::from(2)
        }
    }
}
