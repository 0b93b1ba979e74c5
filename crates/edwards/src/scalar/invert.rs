//! Inverting scalars, in constant time.

use saltflat_field25519::internal::{Invertible, invert_batch, safegcd};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::{ORDER, R2, Scalar, montgomery_mul, reduce_once, uint::U256};

impl Scalar {
    /// The inverse, or zero for zero.
    #[must_use]
    pub fn invert(&self) -> Self {
        inverse(self)
    }

    /// Replaces each scalar by its inverse, in about three products each. A zero stays zero, and does
    /// not disturb the others.
    #[doc(alias = "batch_invert", alias = "invert_batch")]
    pub fn invert_many(scalars: &mut [Self]) {
        /// The scalars that share an inversion.
        const BLOCK: usize = 64;
        let mut inverses = Zeroizing::new([Self::ZERO; BLOCK]);
        for block in scalars.chunks_mut(BLOCK) {
            let inverses = &mut inverses[..block.len()];
            invert_batch(inverses, |i| &block[i]);
            block.copy_from_slice(inverses);
        }
    }
}

fn inverse(scalar: &Scalar) -> Scalar {
    if safegcd::IS_CONSTANT_TIME { by_division_steps(scalar) } else { by_power(scalar) }
}

#[inline]
fn by_division_steps(scalar: &Scalar) -> Scalar {
    struct Order;

    impl safegcd::Modulus for Order {
        const LIMBS: [i64; 5] = safegcd::split(&ORDER.to_row());
    }
    Scalar(reduce_once(&U256::from_row(&safegcd::invert::<Order>(&scalar.0.to_row()))))
}

/// By Fermat's ℓ − 2, a public exponent, with every power scaled by 2^256.
#[inline]
fn by_power(scalar: &Scalar) -> Scalar {
    let (exponent, _) = ORDER.sub(&U256::new(0, 2));
    let (base, mut power) = (montgomery_mul(&scalar.0, &R2), montgomery_mul(&Scalar::ONE.0, &R2));
    for position in (0..253).rev() {
        power = montgomery_mul(&power, &power);
        if exponent.word_at(position) & 1 == 1 {
            power = montgomery_mul(&power, &base);
        }
    }
    Scalar(montgomery_mul(&power, &Scalar::ONE.0))
}

impl Invertible for Scalar {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn unless_zero(&self, then: &Self, otherwise: &Self) -> Self {
        Self(U256::select(self.ct_eq(&Self::ZERO).unwrap_u8().into(), &otherwise.0, &then.0))
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn inverse(&self) -> Self {
        inverse(self)
    }
}

#[test]
fn both_ways_give_the_inverse() {
    let any = Scalar::from_bytes_mod_order(&[0xa7; 32]);
    for invert in [by_division_steps, by_power] {
        assert_eq!(invert(&Scalar::ZERO), Scalar::ZERO);
        for scalar in [Scalar::ONE, -Scalar::ONE, Scalar::from(2), any] {
            assert_eq!(invert(&scalar) * scalar, Scalar::ONE);
        }
    }
}
