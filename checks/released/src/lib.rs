//! The programs that follow the last release's docs, as `cargo xtask released --record` found them.
//!
//! A deliberate break deletes or upgrades what it breaks in `recorded`, in the commit that gives
//! CHANGELOG.md its upgrade step.

/// Uses every item that the reference shows. It only has to compile.
#[rustfmt::skip]
#[path = "../recorded/api.rs"]
mod api;

#[cfg(doctest)]
#[doc = include_str!("../recorded/programs.md")]
struct Programs;
