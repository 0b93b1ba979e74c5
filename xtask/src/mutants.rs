//! Whether the tests notice a changed verdict: cargo-mutants on verification, batches and decryption.

use std::fs;
use std::process::Command;

use crate::shell::target_dir;
use crate::{Job, Result, Run, install};

pub const JOB: Job = Job {
    name: "mutants",
    summary: "mutate the files in .cargo/mutants.toml; arguments go to cargo-mutants",
    run: Run::WithArgs(run),
};

/// cargo-mutants' exit code when some mutant made a test hang, whether or not others were missed.
const SOME_TIMED_OUT: i32 = 3;

fn run(args: &[String]) -> Result {
    let mutants = install::cargo_tool("mutants", "27.1.0")?;
    // The plain tests must be enough.
    let mutants = mutants.env_remove("SALTFLAT_VECTORS");
    // In small pieces, so that only the piece with the mutant is compiled again.
    let mutants =
        mutants.envs([("CARGO_INCREMENTAL", "1"), ("CARGO_PROFILE_TEST_CODEGEN_UNITS", "256")]);
    let status = Command::from(mutants.arg("--output").arg(target_dir()).args(args)).status()?;
    // A test that hangs has noticed its mutant.
    let only_hangs = status.code() == Some(SOME_TIMED_OUT)
        && fs::read(target_dir().join("mutants.out/missed.txt"))?.is_empty();
    if status.success() || only_hangs {
        Ok(())
    } else {
        Err(format!("cargo-mutants failed, {status}").into())
    }
}
