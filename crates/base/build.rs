//! Decides what this target compiles, for every saltflat crate: their build scripts take these
//! settings over.
//!
//! | Setting | Meaning |
//! | --- | --- |
//! | `kernel = "…"` | This tuned kernel is compiled. `src/cpu.rs` finds out whether the CPU runs it |
//! | `word32` | Words have 32 bits: there are no 64×64-bit products |
//! | `short_mul` | There is no 32×32→64-bit product in constant time |
//! | `arm32` | One of the kernels `umaal`, `umull` and `armv6m` is compiled |
//! | `armv8m` | The target is an ARMv8-M core |
//! | `asm_barrier` | A word fits a register that `asm!` can name |
//! | `large_frames` | The opt-level is neither 2 nor 3, so functions take more stack |
//! | `unoptimised` | The opt-level is 0 |

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");

    let cfg = |name: &str| env::var(format!("CARGO_CFG_{name}")).unwrap_or_default();
    let has = |feature: &str| cfg("TARGET_FEATURE").split(',').any(|f| f == feature);
    let narrow = cfg("TARGET_POINTER_WIDTH") != "64" || cfg("TARGET_ARCH").starts_with("wasm");
    // Kernel and firmware targets switch the vector registers off.
    let x86 = cfg("TARGET_ARCH") == "x86_64" && has("sse2") && !narrow;
    let little = cfg("TARGET_ENDIAN") == "little";
    let aarch64 = cfg("TARGET_ARCH") == "aarch64" && has("neon") && little && !narrow;
    // Only Linux is asked whether the CPU has NEON. Android would also align the C types more strictly.
    let armv7_neon = cfg!(feature = "armv7-neon")
        && target_is(&["armv7-", "thumbv7neon-"])
        && cfg("TARGET_OS") == "linux";
    let simd128 = cfg("TARGET_ARCH") == "wasm32" && has("simd128");

    let opt_level = env::var("OPT_LEVEL").unwrap_or_default();
    // Unoptimised, each intrinsic is a call and each vector gets its own place on the stack. Lanes
    // would be slower than none, in frames of hundreds of kilobytes.
    let unoptimised = opt_level == "0";
    let miri = env::var_os("CARGO_CFG_MIRI").is_some();

    let (word32, kernels): (bool, &[&str]) = match cfg("SALTFLAT_BACKEND").as_str() {
        // Miri runs no assembly.
        "" if miri => (narrow, &[]),
        "" if x86 && unoptimised => (false, &["adx"]),
        "" | "avx512" if x86 && has_avx512_intrinsics() => (false, &["adx", "avx2", "avx512"]),
        "" | "avx2" if x86 => (false, &["adx", "avx2"]),
        "" if aarch64 && unoptimised => (false, &["a64"]),
        "" if aarch64 => (false, &["a64", "neon"]),
        "neon" if aarch64 => (false, &["neon"]),
        "" if armv7_neon && unoptimised => (true, &["umaal"]),
        "" | "neon" if armv7_neon => (true, &["umaal", "neon_v7"]),
        "" | "umaal" if has_umaal() => (true, &["umaal"]),
        "umull" if target_is(&["thumbv8m.main"]) => (true, &["umull"]),
        // Nearly every such core has UMAAL, but nothing says so unless the user does.
        "" if target_is(&["thumbv8m.main"]) => {
            println!(
                "cargo::warning=if this core has the DSP extension, -Ctarget-cpu=cortex-m33 in the \
                 rustflags makes saltflat twice as fast; if not, --cfg=saltflat_backend=\"umull\" \
                 silences this warning"
            );
            (true, &["umull"])
        }
        "" if target_is(&["thumbv7m"]) => (true, &["armv6m", "umull"]),
        "" if target_is(&["thumbv6m", "thumbv8m.base"]) => (true, &["armv6m"]),
        "" if simd128 && unoptimised => (true, &[]),
        "" | "simd128" if simd128 => (true, &["simd128"]),
        // Never the default: an engine need not fuse, and only the program's loader can test that.
        "fused" if simd128 && has("relaxed-simd") => (true, &["simd128", "fused"]),
        "" => (narrow, &[]),
        "u64" => (false, &[]),
        "u32" => (true, &[]),
        other => {
            println!("cargo::error=saltflat_backend=\"{other}\" does not exist for this target");
            return;
        }
    };
    choose_generator(cfg);
    let register_fits_word = match cfg("TARGET_ARCH").as_str() {
        "x86_64" | "aarch64" | "riscv64" => word32 || !narrow,
        "x86" | "arm" | "riscv32" => word32,
        _ => false,
    };
    let switches = [
        ("word32", word32),
        // These cores' long multiplication ends early on small operands, or is a library call.
        (
            "short_mul",
            target_is(&[
                "thumbv6m",
                "thumbv7m",
                "thumbv8m.base",
                "armv4",
                "thumbv4",
                "armv5",
                "thumbv5",
            ]),
        ),
        ("arm32", kernels.iter().any(|kernel| ["umaal", "umull", "armv6m"].contains(kernel))),
        ("armv8m", target_is(&["thumbv8m"])),
        ("large_frames", opt_level != "2" && opt_level != "3"),
        ("unoptimised", unoptimised),
        ("asm_barrier", register_fits_word && !miri),
    ];
    let switches = switches.iter().filter(|(_, on)| *on).map(|(name, _)| name.to_string());
    let kernels = kernels.iter().map(|kernel| format!("kernel=\"{kernel}\""));
    let settings: Vec<_> = switches.chain(kernels).collect();
    for setting in &settings {
        println!("cargo::rustc-cfg={setting}");
    }
    println!("cargo::metadata=settings={}", settings.join(" "));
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

/// They are stable from Rust 1.89, one release past our minimum.
fn has_avx512_intrinsics() -> bool {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = std::process::Command::new(rustc).arg("--version").output();
    let version = version.map(|output| String::from_utf8_lossy(&output.stdout).into_owned());
    version
        .is_ok_and(|text| text.split('.').nth(1).and_then(|minor| minor.parse().ok()) >= Some(89))
}

/// Sets `os_random` or `js_random` if the target has a generator and a feature asks for it.
fn choose_generator(cfg: impl Fn(&str) -> String) {
    println!("cargo::rustc-check-cfg=cfg(os_random, js_random)");
    let feature = |name: &str| env::var_os(format!("CARGO_FEATURE_{name}")).is_some();
    let family = |name: &str| cfg("TARGET_FAMILY").split(',').any(|f| f == name);
    let os = cfg("TARGET_OS");
    // Cargo does not tell a build script which dependencies are in use, so ask the manifest's list.
    // Packaging may escape its quotes.
    let manifest = include_str!("Cargo.toml").replace('\\', "");
    let listed = |key: &str| manifest.contains(&format!("{key} = {:?}", cfg(&key.to_uppercase())));
    let unix = family("unix") && (listed("target_os") || listed("getrandom_backend"));
    if feature("GETRANDOM") && (unix || family("windows") || os == "wasi") {
        println!("cargo::rustc-cfg=os_random");
    } else if feature("WASM_JS") && family("wasm") && os == "unknown" {
        println!("cargo::rustc-cfg=js_random");
    }
}
