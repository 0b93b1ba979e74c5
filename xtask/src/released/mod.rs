//! The two promises to users of the last release: programs keep working, and stored data keeps
//! opening.
//!
//! `--record`, in a tree whose product is the release's, writes what that offers to `checks/released`.
//! The check holds the tree to those files, so it needs no unstable rustdoc.

mod names;
mod programs;

use std::fs;
use std::path::PathBuf;

use crate::shell::{cargo, command, root, target_dir};
use crate::{Job, Result, Run, api, published, release};

pub const JOB: Job = Job {
    name: "released",
    summary: "check that the last release's programs and stored data still work: [--record]",
    run: Run::WithArgs(|args| match args {
        [] => check(),
        [flag] if flag == "--record" => record(),
        _ => Err("expected no argument, or --record".into()),
    }),
};

/// See [`api::program`].
const FOREIGN: &[(&str, &str)] = &[
    ("serde_core::", "serde"),
    ("crypto_common::", "aead::common"),
    ("der::", "spki::der::asn1"),
    ("group::cofactor::", "group::cofactor"),
    ("group::prime::", "group::prime"),
];

fn check() -> Result {
    let promised = recorded("recorded/names.txt")?;
    recorded("recorded/api.rs")?;
    recorded(&format!("stored/{}.txt", release::name()?))?;
    cargo("test --package released --profile dev").run()?;

    let program = built_command()?;
    programs::run_scripts(&recorded("recorded/programs.md")?, &program)?;
    let offered = names::all(root(), &program)?;
    let lost: Vec<_> = promised.lines().skip(1).filter(|&name| !offered.contains(name)).collect();
    if !lost.is_empty() {
        return Err(format!("the release had these:\n  {}", lost.join("\n  ")).into());
    }
    println!("{} features, flags and exports are still there", promised.lines().count() - 1);
    Ok(())
}

fn record() -> Result {
    let (release, header) = (release::name()?, header()?);
    let same = command("git").args(["diff", "--quiet", &release, "crates", "docs", "README.md"]);
    same.run().or(Err(format!("the crates or the docs are not those of {release}")))?;
    let save = |name: &str, text: String| fs::write(path(name), format!("{header}\n{text}"));

    api::as_json(cargo("doc --no-deps --all-features --lib"), "").run()?;
    let targets = published::crates()?.into_iter().flat_map(|package| package.targets);
    let libraries = targets.filter(|target| target.is_lib() && target.doctest);
    let files = libraries.map(|library| target_dir().join(format!("doc/{}.json", library.name)));
    let files = Vec::from_iter(files);
    save("recorded/api.rs", api::program(&files, FOREIGN)?)?;
    save("recorded/programs.md", programs::gather(&files)?)?;
    let names = names::all(root(), &built_command()?)?;
    save("recorded/names.txt", names.into_iter().map(|name| name + "\n").collect())?;
    save(&format!("stored/{release}.txt"), cargo("run --package released").read()? + "\n")?;
    check()
}

/// With the selection of plain `cargo test`, its build of the command is reused.
fn built_command() -> Result<PathBuf> {
    cargo("test --no-run --test command").run()?;
    Ok(target_dir().join("debug/saltflat"))
}

fn header() -> Result<String> {
    Ok(format!("// Recorded from {} by `cargo xtask released --record`.", release::name()?))
}

fn path(name: &str) -> PathBuf {
    root().join("checks/released").join(name)
}

/// A recording, which must be of the release that the manifest names.
fn recorded(name: &str) -> Result<String> {
    let text = fs::read_to_string(path(name)).unwrap_or_default();
    if text.lines().next() != Some(&header()?) {
        return Err(format!("{name} is not of this release; run this job with --record").into());
    }
    Ok(text)
}
