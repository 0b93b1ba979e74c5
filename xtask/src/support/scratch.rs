//! Projects outside the checkout, as users have them.

use std::fs;
use std::path::{Path, PathBuf};

use xshell::{Shell, TempDir};

use crate::Result;
use crate::support::install;
use crate::support::shell::{Cmd, cargo_in, command, root};

/// A temporary folder.
pub struct Scratch {
    folder: TempDir,
    builds: PathBuf,
}

impl Scratch {
    /// What is built in it goes with it.
    pub fn new() -> Result<Self> {
        let folder = Shell::new()?.create_temp_dir()?;
        Ok(Self { builds: folder.path().join("target"), folder })
    }

    /// What is built in it is kept in `builds`, for the next time.
    pub fn building_in(builds: PathBuf) -> Result<Self> {
        Ok(Self { builds, ..Self::new()? })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn cargo(&self, folder: &Path, args: &str) -> Cmd {
        cargo_in(folder, args)
            .env("CARGO_TARGET_DIR", &self.builds)
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
    }

    /// Writes a project with one file in `src`. `manifest` follows the `[dependencies]` line.
    pub fn project(
        &self,
        name: &str,
        manifest: &str,
        (file, code): (&str, &str),
    ) -> Result<PathBuf> {
        let folder = self.path().join(name);
        fs::create_dir_all(folder.join("src"))?;
        let package = format!("[package]\nname = {name:?}\nedition = \"2024\"");
        fs::write(folder.join("Cargo.toml"), format!("{package}\n[dependencies]\n{manifest}\n"))?;
        fs::write(folder.join("src").join(file), code)?;
        Ok(folder)
    }

    /// Copies a project's folder, less what was built there.
    pub fn copy(&self, original: &Path, name: &str) -> Result<PathBuf> {
        let copy = self.path().join(name);
        fs::create_dir(&copy)?;
        let entries = Shell::new()?.read_dir(original)?.into_iter();
        command("cp")
            .arg("-R")
            .args(entries.filter(|each| !each.ends_with("target")))
            .arg(&copy)
            .quiet()
            .run()?;
        Ok(copy)
    }

    /// Copies a package of our workspace, as a workspace of its own with the same versions.
    pub fn detach(&self, folder: &str) -> Result<PathBuf> {
        let (original, name) = (root().join(folder), folder.replace('/', "-"));
        let copy = self.copy(&original, &name)?;
        let manifest = fs::read_to_string(copy.join("Cargo.toml"))?;
        let manifest = manifest.replace("\"../", &format!("\"{}/../", original.display()));
        fs::write(copy.join("Cargo.toml"), manifest + "\n[workspace]\n")?;
        fs::copy(root().join("Cargo.lock"), copy.join("Cargo.lock"))?;
        Ok(copy)
    }

    /// The URL of a repository that holds the checkout as it is now, committed or not.
    pub fn snapshot(&self) -> Result<String> {
        install::program("git", "git")?;
        let repository = self.path().join("saltflat.git");
        command("git").args(["init", "-q", "--bare"]).arg(&repository).run()?;
        let git = |args: &str| {
            let place: [(_, &Path); 2] = [("GIT_DIR", &repository), ("GIT_WORK_TREE", root())];
            command("git").envs(place).args(args.split(' ')).run()
        };
        git("add --all")?;
        git("-c user.name=xtask -c user.email= commit -q --no-gpg-sign -m Snapshot")?;
        Ok(format!("file://{}", repository.display()))
    }
}
