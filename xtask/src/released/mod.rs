//! The two promises to users of the last release: programs keep working, and stored data keeps
//! opening.
//!
//! `--record` builds the release and writes what it offers to `xtask/released/recorded`. The check
//! holds the tree to those files, so it needs neither the release's build nor an unstable rustdoc.

mod names;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::{Cmd, cargo, cargo_in, root, target_dir};
use crate::{Job, Result, Run, api, published, release};

pub const JOB: Job = Job {
    name: "released",
    summary: "check that the last release's API and stored data still work: [--record]",
    run: Run::WithArgs(|args| match args {
        [] => check(),
        [flag] if flag == "--record" => record(),
        _ => Err("expected no argument, or --record".into()),
    }),
};

/// See [`api::program`].
const FOREIGN: &[(&str, &str)] =
    &[("serde_core::", "serde"), ("crypto_common::", "aead::common"), ("der::", "spki::der::asn1")];

fn check() -> Result {
    recorded("api.rs")?;
    let (promised, stored) = (recorded("names.txt")?, recorded("stored.txt")?);
    let user = User::of(root())?;
    (user.cargo("build --lib").run())
        .map_err(|error| format!("a program for the release no longer compiles: {error}"))?;
    user.cargo("run -- open").arg(stored).run()?;

    // With the selection of plain `cargo test`, its build of the command is reused.
    cargo("test --no-run --test command").run()?;
    let offered: BTreeSet<_> = names::all(root(), &target_dir().join("debug/saltflat"))?;
    let promised = fs::read_to_string(promised)?;
    let lost: Vec<_> = promised.lines().skip(1).filter(|&name| !offered.contains(name)).collect();
    if !lost.is_empty() {
        return Err(format!("the release had these:\n  {}", lost.join("\n  ")).into());
    }
    println!("{} features, flags and exports are still there", promised.lines().count() - 1);
    Ok(())
}

fn record() -> Result {
    let (release, header) = (release::checkout()?, header()?);
    let save = |name: &str, text: String| fs::write(recording(name), format!("{header}\n{text}"));
    let in_release = |args| build(&release, args);
    fs::create_dir_all(recording(""))?;

    api::as_json(in_release("doc --no-deps --all-features --lib"), "").run()?;
    let targets = published::crates_in(&release)?.into_iter().flat_map(|package| package.targets);
    let libraries = targets.filter(|target| target.is_lib());
    let files = libraries.map(|library| build_dir().join(format!("doc/{}.json", library.name)));
    save("api.rs", api::program(&Vec::from_iter(files), FOREIGN)?)?;

    in_release("build --package saltflat-cli").run()?;
    let names = names::all(&release, &build_dir().join("debug/saltflat"))?;
    save("names.txt", names.into_iter().map(|name| name + "\n").collect())?;

    // This also compiles api.rs, which shows that it asks for nothing that the release lacks.
    Ok(save("stored.txt", User::of(&release)?.cargo("run -- write").read()? + "\n")?)
}

fn header() -> Result<String> {
    Ok(format!("// Recorded from {} by `cargo xtask released --record`.", release::name()?))
}

fn recording(name: &str) -> PathBuf {
    root().join("xtask/released/recorded").join(name)
}

/// The path of a recording, which must be of the release that the manifest names.
fn recorded(name: &str) -> Result<PathBuf> {
    let path = recording(name);
    if fs::read_to_string(&path)?.lines().next() != Some(&header()?) {
        return Err(format!("{name} is of another release; run this job with --record").into());
    }
    Ok(path)
}

fn build_dir() -> PathBuf {
    target_dir().join("released/build")
}

fn build(folder: &Path, args: &str) -> Cmd {
    cargo_in(folder, args)
        .env("CARGO_TARGET_DIR", build_dir())
        .envs([("CARGO_PROFILE_DEV_DEBUG", "false"), ("CARGO_INCREMENTAL", "0")])
}

/// A project of a user of the release. Its library is api.rs, and its program handles stored data.
struct User(PathBuf);

impl User {
    /// Makes it depend on the workspace in `sources`.
    fn of(sources: &Path) -> Result<Self> {
        let (folder, own) = (target_dir().join("released/user"), root().join("xtask/released"));
        let manifest = fs::read_to_string(own.join("manifest.toml"))?
            .replace("$HERE", &own.to_string_lossy())
            .replace("$CRATES", &sources.join("crates").to_string_lossy());
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(sources.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self(folder))
    }

    fn cargo(&self, args: &str) -> Cmd {
        build(&self.0, args)
    }
}
