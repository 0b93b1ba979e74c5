//! The kernels' tests under AddressSanitizer.

use crate::Result;
use crate::support::shell::{cargo, on_x86_64_linux, target_dir};

pub fn run() -> Result {
    if !on_x86_64_linux() {
        return Ok(());
    }
    let sanitized = |args: &str| {
        cargo(&format!("test --target x86_64-unknown-linux-gnu {args}"))
            // Stable Rust ships the sanitizer's runtime, but not yet its option.
            .envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTFLAGS", "-Zsanitizer=address")])
            // The leak detector needs to trace the process, which containers often forbid.
            .env("ASAN_OPTIONS", "detect_leaks=0")
            .env("CARGO_TARGET_DIR", target_dir().join("sanitize"))
    };
    let planted = sanitized("--package testkit --test planted_overflow -- --ignored")
        .ignore_status()
        .output()?;
    let report = String::from_utf8_lossy(&planted.stderr);
    if !report.contains("AddressSanitizer: heap-buffer-overflow") {
        return Err(format!("AddressSanitizer missed the planted overflow:\n{report}").into());
    }
    sanitized("--package saltflat-field25519 --package saltflat-salsa-poly --tests").run()?;
    sanitized("--package saltflat-ecdsa-batch --no-default-features --features k283,k571 --lib")
        .run()?;
    Ok(())
}
