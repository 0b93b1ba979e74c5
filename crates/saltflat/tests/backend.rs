//! Shows `cargo xtask backends` and `cross` that the backend under test is the one they meant.

#[test]
fn the_backend_is_the_expected_one() {
    let name = saltflat::backend().to_string();
    match std::env::var("SALTFLAT_EXPECTED_NAME") {
        Ok(expected) => assert_eq!(name, expected),
        Err(_) => assert!(!name.is_empty()),
    }
}
