//! The stand-ins for curve25519-dalek, in `compat`.

pub mod bench;
pub mod dependents;
mod documented;
mod same_api;

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Metadata;

use crate::scratch::Scratch;
use crate::shell::{Cmd, cargo_in, root, target_dir};
use crate::{Job, Result, Run, install};

pub const JOB: Job = Job {
    name: "stand-in",
    summary: "compare the stand-ins with curve25519-dalek: [lint|features|api|results|lines]...",
    run: Run::WithArgs(run),
};

const NAME: &str = "curve25519-dalek";

/// One of the two stand-ins.
struct Major {
    folder: &'static str,
    version: &'static str,
    /// Every feature that is not a default one, but for `lizard`.
    features: &'static str,
}

const MAJORS: [Major; 2] = [
    Major {
        folder: "compat/dalek5",
        version: "5.1.1",
        features: "digest,group,legacy_compatibility,rand_core,serde",
    },
    Major {
        folder: "compat/dalek4",
        version: "4.1.3",
        features: "digest,group,group-bits,legacy_compatibility,rand_core,serde",
    },
];

const DEFAULT_FEATURES: &str = "alloc,precomputed-tables,zeroize";

type Check = (&'static str, fn() -> Result);
const CHECKS: [Check; 5] = [
    ("lint", lint),
    ("features", each_feature),
    ("api", same_api::check),
    ("results", results),
    ("lines", documented::check),
];

fn run(args: &[String]) -> Result {
    if let Some(other) = args.iter().find(|arg| CHECKS.iter().all(|check| check.0 != *arg)) {
        return Err(format!("no check {other:?}").into());
    }
    let wanted = |check: &&Check| args.is_empty() || args.iter().any(|arg| arg == check.0);
    CHECKS.iter().filter(wanted).try_for_each(|(_, check)| check())
}

fn builds() -> PathBuf {
    target_dir().join("stand-in")
}

fn cargo(folder: &str, args: &str) -> Cmd {
    cargo_in(folder, args).env("CARGO_TARGET_DIR", builds())
}

fn lint() -> Result {
    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")?;
    for folder in [MAJORS[0].folder, "compat/differential", "compat/bench"] {
        cargo(folder, "fmt --check").run()?;
    }
    for folder in ["compat/differential", "compat/bench"] {
        cargo(folder, "clippy --locked --all-targets -- -D warnings").run()?;
    }
    for Major { folder, features, .. } in MAJORS {
        clippy_without_std(folder, &format!("{features},{DEFAULT_FEATURES}"))?;
        let doc = cargo(folder, &format!("doc --locked --no-deps --features {features}"));
        doc.env("RUSTDOCFLAGS", "-D warnings").run()?;
    }
    Ok(())
}

fn clippy_without_std(folder: &str, features: &str) -> Result {
    const BOARD: &str = "thumbv7em-none-eabihf";
    install::rust_target(BOARD)?;
    let clippy = format!("clippy --locked --target {BOARD} --no-default-features");
    Ok(cargo(folder, &format!("{clippy} --features={features} -- -D warnings")).run()?)
}

/// Each feature alone, none, and all without `alloc`.
fn each_feature() -> Result {
    install::rust_component("clippy", "clippy")?;
    for Major { folder, features, .. } in MAJORS {
        let all = format!("{features},{DEFAULT_FEATURES}");
        for set in all.split(',').chain(["", &all.replace("alloc,", "")]) {
            clippy_without_std(folder, set)?;
        }
    }
    let lizard = cargo(MAJORS[0].folder, "check --locked --features lizard").ignore_status();
    if !lizard.read_stderr()?.contains("does not provide the `lizard` feature") {
        return Err("the `lizard` feature does not say that it is missing".into());
    }
    Ok(())
}

/// Each operation on both crates. Some of the original's panics are debug assertions.
fn results() -> Result {
    for assertions in ["true", "false"] {
        let test = cargo("compat/differential", "test --locked --tests");
        test.env("CARGO_PROFILE_TEST_DEBUG_ASSERTIONS", assertions).run()?;
    }
    Ok(())
}

/// Puts both stand-ins under the project in `folder`, which must be a copy, and checks that they took.
pub fn patch(scratch: &Scratch, folder: &Path) -> Result {
    let entry = |(i, major): (usize, &Major)| {
        format!("stand-in-{i} = {{ package = {NAME:?}, path = {:?} }}\n", root().join(major.folder))
    };
    let entries: String = MAJORS.iter().enumerate().map(entry).collect();
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    let locked = metadata(scratch, folder)?.packages.into_iter().filter(|each| *each.name == NAME);
    let locked = Vec::from_iter(locked.map(|package| format!("{NAME}@{}", package.version)));
    fs::write(folder.join("Cargo.toml"), format!("{manifest}\n[patch.crates-io]\n{entries}"))?;
    // As docs/drop-in.md says to. A lock file may hold a dependency too old for the stand-in.
    scratch.cargo(folder, "update --quiet").args(locked).run()?;
    expect_patched(scratch, folder)
}

fn expect_patched(scratch: &Scratch, folder: &Path) -> Result {
    match census(scratch, folder)? {
        (1.., 0) => Ok(()),
        (ours, stock) => Err(format!("the tree has {ours} stand-ins and {stock} originals").into()),
    }
}

/// How many stand-ins a project depends on, and how many originals.
fn census(scratch: &Scratch, folder: &Path) -> Result<(usize, usize)> {
    let packages = metadata(scratch, folder)?.packages.into_iter();
    let (stock, ours): (Vec<_>, Vec<_>) = packages
        .filter(|package| *package.name == NAME)
        .partition(|package| package.source.as_ref().is_some_and(|source| source.is_crates_io()));
    Ok((ours.len(), stock.len()))
}

fn metadata(scratch: &Scratch, folder: &Path) -> Result<Metadata> {
    let json =
        scratch.cargo(folder, "metadata --quiet --format-version 1 --all-features").read()?;
    Ok(serde_json::from_str(&json)?)
}
