//! The mistake that `cargo xtask intrinsics` looks for, made on purpose to show that it is found.

#[cfg(target_arch = "x86_64")]
fn main() {
    use std::arch::x86_64::{_mm256_mul_epu32, _mm256_set1_epi64x};
    use std::hint::black_box;

    if is_x86_feature_detected!("avx2") {
        // This function is compiled without AVX2, so each intrinsic stays a call.
        // SAFETY: AVX2 was just detected.
        unsafe {
            let lanes = _mm256_set1_epi64x(black_box(3));
            black_box(_mm256_mul_epu32(lanes, black_box(lanes)));
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn main() {}
