//! ECDSA against signatures that the `openssl` command makes afresh, and without `std`.

use crate::Result;
use crate::support::install;
use crate::support::shell::cargo;

pub fn run() -> Result {
    install::program("openssl", "openssl")?;
    // With the selection of plain `cargo test`, its build is reused.
    super::interop::ignored_tests("--test ecdsa_vectors", "openssl")?;

    // It has neither a standard library nor atomics, and its words have 32 bits.
    let target = "thumbv6m-none-eabi";
    install::rust_target(target)?;
    for curve in ["p256", "p521", "secp256k1", "k283", "k571"] {
        let selection = format!("--no-default-features --features ecdsa_{curve} --target {target}");
        cargo(&format!("check --package saltflat {selection}")).run()?;
    }
    Ok(())
}
