//! What it costs to depend on saltflat: clean builds of a small program, beside ed25519-dalek.

use std::path::Path;

use crate::Result;
use crate::support::install;
use crate::support::scratch::Scratch;
use crate::support::shell::{cargo_in, cargo_path, command_in, root};

const RUNS: usize = 3;
const MAIN: &str = "fn main() {
    let key = SigningKey::from_bytes(std::hint::black_box(&[1; 32]));
    key.verifying_key().verify(b\"hello\", &key.sign(b\"hello\")).unwrap();
}";

pub fn run() -> Result {
    install::program("time", "time")?;
    let facade = root().join("crates/saltflat");
    let ours = |options| format!("saltflat = {{ path = {facade:?}{options} }}");
    let dependents = [
        ("ed25519-dalek 3", "ed25519-dalek = '3'".into(), "ed25519_dalek::*"),
        (
            "saltflat with `std,tables`",
            ours(", default-features = false, features = ['std', 'tables']"),
            "saltflat::ed25519::*",
        ),
        ("saltflat with default features", ours(""), "saltflat::ed25519::*"),
    ];

    println!("| Dependency | Debug | Over dalek's | Release | Over dalek's |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let mut dalek = None;
    for (name, dependency, import) in dependents {
        let (scratch, main) = (Scratch::new()?, format!("use {import};\n{MAIN}"));
        let folder = &scratch.project("dependent", &dependency, ("main.rs", &main))?;
        cargo_in(folder, "fetch --quiet").quiet().run()?;

        let (debug, release) = (cpu_seconds(folder, "dev")?, cpu_seconds(folder, "release")?);
        let (their_debug, their_release) = *dalek.get_or_insert((debug, release));
        let ratios = [debug / their_debug, release / their_release];
        println!("| {name} | {debug:.1} | {:.2} | {release:.1} | {:.2} |", ratios[0], ratios[1]);
    }
    Ok(())
}

/// The median of user plus system time, over clean builds.
fn cpu_seconds(folder: &Path, profile: &str) -> Result<f64> {
    let (shell, target, mut runs) = (xshell::Shell::new()?, folder.join("target"), Vec::new());
    for _ in 0..RUNS {
        shell.remove_path(&target)?;
        let report = command_in(folder, "time")
            .args(["--format", "%U %S"])
            .arg(cargo_path())
            .args(["build", "--quiet", "--profile", profile])
            .env("CARGO_TARGET_DIR", &target)
            .read_stderr()?;
        let times = report.lines().last().unwrap_or_default().split(' ');
        runs.push(times.map(str::parse::<f64>).sum::<std::result::Result<f64, _>>()?);
    }
    runs.sort_by(f64::total_cmp);
    Ok(runs[RUNS / 2])
}
