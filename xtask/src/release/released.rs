//! The two promises to users of the last release: programs keep working, and stored data keeps
//! opening.
//!
//! `--record`, in a tree whose product is the release's, writes what that offers to `checks/released`.
//! The check holds the tree to those files, so it needs no unstable rustdoc.

use std::fs;
use std::path::PathBuf;

use super::{last, programs};
use crate::Result;
use crate::support::shell::{cargo, command, root, target_dir};
use crate::support::{api, published};

/// For each start of a path where another crate defines items, the module where a program finds them.
const FOREIGN: &str = "serde_core::=serde,crypto_common::=aead::common,der::=spki::der::asn1,\
    group::cofactor::=group::cofactor,group::prime::=group::prime";

#[derive(clap::Args)]
pub struct Args {
    /// First write down what the release offers
    #[arg(long)]
    record: bool,
}

pub fn run(args: Args) -> Result {
    if args.record { record().and_then(|()| check()) } else { check() }
}

fn check() -> Result {
    let promised = recorded("recorded/names.txt")?;
    recorded("recorded/api.rs")?;
    recorded(&format!("stored/{}.txt", last::name()?))?;
    cargo("test --package released --profile dev").run()?;

    let program = built_command()?;
    programs::run_scripts(&recorded("recorded/programs.md")?, &program)?;
    let offered = api::tool("names").arg(program).read()?;
    let lost: Vec<_> =
        promised.lines().skip(1).filter(|&name| !offered.lines().any(|it| it == name)).collect();
    if !lost.is_empty() {
        return Err(format!("the release had these:\n  {}", lost.join("\n  ")).into());
    }
    println!("{} features, flags and exports are still there", promised.lines().count() - 1);
    Ok(())
}

fn record() -> Result {
    let (release, header) = (last::name()?, header()?);
    let same =
        command("git").args(["diff", "--quiet", &release, "crates", "npm", "docs", "README.md"]);
    same.run().or(Err(format!("the crates or the docs are not those of {release}")))?;
    let save = |name: &str, text: String| fs::write(path(name), format!("{header}\n{text}\n"));

    api::as_json(cargo("doc --no-deps --all-features --lib"), "").run()?;
    let targets = published::crates()?.into_iter().flat_map(|package| package.targets);
    let libraries = targets.filter(|target| target.is_lib() && target.doctest);
    let files = libraries.map(|library| target_dir().join(format!("doc/{}.json", library.name)));
    let files = Vec::from_iter(files);
    save("recorded/api.rs", api::tool("uses").arg(FOREIGN).args(&files).read()?)?;
    save("recorded/programs.md", programs::gather(&api::tool("docs").args(&files).read()?)?)?;
    save("recorded/names.txt", api::tool("names").arg(built_command()?).read()?)?;
    Ok(save(&format!("stored/{release}.txt"), cargo("run --package released").read()?)?)
}

/// With the selection of plain `cargo test`, its build of the command is reused.
fn built_command() -> Result<PathBuf> {
    cargo("test --no-run --test command").run()?;
    Ok(target_dir().join("debug/saltflat"))
}

fn header() -> Result<String> {
    Ok(format!("// Recorded from {} by `cargo xtask released --record`.", last::name()?))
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
