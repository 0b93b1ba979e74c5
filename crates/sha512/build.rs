//! Takes over the settings that `saltflat-base` chose.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let settings = std::env::var("DEP_SALTFLAT_BASE_0_1_SETTINGS").expect("saltflat-base sets it");
    for setting in settings.split_whitespace() {
        println!("cargo::rustc-cfg={setting}");
    }
}
