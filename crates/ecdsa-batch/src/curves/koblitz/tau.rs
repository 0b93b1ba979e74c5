//! Scalars in powers of the Frobenius map τ, which satisfies τ² + τ + 2 = 0 on these curves.
//!
//! Integers here are signed, in two's complement.

use alloc::vec::Vec;

use crypto_bigint::{U320, U896};

use crate::math::Uint;

/// a + bτ. Each part has about half as many bits as a scalar.
pub type Element = [U320; 2];

/// δ = 1 + τ + … + τ^(m − 1). It maps the subgroup to infinity, and its norm is the order.
pub const fn delta(degree: u32) -> Element {
    let (mut a, mut b, mut terms) = (U320::ZERO, U320::ZERO, 0);
    // Horner's rule: 1 + τ(a + bτ) = (1 − 2b) + (a − b)τ.
    while terms < degree {
        (a, b) = (U320::ONE.wrapping_sub(&b).wrapping_sub(&b), a.wrapping_sub(&b));
        terms += 1;
    }
    [a, b]
}

/// k − qδ, for a q near k/δ. It multiplies the subgroup's points as k does, with half as many digits.
///
/// k/δ = k·conj(δ)/n, where conj(d₀ + d₁τ) = (d₀ − d₁) − d₁τ. Every q gives a correct result, and a
/// near one a short result, so the division by n is a shift by m − 2 bits: n is close to 2^(m − 2).
pub fn reduce(k: &Uint, [d0, d1]: &Element, degree: u32) -> Element {
    let quotient = |part: U320| -> U320 {
        let part: U896 = *part.as_int().resize().as_uint();
        let rounded = part.wrapping_mul(k).wrapping_add(&U896::ONE.shl_vartime(degree - 3));
        rounded.as_int().shr_vartime(degree - 2).as_uint().resize()
    };
    let (q0, q1) = (quotient(d0.wrapping_sub(d1)), quotient(d1.wrapping_neg()));
    // qδ = (q₀d₀ − 2q₁d₁) + (q₀d₁ + q₁d₀ − q₁d₁)τ.
    let top = q1.wrapping_mul(d1);
    let low: U320 = k.resize();
    [
        low.wrapping_sub(&q0.wrapping_mul(d0)).wrapping_add(&top).wrapping_add(&top),
        top.wrapping_sub(&q0.wrapping_mul(d1)).wrapping_sub(&q1.wrapping_mul(d0)),
    ]
}

/// The τ-adic non-adjacent form, lowest first, with odd integer digits below 2^(width − 1) in size.
pub fn naf([mut a, mut b]: Element, width: u32) -> Vec<i8> {
    // Let t be the even root of t² + t + 2 modulo 2^width. Then τ^width divides a + bτ exactly when
    // 2^width divides a + bt, so the digit is a + bt. Each round of t = −2 − t² gains a bit of t.
    let tau = (0..width).fold(0i32, |t, _| (-2 - t * t) % 256);
    let low = |n: &U320| n.as_words()[0] as i32;
    let small = |n: &U320| n.wrapping_add(&U320::from_u16(256)).bit_width_vartime() <= 9;
    let mut digits = Vec::new();
    while !(a.is_zero_vartime() && b.is_zero_vartime()) {
        let mut digit = 0;
        if low(&a) & 1 == 1 {
            // Subtracting a wide digit from a small remainder can enlarge it, and the loop might
            // never end. With width 2, whose digits are ±1, it always does.
            let unused = 32 - if small(&a) && small(&b) { 2 } else { width };
            digit = low(&a).wrapping_add(low(&b).wrapping_mul(tau)) << unused >> unused;
            let size = U320::from_u32(digit.unsigned_abs());
            a = if digit < 0 { a.wrapping_add(&size) } else { a.wrapping_sub(&size) };
        }
        digits.push(digit as i8);
        // a is now even, and 2/τ = −1 − τ, so (a + bτ)/τ = (b − a/2) − (a/2)τ.
        let half = *a.as_int().shr_vartime(1).as_uint();
        (a, b) = (b.wrapping_sub(&half), half.wrapping_neg());
    }
    digits
}
