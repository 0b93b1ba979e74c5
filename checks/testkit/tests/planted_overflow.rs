//! A kernel's mistake, which `cargo xtask sanitize` must catch.

#[test]
#[ignore = "it reads out of bounds on purpose"]
fn a_vector_is_read_past_the_end() {
    let bytes = std::hint::black_box(vec![1u8; 31]);
    // SAFETY: there is none. Only AddressSanitizer runs this, and it stops the process here.
    let vector = unsafe { bytes.as_ptr().cast::<[u8; 32]>().read_volatile() };
    assert_eq!(vector[0], 1);
}
