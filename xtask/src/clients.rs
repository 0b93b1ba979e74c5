//! The examples that put saltflat inside other libraries, and the traits that they rely on.

use crate::shell::{cargo, cargo_in, target_dir};
use crate::{Job, Result, Run, install};

pub const JOB: Job = Job {
    name: "clients",
    summary: "test the trait features; run the rustls, snow, JWT, webhook and service examples",
    run: Run::Plain(run),
};

fn run() -> Result {
    // With no package named, this reuses much of what plain `cargo test` built.
    let features = "saltflat/pkcs8_0_11,saltflat/serde_1,saltflat/signature_3";
    cargo("test --test traits --features").arg(features).run()?;
    cargo("test --test migrating --features saltflat/hazmat").run()?;
    cargo("test --doc Migrating --features").arg(features).run()?;
    cargo("test --package saltflat-edwards --features rayon --test groups threads").run()?;
    cargo("test --example service").run()?;

    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")?;
    let in_clients = |args: &str| {
        cargo_in("examples/clients", args)
            .env("CARGO_TARGET_DIR", target_dir().join("clients"))
            .run()?;
        Ok(())
    };
    in_clients("fmt --check")?;
    for example in ["tls", "noise", "jwt", "webhook"] {
        in_clients(&format!("run --locked --bin {example}"))?;
    }
    in_clients("clippy --locked -- -D warnings")
}
