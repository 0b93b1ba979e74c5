//! The targets in `fuzz`, each from a fixed seed and from inputs that are made here.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::support::install;
use crate::support::shell::{cargo, on_x86_64_linux, root, target_dir};

/// Each target, and the runs that take it some seconds. A count, unlike a time, is repeatable.
const TARGETS: [(&str, u32); 8] = [
    ("field", 10_000),
    ("verdicts", 1_000),
    ("peers", 5_000),
    ("chacha", 3_000),
    ("groups", 1_500),
    ("keys", 20_000),
    ("records", 2_000),
    ("stand_in", 1_500),
];

#[derive(clap::Args)]
pub struct Args {
    /// Run each for this long, in place of a fixed number of inputs
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
    #[arg(value_parser = TARGETS.map(|target| target.0), default_values = TARGETS.map(|target| target.0))]
    targets: Vec<String>,
}

pub fn run(Args { seconds, targets }: Args) -> Result {
    if !on_x86_64_linux() {
        return Ok(());
    }
    install::program("c++", "g++")?;
    install::libsodium()?;
    let folder = target_dir().join("fuzz");
    for (name, runs) in TARGETS.into_iter().filter(|each| targets.iter().any(|name| name == each.0))
    {
        let corpus = folder.join("corpus").join(name);
        if corpus.exists() {
            fs::remove_dir_all(&corpus)?;
        }
        fs::create_dir_all(&corpus)?;
        write_seeds(name, &corpus)?;
        // The targets look for wrong results and panics. `cargo xtask sanitize` covers memory.
        install::cargo_tool("fuzz", "0.13.2")?
            .args(["run", "--sanitizer", "none", "--codegen-units", "16", "--target-dir"])
            .args([&folder, Path::new(name), &corpus])
            .args([
                "--",
                "-seed=25519",
                "-len_control=0",
                "-max_len=2048",
                "-timeout=20",
                "-verbosity=0",
                "-print_final_stats=1",
            ])
            .arg(format!("-artifact_prefix={}/", folder.display()))
            .arg(
                seconds.map_or(format!("-runs={runs}"), |seconds| {
                    format!("-max_total_time={seconds}")
                }),
            )
            .run()?;
    }
    Ok(())
}

/// A fuzzer would not find a well-formed file by itself.
fn write_seeds(target: &str, corpus: &Path) -> Result {
    if target == "keys" {
        let seeds = cargo("run --quiet --package saltflat-keys --example every_format --");
        return Ok(seeds.arg(corpus).run()?);
    }
    // The first byte picks the operation.
    for byte in (0..128).filter(|_| target == "stand_in") {
        fs::write(corpus.join(byte.to_string()), [byte])?;
    }
    for name in ["signatures", "ecdsa"].iter().filter(|_| target == "records") {
        let records = fs::read_to_string(root().join(format!("examples/{name}.jsonl")))?;
        for (i, line) in records.lines().take(5).enumerate() {
            fs::write(corpus.join(format!("{name}-{i}")), format!("{line}\n"))?;
        }
    }
    Ok(())
}
