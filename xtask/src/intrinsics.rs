//! Looks for intrinsics that stayed function calls in a user's release build.
//!
//! One missing `#[inline(always)]` between a `#[target_feature]` function and an intrinsic leaves
//! the results right and the code many times slower, so no test notices.

use std::collections::{BTreeMap, BTreeSet};

use crate::shell::{command, downstream_cargo, downstream_target_dir, on_x86_64_linux};
use crate::{Job, Result, Run, install};

/// CPU detection runs once, before any feature may be assumed, so its intrinsics stay calls.
const DETECTION: [&str; 2] = ["::_xgetbv", "::__cpuid"];

pub const JOB: Job = Job {
    name: "intrinsics",
    summary: "fail if a downstream release binary calls an intrinsic instead of inlining it",
    run: Run::Plain(run),
};

fn run() -> Result {
    if !on_x86_64_linux() {
        return Ok(());
    }
    install::program("objdump", "binutils")?;
    let bins = "--bin every-operation --bin planted-intrinsic";
    downstream_cargo(&format!("build --release --no-default-features --features probes {bins}"))
        .run()?;
    let binary = |name| downstream_target_dir().join("release").join(name);
    let disassemble = |name| {
        let options = ["--disassemble", "--demangle", "--no-show-raw-insn"];
        command("objdump").args(options).arg(binary(name)).read()
    };

    let planted = disassemble("planted-intrinsic")?;
    if !intrinsics(&planted).keys().any(|name| name.contains("_mm256_mul_epu32")) {
        return Err("the check is broken: it missed the planted intrinsic".into());
    }

    command(binary("every-operation")).run()?;
    let listing = disassemble("every-operation")?;
    let is_multiply = |line: &&str| line.contains("vpmuludq") && line.contains("%ymm");
    let multiplies = listing.lines().filter(is_multiply).count();
    if multiplies == 0 {
        return Err("the binary has no AVX2 kernel to check; is a backend forced?".into());
    }
    let found = intrinsics(&listing);
    for (intrinsic, callers) in &found {
        eprintln!("{intrinsic}");
        for caller in callers {
            eprintln!("    called from {caller}");
        }
    }
    if !found.is_empty() {
        return Err(format!("{} intrinsics were not inlined", found.len()).into());
    }
    eprintln!("all intrinsics are inlined ({multiplies} AVX2 multiplications)");
    Ok(())
}

/// The intrinsics that exist as functions in a listing, with those callers that name them.
/// A call through the global offset table names nobody, so existence is what counts.
fn intrinsics(listing: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    let mut function = "";
    for line in listing.lines() {
        // A function opens with `ADDRESS <NAME>:`, and a call ends with `ADDRESS <NAME>`.
        let Some((_, symbol)) = line.split_once(" <") else {
            continue;
        };
        if let Some(name) = symbol.strip_suffix(">:") {
            function = name;
            if is_intrinsic(name) {
                found.entry(name).or_default();
            }
        } else if let Some(name) = symbol.strip_suffix('>')
            && is_intrinsic(name)
            && !name.contains("+0x")
        {
            found.entry(name).or_default().insert(function);
        }
    }
    found
}

fn is_intrinsic(symbol: &str) -> bool {
    symbol.starts_with("core::core_arch::") && !DETECTION.iter().any(|name| symbol.contains(name))
}
