//! The comparison without the last release, which only `cargo xtask bench` can add.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    saltflat_benches::compare::main(None)
}
