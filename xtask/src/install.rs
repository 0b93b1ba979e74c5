//! Installing what a job needs, or naming it where that is not possible.

use std::env;
use std::io::Read;
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};

use crate::shell::{Cmd, cargo, command};
use crate::{Result, toolchain};

/// Waits until no other job is installing. They then wait until the result is dropped.
fn turn() -> Result<Option<ChildStdin>> {
    if !on_path("flock") {
        return Ok(None);
    }
    let lock = env::temp_dir().join("saltflat-install.lock");
    let mut holder = Command::from(command("flock").arg(lock).args(["-c", "echo; cat"]));
    let mut holder = holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    holder.stdout.take().ok_or("flock has no output")?.read_exact(&mut [0])?;
    Ok(holder.stdin.take())
}

fn on_path(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// Makes sure that `program` can be run. As root, installs Debian's `package` if it cannot.
pub fn program(program: &str, package: &str) -> Result {
    if on_path(program) {
        return Ok(());
    }
    self::package(package).map_err(|error| format!("{program} is missing; {error}").into())
}

/// Installs a Debian package, which takes root.
pub fn package(package: &str) -> Result {
    if !on_path("apt-get") || command("id").arg("-u").read()?.trim() != "0" {
        return Err(format!("on Debian, install {package}").into());
    }
    let _turn = turn()?;
    command("apt-get").args(["update", "-qq"]).run()?;
    command("apt-get")
        .args(["install", "-qq", "-y", "--no-install-recommends", package])
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?;
    Ok(())
}

/// Makes sure that the standard library of a Rust target is there.
pub fn rust_target(target: &str) -> Result {
    if has_target(target)? {
        return Ok(());
    }
    let _turn = turn()?;
    // Once the private toolchain is in use, what rustup adds to the original does not reach it.
    if command("rustup").args(["target", "add", target]).run().is_err() || !has_target(target)? {
        toolchain::add_target(target)?;
    }
    Ok(())
}

fn has_target(target: &str) -> Result<bool> {
    let args = ["--print", "target-libdir", "--target", target];
    Ok(Path::new(command("rustc").args(args).read()?.trim()).is_dir())
}

/// Makes sure that `cargo SUBCOMMAND`, which a rustup component provides, works.
pub fn rust_component(subcommand: &str, component: &str) -> Result {
    let version = command("cargo").args([subcommand, "--version"]).ignore_status().output()?;
    if version.status.success() {
        return Ok(());
    }
    let _turn = turn()?;
    command("rustup").args(["component", "add", component]).run()?;
    Ok(())
}

/// Makes sure that the ECDSA benchmarks can link OpenSSL.
pub fn openssl_headers() -> Result {
    program("pkg-config", "pkg-config")?;
    if command("pkg-config")
        .args(["--exists", "openssl"])
        .ignore_status()
        .output()?
        .status
        .success()
    {
        return Ok(());
    }
    package("libssl-dev")
}

/// Makes sure that libsodium can be linked or loaded.
pub fn libsodium() -> Result {
    if command("/sbin/ldconfig").arg("-p").read()?.contains("libsodium.so ") {
        return Ok(());
    }
    package("libsodium-dev")
}

/// `cargo SUBCOMMAND`, from this version of the crate `cargo-SUBCOMMAND`.
pub fn cargo_tool(subcommand: &str, version: &str) -> Result<Cmd> {
    let home = env::home_dir().ok_or("there is no home folder to keep a tool in")?;
    let (root, name) = (home.join(".cache/saltflat/tools"), format!("cargo-{subcommand}"));
    // They only start other programs, so they are not worth optimising.
    let install = cargo(&format!("install --quiet --locked --debug {name}@{version} --root"));
    install.arg(&root).env("CARGO_PROFILE_DEV_DEBUG", "false").run()?;
    Ok(command(root.join("bin").join(name)).arg(subcommand))
}
