//! Shows `cargo xtask backends` and `cross` that the backend under test is the one they meant.

#[test]
#[ignore = "needs SALTFLAT_EXPECTED_NAME"]
fn the_backend_is_the_expected_one() {
    let expected = std::env::var("SALTFLAT_EXPECTED_NAME").expect("the job names a backend");
    assert_eq!(saltflat::backend().to_string(), expected);
}
