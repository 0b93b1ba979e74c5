//! Proofs of the saturated kernels, from the machine code of each target. docs/proofs.md explains them.

use std::fs;
use std::path::Path;

use crate::backends::has_adx;
use crate::emulated::{AARCH64, ARMV7};
use crate::firmware::{BINUTILS, Board, M0, M3, M4};
use crate::shell::{Cmd, cargo, cargo_in, command, on_x86_64_linux, root, target_dir};
use crate::{Job, Result, Run, install};

pub const JOB: Job = Job {
    name: "prove",
    summary: "prove the kernels in assembly: [x86-64|aarch64|armv7|M4|M3|M0]...",
    run: Run::WithArgs(run),
};

const TARGETS: [&str; 6] = ["x86-64", "aarch64", "armv7", "M4", "M3", "M0"];

fn run(wanted: &[String]) -> Result {
    if let Some(other) = wanted.iter().find(|name| !TARGETS.contains(&name.as_str())) {
        return Err(format!("no target {other:?}; there are {}", TARGETS.join(", ")).into());
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    let folder = &target_dir().join("prove");
    let build = || {
        cargo_in("prove/probe", "build --quiet --locked --release").env("CARGO_TARGET_DIR", folder)
    };

    if is_wanted("x86-64") && on_x86_64_linux() {
        install::program("objdump", "binutils")?;
        build().run()?;
        let probe = &folder.join("release/probe");
        let run = if has_adx() {
            command(probe)
        } else {
            install::program("qemu-x86_64", "qemu-user")?;
            command("qemu-x86_64").args(["-cpu", "max"]).arg(probe)
        };
        prove("x86-64", "objdump -Mintel", probe, run)?;
    }
    for (name, target) in [("aarch64", AARCH64), ("armv7", ARMV7)] {
        if is_wanted(name) {
            target.install()?;
            target.aim(build(), "max").run()?;
            let probe = &folder.join(target.triple).join("release/probe");
            let [qemu, options @ ..] = target.runner("max");
            prove(name, &target.objdump(), probe, command(qemu).args(options).arg(probe))?;
        }
    }
    // A Cortex-M33 runs the M4's kernels, or without DSP the M3's public ones.
    for board in [M4, M3, M0].into_iter().filter(|board| is_wanted(board.core)) {
        Board::install(&[board])?;
        let link =
            format!("-Clink-arg=-Tlink.x\x1f-L{}", root().join("examples/firmware").display());
        let features = if board == M3 { "public" } else { "" };
        build()
            .args(["--target", board.target, "--features", features])
            .env("CARGO_ENCODED_RUSTFLAGS", link)
            .run()?;
        let probe = &folder.join(board.target).join("release/probe");
        prove(board.core, &format!("{BINUTILS}-objdump"), probe, board.emulate(probe))?;
    }
    Ok(())
}

fn prove(target: &str, objdump: &str, probe: &Path, run: Cmd) -> Result {
    let samples = probe.with_extension("samples");
    fs::write(&samples, run.read()?)?;
    // The tests have built most of the prover already.
    let prover = cargo("run --quiet --profile test --package prove --");
    Ok(prover.args([target, objdump]).args([probe, &samples]).run()?)
}
