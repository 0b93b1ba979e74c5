//! What this machine's CPU runs, and making a build take another backend.

use std::env;

use super::shell::{Cmd, target_dir};

/// Makes a CPU with AVX-512 take the box kernels that it would not choose: Zen 5's, or the others'.
pub const OTHER_TUNING: &str = "--cfg saltflat_test_other_tuning";

/// Makes a cargo command build only this backend, in a folder of its own.
pub fn forced(cargo: Cmd, backend: &str) -> Cmd {
    with_flag(cargo, &format!("--cfg saltflat_backend=\"{backend}\""), backend)
}

pub fn with_flag(cargo: Cmd, flag: &str, folder: &str) -> Cmd {
    let extended = |name| (name, format!("{} {flag}", env::var(name).unwrap_or_default()));
    let flags = ["RUSTFLAGS", "RUSTDOCFLAGS"].map(extended);
    cargo.envs(flags).env("CARGO_TARGET_DIR", target_dir().join(folder))
}

/// Whether this CPU is an x86-64 with all of these features.
macro_rules! has {
    ($($feature:tt),+) => {{
        #[cfg(target_arch = "x86_64")]
        return $(is_x86_feature_detected!($feature))&&+;
        #[cfg(not(target_arch = "x86_64"))]
        false
    }};
}

pub fn has_avx2() -> bool {
    has!("avx2")
}

pub fn has_adx() -> bool {
    has!("adx", "bmi2")
}

pub fn has_avx512_foundation() -> bool {
    has!("avx512vl")
}

pub fn has_avx512() -> bool {
    has!("avx512vl", "avx512ifma")
}
