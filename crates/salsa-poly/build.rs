//! Takes over the settings that `saltflat-base` chose, and compiles the kernels that are in C.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let settings = env::var("DEP_SALTFLAT_BASE_0_1_SETTINGS").expect("saltflat-base sets it");
    for setting in settings.split_whitespace() {
        println!("cargo::rustc-cfg={setting}");
    }
    #[cfg(feature = "armv7-neon")]
    if settings.contains("neon_v7") {
        compile_neon_v7();
    }
}

#[cfg(feature = "armv7-neon")]
fn compile_neon_v7() {
    const SOURCES: [&str; 2] = ["src/salsa20/neon_v7.c", "src/poly1305/neon_v7.c"];
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    let hard_float = env::var("CARGO_CFG_TARGET_ABI").is_ok_and(|abi| abi == "eabihf");
    let abi = if hard_float { "-mfloat-abi=hard" } else { "-mfloat-abi=softfp" };
    // The kernels rely on unrolling, so every profile gets the same code.
    cc::Build::new()
        .files(SOURCES)
        .opt_level(2)
        .flag("-mfpu=neon")
        .flag(abi)
        .compile("salsa_poly_neon_v7");
}
