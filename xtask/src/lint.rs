//! Formatting, clippy and the API documentation, with every warning an error.

use crate::emulated::{AARCH64, ARMV7};
use crate::firmware::{M0, M3};
use crate::shell::{WITH_LANES, cargo, cargo_in, downstream_cargo, downstream_target_dir, root};
use crate::{Job, Result, Run, install, layers};

pub const JOB: Job = Job {
    name: "lint",
    summary: "run rustfmt, clippy and rustdoc on all code, and look for import circles",
    run: Run::Plain(run),
};

const BOARD: &str = "thumbv7em-none-eabihf";

fn run() -> Result {
    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")?;
    install::openssl_headers()?;
    layers::check()?;
    cargo("fmt --all --check").run()?;
    downstream_cargo("fmt --check").run()?;
    let clippy = "clippy --locked --workspace --all-targets --all-features -- -D warnings";
    cargo(clippy).envs(WITH_LANES).run()?;
    cargo("clippy --locked --package saltflat -- -D warnings").run()?;
    // Nothing is linked, so any folder will do in place of libsodium, and the peers' C needs no optimising.
    let peers = downstream_cargo(clippy).env("SODIUM_LIB_DIR", root()).env("CFLAGS", "-O0");
    peers.envs(WITH_LANES).run()?;
    install::rust_target(BOARD)?;
    let on_board = format!("--bin board --features board,keys --target {BOARD}");
    for (folder, selection) in [
        ("ct", "--features keys,stand-in,stepped"),
        ("ct", &on_board),
        ("fuzz", ""),
        ("prove/probe", ""),
    ] {
        cargo_in(folder, "fmt --check").run()?;
        let clippy = cargo_in(folder, &format!("clippy --locked {selection} -- -D warnings"));
        // Likewise any file in place of building libFuzzer.
        let clippy = clippy.env("CUSTOM_LIBFUZZER_PATH", root().join("libfuzzer.a"));
        clippy.envs(WITH_LANES).env("CARGO_TARGET_DIR", downstream_target_dir()).run()?;
    }
    kernels_of_other_targets()?;
    cargo("doc --workspace --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings").run()?;
    Ok(())
}

/// The crates that hold kernels. Those of a Cortex-M4 are the same as ARMv7's, and `cargo xtask wasm`
/// covers WebAssembly's.
fn kernels_of_other_targets() -> Result {
    let crates =
        "--package saltflat-base --package saltflat-field25519 --package saltflat-salsa-poly";
    let clippy =
        |args| cargo(&format!("clippy --locked {crates} {args} -- -D warnings")).envs(WITH_LANES);
    for target in [AARCH64, ARMV7] {
        target.install()?;
        target
            .aim(clippy("--all-targets --features saltflat-salsa-poly/armv7-neon"), "max")
            .run()?;
    }
    for board in [M0, M3] {
        install::rust_target(board.target)?;
        clippy("--no-default-features").env("CARGO_BUILD_TARGET", board.target).run()?;
    }
    Ok(())
}
