//! The crates as users get them: packaged, or by a git URL, in a project outside the checkout.

use std::fs;
use std::path::PathBuf;

use cargo_metadata::Package;

use crate::Result;
use crate::support::scratch::Scratch;
use crate::support::shell::{command_in, root};
use crate::support::{code_blocks, published};

pub fn run() -> Result {
    // New each time: cargo assumes that a version of a packaged crate never changes.
    let scratch = Scratch::new()?;
    let crates = published::crates()?;
    scratch
        .cargo(root(), "package --locked --allow-dirty")
        .args(published::selection(|_| true)?.split_whitespace())
        .run()?;

    let mut patches = String::from("[patch.crates-io]\n");
    for each in &crates {
        patches += &format!("{} = {{ path = {:?} }}\n", each.name, unpack(&scratch, each)?);
    }
    let facade = crates.iter().find(|each| each.name == "saltflat").ok_or("no facade")?;
    let readme = fs::read_to_string(folder_of(&scratch, facade).join("README.md"))?;
    let example = code_blocks(&readme, "rust").next().ok_or("the README has no example")?;

    let project = |name, dependency: String| -> Result<PathBuf> {
        let folder =
            scratch.project(name, &format!("saltflat = {dependency}"), ("main.rs", example))?;
        // Keeps other crates at the versions that are already built.
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(folder)
    };
    let packaged = project("packaged", format!("\"{}\"\n{patches}", facade.version))?;
    scratch.cargo(&packaged, "run").run()?;
    // The facade's doctests include the README, which packaging moves.
    scratch.cargo(&packaged, "rustc --package saltflat -- --cfg doctest").run()?;

    let cloned = project("cloned", format!("{{ git = {:?} }}", scratch.snapshot()?))?;
    Ok(scratch.cargo(&cloned, "run").run()?)
}

fn folder_of(scratch: &Scratch, each: &Package) -> PathBuf {
    scratch.path().join(format!("{}-{}", each.name, each.version))
}

/// Unpacks a crate's archive, which must hold both licences.
fn unpack(scratch: &Scratch, each: &Package) -> Result<PathBuf> {
    let archive = format!("target/package/{}-{}.crate", each.name, each.version);
    command_in(scratch.path(), "tar").args(["-xzf", &archive]).run()?;
    let folder = folder_of(scratch, each);
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        if fs::read(folder.join(licence)).ok() != Some(fs::read(root().join(licence))?) {
            return Err(format!("{} lacks {licence}; link it from the root", each.name).into());
        }
    }
    Ok(folder)
}
