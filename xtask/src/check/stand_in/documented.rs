//! The lines of docs/drop-in.md, in projects outside the checkout.

use std::fs;

use super::{MAJORS, NAME, builds, census, expect_patched};
use crate::Result;
use crate::support::code_blocks;
use crate::support::scratch::Scratch;
use crate::support::shell::root;

/// What the project depends on, for each of the page's `[patch]` blocks in turn.
const DEPENDENCIES: [&str; 4] = [
    "new = { package = 'x25519-dalek', version = '3' }",
    "old = { package = 'x25519-dalek', version = '2' }",
    "new = { package = 'x25519-dalek', version = '3' }\nold = { package = 'x25519-dalek', version = '2' }",
    "new = { package = 'x25519-dalek', version = '3' }\ned25519-zebra = '5'",
];

pub fn check() -> Result {
    let scratch = Scratch::building_in(builds())?;
    let page = fs::read_to_string(root().join("docs/drop-in.md"))?
        .replace("<this repository>", &scratch.snapshot()?)
        .replace("<a clone>", &root().to_string_lossy());
    let patches =
        Vec::from_iter(code_blocks(&page, "toml").filter(|block| block.starts_with("[patch")));
    if patches.len() != DEPENDENCIES.len() {
        return Err(format!("docs/drop-in.md has {} patches", patches.len()).into());
    }
    for (i, (dependencies, patch)) in DEPENDENCIES.iter().zip(&patches).enumerate() {
        let manifest = format!("{dependencies}\n{patch}");
        let folder =
            scratch.project(&format!("user{i}"), &manifest, ("main.rs", &main(dependencies)))?;
        expect_patched(&scratch, &folder)?;
        scratch.cargo(&folder, "run --quiet").run()?;
    }

    // A lock file with another version leaves the patch unused, until the page's remedy.
    let folder = scratch.project("locked", DEPENDENCIES[0], ("main.rs", ""))?;
    scratch.cargo(&folder, &format!("update --quiet {NAME} --precise 5.0.0")).run()?;
    scratch.project("locked", &format!("{}\n{}", DEPENDENCIES[0], patches[0]), ("main.rs", ""))?;
    let remedy = page.lines().find_map(|line| line.strip_prefix("cargo update "));
    if census(&scratch, &folder)? != (0, 1) {
        return Err(format!("a lock file no longer hides version {}", MAJORS[0].version).into());
    }
    scratch.cargo(&folder, &format!("update {}", remedy.ok_or("the page has no remedy")?)).run()?;
    expect_patched(&scratch, &folder)
}

/// The first step of the iteration in RFC 7748, section 5.2, by each version that is there.
fn main(dependencies: &str) -> String {
    let names =
        ["new", "old"].into_iter().filter(|name| dependencies.contains(&format!("{name} =")));
    let check = |name| {
        format!(
            "let nine = {name}::X25519_BASEPOINT_BYTES;
            assert_eq!({name}::x25519(nine, nine)[..4], [0x42, 0x2c, 0x8e, 0x7a]);"
        )
    };
    format!("fn main() {{ {} }}", String::from_iter(names.map(check)))
}
