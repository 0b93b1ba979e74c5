//! Tells the shared source which major version it is built as.

fn main() {
    println!("cargo::rerun-if-changed=../build.rs");
    println!("cargo::rustc-cfg=v{}", env!("CARGO_PKG_VERSION_MAJOR"));
    println!("cargo::rustc-check-cfg=cfg(v4, v5)");
    // Each of these features exists in only one of the two.
    println!(r#"cargo::rustc-check-cfg=cfg(feature, values("group-bits", "lizard"))"#);
}
