//! The oldest Rust that the manifests promise.

use std::path::PathBuf;

use crate::Result;
use crate::support::shell::{WITH_LANES, command, target_dir};
use crate::support::{install, published};

const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

pub fn run() -> Result {
    let bin = from_rustup().or_else(|_| from_conda_forge())?;
    let version = command(bin.join("rustc")).arg("-V").read()?;
    if !version.starts_with(&format!("rustc {VERSION}.")) {
        return Err(format!("wanted Rust {VERSION}, but got {version}").into());
    }
    let crates = published::selection(|_| true)?;
    let cargo = |action| {
        command(bin.join("cargo"))
            .args([action, "--locked", "--all-features"])
            .args(crates.split_whitespace())
            .env("RUSTC", bin.join("rustc"))
            .env("CARGO_TARGET_DIR", target_dir().join("msrv"))
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
    };
    cargo("build").run()?;
    cargo("check").envs(WITH_LANES).run()?;
    Ok(())
}

fn from_rustup() -> Result<PathBuf> {
    let name = format!("{VERSION}.0");
    let install = ["toolchain", "install", &name, "--profile", "minimal", "--no-self-update"];
    command("rustup").args(install).run()?;
    let root = command("rustup").args(["run", &name, "rustc", "--print", "sysroot"]).read()?;
    Ok(PathBuf::from(root.trim()).join("bin"))
}

fn from_conda_forge() -> Result<PathBuf> {
    let prefix = install::cache(&format!("msrv-{VERSION}"))?;
    if !prefix.join("bin/cargo").is_file() {
        install::from_conda_forge(&prefix, &[], &format!("rust={VERSION}"))?;
    }
    Ok(prefix.join("bin"))
}
