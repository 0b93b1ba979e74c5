//! The default release binary on emulated CPUs that lack the newer instructions.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::support::install;
use crate::support::shell::{cargo, command, on_x86_64_linux, root, target_dir};

/// Each CPU with the backend that it must get. Nehalem has no AVX; Haswell has AVX2 but no ADX.
const CPUS: [(&str, &str); 2] = [("Nehalem", "u64"), ("Haswell", "avx2")];

pub fn run() -> Result {
    if !on_x86_64_linux() {
        return Ok(());
    }
    install::program("qemu-x86_64", "qemu-user")?;
    cargo("build --release --package saltflat-cli").run()?;

    // Valid records, then the first again with a longer message.
    let valid = fs::read_to_string(root().join("examples/signatures.jsonl"))?;
    let first = valid.lines().next().ok_or("the example file is empty")?;
    let forged = first.replace("\"message\":\"", "\"message\":\"00");
    let records = target_dir().join("old-cpus.jsonl");
    fs::write(&records, valid.clone() + &forged)?;

    for (cpu, backend) in CPUS {
        check(cpu, backend, &records, valid.lines().count())?;
        eprintln!("{cpu}: right results on backend {backend}");
    }
    Ok(())
}

fn check(cpu: &str, backend: &str, records: &Path, valid: usize) -> Result {
    let saltflat = |subcommand| {
        let binary = target_dir().join("release/saltflat");
        command("qemu-x86_64").args(["-cpu", cpu]).arg(binary).arg(subcommand)
    };
    // The cofactored and the cofactorless rules take different paths.
    for rules in ["standard", "libsodium"] {
        let verify = saltflat("verify-batch");
        let output = verify.args(["--rules", rules]).arg(records).ignore_status().output()?;
        let right = output.status.code() == Some(1)
            && output.stdout.starts_with(format!("{}: ", valid + 1).as_bytes());
        let summary = String::from_utf8_lossy(&output.stderr);
        if !right || !summary.contains(&format!(" {valid} valid, 1 invalid")) {
            return Err(format!("wrong verdicts on {cpu} ({}):\n{summary}", output.status).into());
        }
        if !summary.ends_with(&format!("backend {backend}\n")) {
            return Err(format!("{cpu} should get backend {backend}:\n{summary}").into());
        }
    }
    // It runs every other operation, and fails on a wrong result.
    saltflat("speed").read()?;
    Ok(())
}
