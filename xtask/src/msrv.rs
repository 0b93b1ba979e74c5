//! The oldest Rust that the manifests promise.

use std::env;
use std::path::PathBuf;

use crate::shell::{WITH_LANES, command, target_dir};
use crate::{Job, Result, Run, published};

const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

pub const JOB: Job = Job {
    name: "msrv",
    summary: "build every published crate, with all features, on the oldest supported Rust",
    run: Run::Plain(run),
};

fn run() -> Result {
    let bin = from_rustup().or_else(|_| from_conda_forge())?;
    let version = command(bin.join("rustc")).arg("-V").read()?;
    if !version.starts_with(&format!("rustc {VERSION}.")) {
        return Err(format!("wanted Rust {VERSION}, but got {version}").into());
    }
    let crates = published::crates()?;
    let cargo = |action| {
        command(bin.join("cargo"))
            .args([action, "--locked", "--all-features"])
            .args(published::selection(&crates))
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
    let home = env::home_dir().ok_or("there is no home folder to keep a toolchain in")?;
    let prefix = home.join(format!(".cache/saltflat/msrv-{VERSION}"));
    if !prefix.join("bin/cargo").is_file() {
        command("micromamba")
            .args(["create", "-q", "-y", "-c", "conda-forge", &format!("rust={VERSION}"), "-p"])
            .arg(&prefix)
            .run()
            .map_err(|error| format!("Rust {VERSION} needs rustup or micromamba: {error}"))?;
    }
    Ok(prefix.join("bin"))
}
