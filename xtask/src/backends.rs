//! The library's tests with each backend forced in turn.

use std::env;

use crate::shell::{ARITHMETIC, Cmd, LIBRARIES, cargo, skip, target_dir};
use crate::{Job, Result, Run, install};

const CHECKS: [&str; 6] = ["default", "dead-stack", "u32", "u64", "avx2", "avx512-model"];

/// Makes a CPU with AVX-512 take the box kernels that it would not choose: Zen 5's, or the others'.
pub const OTHER_TUNING: &str = "--cfg saltflat_test_other_tuning";

/// Puts plain code in the place of each AVX-512 instruction.
const MODEL: &str = "--cfg saltflat_test_avx512_model";

/// Adds the tests that are ignored for want of libsodium, and not those that are for another reason.
const WITH_LIBSODIUM: &str = "--tests -- --include-ignored --skip a_gibibyte --skip a_million_times \
    --skip needs_vectors --skip matches_the_cpu --skip dit_is_set";

pub const JOB: Job = Job {
    name: "backends",
    summary: "test each backend, also against libsodium: [default|dead-stack|u32|u64|avx2|avx512-model]...",
    run: Run::WithArgs(run),
};

fn run(wanted: &[String]) -> Result {
    if let Some(other) = wanted.iter().find(|name| !CHECKS.contains(&name.as_str())) {
        return Err(format!("no check {other:?}; there are {}", CHECKS.join(", ")).into());
    }
    install::libsodium()?;
    // The boxes' comparison with libsodium is empty without their own `getrandom`.
    let libraries =
        format!("{LIBRARIES} --exclude saltflat-keys {ARITHMETIC},saltflat-salsa-poly/getrandom");
    for check in CHECKS
        .into_iter()
        .filter(|check| wanted.is_empty() || wanted.iter().any(|name| name == check))
    {
        eprintln!("checking {check}");
        match check {
            "default" => default_backend()?,
            "dead-stack" => {
                // Its frames are largest. Level 3 clears least of the stack, and level z uses most.
                for level in ["3", "z"] {
                    dead_stack().env("CARGO_PROFILE_EMULATED_OPT_LEVEL", level).run()?;
                }
                other_tuning()?;
            }
            "avx2" | "avx512-model" if !has_avx2() => {
                skip(&format!("{check}: this CPU does not have AVX2"))
            }
            "avx512-model" => {
                let boxes = "--package saltflat-salsa-poly";
                for (i, (selection, tuning)) in
                    [(&*libraries, ""), (boxes, OTHER_TUNING)].into_iter().enumerate()
                {
                    let optimised = "--config profile.test.package.saltflat-base.opt-level=3";
                    let tests = cargo(&format!("test {optimised} {selection} {WITH_LIBSODIUM}"));
                    let tests =
                        with_flag(tests, &format!("{MODEL} {tuning}"), &format!("model-{i}"));
                    tests.env("SALTFLAT_EXPECTED_NAME", "avx2+adx+avx512").run()?;
                }
            }
            backend => {
                let name = if backend == "avx2" && has_adx() { "avx2+adx" } else { backend };
                let tests = cargo(&format!("test {libraries} {WITH_LIBSODIUM}"));
                forced(tests, backend).env("SALTFLAT_EXPECTED_NAME", name).run()?;
            }
        }
    }
    Ok(())
}

/// What plain `cargo test` ignores. The selection is the same, so that nothing is built twice.
fn default_backend() -> Result {
    let mut tests = cargo("test --lib --test libsodium --test gibibyte -- --ignored");
    for (test, runs_here, reason) in [
        ("needs_vectors", false, None),
        ("dit_is_set", false, None),
        ("model_of_avx512", has_avx512_foundation(), Some("AVX-512")),
        ("model_of_ifma", has_avx512(), Some("IFMA")),
    ] {
        if !runs_here {
            reason.inspect(|it| {
                skip(&format!("comparing the model of {it} with a CPU: this one does not have it"))
            });
            tests = tests.args(["--skip", test]);
        }
    }
    Ok(tests.run()?)
}

fn dead_stack() -> Cmd {
    let features =
        format!("{ARITHMETIC},aead_0_6,encrypted,pkcs8_0_11,rand_core_0_10,serde_1,signature_3");
    cargo(&format!("test --package saltflat {features} --profile emulated --test dead_stack"))
}

fn other_tuning() -> Result {
    if !has_avx512() {
        skip("the other AVX-512 tuning: this CPU does not have IFMA");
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

pub fn has_adx() -> bool {
    has!("adx", "bmi2")
}

fn has_avx512_foundation() -> bool {
    has!("avx512vl")
}

pub fn has_avx512() -> bool {
    has!("avx512vl", "avx512ifma")
}
