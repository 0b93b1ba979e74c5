//! Constant time on every target. Each checker also gets planted leaks, and must catch them.

mod scan;
mod traces;
mod valgrind;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use crate::backends::{OTHER_TUNING, forced, has_avx2, has_avx512};
use crate::emulated::{AARCH64, ARMV7, I686, Target};
use crate::firmware::{BINUTILS, BOARDS, Board, M0, Timing};
use crate::shell::{Cmd, cargo_in, command, on_x86_64_linux, root, skip, target_dir};
use crate::{Job, Result, Run, install};

pub const JOB: Job = Job {
    name: "ct",
    summary: "check constant time: [--full] [x86|x86-forced|avx512|aarch64|armv7|i686|cortex-m|riscv32imc|wasm|timing]...",
    run: Run::WithArgs(run),
};

/// An optimisation level, and whether the build has LTO.
type Profile = (&'static str, bool);

/// The first is cargo's release profile, and the second is what firmware uses.
const PROFILES: [Profile; 6] =
    [("3", false), ("s", true), ("3", true), ("s", false), ("1", false), ("1", true)];

/// Each check, and the profile that it gets without `--full`.
type Check = (&'static str, fn(Profile) -> Result, Profile);
const CHECKS: [Check; 10] = [
    ("x86", x86, PROFILES[0]),
    ("x86-forced", x86_forced, PROFILES[0]),
    ("avx512", avx512, PROFILES[0]),
    ("aarch64", aarch64, PROFILES[0]),
    ("armv7", armv7, PROFILES[0]),
    ("i686", i686, PROFILES[0]),
    ("cortex-m", cortex_m, PROFILES[1]),
    ("riscv32imc", riscv32imc, PROFILES[1]),
    ("wasm", wasm, PROFILES[0]),
    ("timing", timing, PROFILES[0]),
];

fn run(args: &[String]) -> Result {
    let (full, wanted): (Vec<_>, Vec<_>) = args.iter().partition(|arg| *arg == "--full");
    let names = CHECKS.map(|check| check.0);
    if let Some(other) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("no check {other:?}; there are {}", names.join(", ")).into());
    }
    let mut failures = Vec::new();
    for (name, check, usual) in CHECKS {
        let named = wanted.iter().any(|wanted| *wanted == name);
        let profiles = match (name, full.is_empty()) {
            _ if !named && !wanted.is_empty() => &[][..],
            // It needs a quiet machine.
            ("timing", _) if !named => &[],
            ("timing", _) | (_, true) => &[usual],
            _ => &PROFILES,
        };
        for &profile in profiles {
            let case = format!("{name} at opt-level {}, LTO {}", profile.0, profile.1);
            eprintln!("checking {case}");
            if let Err(error) = check(profile) {
                eprintln!("FAILED: {case}: {error}");
                failures.push(case);
            }
        }
    }
    if failures.is_empty() {
        Ok(())
    } else {
        Err(format!("failed: {}", failures.join("; ")).into())
    }
}

/// Builds the probes that `args` select in their own `folder`, after `adjust` has had its say.
fn build(
    (level, lto): Profile,
    folder: &str,
    args: &str,
    adjust: impl FnOnce(Cmd) -> Cmd,
) -> Result<PathBuf> {
    let folder = target_dir().join("ct").join(folder);
    adjust(cargo_in("ct", &format!("build --quiet --release --locked {args}")))
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level)
        .env("CARGO_PROFILE_RELEASE_LTO", lto.to_string())
        .env("CARGO_TARGET_DIR", &folder)
        .run()?;
    Ok(folder)
}

/// The names of the operations that ran, if they ran to the end on the expected backend.
fn operations(output: &Output, backend: &str) -> Result<Vec<String>> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let mut lines = stdout.lines();
    if !output.status.success() || lines.next() != Some(backend) {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let stderr: Vec<_> = stderr.lines().filter(|line| !line.starts_with("first: ")).collect();
        let stderr = stderr.join("\n");
        return Err(format!("on {backend}: {}\n{stdout}{stderr}", output.status).into());
    }
    Ok(lines.map(String::from).collect())
}

