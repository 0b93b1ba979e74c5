//! Decides what this target compiles, for every saltflat crate: their build scripts take these
//! settings over. `build/settings.rs` explains each.

#[path = "build/flags.rs"]
mod flags;
#[path = "build/settings.rs"]
mod settings;

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(half_mul, values(\"padded\", \"masks\"))");

    let var = |name: &str| env::var(name).unwrap_or_default();
    let cfg = |name: &str| var(&format!("CARGO_CFG_{name}"));
    let (name, arch, rustflags) =
        (var("TARGET"), cfg("TARGET_ARCH"), var("CARGO_ENCODED_RUSTFLAGS"));
    // Stable Rust hides ARM's target features, so only there does the name matter.
    let built_in = arch == "arm" && rustc("--print=target-list").lines().any(|each| each == name);
    let build = settings::Build {
        name: if built_in { &name } else { "" },
        arch: &arch,
        os: &cfg("TARGET_OS"),
        pointer_width: &cfg("TARGET_POINTER_WIDTH"),
        big_endian: cfg("TARGET_ENDIAN") == "big",
        features: &cfg("TARGET_FEATURE"),
        relocation_model: &cfg("RELOCATION_MODEL"),
        rustflags: &rustflags.split('\x1f').collect::<Vec<_>>(),
        opt_level: &var("OPT_LEVEL"),
        miri: env::var_os("CARGO_CFG_MIRI").is_some(),
        backend: &cfg("SALTFLAT_BACKEND"),
        multiplier: &cfg("SALTFLAT_MULTIPLIER"),
        armv7_neon: cfg!(feature = "armv7-neon"),
        avx512_intrinsics: arch == "x86_64" && has_avx512_intrinsics(),
    };
    let settings = match build.settings() {
        Ok(settings) => settings,
        Err(error) => return println!("cargo::error={error}"),
    };
    let is_set = |name: &str| settings.iter().any(|setting| setting == name);
    // Nearly every such core has UMAAL, but nothing says so unless the user does.
    if is_set("armv8m") && is_set("kernel=\"umull\"") && build.backend.is_empty() {
        println!(
            "cargo::warning=if this core has the DSP extension, -Ctarget-cpu=cortex-m33 in the \
             rustflags makes saltflat twice as fast; if not, --cfg=saltflat_backend=\"umull\" \
             silences this warning"
        );
    }
    for setting in &settings {
        println!("cargo::rustc-cfg={setting}");
    }
    println!("cargo::metadata=settings={}", settings.join(" "));
    choose_generator(cfg);
}

/// What the compiler prints for this argument. No answer leads to the cautious choice.
fn rustc(argument: &str) -> String {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let output = std::process::Command::new(rustc).arg(argument).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}

/// They are stable from Rust 1.89, one release past our minimum.
fn has_avx512_intrinsics() -> bool {
    rustc("--version").split('.').nth(1).and_then(|minor| minor.parse().ok()) >= Some(89)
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
