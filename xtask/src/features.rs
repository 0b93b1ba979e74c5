//! The library with its default features off.

use crate::shell::{Checked, LIBRARIES, cargo};
use crate::{Job, Result, Run, install};

/// It has no standard library, so a stray use of one cannot build.
const BARE_METAL: &str = "thumbv7em-none-eabihf";

pub const JOB: Job = Job {
    name: "features",
    summary: "build the library for bare metal, and test it without its tables",
    run: Run::Plain(run),
};

fn run() -> Result {
    install::rust_target(BARE_METAL)?;
    let build = format!("build --package saltflat --no-default-features --target {BARE_METAL}");
    for features in ["", "batch", "alloc,tables,batch,hazmat,rand_core_0_10"] {
        cargo(&build).args(["--features", features]).run()?;
    }

    let features = "saltflat/std,saltflat/batch,saltflat/getrandom,saltflat/rand_core_0_10";
    let selection = format!("{LIBRARIES} --no-default-features --features {features}");
    // Features unify, so one careless dependency would turn this into a second run with tables.
    let tree = cargo(&format!("tree {selection} --prefix none --format {{p}}:{{f}}")).read()?;
    let has_tables = |line: &&str| line.starts_with("saltflat") && line.contains("tables");
    if let Some(line) = tree.lines().find(has_tables) {
        return Err(format!("`tables` is still on in {line}").into());
    }
    cargo(&format!("test {selection}")).run()
}
