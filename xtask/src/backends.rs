//! The library's tests with each backend forced in turn.

use std::env;
use std::process::Command;

use crate::shell::{ARITHMETIC, Checked, LIBRARIES, cargo, target_dir};
use crate::{Job, Result, Run, install};

const BACKENDS: [&str; 3] = ["u32", "u64", "avx2"];

const LIBSODIUM: &str = "--test libsodium -- --ignored";

pub const JOB: Job = Job {
    name: "backends",
    summary: "test the library with each backend forced, also against libsodium: [u32|u64|avx2]...",
    run: Run::WithArgs(run),
};

fn run(wanted: &[String]) -> Result {
    if let Some(other) = wanted.iter().find(|name| !BACKENDS.contains(&name.as_str())) {
        return Err(format!("no backend {other:?}; there are {}", BACKENDS.join(", ")).into());
    }
    install::libsodium()?;
    // The same selection as each backend's own tests, so that nothing is built twice.
    let tests = format!("test {LIBRARIES} --exclude saltflat-keys {ARITHMETIC}");
    if wanted.is_empty() {
        eprintln!("the default backend, against libsodium");
        cargo(&format!("test {LIBSODIUM}")).run()?;
        // Its frames are largest, and without debug assertions less of the stack is cleared.
        let optimised = format!("test --package saltflat {ARITHMETIC} --profile emulated");
        cargo(&optimised).args(["--test", "dead_stack"]).run()?;
    }
    for backend in BACKENDS {
        if !wanted.is_empty() && !wanted.iter().any(|name| name == backend) {
            continue;
        }
        if backend == "avx2" && !has_avx2() {
            eprintln!("skipped avx2: this CPU does not have it");
            continue;
        }
        eprintln!("backend {backend}");
        let name = if backend == "avx2" && has_adx() { "avx2+adx" } else { backend };
        forced(backend, &tests).arg("--tests").env("SALTFLAT_EXPECTED_NAME", name).run()?;
        forced(backend, &format!("{tests} {LIBSODIUM}")).run()?;
    }
    Ok(())
}

/// Cargo with these arguments, building only this backend.
fn forced(backend: &str, args: &str) -> Command {
    let mut cargo = cargo(args);
    force(&mut cargo, backend);
    cargo
}

/// Makes a cargo command build only this backend, in a folder of its own.
pub fn force(cargo: &mut Command, backend: &str) {
    for variable in ["RUSTFLAGS", "RUSTDOCFLAGS"] {
        let flags = env::var(variable).unwrap_or_default();
        cargo.env(variable, format!("{flags} --cfg saltflat_backend=\"{backend}\""));
    }
    cargo.env("CARGO_TARGET_DIR", target_dir().join(backend));
}

/// Whether this CPU is an x86-64 with all of these features.
macro_rules! has {
    ($($feature:tt),+) => {{
        #[cfg(target_arch = "x86_64")]
        return $(is_x86_feature_detected!($feature))&&+;
        #[cfg(not(target_arch = "x86_64"))]
        false
    }};
}

pub fn has_avx2() -> bool {
    has!("avx2")
}

fn has_adx() -> bool {
    has!("adx", "bmi2")
}

pub fn has_avx512() -> bool {
    has!("avx512vl", "avx512ifma")
}
