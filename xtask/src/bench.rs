//! The comparison with the peers and with the last release. Its rows live in `benches`.
//!
//! That library is compiled twice, against the tree and against the release, so both do the same
//! work. The program that joins the two is written here: a manifest that named the release's folder
//! would not load in a fresh clone.

use std::{env, fs};

use crate::shell::{cargo_in, downstream_target_dir, root};
use crate::{Job, Result, Run, install, release};

pub const JOB: Job = Job {
    name: "bench",
    summary: "time saltflat beside its fastest peers and its last release; see --help",
    run: Run::WithArgs(run),
};

/// Marks the manifest's lines that name what the release lacks.
const NOT_ON_RELEASE: &str = "# not on the release";

fn run(args: &[String]) -> Result {
    let (features, args) = match args {
        [flag, list, rest @ ..] if flag == "--features" => (list.as_str(), rest),
        _ => ("default", args),
    };
    let features: Vec<_> = features.split(',').collect();
    if features.iter().any(|name| ["default", "ecdsa-peers"].contains(name)) {
        install::openssl_headers()?;
    }

    // In the checkout, the same relative paths lead to the release's crates.
    let (benches, on_release) = (root().join("benches"), release::checkout()?.join("benches"));
    let manifest = fs::read_to_string(benches.join("Cargo.toml"))?;
    let manifest = (manifest.lines().filter(|line| !line.ends_with(NOT_ON_RELEASE)))
        .fold(String::new(), |text, line| text + line + "\n")
        .replace("\"saltflat-benches\"", "\"on-release\"")
        .replace("[lib]", &format!("[lib]\npath = {:?}", benches.join("src/lib.rs")));
    fs::write(on_release.join("Cargo.toml"), manifest)?;

    let (program, name) = (downstream_target_dir().join("beside-release"), release::name()?);
    let their_features = [&features[..], &["on-release"]].concat();
    let manifest = format!(
        "[workspace]
        [package]
        name = 'beside-release'
        edition = '2024'
        [dependencies]
        saltflat-benches = {{ path = {benches:?}, default-features = false, features = {features:?} }}
        on-release = {{ path = {on_release:?}, default-features = false, features = {their_features:?} }}"
    );
    let main = format!(
        "use saltflat_benches::compare::{{self, Release}};
        fn main() -> std::process::ExitCode {{
            compare::main(Some(Release {{ name: {name:?}, own_calls: on_release::compare::own_calls }}))
        }}"
    );
    fs::create_dir_all(program.join("src"))?;
    fs::write(program.join("Cargo.toml"), manifest)?;
    fs::write(program.join("src/main.rs"), main)?;
    fs::copy(benches.join("Cargo.lock"), program.join("Cargo.lock"))?;

    // The name of a data file is relative to where the user is.
    cargo_in(env::current_dir()?, "run --release --manifest-path")
        .arg(program.join("Cargo.toml"))
        .arg("--")
        .args(args)
        .env("CARGO_TARGET_DIR", downstream_target_dir())
        .run()?;
    Ok(())
}
