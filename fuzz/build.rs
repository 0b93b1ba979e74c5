//! `dispatch!` must know which kernels `saltflat-base` has compiled.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(kernel, values(any()))");
    let settings = std::env::var("DEP_SALTFLAT_BASE_0_1_SETTINGS").expect("saltflat-base sets it");
    for setting in settings.split_whitespace().filter(|setting| setting.starts_with("kernel")) {
        println!("cargo::rustc-cfg={setting}");
    }
}
