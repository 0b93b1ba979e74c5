//! Euclid's algorithm on public numbers: half of it shortens a scalar, and all of it inverts.

use core::mem::swap;

use saltflat_base::internal::Word;
use saltflat_field25519::internal::Packed;

use crate::{
    scalar::{ORDER, Scalar},
    uint::U256,
};

/// The smallest firmware does without Lehmer's shortcut, and so do the tests without tables.
const LEHMER: bool = cfg!(feature = "tables") || !cfg!(any(test, target_os = "none"));

/// numerator ≡ ±denominator·k modulo 8ℓ, the order of the whole curve.
///
/// The denominator is odd and below 2^128, so multiplying by it sends no point to the identity.
/// The numerator is below ℓ, and nearly always within a few bits of 128.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub numerator: U256,
    pub denominator: U256,
    /// Whether the sign is minus.
    pub negative: bool,
}

/// r ≡ t·k modulo the first remainder, with t in two's complement.
#[derive(Clone, Copy)]
struct Row {
    r: U256,
    t: U256,
}

impl Row {
    fn sub(&self, other: &Self) -> Self {
        Self { r: self.r.sub(&other.r).0, t: self.t.sub(&other.t).0 }
    }

    fn times(&self, factor: Word) -> Self {
        let times = |value| U256::ZERO.add_product(factor, value).0;
        Self { r: times(&self.r), t: times(&self.t) }
    }
}

/// `k` as a ratio of two half-size numbers, which halves the doublings in a verification (Antipa et
/// al., "Accelerated verification of ECDSA signatures").
pub fn ratio_vartime(k: &Scalar) -> Ratio {
    let [large, small] = &reduce_vartime(&ORDER.shl(3), &k.0, 128);
    let &Row { r, t } = if small.t.0[0] & 1 == 1 { small } else { large };
    let negative = t.word_at(255) == 1;
    Ratio { numerator: r, denominator: if negative { U256::ZERO.sub(&t).0 } else { t }, negative }
}

/// The inverse of a nonzero field element, in half the time of the constant-time way.
pub fn invert_vartime(x: &Packed) -> Packed {
    const P: U256 = U256::new(u128::MAX >> 1, u128::MAX - 18);
    let [_, Row { t, .. }] = reduce_vartime(&P, &U256::from_bytes(&x.to_bytes()), 1);
    Packed::from_bytes(&if t.word_at(255) == 1 { t.add(&P) } else { t }.to_bytes())
}

/// Runs until the smaller remainder has at most `bits` bits, and gives both rows, the larger first.
///
/// The rows always have determinant ±`modulus` and t's of opposite signs. So a t is at most the
/// modulus over the other row's r, and the t's have no common factor: one of them is odd.
fn reduce_vartime(modulus: &U256, k: &U256, bits: u32) -> [Row; 2] {
    let mut large = Row { r: *modulus, t: U256::ZERO };
    let mut small = Row { r: *k, t: Scalar::ONE.0 };
    while small.r.bits_vartime() > bits {
        if !(LEHMER && lehmer_steps(&mut large, &mut small, bits)) {
            let shift = (large.r.bits_vartime() - small.r.bits_vartime()).saturating_sub(1);
            large = large.sub(&Row { r: small.r.shl(shift), t: small.t.shl(shift) });
        }
        if large.r.cmp_vartime(&small.r).is_lt() {
            swap(&mut large, &mut small);
        }
    }
    [large, small]
}

/// Takes as many steps as the remainders' top words can vouch for (Lehmer), if any.
///
/// A cofactor is below 2^(W/2 − 1) while the word-sized remainders are above 2^(W/2 + 1), so the
/// dropped bits move a remainder by under a quarter. Both therefore stay above 2^`bits`.
fn lehmer_steps(large: &mut Row, small: &mut Row, bits: u32) -> bool {
    let shift = large.r.bits_vartime().saturating_sub(Word::BITS);
    let margin = if shift == 0 { 0 } else { Word::BITS / 2 + 1 };
    let floor_bits = (bits + 1).saturating_sub(shift).max(margin);
    let floor = (1 as Word).checked_shl(floor_bits).unwrap_or(Word::MAX);
    let (mut a, mut b) = (large.r.word_at(shift as i32), small.r.word_at(shift as i32));
    let (mut for_a, mut for_b): ([Word; 2], [Word; 2]) = ([1, 0], [0, 1]);
    let mut steps = 0;
    // One division gives both the quotient and the remainder.
    while let Some(rest) = a.checked_rem(b).filter(|&rest| b >= floor && rest >= floor) {
        let quotient = a / b;
        (a, b) = (b, rest);
        (for_a, for_b) = (for_b, [for_a[0] + quotient * for_b[0], for_a[1] + quotient * for_b[1]]);
        steps += 1;
    }
    if steps > 0 {
        // The cofactors' signs alternate from step to step.
        let combine = |[u, v]: [Word; 2], flip: bool| {
            let (first, second) = (large.times(u), small.times(v));
            if flip { second.sub(&first) } else { first.sub(&second) }
        };
        (*large, *small) = (combine(for_a, steps % 2 == 1), combine(for_b, steps % 2 == 0));
    }
    steps > 0
}
