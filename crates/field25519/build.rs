//! Turns the target and `--cfg saltflat_backend` into the two settings that the source tests:
//! `word32` (no 64×64-bit products) and `kernel = "…"` (which tuned kernels are compiled).

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(word32)"#);
    println!(r#"cargo::rustc-check-cfg=cfg(kernel, values("avx2"))"#);

    let cfg = |name: &str| env::var(format!("CARGO_CFG_{name}")).unwrap_or_default();
    let has = |feature: &str| cfg("TARGET_FEATURE").split(',').any(|f| f == feature);
    let narrow = cfg("TARGET_POINTER_WIDTH") != "64" || cfg("TARGET_ARCH").starts_with("wasm");
    // Kernel and firmware targets switch the vector registers off.
    let x86 = cfg("TARGET_ARCH") == "x86_64" && has("sse2") && !narrow;

    let (word32, kernels): (bool, &[&str]) = match cfg("SALTFLAT_BACKEND").as_str() {
        "" | "avx2" if x86 => (false, &["avx2"]),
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
    for kernel in kernels {
        println!("cargo::rustc-cfg=kernel=\"{kernel}\"");
    }
}
