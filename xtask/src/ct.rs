//! Constant time on Linux targets: Valgrind on x86-64, and equal QEMU traces on ARM.
//!
//! Each checker also gets two planted leaks, and must catch both.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::backends::force;
use crate::emulated::{AARCH64, ARMV7, Target};
use crate::shell::{Checked, cargo, command, on_x86_64_linux, root, target_dir};
use crate::{Job, Result, Run, install, trace};

pub const JOB: Job = Job {
    name: "ct",
    summary: "look for secret branches and addresses: [--full] [x86|aarch64|armv7]...",
    run: Run::WithArgs(run),
};

/// An optimisation level, and whether the build has LTO. The first is cargo's release profile.
type Profile = (&'static str, bool);

const PROFILES: [Profile; 6] =
    [("3", false), ("3", true), ("s", false), ("s", true), ("1", false), ("1", true)];
const PLANTED: [&str; 2] = ["branch", "index"];

fn run(args: &[String]) -> Result {
    let (full, wanted): (Vec<_>, Vec<_>) = args.iter().partition(|arg| *arg == "--full");
    let names = ["x86", "aarch64", "armv7"];
    if let Some(other) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("no target {other:?}; there are {}", names.join(", ")).into());
    }
    let wants = |name| wanted.is_empty() || wanted.iter().any(|wanted| *wanted == name);
    for &profile in &PROFILES[..if full.is_empty() { 1 } else { PROFILES.len() }] {
        eprintln!("opt-level {}, LTO {}", profile.0, profile.1);
        if wants("x86") && on_x86_64_linux() {
            valgrind(profile)?;
        }
        if wants("aarch64") {
            traces(
                profile,
                &AARCH64,
                "",
                &[("cortex-a53", "a64+neon"), ("neoverse-n1", "neon+a64")],
            )?;
        }
        if wants("armv7") {
            let cpus = [("cortex-a8", "neon+umaal"), ("cortex-a8,neon=off", "umaal")];
            traces(profile, &ARMV7, "armv7-neon", &cpus)?;
        }
    }
    Ok(())
}

/// Builds the probe in its own `folder`, after `adjust` has had its say.
fn build(
    (level, lto): Profile,
    folder: &str,
    features: &str,
    adjust: impl FnOnce(&mut Command),
) -> Result<PathBuf> {
    let folder = target_dir().join("ct").join(folder);
    let mut cargo = cargo("build --release --locked --features");
    cargo.arg(features).current_dir(root().join("ct"));
    adjust(&mut cargo);
    cargo
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level)
        .env("CARGO_PROFILE_RELEASE_LTO", lto.to_string());
    cargo.env("CARGO_TARGET_DIR", &folder).run()?;
    Ok(folder)
}

/// The names of the operations that ran, if they ran to the end on the expected backend.
fn operations(output: &Output, backend: &str) -> Result<Vec<String>> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let mut lines = stdout.lines();
    if !output.status.success() || lines.next() != Some(backend) {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(format!("on {backend}: {}\n{stdout}{stderr}", output.status).into());
    }
    Ok(lines.map(String::from).collect())
}

fn valgrind(profile: Profile) -> Result {
    const LEAK: i32 = 9;
    install::program("valgrind", "valgrind")?;
    let watch = |probe: &Path, argument: Option<&str>| {
        let options =
            ["-q", "--suppressions=ct/valgrind.supp", &format!("--error-exitcode={LEAK}")];
        command("valgrind").args(options).arg(probe).args(argument).capture()
    };
    for backend in ["u32", "u64", "avx2", "avx2+adx"] {
        if backend.starts_with("avx2") && !crate::backends::has_avx2() {
            eprintln!("skipped {backend}: this CPU does not have AVX2");
            continue;
        }
        // Valgrind runs ADX but hides it, and AVX-512 too, from detection. Key files have no kernel.
        let features = if backend == "avx2" { "keys" } else { "" };
        let folder = build(profile, backend, features, |cargo| match backend {
            "avx2" => {}
            "avx2+adx" => {
                cargo.env("RUSTFLAGS", "-Ctarget-feature=+bmi2,+adx");
            }
            _ => {
                force(cargo, backend);
            }
        })?;
        let probe = folder.join("release/saltflat-ct");
        let clean = operations(&watch(&probe, None)?, backend)?;
        for leak in PLANTED {
            if watch(&probe, Some(leak))?.status.code() != Some(LEAK) {
                return Err(format!("Valgrind missed the planted {leak} on {backend}").into());
            }
        }
        eprintln!("{backend}: Valgrind found no leak in {} groups of operations", clean.len());
    }
    Ok(())
}

/// `cpus` has QEMU's name for each, and the backend that it must get.
fn traces(profile: Profile, target: &Target, features: &str, cpus: &[(&str, &str)]) -> Result {
    target.install()?;
    let folder = build(profile, "arm", features, |cargo| {
        target.aim(cargo, cpus[0].0);
    })?;
    let (probe, plugin) =
        (folder.join(target.triple).join("release/saltflat-ct"), trace::plugin(None)?);
    for &(cpu, backend) in cpus {
        let leaking = |argument: Option<&str>| -> Result<Vec<String>> {
            let [qemu, options @ ..] = target.runner(cpu);
            let output = command(qemu)
                .args(options)
                .args(["-plugin", &plugin])
                .arg(&probe)
                .args(argument)
                .capture()?;
            let (names, traces) = (operations(&output, backend)?, trace::parse(&output.stderr)?);
            let each = traces.chunks(traces.len() / names.len()).zip(names);
            Ok(each
                .filter(|(traces, _)| traces.iter().any(|t| *t != traces[0]))
                .map(|(_, name)| name)
                .collect())
        };
        let leaks = leaking(None)?;
        if !leaks.is_empty() {
            return Err(
                format!("on {backend}, traces depend on the secret: {}", leaks.join("; ")).into()
            );
        }
        for leak in PLANTED {
            if leaking(Some(leak))? != [leak] {
                return Err(format!("the traces missed the planted {leak} on {backend}").into());
            }
        }
        eprintln!("{backend}: every operation left one trace for all secrets");
    }
    Ok(())
}
