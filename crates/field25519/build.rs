//! Turns the target and `--cfg saltflat_backend` into the settings that the source tests:
//! `word32` (no 64×64-bit products), `short_mul` (no 32×32→64-bit product in constant time) and
//! `kernel = "…"` (which tuned kernels are compiled).

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(word32, short_mul, armv8m)"#);
    println!(r#"cargo::rustc-check-cfg=cfg(kernel, values("avx2", "umaal"))"#);

    let cfg = |name: &str| env::var(format!("CARGO_CFG_{name}")).unwrap_or_default();
    let has = |feature: &str| cfg("TARGET_FEATURE").split(',').any(|f| f == feature);
    let narrow = cfg("TARGET_POINTER_WIDTH") != "64" || cfg("TARGET_ARCH").starts_with("wasm");
    // Kernel and firmware targets switch the vector registers off.
    let x86 = cfg("TARGET_ARCH") == "x86_64" && has("sse2") && !narrow;

    let (word32, kernels): (bool, &[&str]) = match cfg("SALTFLAT_BACKEND").as_str() {
        "" | "avx2" if x86 => (false, &["avx2"]),
        "" | "umaal" if has_umaal() => (true, &["umaal"]),
        "" => (narrow, &[]),
        "u64" => (false, &[]),
        "u32" => (true, &[]),
        other => {
            println!("cargo::error=saltflat_backend=\"{other}\" does not exist for this target");
            return;
        }
    };
    if word32 {
        println!("cargo::rustc-cfg=word32");
    }
    // These cores' long multiplication ends early on small operands, or is a library call.
    if target_is(&["thumbv6m", "thumbv7m", "thumbv8m.base", "armv4", "thumbv4", "armv5", "thumbv5"])
    {
        println!("cargo::rustc-cfg=short_mul");
    }
    if target_is(&["thumbv8m"]) {
        println!("cargo::rustc-cfg=armv8m");
    }
    for kernel in kernels {
        println!("cargo::rustc-cfg=kernel=\"{kernel}\"");
    }
}

fn target_is(prefixes: &[&str]) -> bool {
    let target = env::var("TARGET").unwrap_or_default();
    prefixes.iter().any(|prefix| target.starts_with(prefix))
}

/// Stable Rust hides ARM's target features, so this goes by names.
fn has_umaal() -> bool {
    // UMAAL is an option of ARMv8-M, which the user vouches for by naming the core or the backend.
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let names =
        ["cortex-m33", "cortex-m35p", "cortex-m52", "cortex-m55", "cortex-m85", "\"umaal\""];
    let vouched = names.iter().any(|name| flags.contains(&format!("={name}")));
    target_is(&["thumbv7em", "armv7", "thumbv7a", "thumbv7neon"])
        || (target_is(&["thumbv8m.main"]) && vouched && !flags.contains("-dsp"))
}