/// The binary that users get, with every feature.
fn x86(profile: Profile) -> Result {
    if !on_x86_64_linux() {
        return Ok(());
    }
    let features = "std,tables,stand-in,keys,aead_0_6,group_0_14,rand_core_0_10,signature_3";
    let probe = &hosted(profile, "avx2", features, |cargo| cargo)?;
    // Valgrind hides ADX and AVX-512 from detection.
    under_valgrind(probe, "avx2")?;
    under_qemu(probe, &[("Haswell", "avx2"), ("max", "avx2+adx")])?.check_avx512()
}

/// Key files and other crates' traits have no kernel, so the default binary is enough for them. Nor
/// has the stand-in, which gets one backend for each size of word.
fn x86_forced(profile: Profile) -> Result {
    if !on_x86_64_linux() {
        return Ok(());
    }
    for (backend, features) in [("u32", "tables,stand-in"), ("u64", "tables")] {
        let probe = &hosted(profile, backend, features, |cargo| forced(cargo, backend))?;
        under_valgrind(probe, backend)?;
        under_qemu(probe, &[("max", backend)])?;
    }
    // Valgrind runs ADX if that is compiled in.
    let with_adx = |cargo: Cmd| cargo.env("RUSTFLAGS", "-Ctarget-feature=+bmi2,+adx");
    under_valgrind(&hosted(profile, "avx2+adx", "tables", with_adx)?, "avx2+adx")
}

fn hosted(
    profile: Profile,
    folder: &str,
    features: &str,
    adjust: impl FnOnce(Cmd) -> Cmd,
) -> Result<PathBuf> {
    let args = format!("--bin hosted --features {features}");
    Ok(build(profile, folder, &args, adjust)?.join("release/hosted"))
}

fn under_valgrind(probe: &Path, backend: &str) -> Result {
    if backend.starts_with("avx2") && !has_avx2() {
        skip(&format!("Valgrind on {backend}: this CPU does not have AVX2"));
        return Ok(());
    }
    valgrind::check(probe, backend)
}

/// `cpus` has QEMU's name for each, and the backend that it must get.
fn under_qemu(probe: &Path, cpus: &[(&str, &str)]) -> Result<scan::Code> {
    install::program("qemu-x86_64", "qemu-user")?;
    install::program("objdump", "binutils")?;
    let code = scan::Code::read("objdump", probe)?;
    for &(cpu, backend) in cpus {
        traces::check_hosted(command("qemu-x86_64").args(["-cpu", cpu]), probe, &code, backend)?;
    }
    Ok(code)
}

fn avx512(profile: Profile) -> Result {
    if !on_x86_64_linux() || !has_avx512() {
        skip("single steps through AVX-512: this CPU does not have IFMA");
        return Ok(());
    }
    install::program("objdump", "binutils")?;
    // Only the boxes and their parts have two tunings.
    for (tuning, only) in
        [("", &[][..]), (OTHER_TUNING, &["Salsa20", "ChaCha20", "Poly1305", "secretbox"])]
    {
        let folder =
            build(profile, "avx512", "--bin stepped --features tables,stepped", |cargo| {
                cargo.env("RUSTFLAGS", format!("-Ctarget-feature=+crt-static {tuning}"))
            })?;
        let (probe, listing) = (folder.join("release/stepped"), folder.join("listing"));
        let code = scan::Code::read("objdump", &probe)?;
        fs::write(&listing, code.address_registers())?;
        traces::check(command(probe).arg(listing).args(only), &code, "avx2+adx+avx512")?;
    }
    Ok(())
}

fn aarch64(profile: Profile) -> Result {
    linux(profile, &AARCH64, "", &[("cortex-a53", "a64+neon"), ("neoverse-n1", "neon+a64")])
}

fn armv7(profile: Profile) -> Result {
    let cpus = [("cortex-a8", "neon+umaal"), ("cortex-a8,neon=off", "umaal")];
    linux(profile, &ARMV7, "armv7-neon", &cpus)
}

fn i686(profile: Profile) -> Result {
    linux(profile, &I686, "", &[("max", "u32")])
}

