//! The crates as users get them: packaged, or by a git URL, in a project outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use xshell::{Shell, TempDir};

use crate::shell::{Cmd, cargo_in, command, command_in, root};
use crate::{Job, Result, Run, install, published};

pub const JOB: Job = Job {
    name: "package",
    summary: "package the crates; run the README's example on them and on a git URL",
    run: Run::Plain(run),
};

fn run() -> Result {
    install::program("git", "git")?;
    // New each time: cargo assumes that a version of a packaged crate never changes.
    let scratch = Scratch(Shell::new()?.create_temp_dir()?);
    let crates = published::crates()?;
    scratch
        .cargo(root(), "package --locked --allow-dirty")
        .args(published::selection(&crates))
        .run()?;

    let mut patches = String::from("[patch.crates-io]\n");
    for each in &crates {
        patches += &format!("{} = {{ path = {:?} }}\n", each.name, scratch.unpack(each)?);
    }
    let facade = crates.iter().find(|each| each.name == "saltflat").ok_or("no facade")?;
    let readme = fs::read_to_string(scratch.folder_of(facade).join("README.md"))?;
    let example = readme.split_once("```rust\n").and_then(|(_, rest)| rest.split_once("```"));
    let (example, _) = example.ok_or("the README has no example")?;

    let project =
        scratch.project("packaged", &format!("\"{}\"\n{patches}", facade.version), example)?;
    scratch.cargo(&project, "run").run()?;
    // The facade's doctests include the README, which packaging moves.
    scratch.cargo(&project, "rustc --package saltflat -- --cfg doctest").run()?;

    let source = format!("{{ git = \"file://{}\" }}", scratch.snapshot()?.display());
    let project = scratch.project("cloned", &source, example)?;
    scratch.cargo(&project, "run").run()?;
    Ok(())
}

/// A temporary folder.
struct Scratch(TempDir);

impl Scratch {
    fn cargo(&self, folder: &Path, args: &str) -> Cmd {
        cargo_in(folder, args)
            .env("CARGO_TARGET_DIR", self.0.path().join("target"))
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
    }

    fn folder_of(&self, each: &Package) -> PathBuf {
        self.0.path().join(format!("{}-{}", each.name, each.version))
    }

    /// Unpacks a crate's archive, which must hold both licences.
    fn unpack(&self, each: &Package) -> Result<PathBuf> {
        let archive = format!("target/package/{}-{}.crate", each.name, each.version);
        command_in(self.0.path(), "tar").args(["-xzf", &archive]).run()?;
        let folder = self.folder_of(each);
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            if fs::read(folder.join(licence)).ok() != Some(fs::read(root().join(licence))?) {
                return Err(format!("{} lacks {licence}; link it from the root", each.name).into());
            }
        }
        Ok(folder)
    }

    /// A repository that holds the checkout as it is now, committed or not.
    fn snapshot(&self) -> Result<PathBuf> {
        let repository = self.0.path().join("saltflat.git");
        command("git").args(["init", "-q", "--bare"]).arg(&repository).run()?;
        let git = |args: &str| {
            let place: [(_, &Path); 2] = [("GIT_DIR", &repository), ("GIT_WORK_TREE", root())];
            command("git").envs(place).args(args.split(' ')).run()
        };
        git("add --all")?;
        git("-c user.name=xtask -c user.email= commit -q --no-gpg-sign -m Snapshot")?;
        Ok(repository)
    }

    fn project(&self, name: &str, dependency: &str, main: &str) -> Result<PathBuf> {
        let folder = self.0.path().join(name);
        fs::create_dir_all(folder.join("src"))?;
        let package = format!("[package]\nname = {name:?}\nedition = \"2024\"");
        let manifest = format!("{package}\n[dependencies]\nsaltflat = {dependency}\n");
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("src/main.rs"), main)?;
        // Keeps other crates at the versions that are already built.
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(folder)
    }
}
