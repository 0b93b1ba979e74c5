//! The library's tests with each backend forced in turn.

use std::env;

use crate::shell::{ARITHMETIC, Cmd, LIBRARIES, cargo, target_dir};
use crate::{Job, Result, Run, install};

const BACKENDS: [&str; 3] = ["u32", "u64", "avx2"];

/// Makes a CPU with AVX-512 take the box kernels that it would not choose: Zen 5's, or the others'.
pub const OTHER_TUNING: &str = "--cfg saltflat_test_other_tuning";

/// Adds the tests that are ignored for want of libsodium, and not those that are for their length.
const WITH_LIBSODIUM: &str =
    "--tests -- --include-ignored --skip a_gibibyte --skip a_million_times";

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
        cargo("test --lib --test libsodium --test gibibyte -- --ignored").run()?;
        // Its frames are largest. Level 3 clears least of the stack, and level z uses most.
        for level in ["3", "z"] {
            dead_stack().env("CARGO_PROFILE_EMULATED_OPT_LEVEL", level).run()?;
        }
        other_tuning()?;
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
        let tests = cargo(&format!("{tests} {WITH_LIBSODIUM}"));
        forced(tests, backend).env("SALTFLAT_EXPECTED_NAME", name).run()?;
    }
    Ok(())
}

fn dead_stack() -> Cmd {
    let features =
        format!("{ARITHMETIC},aead_0_6,encrypted,pkcs8_0_11,rand_core_0_10,serde_1,signature_3");
    cargo(&format!("test --package saltflat {features} --profile emulated --test dead_stack"))
}

fn other_tuning() -> Result {
    if !has_avx512() {
        eprintln!("skipped the other AVX-512 tuning: this CPU does not have IFMA");
        return Ok(());
    }
    eprintln!("the other AVX-512 tuning");
    let boxes = cargo(&format!("test --package saltflat-salsa-poly {WITH_LIBSODIUM}"));
    for tests in [boxes, dead_stack()] {
        with_flag(tests, OTHER_TUNING, "other-tuning").run()?;
    }
    Ok(())
}

/// Makes a cargo command build only this backend, in a folder of its own.
pub fn forced(cargo: Cmd, backend: &str) -> Cmd {
    with_flag(cargo, &format!("--cfg saltflat_backend=\"{backend}\""), backend)
}

fn with_flag(cargo: Cmd, flag: &str, folder: &str) -> Cmd {
    let extended = |name| (name, format!("{} {flag}", env::var(name).unwrap_or_default()));
    let flags = ["RUSTFLAGS", "RUSTDOCFLAGS"].map(extended);
    cargo.envs(flags).env("CARGO_TARGET_DIR", target_dir().join(folder))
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
