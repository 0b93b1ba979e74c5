//! Part of `cargo xtask backends`: shows that the backend asked for is the one under test.

#[test]
#[ignore = "needs the variable that `cargo xtask backends` sets"]
fn the_forced_backend_is_in_use() {
    let wanted = std::env::var("SALTFLAT_EXPECTED_BACKEND").unwrap();
    let name = saltflat_field25519::backend().to_string();
    assert_eq!(name.split('+').next(), Some(wanted.as_str()));
}
