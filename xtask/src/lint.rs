//! Formatting, clippy and the API documentation, with every warning an error.

use crate::shell::{Checked, cargo, downstream_cargo, downstream_target_dir, root};
use crate::{Job, Result, Run, install};

pub const JOB: Job = Job {
    name: "lint",
    summary: "run rustfmt, clippy and rustdoc on all code",
    run: Run::Plain(run),
};

fn run() -> Result {
    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")?;
    install::openssl_headers()?;
    cargo("fmt --all --check").run()?;
    downstream_cargo("fmt --check").run()?;
    let clippy = "clippy --locked --workspace --all-targets --all-features -- -D warnings";
    cargo(clippy).run()?;
    downstream_cargo(clippy).run()?;
    let ct = root().join("ct");
    cargo("fmt --check").current_dir(&ct).run()?;
    let probe = "clippy --locked --features keys -- -D warnings";
    cargo(probe).current_dir(&ct).env("CARGO_TARGET_DIR", downstream_target_dir()).run()?;
    cargo("doc --workspace --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings").run()
}
