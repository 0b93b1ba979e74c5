//! Sets `kernel = "…"` for the NEON and simd128 kernels where the field crate does, whose tokens they take.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(kernel, values("neon", "neon_v7", "simd128"))"#);

    let cfg = |name: &str| env::var(format!("CARGO_CFG_{name}")).unwrap_or_default();
    let simd128 = cfg("TARGET_FEATURE").split(',').any(|f| f == "simd128");
    if simd128
        && cfg("TARGET_ARCH") == "wasm32"
        && ["", "simd128"].contains(&&*cfg("SALTFLAT_BACKEND"))
    {
        println!(r#"cargo::rustc-cfg=kernel="simd128""#);
    }
    if !["", "neon"].contains(&cfg("SALTFLAT_BACKEND").as_str()) {
        return;
    }
    let shape = ["TARGET_ARCH", "TARGET_ENDIAN", "TARGET_POINTER_WIDTH"].map(cfg);
    if shape == ["aarch64", "little", "64"] && cfg("TARGET_FEATURE").split(',').any(|f| f == "neon")
    {
        println!(r#"cargo::rustc-cfg=kernel="neon""#);
    }

    #[cfg(feature = "armv7-neon")]
    if env::var("TARGET").is_ok_and(|t| t.starts_with("armv7-") || t.starts_with("thumbv7neon-"))
        && cfg("TARGET_OS") == "linux"
    {
        println!(r#"cargo::rustc-cfg=kernel="neon_v7""#);
        let mut build = cc::Build::new();
        for source in ["src/kernels/neon_v7.c", "src/poly1305/neon_v7.c"] {
            println!("cargo::rerun-if-changed={source}");
            build.file(source);
        }
        let abi = if cfg("TARGET_ABI") == "eabihf" { "hard" } else { "softfp" };
        build.opt_level(2).flag("-mfpu=neon").flag(format!("-mfloat-abi={abi}"));
        build.compile("salsa_poly_neon_v7");
    }
}