/// `cpus` has QEMU's name for each, and the backend that it must get.
fn linux(profile: Profile, target: &Target, feature: &str, cpus: &[(&str, &str)]) -> Result {
    target.install()?;
    let args = format!("--bin hosted --features tables,keys,{feature}");
    let folder = build(profile, "linux", &args, |cargo| target.aim(cargo, cpus[0].0))?;
    let probe = folder.join(target.triple).join("release/hosted");
    let code = scan::Code::read(&target.objdump(), &probe)?;
    for &(cpu, backend) in cpus {
        let [qemu, options @ ..] = target.runner(cpu);
        traces::check_hosted(command(qemu).args(options), &probe, &code, backend)?;
    }
    Ok(())
}

fn cortex_m(profile: Profile) -> Result {
    Board::install(&BOARDS)?;
    // Whoever optimises for size does without the tables.
    let tables = if profile.0 == "s" { "" } else { "tables" };
    for board in BOARDS {
        let args = format!("--bin board --features board,keys,{tables} --target {}", board.target);
        let search = format!("-L{}", root().join("ct").display());
        let link = [board.flags, &["-Clink-arg=-Tlink.x", &search]].concat().join("\x1f");
        let folder =
            build(profile, "boards", &args, |cargo| cargo.env("CARGO_ENCODED_RUSTFLAGS", link))?;
        let probe = folder.join(board.target).join("release/board");
        let mut code = scan::Code::read(&format!("{BINUTILS}-objdump"), &probe)?;
        code.long_products_leak = board.timing != Timing::M4;
        let mut qemu = board.emulate(&probe);
        if board == M0 {
            qemu = qemu
                .args(["-global", "nrf51-soc.flash-size=1048576"])
                .args(["-global", "nrf51-soc.sram-size=131072"]);
        }
        eprintln!("Cortex-{}", board.core);
        traces::check(qemu.args(["-plugin", &traces::plugin()?]), &code, board.backend)?;
    }
    Ok(())
}

fn riscv32imc(profile: Profile) -> Result {
    const TARGET: &str = "riscv32imc-unknown-none-elf";
    const OBJDUMP: &str = "riscv64-unknown-elf-objdump";
    install::rust_target(TARGET)?;
    install::program("qemu-riscv32", "qemu-user")?;
    install::program(OBJDUMP, "binutils-riscv64-unknown-elf")?;
    let tables = if profile.0 == "s" { "" } else { "tables" };
    let args = format!("--bin riscv --features riscv,keys,{tables} --target {TARGET}");
    // Only Zkt promises that the long multiplication takes constant time.
    let mut builds = vec![("zkt", "-Ctarget-feature=+zkt"), ("boards", "")];
    // With no multiplier, any product that bypasses ours calls a helper. It is slow, so it runs once.
    builds.extend((profile == PROFILES[2]).then_some(("no-m", "-Ctarget-feature=-m")));
    for (folder, flags) in builds {
        let folder = build(profile, folder, &args, |cargo| cargo.env("RUSTFLAGS", flags))?;
        let probe = folder.join(TARGET).join("release/riscv");
        let mut code = scan::Code::read(OBJDUMP, &probe)?;
        code.long_products_leak = !flags.ends_with("zkt");
        traces::check_hosted(command("qemu-riscv32"), &probe, &code, "u32")?;
    }
    Ok(())
}

fn wasm(profile: Profile) -> Result {
    const TARGET: &str = "wasm32-unknown-unknown";
    install::rust_target(TARGET)?;
    // With `keys`, serde_json would bring the helper in, for printing floats.
    let args = format!("--bin hosted --bin wide_product --features tables --target {TARGET}");
    let fused = "-Ctarget-feature=+simd128,+relaxed-simd --cfg=saltflat_backend=\"fused\"";
    for flags in ["-Ctarget-feature=-simd128", "-Ctarget-feature=+simd128", fused] {
        let folder = build(profile, "wasm", &args, |cargo| cargo.env("RUSTFLAGS", flags))?;
        let module = |name| folder.join(TARGET).join(format!("release/{name}.wasm"));
        scan::check_wasm(&module("hosted"), &module("wide_product"))?;
    }
    Ok(())
}

/// On this machine's own backend.
fn timing(profile: Profile) -> Result {
    let folder = build(profile, "avx2", "--bin timing --features tables,keys", |cargo| cargo)?;
    command(folder.join("release/timing")).run()?;
    Ok(())
}
