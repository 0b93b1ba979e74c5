//! A scalar as a ratio of two half-size numbers, which halves the doublings in a verification
//! (Antipa et al., "Accelerated verification of ECDSA signatures").

use core::mem::swap;

use saltflat_field25519::internal::Word;

use crate::{
    scalar::{ORDER, Scalar},
    uint::U256,
};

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

/// r ≡ t·k modulo 8ℓ, with t in two's complement.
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

/// Runs Euclid's algorithm on 8ℓ and `k` until a remainder falls below 2^128.
///
/// The two rows always have determinant ±8ℓ and t's of opposite signs. So a t is at most 8ℓ over
/// the other row's r, and the t's have no common factor: one of them is odd.
pub fn ratio_vartime(k: &Scalar) -> Ratio {
    let mut large = Row { r: ORDER.shl(3), t: U256::ZERO };
    let mut small = Row { r: k.0, t: Scalar::ONE.0 };
    while small.r.bits_vartime() > 128 {
        if !lehmer_steps(&mut large, &mut small) {
            let shift = (large.r.bits_vartime() - small.r.bits_vartime()).saturating_sub(1);
            large = large.sub(&Row { r: small.r.shl(shift), t: small.t.shl(shift) });
        }
        if large.r.cmp_vartime(&small.r).is_lt() {
            swap(&mut large, &mut small);
        }
    }
    let Row { r, t } = if small.t.0[0] & 1 == 1 { small } else { large };
    let negative = t.word_at(255) == 1;
    Ratio { numerator: r, denominator: if negative { U256::ZERO.sub(&t).0 } else { t }, negative }
}

/// Takes as many steps as the remainders' top words can vouch for (Lehmer), if any.
///
/// A cofactor is below 2^(W/2 − 1) while the word-sized remainders are above 2^(W/2 + 1), so the
/// dropped bits move a remainder by under a quarter. Both therefore stay above 2^128.
fn lehmer_steps(large: &mut Row, small: &mut Row) -> bool {
    let shift = large.r.bits_vartime() - Word::BITS;
    let floor_bits = 129u32.saturating_sub(shift).max(Word::BITS / 2 + 1);
    let floor = (1 as Word).checked_shl(floor_bits).unwrap_or(Word::MAX);
    let (mut a, mut b) = (large.r.word_at(shift as i32), small.r.word_at(shift as i32));
    let (mut for_a, mut for_b): ([Word; 2], [Word; 2]) = ([1, 0], [0, 1]);
    let mut steps = 0;
    while b >= floor && a % b >= floor {
        let quotient = a / b;
        (a, b) = (b, a % b);
        (for_a, for_b) = (for_b, [0, 1].map(|i| for_a[i] + quotient * for_b[i]));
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
