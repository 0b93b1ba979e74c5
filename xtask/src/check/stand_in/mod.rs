//! The stand-ins for curve25519-dalek, in `compat`.

pub mod dependents;
mod documented;
mod same_api;

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Metadata;

use crate::Result;
use crate::support::boards::M4;
use crate::support::install;
use crate::support::scratch::Scratch;
use crate::support::shell::{self, Cmd, root, target_dir};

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

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = CHECKS.map(|check| check.0), default_values = CHECKS.map(|check| check.0))]
    checks: Vec<String>,
}

pub fn run(args: Args) -> Result {
    let wanted = |check: &&Check| args.checks.iter().any(|arg| arg == check.0);
    CHECKS.iter().filter(wanted).try_for_each(|(_, check)| check())
}

pub fn builds() -> PathBuf {
    target_dir().join("stand-in")
}

/// The arguments that select a stand-in. It gets the versions that our workspace has locked.
fn selection(folder: &str) -> Result<String> {
    fs::copy(root().join("Cargo.lock"), root().join(folder).join("Cargo.lock"))?;
    Ok(format!("--manifest-path {folder}/Cargo.toml"))
}

fn cargo(args: &str) -> Cmd {
    shell::cargo(args).env("CARGO_TARGET_DIR", builds())
}

/// Clippy on a board, which has no standard library.
fn lint_options(folder: &str) -> Result<String> {
    install::linters()?;
    install::rust_target(M4.target)?;
    Ok(format!("{} --target {} -- -D warnings", selection(folder)?, M4.target))
}

fn lint() -> Result {
    for Major { folder, features, .. } in MAJORS {
        cargo(&format!("clippy --features {features} {}", lint_options(folder)?)).run()?;
        let doc = cargo(&format!("doc --no-deps --features {features} {}", selection(folder)?));
        doc.env("RUSTDOCFLAGS", "-D warnings").run()?;
    }
    Ok(())
}

/// Each feature alone, none, and all without `alloc`.
fn each_feature() -> Result {
    for Major { folder, features, .. } in MAJORS {
        let (options, all) = (lint_options(folder)?, format!("{features},{DEFAULT_FEATURES}"));
        let each = install::each_feature("clippy")?.args(["--include-features", &all]);
        each.args(options.split(' ')).env("CARGO_TARGET_DIR", builds()).run()?;
        let all = all.replace("alloc,", "");
        cargo(&format!("clippy --no-default-features --features {all} {options}")).run()?;
    }
    let lizard = cargo(&format!("check --features lizard {}", selection(MAJORS[0].folder)?));
    if !lizard.ignore_status().read_stderr()?.contains("does not provide the `lizard` feature") {
        return Err("the `lizard` feature does not say that it is missing".into());
    }
    Ok(())
}

/// Each operation on both crates. Some of the original's panics are debug assertions.
fn results() -> Result {
    for assertions in ["true", "false"] {
        let test = cargo("test --locked --package differential --tests");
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
