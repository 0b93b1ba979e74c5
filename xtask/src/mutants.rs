//! Whether the tests notice a changed verdict: cargo-mutants on verification, batches and decryption.

use crate::shell::target_dir;
use crate::{Job, Result, Run, install};

pub const JOB: Job = Job {
    name: "mutants",
    summary: "mutate the files in .cargo/mutants.toml; arguments go to cargo-mutants",
    run: Run::WithArgs(run),
};

fn run(args: &[String]) -> Result {
    let mutants = install::cargo_tool("mutants", "27.1.0")?;
    // The plain tests must be enough.
    let mutants = mutants.env_remove("SALTFLAT_VECTORS").env("CARGO_INCREMENTAL", "1");
    mutants.arg("--output").arg(target_dir()).args(args).run()?;
    Ok(())
}
