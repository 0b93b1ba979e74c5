//! Formatting, clippy and the API documentation, with every warning an error.

use crate::shell::{Checked, cargo, downstream_cargo, downstream_target_dir, root};
use crate::{Job, Result, Run, install};

pub const JOB: Job = Job {
    name: "lint",
    summary: "run rustfmt, clippy and rustdoc on all code",
    run: Run::Plain(run),
};

const BOARD: &str = "thumbv7em-none-eabihf";

fn run() -> Result {
    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")?;
    install::openssl_headers()?;
    cargo("fmt --all --check").run()?;
    // rustfmt does not find modules that are declared inside a macro.
    let hidden = ["seal_avx512", "kernels/avx512", "kernels/avx512_double", "kernels/plus_one"];
    let hidden = hidden.map(|module| root().join(format!("crates/salsa-poly/src/{module}.rs")));
    cargo("fmt --package saltflat-salsa-poly --check --").args(hidden).run()?;
    downstream_cargo("fmt --check").run()?;
    let clippy = "clippy --locked --workspace --all-targets --all-features -- -D warnings";
    cargo(clippy).run()?;
    // Nothing is linked, so any folder will do in place of building libsodium.
    downstream_cargo(clippy).env("SODIUM_LIB_DIR", root()).run()?;
    install::rust_target(BOARD)?;
    let on_board = format!("--bin board --features board,keys --target {BOARD}");
    for (folder, selection) in [("ct", "--features keys,stepped"), ("ct", &on_board), ("fuzz", "")]
    {
        let folder = root().join(folder);
        cargo("fmt --check").current_dir(&folder).run()?;
        let mut clippy = cargo(&format!("clippy --locked {selection} -- -D warnings"));
        clippy.current_dir(&folder).env("CARGO_TARGET_DIR", downstream_target_dir()).run()?;
    }
    cargo("doc --workspace --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings").run()
}
