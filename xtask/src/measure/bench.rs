//! The comparison with the peers and with the last release. Its rows live in `benches`.
//!
//! That library is compiled twice, against the tree and against the release, so both do the same
//! work. The program that joins the two is written here: a manifest that named the release's folder
//! would not load in a fresh clone.

use std::{env, fs};

use crate::Result;
use crate::release::last;
use crate::support::install;
use crate::support::shell::{cargo_in, root, target_dir};

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// Build only the peers of these features of benches/Cargo.toml
    #[arg(long, default_value = "default")]
    features: String,
    /// For the benchmark, whose --help lists them
    #[arg(allow_hyphen_values = true)]
    options: Vec<String>,
}

pub fn run(Args { features, options }: Args) -> Result {
    let features: Vec<_> = features.split(',').collect();
    if features.iter().any(|name| ["default", "ecdsa-peers"].contains(name)) {
        install::openssl_headers()?;
    }

    // In the release's checkout, the same relative paths lead to its crates.
    let (benches, on_release) = (root().join("benches"), last::checkout()?.join("on-release"));
    let manifest = fs::read_to_string(benches.join("Cargo.toml"))?
        .replace("\"saltflat-benches\"", "\"on-release\"")
        .replace("[lib]", &format!("[lib]\npath = {:?}", benches.join("src/lib.rs")));
    fs::create_dir_all(&on_release)?;
    fs::write(on_release.join("Cargo.toml"), manifest)?;

    let (program, name) = (target_dir().join("beside-release"), last::name()?);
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
    fs::copy(root().join("Cargo.lock"), program.join("Cargo.lock"))?;

    // The name of a data file is relative to where the user is.
    cargo_in(env::current_dir()?, "run --release --manifest-path")
        .arg(program.join("Cargo.toml"))
        .arg("--")
        .args(options)
        .env("CARGO_TARGET_DIR", target_dir())
        .run()?;
    Ok(())
}
