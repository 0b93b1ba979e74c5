//! Running `checks/api`, which reads rustdoc's JSON.

use super::shell::{Cmd, cargo};

/// Makes `cargo doc` write JSON.
pub fn as_json(doc: Cmd, flags: &str) -> Cmd {
    let flags = format!("-Zunstable-options --output-format json {flags}");
    doc.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", flags)
}

pub fn tool(mode: &str) -> Cmd {
    cargo("run --quiet --package api --").arg(mode)
}
