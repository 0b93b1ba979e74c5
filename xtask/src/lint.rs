//! Formatting, clippy and the API documentation, with every warning an error.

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
    // Nothing is linked, so any folder will do in place of building libsodium.
    downstream_cargo(clippy).envs(WITH_LANES).env("SODIUM_LIB_DIR", root()).run()?;
    install::rust_target(BOARD)?;
    let on_board = format!("--bin board --features board,keys --target {BOARD}");
    for (folder, selection) in
        [("ct", "--features keys,stand-in,stepped"), ("ct", &on_board), ("fuzz", "")]
    {
        cargo_in(folder, "fmt --check").run()?;
        let clippy = cargo_in(folder, &format!("clippy --locked {selection} -- -D warnings"));
        clippy.envs(WITH_LANES).env("CARGO_TARGET_DIR", downstream_target_dir()).run()?;
    }
    cargo("doc --workspace --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings").run()?;
    Ok(())
}
