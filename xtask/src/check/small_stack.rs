//! The stack test without optimisation, where inlined kernels make the largest frames, and in a release
//! build. Plain `cargo test` optimises a little.

use crate::Result;
use crate::support::shell::cargo;

pub fn run() -> Result {
    for build in ["--profile dev --all-features", "--release"] {
        cargo(&format!("test {build} --package operations --test small_stack -- --show-output"))
            .run()?;
    }
    Ok(())
}
