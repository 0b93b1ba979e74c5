//! Running commands from the workspace root.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::{Result, toolchain};

/// Selects every library crate that the backends concern, present and future.
pub const LIBRARIES: &str = "--workspace --exclude saltflat-ecdsa-batch --exclude saltflat-cli --exclude xtask --exclude conformance";

/// The facade's features that reach a backend. The others are slow to build once for each.
pub const ARITHMETIC: &str = "--no-default-features --features \
    saltflat/std,saltflat/tables,saltflat/batch,saltflat/nacl,saltflat/getrandom,saltflat/hazmat";

pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask is inside the workspace")
}

/// Cargo's target directory. Jobs that build with other flags use folders inside it, so that they
/// do not evict each other's work.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A command that will run in the workspace root.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    toolchain::prefer_private(&mut command);
    command
}

/// Cargo with these arguments, split at spaces.
pub fn cargo(args: &str) -> Command {
    let mut cargo = command(toolchain::cargo());
    cargo.args(args.split_whitespace());
    cargo
}

/// Cargo in the `benches` workspace, which depends on saltflat as a user's project does.
pub fn downstream_cargo(args: &str) -> Command {
    let mut cargo = cargo(args);
    cargo.current_dir(root().join("benches"));
    cargo.env("CARGO_TARGET_DIR", downstream_target_dir());
    cargo
}

pub fn downstream_target_dir() -> PathBuf {
    target_dir().join("benches")
}

/// Ways to run a command that announce it first and turn its failure into an error.
pub trait Checked {
    /// Runs it with our own standard streams.
    fn run(&mut self) -> Result;
    /// Runs it and collects its output, whatever its exit code.
    fn capture(&mut self) -> Result<Output>;
    /// Runs it and returns its standard output.
    fn read(&mut self) -> Result<String>;
}

impl Checked for Command {
    fn run(&mut self) -> Result {
        let line = announce(self);
        match self.status() {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(format!("`{line}` failed: {status}").into()),
            Err(error) => Err(format!("cannot start `{line}`: {error}").into()),
        }
    }

    fn capture(&mut self) -> Result<Output> {
        let line = announce(self);
        let output = self.output();
        output.map_err(|error| format!("cannot start `{line}`: {error}").into())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.capture()?;
        if !output.status.success() {
            let (program, stderr) = (self.get_program(), String::from_utf8_lossy(&output.stderr));
            return Err(format!("{} failed: {}\n{stderr}", program.display(), output.status).into());
        }
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }
}

fn announce(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    let words = program.into_iter().chain(command.get_args());
    let words: Vec<_> = words.map(OsStr::to_string_lossy).collect();
    let line = words.join(" ");
    eprintln!("$ {line}");
    line
}

/// Says whether this is an x86-64 Linux machine, and if not, that the job is skipped.
pub fn on_x86_64_linux() -> bool {
    let suits = cfg!(all(target_arch = "x86_64", target_os = "linux"));
    if !suits {
        eprintln!("skipped: this job needs an x86-64 Linux machine");
    }
    suits
}
