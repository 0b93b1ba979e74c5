//! The library with other features than its default ones.

use std::fs;

use crate::Result;
use crate::support::shell::{cargo, target_dir};
use crate::support::{install, published};

/// It has no standard library, so a stray use of one cannot build.
const BARE_METAL: &str = "thumbv7em-none-eabihf";

pub fn run() -> Result {
    check_generators()?;
    check_miri()?;
    install::rust_target(BARE_METAL)?;
    let build = format!("build --package saltflat --no-default-features --target {BARE_METAL}");
    for features in ["", "batch", "alloc,tables,batch,hazmat,rand_core_0_10"] {
        cargo(&build).args(["--features", features]).run()?;
    }
    Ok(())
}

pub fn each_alone() -> Result {
    let crates = published::selection(|_| true)?;
    Ok(install::each_feature("check")?.arg("--quiet").args(crates.split_whitespace()).run()?)
}

/// getrandom fails to compile on a target that it does not support, so it must be absent there.
fn check_generators() -> Result {
    // Each target, a feature beside the default ones, and getrandom's features if it is needed.
    let cases = [
        ("x86_64-unknown-freebsd", "", Some("")),
        ("armv7-rtems-eabihf", "", None),
        ("x86_64-unknown-l4re-uclibc", "", None),
        ("wasm32-unknown-unknown", "", None),
        // Its backend, unlike a plain call of `getRandomValues`, works on shared memory.
        ("wasm32-unknown-unknown", "wasm_js", Some("wasm_js")),
    ];
    for (target, feature, expected) in cases {
        let options = "--edges normal --prefix none --format {p}:{f}";
        let tree = cargo(&format!("tree --package saltflat --target {target} {options}"));
        let tree = tree.args(["--features", feature]).read()?;
        let line = tree.lines().find(|line| line.starts_with("getrandom "));
        let found = line.and_then(|line| line.rsplit(':').next());
        if found != expected {
            return Err(format!("getrandom on {target} is {found:?}, not {expected:?}").into());
        }
    }
    Ok(())
}

/// Miri runs no assembly, and comes only with nightly Rust. So this builds with the `cfg` that Miri
/// sets, and reads our crates' MIR, which is what Miri would run.
fn check_miri() -> Result {
    let crates_with_assembly = |folder: &str, cfg: &str| -> Result<Vec<String>> {
        let folder = target_dir().join(folder);
        // Stale files of an earlier build would be read too.
        xshell::Shell::new()?.remove_path(&folder)?;
        cargo("build --quiet --package saltflat --no-default-features --features std,batch,nacl")
            .env("RUSTFLAGS", format!("--emit=mir {cfg}"))
            .env("CARGO_TARGET_DIR", &folder)
            .run()?;
        let mut found = Vec::new();
        for entry in fs::read_dir(folder.join("debug/deps"))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_ours = name.starts_with("saltflat") && name.ends_with(".mir");
            if is_ours && fs::read_to_string(entry.path())?.contains("asm!(") {
                found.push(name);
            }
        }
        Ok(found)
    };
    if crates_with_assembly("not-miri", "")?.is_empty() {
        return Err("the search for assembly missed that of an ordinary build".into());
    }
    match &crates_with_assembly("miri", "--cfg miri")?[..] {
        [] => Ok(()),
        found => Err(format!("under Miri, these have assembly: {found:?}").into()),
    }
}
