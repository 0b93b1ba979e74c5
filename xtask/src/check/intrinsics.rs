//! Looks for intrinsics that stayed function calls in a user's release build.
//!
//! One missing `#[inline(always)]` between a `#[target_feature]` function and an intrinsic leaves
//! the results right and the code many times slower, so no test notices.

use std::collections::BTreeSet;

use machine_code::Disassembly;

use crate::Result;
use crate::support::install;
use crate::support::shell::{benches_cargo, command, on_x86_64_linux, target_dir};

/// CPU detection runs once, before any feature may be assumed, so its intrinsics stay calls.
const DETECTION: [&str; 2] = ["::_xgetbv", "::__cpuid"];

pub fn run() -> Result {
    if !on_x86_64_linux() {
        return Ok(());
    }
    install::program("objdump", "binutils")?;
    let bins = "--bin every-operation --bin planted-intrinsic";
    benches_cargo(&format!("build --release --no-default-features --features probes {bins}"))
        .run()?;
    let binary = |name| target_dir().join("release").join(name);
    let planted = Disassembly::read("objdump", &binary("planted-intrinsic"))?;
    if !intrinsics(&planted).any(|name| name.contains("_mm256_mul_epu32")) {
        return Err("the check is broken: it missed the planted intrinsic".into());
    }

    command(binary("every-operation")).run()?;
    let program = Disassembly::read("objdump", &binary("every-operation"))?;
    let is_multiply = |text: &&String| text.contains("vpmuludq") && text.contains("%ymm");
    let multiplies = program.instructions.values().filter(is_multiply).count();
    if multiplies == 0 {
        return Err("the binary has no AVX2 kernel to check; is a backend forced?".into());
    }
    let found = BTreeSet::from_iter(intrinsics(&program));
    if !found.is_empty() {
        let callers = BTreeSet::from_iter(program.callers(is_intrinsic));
        return Err(format!("not inlined: {found:#?}\namong their callers: {callers:#?}").into());
    }
    eprintln!("all intrinsics are inlined ({multiplies} AVX2 multiplications)");
    Ok(())
}

/// A call through the global offset table names nobody, so existence as a function is what counts.
fn intrinsics(program: &Disassembly) -> impl Iterator<Item = &String> {
    program.functions.values().filter(|name| is_intrinsic(name))
}

fn is_intrinsic(symbol: &str) -> bool {
    symbol.starts_with("core::core_arch::") && !DETECTION.iter().any(|name| symbol.contains(name))
}
